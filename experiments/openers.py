"""The best first guesses for the bundled words: python -m experiments.openers

Writes results/openers. The searches keep their checkpoints in build/openers, so Ctrl-C loses
little, and the same command goes on from there.
"""

import sys

from experiments.report import RESULTS, Row, markdown_table, write_csv, write_page
from mm_constraints import Game, Ranking, Rules, openers

WORK = RESULTS.parent / "build" / "openers"
TOP_BY_MODE = {"ordinary": 10, "hard": 3}
"""How many guesses are listed. In hard mode a list takes about ten times as long to prove."""


def main() -> None:
    rows: list[Row] = []
    sections: list[str] = []
    WORK.mkdir(parents=True, exist_ok=True)
    for mode, top in TOP_BY_MODE.items():
        ranking = openers(
            Game(Rules.of(preset="wordle", hard=mode == "hard")),
            top=top,
            checkpoint=WORK / mode,
            progress=lambda news: print(news, end="\r", file=sys.stderr),
        )
        sections += _section(mode, ranking)
        rows += (
            {"mode": mode, "guess": one.guess, "total": one.total, "exact": one.exact}
            | {"list_proven": ranking.proven}
            for one in ranking.openers
        )
    rules = ranking.game.rules
    write_csv("openers/openers.csv", rows)
    write_page(
        "openers/README.md",
        "# The best first guesses for the bundled words",
        f"These come from [`mm openers --preset wordle`](../../docs/openers.md), for its "
        f"{rules.secret_count:,} likely words as the secrets and {rules.guess_count:,} words as "
        "guesses. Those are not Wordle's own lists, so the best guesses differ from the published "
        "ones. There is no cap on the guesses in a game.",
        "A total is the number of guesses that it takes to win against every secret in turn. Some "
        "strategy reaches each one. *Exact* means that the search has shown that no strategy with "
        "this first guess takes fewer. No separate checker confirms that.",
        *sections,
        "`python -m experiments.openers` writes this page and [openers.csv](openers.csv).",
    )


def _section(mode: str, ranking: Ranking) -> list[str]:
    table = [
        {"guess": one.guess, "total": one.total, "mean": f"{one.mean:.4f}"}
        | {"exact": "yes" if one.exact else "no"}
        for one in ranking.openers
    ]
    status = (
        "The search has proven that no other guess beats the last of these."
        if ranking.proven
        else "**This list is not proven**: a guess that is not in it may do better."
    )
    return [f"## {mode.capitalize()} mode", markdown_table(table), status]


if __name__ == "__main__":
    main()
