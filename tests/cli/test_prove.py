import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mm_constraints import FailedProofError, Game, Rules, prove
from mm_constraints.proving.checkpoint import open_checkpoint
from mm_constraints.proving.findings import LOST, Findings, Won
from mm_constraints.proving.states import States
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.folders import locked_folder

STORED = Path(__file__).parents[1] / "stored"
SMALL = ("--pegs", 3, "--colors", 3, "--lies", 1)
LONGER = ("--pegs", 3, "--colors", 4, "--lies", 2)


def bounds(result):
    data = json.loads(result.stdout)
    return result.exit_code, data["lower"], data["upper"]


def start(*arguments):
    command = [sys.executable, "-m", "mm_constraints", "prove", "--json", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def findings_saved(folder="saved"):
    return sum(log.stat().st_size for log in Path(folder).glob("findings-*.log"))


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.005)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


def test_prove_then_verify(mm):
    proved = mm("prove", *SMALL, "-o", "proof.json.gz", "--json")
    assert json.loads(proved.stdout)["status"] == "optimal"
    assert bounds(mm("verify", "proof.json.gz", "--json")) == bounds(proved)
    assert json.loads(gzip.decompress(Path("proof.json.gz").read_bytes()))["format"] == "mm-proof"


def test_the_sat_engine_claims_in_its_file_only_what_the_checker_can_confirm(mm):
    _, lower, upper = bounds(mm("prove", "--pegs", 2, "--colors", 3, "--json"))
    flags = "--engine", "sat", "--drup", "two", "-o", "proof.json", "--json"
    assert bounds(mm("prove", "--pegs", 2, "--colors", 3, *flags)) == (0, lower, upper)
    assert bounds(mm("verify", "proof.json", "--json")) == (0, None, upper)
    assert "p cnf" in Path("two.cnf").read_text()
    assert Path("two.drup").read_text().endswith("0\n")


def test_only_a_checked_proof_is_called_exact(mm):
    assert "exactly 5 guesses" in mm("prove", *SMALL).stdout
    assert json.loads(mm("prove", *SMALL, "--json").stdout)["verified"] is True
    for flags in (*SMALL, "--no-verify"), ("--pegs", 2, "--colors", 3, "--engine", "sat"):
        result = mm("prove", *flags)
        assert (result.exit_code, "exactly" in result.stdout) == (0, False)
        assert "unchecked" in result.stdout
        assert json.loads(mm("prove", *flags, "--json").stdout)["verified"] is False


def test_a_check_that_runs_out_of_time_leaves_the_bounds_unchecked_and_resumes(mm):
    mm("prove", *SMALL, "--checkpoint", "saved")
    result = mm("prove", *SMALL, "--checkpoint", "saved", "--time-limit", 0)
    assert (result.exit_code, "5 guesses (unchecked)" in result.stdout) == (3, True)
    before = findings_saved()
    assert "exactly 5" in mm("prove", *SMALL, "--checkpoint", "saved").stdout
    assert findings_saved() == before


@pytest.mark.parametrize(("questions", "finding"), [(3, LOST), (2, Won(0))])
def test_a_false_finding_is_a_fault_and_never_a_bound(mm, questions, finding):
    """4x3 takes four guesses, which is three questions."""
    game = Game(Rules.of(pegs=4, colors=3))
    states, findings = States(game, 2**20), Findings(10)
    with (
        open_checkpoint("saved", game, any_words=False) as folder,
        folder.log(findings, Deadline()),
    ):
        findings.put(states.standard(states.start)[0].key, questions, finding)
    result = mm("prove", "--colors", 3, "--checkpoint", "saved", "-o", "proof.json", "--json")
    assert bounds(result) == (3, None, None)
    assert "a fault in the program" in result.stderr
    assert not Path("proof.json").exists()
    with pytest.raises(FailedProofError):
        prove(game, checkpoint="saved")


def test_a_folder_in_use_is_refused(mm):
    with locked_folder("saved"):
        result = mm("prove", *SMALL, "--checkpoint", "saved")
    assert (result.exit_code, "another run" in result.stderr) == (2, True)


def test_the_findings_of_another_game_are_refused(mm):
    flags = "prove", "--colors", 3, "--no-verify", "--checkpoint"
    mm(*flags, "saved")
    mm(*flags, "other", "--feedback", "black-only")
    shutil.copy(*Path("other").glob("*.log"), "saved")
    result = mm(*flags, "saved")
    assert (result.exit_code, "another game" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["checkpoint-1", "checkpoint-1-long-keys", "checkpoint-2"])
def test_a_stored_checkpoint_is_used(mm, name):
    def new_findings(folder):
        flags = "--pegs", 2, "--colors", 4, "--lies", 1, "--checkpoint", folder, "--json"
        assert bounds(mm("prove", *flags)) == (0, 6, 6)
        return max(Path(folder).glob("findings-*.log")).stat().st_size

    shutil.copytree(STORED / name, "old")
    assert new_findings("old") < new_findings("new")


def test_a_checkpoint_on_an_earlier_word_list_keeps_that_list(mm):
    Path("rows.txt").write_text("crane --G--\n")
    Path("words.txt").write_text("shaft\nstaff\nflask\n")
    flags = "prove", "--preset", "wordle", "--from", "rows.txt", "--checkpoint", "saved"
    mm(*flags, "--words", "words.txt", "--no-verify")
    result = mm(*flags)
    assert (result.exit_code, ", 3 words," in result.stdout) == (0, True)


def test_a_stopped_run_keeps_the_better_bounds_in_its_file(mm):
    expected = bounds(mm("prove", *SMALL, "-o", "p.json.gz", "--json"))
    assert mm("prove", *SMALL, "-o", "p.json.gz", "--time-limit", 0).exit_code == 3
    assert bounds(mm("verify", "p.json.gz", "--json")) == expected


def test_a_stopped_run_leaves_the_proof_of_another_game_alone(mm):
    mm("prove", *SMALL, "-o", "p.json.gz")
    before = Path("p.json.gz").read_bytes()
    for name in "partial-1-p.json.gz", "partial-2-p.json.gz":
        result = mm("prove", *LONGER, "-o", "p.json.gz", "--time-limit", 0, "--json")
        assert json.loads(result.stdout)["output"] == name
        assert mm("verify", name).exit_code == 0
    assert Path("p.json.gz").read_bytes() == before


def test_static_questions(mm):
    data = json.loads(mm("prove", "--static", "--pegs", 2, "--colors", 4, "--json").stdout)
    assert (data["goal"], data["status"], len(data["questions"])) == ("identify", "optimal", 3)


def test_from_a_history(mm):
    """The classroom game's first three rows leave 234 and 342."""
    Path("rows.txt").write_text("566 0 0\n113 0 1\n423 0 3\n")
    assert bounds(mm("prove", "--from", "rows.txt", "-o", "proof.json", "--json")) == (0, 2, 2)
    assert len(json.loads(Path("proof.json").read_text())["history"]) == 3
    assert bounds(mm("verify", "proof.json", "--json")) == (0, 2, 2)


def test_from_a_history_that_is_over_or_impossible(mm):
    assert bounds(mm("prove", "--from", "-", "--json", stdin="123 3 0")) == (0, 0, 0)
    impossible = mm("prove", "--from", "-", "--json", stdin="111 1 0\n111 0 0")
    assert bounds(impossible) == (1, None, None)


def test_an_invalid_proof_exits_with_1_and_a_malformed_one_with_2(mm):
    mm("prove", *SMALL, "-o", "proof.json")
    proof = json.loads(Path("proof.json").read_text())
    assert mm("verify", "-", stdin=json.dumps(proof | {"lies": 2})).exit_code == 1
    result = mm("verify", "-", stdin=json.dumps(proof | {"version": 9}))
    assert (result.exit_code, "unknown proof version 9" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00\xfe" * 9, b'{"format": "mm-pr', b"[" * 10**5, b"[]", b"\x1f\x8b\x08 cut"],
    ids=["empty", "binary", "cut short", "nested", "a list", "bad gzip"],
)
def test_a_file_that_is_no_proof_is_named(mm, content):
    Path("bad.json").write_bytes(content)
    result = mm("verify", "bad.json")
    assert (result.exit_code, result.stderr.startswith("mm: bad.json")) == (2, True)


@pytest.mark.parametrize(
    "flags",
    [
        "--jobs 0",
        "--jobs 99999999999",
        "--memory 0",
        "--memory 50",
        "--time-limit -1",
        "--time-limit nan",
        "--static --goal guess",
        "--static --engine sat",
        "--engine sat",
        "--engine sat --pegs 2 --checkpoint saved",
        "--drup name",
        "-o missing/proof.json",
        "-o - --json",
        "--checkpoint Z -o Z",
        "--checkpoint Z -o Z/checkpoint.json",
    ],
)
def test_bad_flags(mm, flags):
    result = mm("prove", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_gives_a_certified_interval(mm):
    process = start("--lies", 2, "--checkpoint", "saved", "-o", "proof.json")
    wait_for(findings_saved, process)
    process.send_signal(signal.SIGINT)
    data = json.loads(process.communicate()[0])
    assert (process.returncode, data["status"]) == (130, "bounded")
    assert bounds(mm("verify", "proof.json", "--json")) == (0, data["lower"], data["upper"])


def test_a_killed_run_resumes(mm):
    expected = bounds(mm("prove", *LONGER, "--checkpoint", "whole", "--json"))
    process = start(*LONGER, "--checkpoint", "saved")
    wait_for(lambda: findings_saved() > findings_saved("whole") / 3, process)
    process.kill()
    process.communicate()
    before = findings_saved()
    assert bounds(mm("prove", *LONGER, "--checkpoint", "saved", "-o", "p", "--json")) == expected
    assert findings_saved() - before < findings_saved("whole") * 0.9
    assert bounds(mm("verify", "p", "--json")) == expected


def test_a_line_cut_off_by_a_crash_is_skipped(mm):
    expected = bounds(mm("prove", *SMALL, "--no-verify", "--checkpoint", "saved", "--json"))
    [log] = Path("saved").glob("*.log")
    log.write_bytes(log.read_bytes()[:-5])
    assert bounds(mm("prove", *SMALL, "--checkpoint", "saved", "--json")) == expected


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("*.log", lambda data: data[:8] + b"00" * 13 + data[8:], "fails its checksum"),
        ("*.log", lambda data: b"\0" * len(data), "damaged: line 1"),
        ("*.json", lambda data: data[:20], "damaged"),
        ("*.json", lambda data: data.replace(b'"lies": 1', b'"lies": 2'), "another game"),
        ("*.json", lambda data: data.replace(b'"version": 2', b'"version": 9'), "version 9"),
    ],
)
def test_a_damaged_or_foreign_checkpoint_is_named_and_left_alone(mm, name, change, message):
    mm("prove", *SMALL, "--no-verify", "--checkpoint", "saved")
    [path] = Path("saved").glob(name)
    path.write_bytes(change(path.read_bytes()))
    before = contents("saved")
    result = mm("prove", *SMALL, "--checkpoint", "saved")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert contents("saved") == before


@pytest.fixture
def cluster():
    """A real scheduler and two worker processes, on loopback."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        yield cluster


def busy_worker(cluster, process):
    workers, busy = cluster.scheduler.workers.values(), []
    wait_for(lambda: busy.extend(w.name for w in list(workers) if w.processing) or busy, process)
    return cluster.workers[busy[0]]


def test_a_proof_survives_the_loss_of_a_worker(mm, cluster):
    expected = bounds(mm("prove", *LONGER, "--json"))
    process = start(*LONGER, "--scheduler", cluster.scheduler_address, "-o", "proof.json")
    os.kill(busy_worker(cluster, process).pid, signal.SIGTERM)
    data = json.loads(process.communicate()[0])
    assert (process.returncode, data["lower"], data["upper"]) == expected
    assert bounds(mm("verify", "proof.json", "--json")) == expected


def test_the_loss_of_the_scheduler_leaves_a_certified_interval(mm, cluster):
    process = start("--lies", 2, "--scheduler", cluster.scheduler_address, "-o", "proof.json")
    busy_worker(cluster, process)
    cluster.close()
    data = json.loads(process.communicate()[0])
    assert (process.returncode, data["remark"].startswith("the cluster failed")) == (3, True)
    assert bounds(mm("verify", "proof.json", "--json")) == (0, data["lower"], data["upper"])


def prove_with_files_of_at_most(size):
    resource = pytest.importorskip("resource")
    command = [sys.executable, "-m", "mm_constraints", "prove", "--json", "--checkpoint", "saved"]
    return subprocess.run(
        [*command, *map(str, LONGER)],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )


@pytest.mark.usefixtures("mm")
def test_a_proof_that_does_not_fit_in_its_checkpoint_is_still_checked_and_reported():
    result = prove_with_files_of_at_most(8192)
    data = json.loads(result.stdout)
    assert (result.returncode, data["upper"], data["verified"]) == (0, 7, True)
    assert not list(Path("saved").glob("*proof*"))


def test_a_checkpoint_that_fills_up_is_named_and_the_interval_is_kept(mm):
    expected = bounds(mm("prove", *LONGER, "--json"))
    result = prove_with_files_of_at_most(400)
    data = json.loads(result.stdout)
    assert (result.returncode, data["status"], data["lower"] > 1) == (3, "bounded", True)
    assert data["remark"].startswith("saved: cannot hold the checkpoint")
    assert bounds(mm("prove", *LONGER, "--checkpoint", "saved", "--json")) == expected
