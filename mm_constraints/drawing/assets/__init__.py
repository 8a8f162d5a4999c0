"""The scripts, styles and fonts that are embedded in pages and pictures."""

from pathlib import Path

FOLDER = Path(__file__).parent
FONTS = {"normal": FOLDER / "fallback.ttf", "bold": FOLDER / "fallback-bold.ttf"}
SCRIPTS = tuple(FOLDER / name for name in ("dom.js", "replies.js", "board.js"))
"""The modules that draw a board in a browser. Each imports only from earlier ones."""
STYLES = (FOLDER / "base.css", FOLDER / "board.css")
