"""`mm verify` on stored files, and with cores, a cluster, a checkpoint and a memory limit."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mm_constraints
from mm_constraints import Game, Rules, TooLargeError, verify
from mm_constraints.support.errors import OutOfTimeError
from mm_constraints.support.folders import locked_folder
from mm_constraints.support.resources import Resources
from mm_constraints.verifying import checkpoint, refuter, work_queue
from tests.verifying import second_checker
from tests.verifying.checking import bare_claim, check

STORED = Path(__file__).parents[1] / "stored"
LONG = STORED / "proof-1-identify.json"


@pytest.fixture
def turns(monkeypatch):
    """Make every task end after its first step, and list the guesses that were refuted."""
    refuted, refute = [], refuter.Refuter.refute

    def listing(self, nodes, *arguments):
        outcome = refute(self, nodes, *arguments)
        for node, still_open in zip(nodes, outcome.open_guesses, strict=True):
            guesses = np.flatnonzero(node.guesses & ~still_open).tolist()
            refuted.extend((node.node, guess) for guess in guesses)
        return outcome

    monkeypatch.setattr(refuter, "STEPS_PER_TASK", 1)
    monkeypatch.setattr(refuter.Refuter, "refute", listing)
    return refuted


@pytest.mark.parametrize(
    ("name", "worst"), [("2-fibble", 5), ("2-played-out", 6), ("3-false-hits", 4)]
)
def test_a_stored_proof_of_a_later_version_verifies(name, worst):
    path = STORED / f"proof-{name}.json"
    verdict = verify(path)
    assert (verdict.valid, verdict.lower, verdict.upper) == (True, worst, worst)
    assert second_checker.bounds(json.loads(path.read_text())) == (worst, worst)


def test_a_stored_proof_that_kept_a_played_code_alive_fails(mm):
    result = mm("verify", STORED / "proof-1-played-code.json")
    assert (result.exit_code, result.stdout[:8]) == (1, "Invalid:")


def test_a_root_that_is_played_out_is_shared_out_and_each_guess_is_refuted_once(turns):
    claim = bare_claim(Game(Rules.of(pegs=3, colors=4)), 4)
    assert check(claim, resources=Resources(jobs=3)).valid
    assert sorted(turns) == [(0, guess) for guess in range(64)]


def test_a_guess_that_escapes_is_found_in_any_share(turns):
    game = Game(Rules.of(words=["aa", "bb", "cc"], guesses=["cb"], feedback="tiles"))
    verdict = check(bare_claim(game, 3), resources=Resources(jobs=2))
    assert (verdict.valid, verdict.reason[-15:]) == (False, "no answer to cb")


@pytest.mark.parametrize("game", [None, Game(Rules.of(pegs=3, colors=4))], ids=["nodes", "root"])
def test_a_stopped_check_resumes_and_says_that_it_trusted_its_checkpoint(mm, turns, game):
    Path("proof").write_text(json.dumps(bare_claim(game, 4)) if game else LONG.read_text())
    assert not verify("proof").trusted_checkpoint
    everything, messages = set(turns), []
    turns.clear()

    def stop_halfway(message):
        messages.append(message)
        if len(turns) > len(everything) / 2:
            raise OutOfTimeError

    stopped = verify("proof", jobs=1, checkpoint="saved", progress=stop_halfway)
    assert (stopped.valid, stopped.lower, stopped.trusted_checkpoint) == (None, None, False)
    assert "% of the refutation" in stopped.reason
    assert "% of the refutation" in messages[-1]
    before = set(turns)
    turns.clear()
    result = mm("verify", "proof", "--checkpoint", "saved")
    assert (result.exit_code, "trusted the checkpoint" in result.stdout) == (0, True)
    assert before | set(turns) == everything
    assert len(turns) < 0.6 * len(everything)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_checkpoint_is_used(mm, turns, version):
    verify(LONG)
    everything = len(turns)
    shutil.copytree(STORED / f"verify-checkpoint-{version}", "old")
    data = json.loads(mm("verify", LONG, "--checkpoint", "old", "--json").stdout)
    assert (data["valid"], data["trusted_checkpoint"]) == (True, True)
    assert 0 < len(turns) - everything < everything


@pytest.mark.parametrize(
    ("proof", "change", "cause"),
    [
        (STORED / "proof-1.json", {}, "a checkpoint of another proof"),
        (LONG, {"nodes": [[0, 3]]}, "damaged"),
        (LONG, {"guesses": None}, "damaged"),
        (LONG, {"format": "mm-proof"}, "damaged"),
        (LONG, {"version": 3}, "unknown checkpoint version 3"),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_a_checkpoint_that_does_not_fit_is_refused_and_left_alone(
    mm, version, proof, change, cause
):
    saved = Path(shutil.copytree(STORED / f"verify-checkpoint-{version}", "old")) / "verify.json"
    saved.write_text(text := json.dumps(json.loads(saved.read_text()) | change))
    result = mm("verify", proof, "--checkpoint", "old")
    assert (result.exit_code, cause in result.stderr, saved.read_text()) == (2, True, text)


def test_a_checkpoint_with_the_claim_of_another_proof_pasted_in_is_refused(mm):
    for name, lower in (("true", 4), ("false", 5)):
        Path(f"{name}.json").write_text(
            json.dumps(bare_claim(Game(Rules.of(pegs=2, colors=4)), lower))
        )
        assert verify(f"{name}.json", checkpoint=name).valid == (name == "true")
    done, other = (json.loads(Path(name, "verify.json").read_text()) for name in ("true", "false"))
    for version in (1, 2):
        pasted = done | {"claim": other["claim"], "version": version}
        Path("false/verify.json").write_text(json.dumps(pasted))
        result = mm("verify", "false.json", "--checkpoint", "false")
        assert (result.exit_code, "damaged" in result.stderr) == (2, True)


def test_a_checkpoint_that_is_a_file_or_in_use_is_refused_before_the_proof_is_read(mm):
    Path("file").write_text("mine")
    assert "is a file" in mm("verify", "missing.json", "--checkpoint", "file").stderr
    with locked_folder("busy"):
        assert "another run" in mm("verify", "missing.json", "--checkpoint", "busy").stderr
    assert Path("file").read_text() == "mine"


def test_a_checkpoint_that_can_no_longer_be_written_is_named(tmp_path, turns, monkeypatch):
    def put_a_folder_in_its_place(message):
        if (saved := tmp_path / "verify.json").is_file():
            saved.unlink()
            saved.mkdir()

    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)
    verdict = verify(LONG, checkpoint=tmp_path, progress=put_a_folder_in_its_place)
    assert (verdict.valid, verdict.upper, str(tmp_path) in verdict.reason) == (None, 8, True)


def test_the_time_left_is_estimated(turns, monkeypatch):
    monkeypatch.setattr(work_queue, "ESTIMATE_AFTER_SECONDS", 0)
    verify(LONG, progress=(messages := []).append)
    assert any(message.endswith(" s left.") for message in messages)


def test_several_files_each_get_a_verdict_and_the_worst_gives_the_status(mm):
    valid, invalid = STORED / "proof-1.json", STORED / "proof-1-played-code.json"
    assert mm("verify", valid, LONG).exit_code == 0
    result = mm("verify", invalid, valid, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["file"], line["valid"]) for line in lines] == [
        (str(invalid), False),
        (str(valid), True),
    ]
    assert result.exit_code == 1
    result = mm("verify", "missing", valid)
    assert (result.exit_code, f"{valid}: Valid." in result.stdout) == (2, True)
    assert mm("verify", valid, LONG, "--checkpoint", "saved").exit_code == 2


def test_memory_is_needed_only_for_what_is_played_out():
    """In 4x6 the volume bound alone shows 5 guesses, but with tiles it does not."""
    little = Resources(memory=1)
    assert check(bare_claim(Game(Rules.of()), 5), resources=little).valid
    with pytest.raises(TooLargeError, match="played out in 2 MiB"):
        check(bare_claim(Game(Rules.of(feedback="tiles")), 5), resources=little)


def test_a_cluster_gives_the_same_verdicts():
    distributed = pytest.importorskip("distributed")
    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **place) as cluster:
        resources = Resources(scheduler=cluster.scheduler_address)
        assert check(json.loads(LONG.read_text()), resources=resources).lower == 8
        false_claim = bare_claim(Game(Rules.of(pegs=2, colors=4)), 5)
        assert "no answer" in check(false_claim, resources=resources).reason


def test_the_checker_runs_with_every_other_folder_and_library_absent(tmp_path):
    package = Path(mm_constraints.__file__).parent
    for folder in ("verifying", "game", "support"):
        shutil.copytree(package / folder, tmp_path / "mm_constraints" / folder)
    for library in Path(np.__file__).parents[1].glob("numpy*"):
        (tmp_path / library.name).symlink_to(library)
    # These flags hide the installed libraries, and the environment's path to the package.
    command = [sys.executable, "-S", "-E", "-m", "mm_constraints.verifying"]
    for proof, status in ((LONG, 0), (STORED / "proof-1-played-code.json", 1), ("missing", 2)):
        done = subprocess.run([*command, proof], cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        assert ("exactly 8 guesses" in done.stdout) == (status == 0)

    # A checker that cannot run must not call the proof invalid.
    for library in tmp_path.glob("mm_constraints/verifying/*.so"):
        library.unlink()
    done = subprocess.run([*command, LONG], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 3 and "has not been compiled" in done.stderr
