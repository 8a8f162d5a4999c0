"""A build keeps its work out of the package, so that stopping it at any point is harmless."""

import subprocess
from pathlib import Path

from mm_constraints.support.compile_cpp import compile_for_browser


def test_nothing_appears_beside_the_sources_until_the_library_is_whole(tmp_path, monkeypatch):
    sources, library, seen = tmp_path / "cpp", tmp_path / "libone.so", []
    sources.mkdir()
    (sources / "one.cpp").touch()

    def compiler(command, check):
        Path(command[-1]).write_text("built")
        seen.append(list(tmp_path.iterdir()))

    monkeypatch.setattr(subprocess, "run", compiler)
    compile_for_browser(sources, library)
    assert seen == [[sources], [sources]]
    assert (set(tmp_path.iterdir()), library.read_text()) == ({sources, library}, "built")
