"""Build the site into build/site. `make site` first fetches Pyodide and the wheels."""

import base64
import hashlib
import importlib.metadata
import json
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import resvg_py

import mm_constraints as mm
from bridge.games import MENU, describe
from mm_constraints.support.compile_cpp import compile_for_browser, library_path
from mm_constraints.trees.page import SCRIPTS, STYLES, page_data

SITE = Path(__file__).parent
ROOT = SITE.parent
PACKAGE = ROOT / "mm_constraints"
WHEELS = ROOT / "build" / "site-wheels"
COMPILED = ROOT / "build" / "site-compiled"
OUTPUT = ROOT / "build" / "site"
PYODIDE = ROOT / "node_modules" / "pyodide"
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
"""Pyodide's files and their names on the site. By default nginx gives `.mjs` the wrong type."""
PLANS = ("4x6-0", "4x6-1")
SERVICE_WORKER = "service_worker.js"

_UNUSED_FOLDERS = {"tests", "f2py", "include", "cpp"}
_UNUSED_SUFFIXES = {".a", ".pxd", ".pyi", ".ttf"}
_BLANK_BUILD = '{ version: "", files: {} }'
_PYODIDE_NOTICE = """\
This site runs mm-constraints on Pyodide, NumPy and PySAT, with words from SCOWL.

Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It holds CPython, under the PSF License: https://docs.python.org/3/license.html
"""


class File(NamedTuple):
    name: str
    content: bytes


def assemble() -> None:
    libraries = [*_wheel_files(), *_markupsafe()]
    ours = [*_folder(PACKAGE), *_folder(SITE / "bridge")]
    files = [
        *(_copy(path) for path in sorted((SITE / "web").iterdir()) if path.suffix != ".ts"),
        *map(_copy, (*SCRIPTS, *STYLES)),
        *(
            File(f"pyodide/{to}", (PYODIDE / name).read_bytes())
            for name, to in PYODIDE_FILES.items()
        ),
        _home_screen_icon(),
        _copy(SITE / "workers" / "python_worker.js"),
        _json("games.json", {name: describe(name) for name in MENU}),
        _licenses([_copy(ROOT / "LICENSE"), *ours, *libraries]),
    ]
    shutil.rmtree(OUTPUT, ignore_errors=True)
    for name, content in files:
        (OUTPUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUTPUT / name).write_bytes(content)
    _archive(OUTPUT / "libraries.zip", filter(_is_used, libraries))
    # The package finds its public names in a stub, so that one .pyi file is needed.
    stub = File("mm_constraints/__init__.pyi", (PACKAGE / "__init__.pyi").read_bytes())
    python = [file for file in ours if _is_used(file) and not file.name.endswith(".so")]
    _archive(OUTPUT / "mm_constraints.zip", [stub, *python, *_compiled()])
    for plan in PLANS:
        _write_plan(plan, OUTPUT / "plans")
    _write_service_worker()


def _copy(path: Path) -> File:
    return File(path.name, path.read_bytes())


def _json(name: str, data: object) -> File:
    return File(name, json.dumps(data, separators=(",", ":")).encode())


def _home_screen_icon() -> File:
    """Draw the icon for a phone's home screen: a PNG, with a margin since its corners are cut."""
    icon = (SITE / "web" / "icon.svg").read_text(encoding="utf-8")
    with_margin = icon.replace('viewBox="0 0 32 32"', 'viewBox="-8 -8 48 48"')
    return File("icon.png", resvg_py.svg_to_bytes(with_margin, background="white", width=512))


def _folder(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield File(path.relative_to(folder.parent).as_posix(), path.read_bytes())


def _wheel_files() -> Iterator[File]:
    for path in sorted(WHEELS.glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            yield from (File(n, wheel.read(n)) for n in wheel.namelist() if not n.endswith("/"))


def _markupsafe() -> Iterator[File]:
    """Jinja needs MarkupSafe, which has no wheel for Pyodide, but runs without its C part."""
    for path in importlib.metadata.files("markupsafe") or ():
        if path.suffix == ".py" or "LICENSE" in path.name:
            yield File(path.as_posix(), path.read_binary())


def _compiled() -> Iterator[File]:
    """Compile the package's C++ to WebAssembly, under the names by which it is loaded."""
    COMPILED.mkdir(exist_ok=True)
    for sources in sorted(PACKAGE.glob("*/cpp")):
        library = library_path(sources.parent, "portable")
        compile_for_browser(sources, COMPILED / library.name)
        yield File(library.relative_to(ROOT).as_posix(), (COMPILED / library.name).read_bytes())


def _is_used(file: File) -> bool:
    path = PurePosixPath(file.name)
    return _UNUSED_FOLDERS.isdisjoint(path.parts) and path.suffix not in _UNUSED_SUFFIXES


def _archive(path: Path, files: Iterable[File]) -> None:
    """Write a zip file with no dates, so that the same sources give the same fingerprint."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def _licenses(files: Iterable[File]) -> File:
    texts = [
        f"==== {name}\n\n{content.decode(errors='replace')}"
        for name, content in files
        if "LICENSE" in PurePosixPath(name).name.upper()
    ]
    return File("licenses.txt", "\n\n".join([_PYODIDE_NOTICE, *texts]).encode())


def _write_plan(plan: str, folder: Path) -> None:
    """Write a proven strategy's data and picture. `tree` first checks that it always wins."""
    view = mm.tree(ROOT / "results" / "proofs" / f"{plan}.json.gz")
    assert view.strategy is not None
    folder.mkdir(exist_ok=True)
    view.write(folder / f"{plan}.svg")
    name, content = _json(f"{plan}.json", page_data(view.strategy, view.graph))
    (folder / name).write_bytes(content)


def _write_service_worker() -> None:
    """Give the service worker the digest of every file, and a fingerprint of the whole build."""
    digests = {
        name.partition("/")[2]: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in _folder(OUTPUT)
    }
    fingerprint = hashlib.sha256(str(digests).encode()).hexdigest()[:16]
    # Some hosts insert text into a page, or redirect index.html to its folder's address. So the
    # page is cached under that address, and with no digest.
    del digests["index.html"]
    files = {"./": "", **digests}
    source = (SITE / "workers" / SERVICE_WORKER).read_text(encoding="utf-8")
    assert _BLANK_BUILD in source
    build = json.dumps({"version": fingerprint, "files": files})
    (OUTPUT / SERVICE_WORKER).write_text(source.replace(_BLANK_BUILD, build), encoding="utf-8")


if __name__ == "__main__":
    assemble()
