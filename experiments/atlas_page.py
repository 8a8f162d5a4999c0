"""The atlas's page and figure, made from its tables."""

from collections.abc import Mapping

from experiments.atlas_table import BUDGETS, ESTIMATES, Cell, read_rows, table_cell
from experiments.report import RESULTS, Row, figure, markdown_table, read_csv, write_page
from mm_constraints import Goal
from mm_constraints.support.phrases import counted
from mm_constraints.tables.writers import MARKDOWN, PLAIN, cell_text


def grid(rows: Mapping[Cell, Row], goal: Goal) -> list[Row]:
    lines: dict[str, dict[str, str | None]] = {}
    for cell, row in rows.items():
        if cell.goal is goal:
            line = lines.setdefault(cell.board, {lies_in_words(n): None for n in BUDGETS})
            line[lies_in_words(cell.lies)] = cell_text(table_cell(cell, row), MARKDOWN)
    return [{"game": board, **line} for board, line in lines.items()]


def lies_in_words(lies: int) -> str:
    return counted(lies, "lie") if lies else "no lies"


def draw(rows: Mapping[Cell, Row]) -> None:
    from matplotlib import colormaps
    from matplotlib.patches import Rectangle

    rows = {cell: row for cell, row in rows.items() if cell.repeats}
    most = max(int(row["lower"]) for row in rows.values())
    with figure("atlas/atlas.png", 13, 5.6) as picture:
        panels = picture.subplots(len(Goal), len(BUDGETS), sharex=True, sharey=True)
        for cell, row in rows.items():
            axes, shade = panels[list(Goal).index(cell.goal), cell.lies], int(row["lower"]) / most
            corner = cell.colors - 0.47, cell.pegs - 0.47
            axes.add_patch(Rectangle(corner, 0.94, 0.94, color=colormaps["YlGnBu"](shade)))
            text = cell_text(table_cell(cell, row), PLAIN)
            ink, size = "white" if shade > 0.55 else "black", 11 if len(text) < 4 else 7.5
            axes.text(cell.colors, cell.pegs, text, ha="center", va="center", c=ink, size=size)
        for line, goal in zip(panels, Goal, strict=True):
            line[0].set_ylabel("pegs")
            for axes, lies in zip(line, BUDGETS, strict=True):
                axes.set(xlim=(1.5, 8.5), ylim=(6.5, 1.5), xticks=range(2, 9), yticks=range(2, 7))
                axes.set_title(f"goal {goal}, {lies_in_words(lies)}")
                axes.tick_params(length=0)
                axes.spines[:].set_visible(False)
        picture.supxlabel("colors", size=10)


def write_atlas() -> None:
    rows = read_rows()
    draw(rows)
    published = [row for row in rows.values() if row["published"]]
    outside = [
        f"- {cell.game}: {row['published']} is {row['source']}. It may count guesses in another "
        "way, for instance without the winning one."
        for cell, row in rows.items()
        if row in published
        and not int(row["lower"]) <= int(row["published"]) <= int(row["upper"] or row["published"])
    ]
    uncertified = [
        f"- {cell.game}: {row['checker'].removeprefix('uncertified: ')}, after "
        f"{row['checker seconds']} s. Only the search vouches for its lower bound. "
        f"`python -m experiments.atlas {cell.name} --time-limit inf --check-limit inf` redoes "
        "it with no limit."
        for cell, row in rows.items()
        if row["checker"] != "verified"
    ]
    estimates = read_csv(RESULTS / ESTIMATES) if (RESULTS / ESTIMATES).exists() else []
    write_page(
        "atlas/README.md",
        "# An atlas of worst cases",
        "Each cell is the fewest guesses that always win, or an interval around that number. "
        "`mm verify` has confirmed both ends of every cell that has no star. "
        "[atlas.csv](atlas.csv) gives each cell's times, proof size and published value. "
        "Its times are CPU seconds, on a virtual machine with the processor that the row names, "
        "shared with other work. A time is blank where it has not been measured.",
        "![The same numbers as the tables below](atlas.png)",
        f"{len(published)} cells have a published value. Most were seen second-hand, as their "
        "sources say. A cell with no published value here may well have one elsewhere: Huang's "
        "2005 thesis on games with several lies was not consulted.",
        *(["These published values disagree with ours:", "\n".join(outside)] if outside else []),
        *(f"## Goal `{goal}`\n\n{markdown_table(grid(rows, goal))}" for goal in Goal),
        *(["## Uncertified cells", "\n".join(uncertified)] if uncertified else []),
        *(
            [
                "## What the open cells would cost",
                "This table estimates the work of closing each cell of the goal `guess` whose "
                "bounds are one apart. It also has a few solved cells, whose real times are in "
                "atlas.csv, to show how good the estimates are. Each comes from random probes of "
                "the tree that would refute one guess fewer than the upper bound. The real search "
                "is quicker, since it remembers the states that it has solved. If many probes are "
                "won by the breaker, no such refutation may exist, and the estimate says little.",
                markdown_table(estimates),
            ]
            if estimates
            else []
        ),
        "## Rebuilding",
        "The cells are proven and verified as [`mm table`](../../docs/tables.md) does it, in "
        "`build/atlas`. `python -m experiments.atlas --blanks` gives each blank five minutes, "
        "unless a game with no more pegs, colors or lies needed more. It takes a proof in "
        "[../proofs](../proofs) as the evidence for its cell. "
        "`python -m experiments.atlas 4x6/2 --time-limit 86400` works on one cell, and `--all` "
        "redoes those that have a result. `python -m experiments.open_cases` redoes the estimates.",
    )
