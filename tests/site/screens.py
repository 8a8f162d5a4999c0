"""Using the site's screens in a browser."""

import json
from contextlib import contextmanager
from pathlib import Path

from experiments.site_driver import BUILT, PHONE, TIMEOUT_MS, hosted
from tests.browser import give_up, running_browser

STORED = Path(__file__).parents[1] / "stored"
LINKS_1, LINKS_2 = (json.loads((STORED / f"site-links-{n}.json").read_text()) for n in (1, 2))


@contextmanager
def phone(**options):
    """Yield a host and a phone's browser. A script error, or a request elsewhere, is a failure."""
    if not BUILT.exists():
        give_up("the site is not built: run make site")
    with hosted() as host, running_browser() as browser:
        context, troubles = browser.new_context(viewport=PHONE, has_touch=True, **options), []
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda event: troubles.append(event.error))
        context.on("request", lambda sent: host.url[:-6] in sent.url or troubles.append(sent.url))
        yield host, context
        assert troubles == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def guesses(page):
    return page.eval_on_selector_all("#board [data-guess]", "all => all.map(e => e.dataset.guess)")
