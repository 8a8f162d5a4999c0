"""Serving the built site and driving it, for its tests, its timings and its screenshot."""

import base64
import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BUILT = Path(__file__).parent.parent / "build" / "site"
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
TIMEOUT_MS = 180_000

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright, name="chromium"):
    """Start the installed Chromium, or Firefox, which is driven by WebDriver BiDi."""
    program = shutil.which(name) or shutil.which(f"{name}-browser")
    if program is None:
        raise FileNotFoundError(f"there is no {name} on PATH")
    if name == "firefox":
        return playwright.firefox.launch(executable_path=program, channel="moz-firefox")
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *_QUIET])


class Host(ThreadingHTTPServer):
    """A plain static host on loopback, with the site under a sub-path.

    Like an nginx of 2020 with its default settings, it knows no type for `.mjs` or `.wasm`.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=BUILT.parent))
        self.url = f"http://127.0.0.1:{self.server_port}/{BUILT.name}/"
        self.is_online = True
        self.sent = []

    def verify_request(self, request, client_address):
        return self.is_online


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        is_unknown = Path(path).suffix in (".mjs", ".wasm")
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def copyfile(self, source, outputfile):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, *_):
        pass


@contextmanager
def hosted():
    with Host() as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def link(screen, **state):
    packed = base64.urlsafe_b64encode(json.dumps(state).encode()).decode()
    return f"#{screen}/2/{packed.rstrip('=')}"


def follow(page, address):
    """Go to a link within the site, which keeps the Python that is loaded."""
    page.evaluate(
        """address => new Promise(done => {
            addEventListener("hashchange", () => done(), { once: true });
            if (location.hash === address) history.replaceState(null, "", "#");
            location.hash = address;
        })""",
        address,
    )


_ASK = """async ([job, request]) => {
    const { ask } = await import(new URL("python.js", location.href));
    return ask(job, request);
}"""


def ask_in(page, job, **request):
    """Give a job to the Python that the page has loaded."""
    return page.evaluate(_ASK, [job, request])


def settle(page):
    """Wait until Python has answered all that it was asked."""
    page.wait_for_selector('#python[data-state="ready"]', state="attached", timeout=TIMEOUT_MS)
