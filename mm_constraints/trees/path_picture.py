"""One secret's path as a board: each guess with its reply, and the codes that are left after it."""

import math

from mm_constraints.drawing import pieces
from mm_constraints.drawing.figure import BLANK, MUTED, Figure, label, row
from mm_constraints.drawing.pieces import (
    FALSE,
    LARGE_PEG,
    LIE,
    LIE_TINT,
    PLAIN_TYPE,
    SMALL_TYPE,
    TRAY,
    WIN,
    WIN_TINT,
    Strip,
)
from mm_constraints.drawing.replies import painter_for
from mm_constraints.game.game import Game
from mm_constraints.game.hint import hint_of
from mm_constraints.support.phrases import counted
from mm_constraints.trees.graph import ROOT, Attributes, Graph, codes_by_lies, hint_on

_BAR_WIDTH = 130


def path_picture(graph: Graph, game: Game) -> pieces.Drawing:
    painter = painter_for(game.rules)
    strips = []
    for name, node in graph.nodes(data=True):
        number = pieces.row_number(len(game.hints) + node["depth"] + 1)
        if "secret" in node:
            found = [BLANK, painter.code(node["secret"], LARGE_PEG), BLANK]
            strips.append(_last_strip(found, "the only code left"))
        elif not graph[name]:
            hit = painter.played(hint_of(node["guess"], game.rules.hit), LARGE_PEG)
            strips.append(_last_strip([number, *hit], "the secret"))
        for child, edge in graph[name].items():
            after = graph.nodes[child]
            truth = game.rules.score(graph.graph["secret"], node["guess"])
            played = painter.played(hint_on(graph, name, child, game.rules), LARGE_PEG, truth)
            left = _codes_left(after, graph.nodes[ROOT]["codes"])
            fill = LIE_TINT if after.get("certain_lies") else TRAY
            strips.append(Strip([number, *played, *left, _tags(edge, after)], fill))
    has_lie = any(edge["lie"] for edge in graph.edges.values())
    blame = painter.blame_legend() if has_lie else []
    legend = [*painter.legend(), *blame, *pieces.lie_legend(game)]
    if graph.edges:
        scale = "The bars show how many codes are left, on a logarithmic scale."
        legend.append(label(scale, SMALL_TYPE, MUTED))
    return pieces.Drawing(pieces.board(strips), legend)


def _last_strip(cells: list[Figure], meaning: str) -> Strip:
    return Strip([*cells, label(meaning, PLAIN_TYPE, WIN), BLANK, BLANK], WIN_TINT)


def _codes_left(node: Attributes, at_first: int) -> list[Figure]:
    counts = codes_by_lies(node)
    codes = f"{split} codes" if (split := pieces.as_a_sum(counts)) else counted(sum(counts), "code")
    length = _BAR_WIDTH * math.log(1 + sum(counts)) / math.log(1 + at_first)
    return [label(f"{codes} left", PLAIN_TYPE), pieces.lie_bar(counts, length, 9)]


def _tags(edge: Attributes, after: Attributes) -> Figure:
    tags = [pieces.tag("lie", FALSE)] if edge["lie"] else []
    if edge.get("reveals_lie"):
        lies = after["certain_lies"]
        tags.append(
            pieces.tag("a lie is certain" if lies == 1 else f"{lies} lies are certain", LIE)
        )
    return row(tags, 6)
