"""The public names and commands are documented, and stored files keep opening."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mm_constraints
from mm_constraints import Hint, read_history, verify
from mm_constraints.cli.main import program

HERE = Path(__file__).parent
STORED = HERE / "stored"
COMMANDS = program.list_commands(None)


@pytest.mark.parametrize("name", mm_constraints.__all__)
def test_every_public_name_is_documented(name):
    assert getattr(mm_constraints, name).__doc__
    assert f"`{name}`" in (HERE.parent / "docs" / "api.md").read_text()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_shows_an_example(mm, name):
    assert f"mm {name}" in mm(name, "--help").stdout.partition("Example")[2]


def test_version_and_completion():
    command = [shutil.which("mm", path=Path(sys.executable).parent)]
    assert mm_constraints.__version__ in subprocess.check_output([*command, "--version"], text=True)
    typed = {"_MM_COMPLETE": "bash_complete", "COMP_WORDS": "mm prove --jo", "COMP_CWORD": "2"}
    assert subprocess.check_output(command, env=os.environ | typed, text=True) == "plain,--jobs\n"


def test_the_changelog_and_the_citation_file_name_this_version():
    root, version = Path(__file__).parent.parent, mm_constraints.__version__
    assert (root / "CHANGELOG.md").read_text("utf-8").startswith(f"# Changelog\n\n## {version}\n")
    assert f"\nversion: {version}\n" in (root / "CITATION.cff").read_text("utf-8")


@pytest.mark.parametrize("name", ["history-1.txt", "history-1.json"])
def test_a_stored_history_opens(name):
    history = read_history(STORED / name)
    assert (history.rules.pegs, history.rules.repeats, history.lies) == (3, False, 1)
    assert history.hints == (Hint("566", 0, 0), Hint("113", 0, 1), Hint("423", None, 3))


@pytest.mark.parametrize(("name", "worst"), [("proof-1.json", 6), ("proof-1-identify.json", 8)])
def test_a_stored_proof_verifies(name, worst):
    verdict = verify(STORED / name)
    assert (verdict.valid, verdict.lower, verdict.upper) == (True, worst, worst)
