"""Take the README's picture of the built site: `python -m experiments.site_picture`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from experiments.site_driver import hosted, launch, settle

PICTURE = Path(__file__).parent.parent / "docs" / "site.png"
WINDOW = {"width": 1088, "height": 1000}
"""As wide as the page gets, so that the picture is low enough for the README's first screen."""


def main():
    with sync_playwright() as playwright, hosted() as host:
        page = launch(playwright).new_page(viewport=WINDOW, device_scale_factor=1.5)
        page.goto(host.url)
        page.get_by_role("button", name="Show me an example").click()
        settle(page)
        reasons = page.locator("#why").bounding_box()
        down_to_the_reasons = {
            "x": 0,
            "y": 0,
            **WINDOW,
            "height": reasons["y"] + reasons["height"] + 8,
        }
        shot = page.screenshot(clip=down_to_the_reasons)
    Image.open(io.BytesIO(shot)).quantize(dither=False).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
