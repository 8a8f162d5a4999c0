"""Time whole processes against two peers: python -m experiments.benchmark --peer PATH ...

The peers are `mmstrat` from github.com/widmaN/mastermind-strategy, and `wordle` from
github.com/alex1770/wordle. A peer that is not given keeps its times from results/benchmark.csv.
With --earlier, the `mm` of release 1.0.0 is timed as well.
Writes that file and results/benchmark.md. Run it on a quiet machine.
"""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import click

from experiments.report import RESULTS, Row, markdown_table, read_csv, write_csv, write_page
from experiments.timing import Run, alternate, describe_machine, pin_to_one_core, run

MM = (sys.executable, "-m", "mm_constraints")
PAIRS_OF_5X8 = 8**10
SCORING = """
import json, sys, time
import numpy as np
from mm_constraints import Rules
from mm_constraints.core.space import Space
space = Space(Rules.of(preset="super"))
codes = np.resize(space.secrets, int(sys.argv[1]) // len(space.guesses))
space.histograms(space.guesses, codes[:1])
wall, cpu = time.perf_counter(), time.process_time()
sizes = space.histograms(space.guesses, codes)
call = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
print(json.dumps({"call": call, "total": int(sizes.sum(dtype=np.int64))}))
"""
PEER_SCORING = "-r p5c8r -s minmax -po -e none -no"


class Work(NamedTuple):
    """Arguments for `mm` and for its peer."""

    name: str
    ours: str
    peer: str | None = None


PROVE = "prove --no-verify --jobs 1 -o proof.json.gz"
AVERAGE = "simulate --strategy optimal-average"
HISTOGRAMS = Work("scoring with histogram, 5x8", "Space.histograms", PEER_SCORING)
VERIFY = Work("verifying that proof", "verify --jobs 1 proof.json.gz")
WORKS = (
    HISTOGRAMS,
    Work("Knuth's tree, 5x8", "simulate --strategy knuth --preset super", "-r p5c8r -s minmax"),
    Work("table of lies, 4x6", "simulate --strategy knuth --table"),
    Work("optimal average, 4x6", AVERAGE, "-r p4c6r -s optimal"),
    Work("optimal average, 4x7", f"{AVERAGE} --colors 7", "-r p4c7r -s optimal"),
    Work("proving that 4x6 takes 5", PROVE, "-r p4c6r -s optimal -md 4"),
    Work("the same, with its check", PROVE.replace(" --no-verify", "")),
    Work("proving that 4x7 takes 6", f"{PROVE} --colors 7", "-r p4c7r -s optimal -md 5"),
    Work("proving that 4x8 takes 6", f"{PROVE} --colors 8", "-r p4c8r -s optimal -md 5"),
    Work("proving that 5x6 takes 6", f"{PROVE} --pegs 5"),
    Work("proving that Bulls and Cows takes 7", f"{PROVE} --preset bulls-cows"),
    Work("proving 4x6, one lie, guess", f"{PROVE} --lies 1"),
    Work("proving 4x6, one lie, identify", f"{PROVE} --lies 1 --goal identify"),
    Work("proving 4x4, two lies", f"{PROVE} --colors 4 --lies 2"),
    VERIFY,
    Work("verifying 3x6, two lies", "verify --jobs 1 3x6-2.json.gz"),
)
LISTS = "--feedback tiles --words answers.txt --guesses guesses.txt"
PEER_LISTS = "-h answers.txt -a guesses.txt"
OPENERS = ("salet", "crane")
WORDLE = Work("proving that Wordle takes 5", f"{PROVE} {LISTS}", f"{PEER_LISTS} -d -g 4 -N 20")


def least_total(opener: str, cap: int, *, hard: bool = False) -> Work:
    ours = f"openers --jobs 1 {LISTS} --among {opener}.txt --max-guesses {cap}"
    name = f"Wordle's least total after {opener}{', hard' * hard}, within {cap}"
    return Work(name, ours + " --hard" * hard, f"{PEER_LISTS} -w {opener} -g {cap}{' -H' * hard}")


WORDLE_WORKS = (
    WORDLE,
    VERIFY._replace(name="verifying Wordle"),
    *(least_total(opener, 6) for opener in OPENERS),
    *(least_total("salet", cap, hard=True) for cap in (6, 8)),
)
WARM_UPS = (
    f"{PROVE} --pegs 3 --colors 4 --lies 3",
    VERIFY.ours,
    AVERAGE,
    "simulate --strategy knuth",
)
"""Untimed runs of release 1.0.0, which compiles on first use."""

NOTES = """
## What was compared

Times are of whole processes by the wall clock, start-up included, and each is the fastest run. A
program stops after run {repeats} of a row, or once it has used {enough:g} seconds on it.
[benchmark.csv](benchmark.csv) has every command, its answer and its CPU time. Peak memory cannot
read lower than that of the script that starts the processes. The peer is alex1770/wordle for
Wordle, and otherwise widmaN/mastermind-strategy, each built by GCC and optimised for the processor.

- **Scoring.** The peer has no command that only scores. It builds a minimax tree from the codes
  that still fit, with its filters off, which is nearly all scoring with a histogram. The pairs are
  counted from that tree, and `Space.histograms` scores as many. "The call alone" leaves out our
  start-up, and sets that against the peer's whole process.
- **Knuth's tree.** The programs break ties differently, so their totals differ.
- **Worst cases.** `mm prove` finds a strategy, refutes one guess fewer and writes the proof. The
  peer only refutes, by its average-case search under a depth limit. Built by GCC as published, it
  fails every depth limit at once, through a faulty bit scan, and this script leaves those rows
  out. Where they have a time, that fault was mended. The peer cannot play against lies, and is
  not run on 5x6 or Bulls and Cows, to keep the benchmark short.
- **Wordle**, with 2,315 secrets and 12,972 guesses. We find a strategy of five and refute every
  opening for four. The peer refutes only its 20 likeliest openings, so the row has no ratio.
- **Small games.** On 4x6 most of our time is the start-up of Python and NumPy.
- **Release 1.0.0** is timed with its compiled kernels already cached. It did not check its own
  proofs, and each release verifies the proof that it has just made.
"""


def for_earlier_release(earlier: Path, arguments: str) -> list[str | Path]:
    return [earlier, *arguments.replace("--no-verify", "").replace("proof.", "old.").split()]


def measure(
    work: Work, peer: Path | None, earlier: Path | None, repeats: int, enough: float
) -> list[Row]:
    ours = [*MM, *work.ours.split(), "--json"]
    if work is HISTOGRAMS:
        ours = [sys.executable, "-c", SCORING, str(_peer_pairs(peer) if peer else PAIRS_OF_5X8)]
    if peer and work.peer and "-md" in work.peer and not _heeds_depth_limit(peer):
        peer = None
    quiet = [] if work in WORDLE_WORKS else ["-S", "-q"]
    theirs = [peer, *work.peer.split(), *quiet] if peer and work.peer else None
    is_new = work.ours.startswith("openers")
    older = for_earlier_release(earlier, f"{work.ours} --json") if earlier and not is_new else None
    if earlier and work is HISTOGRAMS:
        older = [earlier.with_name("python"), "-c", SCORING.replace("core", "arrays"), ours[-1]]
    our_runs, old_runs, their_runs = alternate([ours, older, theirs], repeats, enough)
    rows = [summarize(work, our_runs, old_runs, their_runs)]
    if work is HISTOGRAMS:
        calls = (
            [each._replace(**json.loads(each.output)["call"]) for each in runs]
            for runs in (our_runs, old_runs)
        )
        rows.append(summarize(work._replace(name="the same, the call alone"), *calls, their_runs))
    return rows


def summarize(work: Work, ours: Sequence[Run], older: Sequence[Run], theirs: Sequence[Run]) -> Row:
    def side(name: str, runs: Sequence[Run], command: str | None, answer: str) -> Row:
        cells = {
            "s": runs and round(min(each.wall for each in runs), 3),
            "cpu_s": runs and round(min(each.cpu for each in runs), 3),
            "mib": runs and round(max(each.mib for each in runs)),
            "runs": len(runs),
            "command": command,
            "answer": answer,
        }
        return {f"{name}_{key}": cell if runs else None for key, cell in cells.items()}

    printed = json.loads(ours[0].output)
    printed = printed["openers"][0] if "openers" in printed else printed
    answer = " ".join(
        f"{key}={printed[key]}" for key in ("lower", "upper", "total") if key in printed
    )
    return {
        "work": work.name,
        **side("our", ours, work.ours, answer),
        "earlier_s": round(min(each.wall for each in older), 3) if older else None,
        **side(
            "peer",
            theirs,
            work.peer,
            _peer_answer(theirs[0]) if theirs else "",
        ),
    }


def _peer_answer(finished: Run) -> str:
    """Return the line of `wordle` that has its result, or all that `mmstrat` prints."""
    found = re.findall("^Best first guess.*", finished.output, re.M)
    return "; ".join(found) if found else finished.output.strip()


def _peer_pairs(peer: Path) -> int:
    """Sum the squares of the states in the peer's tree, as each code is scored against each."""
    tree = run([peer, *PEER_SCORING.split()]).output
    return sum(int(size) ** 2 for size in re.findall(r"(?<![\w(])\d+(?= \(|[A-Z])", tree))


def _heeds_depth_limit(peer: Path) -> bool:
    """Four guesses are enough for 4x4, so a sound build finds a strategy."""
    arguments = "-r p4c4r -s optimal -md 4 -S -q"
    return not run([peer, *arguments.split()]).output.startswith("0:")


def _table(rows: Sequence[Row]) -> str:
    titles = {
        "work": "work",
        "our_s": "ours, s",
        "earlier_s": "1.0.0, s",
    }
    titles |= {"of_earlier": "ours ÷ 1.0.0"}
    titles |= {"peer_s": "peer, s", "of_peer": "ours ÷ peer", "our_mib": "ours, MiB"}
    return markdown_table([{title: row[key] for key, title in titles.items()} for row in rows])


def compared(row: Row, before: Row) -> Row:
    """Add the shares. A program that was not run keeps its times from the row before."""
    for side in ("peer_", "earlier_"):
        if row[f"{side}s"] is None:
            row = row | {key: before[key] or None for key in before if key.startswith(side)}

    def share(seconds: object) -> float | None:
        return float(f"{row['our_s'] / float(seconds):.2g}") if seconds else None

    of_peer = None if row["work"] == WORDLE.name else share(row["peer_s"])
    return {"work": row["work"], "of_earlier": share(row["earlier_s"]), "of_peer": of_peer} | row


PATH = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.option("--peer", type=PATH, help="The program mmstrat.")
@click.option("--wordle-peer", type=PATH, help="The program wordle.")
@click.option("--wordle-lists", type=PATH, help="A folder with answers.txt and guesses.txt.")
@click.option("--earlier", type=PATH, help="The program mm of release 1.0.0.")
@click.option("--only", metavar="TEXT", help="Measure just the rows whose names hold this.")
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def main(
    peer: Path | None,
    wordle_peer: Path | None,
    wordle_lists: Path | None,
    earlier: Path | None,
    only: str | None,
    repeats: int,
) -> None:
    offered = (*WORKS, *WORDLE_WORKS) if wordle_lists else WORKS
    works = [work for work in offered if only is None or only.lower() in work.name.lower()]
    if not works:
        raise click.UsageError(f"no row's name holds {only!r}")
    rows: dict[str, Row] = {row["work"]: row for row in read_csv(RESULTS / "benchmark.csv")}
    machine, enough = describe_machine(pin_to_one_core()), 10
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in ("answers.txt", "guesses.txt") if wordle_lists else ():
            shutil.copy(wordle_lists / name, name)
        for opener in OPENERS:
            Path(f"{opener}.txt").write_text(opener)
        shutil.copy(RESULTS / "proofs" / "3x6-2.json.gz", ".")
        for arguments in WARM_UPS if earlier else ():
            run(for_earlier_release(earlier, arguments))
        for work in works:
            its_peer = wordle_peer if work in WORDLE_WORKS else peer
            for row in measure(work, its_peer, earlier, repeats, enough):
                rows[row["work"]] = compared(row, rows.get(row["work"], {}))
                print(json.dumps(rows[row["work"]]), flush=True)
    kept = "" if peer else " The times of mmstrat are from a separate run on such a machine."
    write_csv("benchmark.csv", list(rows.values()))
    write_page(
        "benchmark.md",
        "# Benchmark",
        f"Written by `python -m experiments.benchmark`, on {machine}.{kept}",
        _table(list(rows.values())),
        NOTES.format(repeats=repeats, enough=enough),
    )


if __name__ == "__main__":
    main()
