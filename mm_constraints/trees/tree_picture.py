"""A tree as a picture: a card for each guess, and a link for each reply."""

import math

from mm_constraints.drawing import pieces
from mm_constraints.drawing.figure import (
    INK,
    MUTED,
    WHITE,
    Box,
    Curve,
    Disc,
    Figure,
    Part,
    Text,
    dot,
    label,
    text_width,
)
from mm_constraints.drawing.pieces import (
    EDGE,
    FALSE,
    LIE,
    LIE_TINT,
    PATH,
    PATH_TINT,
    SMALL_PEG,
    SMALL_TYPE,
    TRAY,
    WIN,
    WIN_TINT,
    entry,
)
from mm_constraints.drawing.replies import painter_for
from mm_constraints.game.game import Game, Goal
from mm_constraints.support.phrases import counted
from mm_constraints.trees.graph import (
    ROOT,
    Attributes,
    Graph,
    code_of,
    codes_by_lies,
    hint_on,
    is_end,
)
from mm_constraints.trees.layout import CELL_GAP, LEAF_BOX_MARGIN, ROW_GAP, Block, Grid, arrange

_PAGE_WIDTH = 1100
_TALLEST_WITHOUT_LEAF_BOXES = 1100
_LINK_WIDTH = 52
_LIE_EDGE = "#e0b070"
_REPLY_GAP = 4  # Between a reply and its card.
_PAD = 6
_THICK_LINK = 3.5
_STACK_OFFSET = 3  # A cut subtree is drawn as a stack of two cards, this far apart.


def tree_picture(graph: Graph, game: Game) -> pieces.Drawing:
    nodes, painter = graph.nodes, painter_for(game.rules)
    codes = {node: painter.code(code_of(nodes[node]), SMALL_PEG) for node in graph}
    card_width = max(max(codes[n].width, _caption_width(nodes[n])) for n in graph) + 2 * _PAD
    cards = {node: _card(game, nodes[node], codes[node], card_width) for node in graph}
    replies = {
        child: _reply(painter.reply(hint_on(graph, parent, child, game.rules), SMALL_PEG), edge)
        for parent, child, edge in graph.edges(data=True)
    }
    return pieces.Drawing(_joined(graph, cards, replies), _legend(graph, game))


def _joined(graph: Graph, cards: dict[int, Figure], replies: dict[int, Figure]) -> Figure:
    """Place each card after the reply that leads to it, and link it to its parent."""
    reply_width = max((reply.width for reply in replies.values()), default=0) + _REPLY_GAP
    grid = Grid(
        cell=reply_width + cards[ROOT].width, pitch=reply_width + cards[ROOT].width + _LINK_WIDTH
    )
    heights = {n: max(card.height, replies.get(n, card).height) for n, card in cards.items()}
    blocks = arrange(graph, heights, grid, width=0)
    if _height(blocks) > _TALLEST_WITHOUT_LEAF_BOXES:
        width = max(_PAGE_WIDTH + reply_width, grid.pitch * (blocks[-1].depth + 1))
        blocks = arrange(graph, heights, grid, width)
    links: list[Part] = []
    parts: list[Part] = []
    right = 0.0
    for block in blocks:
        left, top = block.depth * grid.pitch - reply_width, block.top
        for child in sorted(block.children, key=lambda b: _is_on_path(graph, b)):
            links.append((left + grid.cell, block.y, _link(graph, child, child.y - block.y)))
        margin = LEAF_BOX_MARGIN if block.is_leaf_box else 0
        width = len(block.rows[0]) * (grid.cell + CELL_GAP) - CELL_GAP + 2 * margin
        right = max(right, left + width)
        if block.is_leaf_box:
            parts.append((left, top, Box(width, block.height, 11, TRAY)))
        for line in block.rows:
            height = max(heights[node] for node in line)
            y, top = top + margin + height / 2, top + height + ROW_GAP
            for place, node in enumerate(line):
                x = left + margin + place * (grid.cell + CELL_GAP)
                if reply := replies.get(node):
                    color = PATH if graph.nodes[node].get("on_path") else EDGE
                    parts.append((x + 1, y, Curve(reply_width, 0, color, _THICK_LINK)))
                    parts.append((x, y - reply.height / 2, reply))
                parts.append((x + reply_width, y - cards[node].height / 2, cards[node]))
    return Figure(right + _STACK_OFFSET, _height(blocks) + _STACK_OFFSET, links + parts)


def _height(blocks: list[Block]) -> float:
    return max(block.bottom for block in blocks)


def _is_on_path(graph: Graph, block: Block) -> bool:
    return bool(graph.nodes[block.rows[0][0]].get("on_path"))


def _link(graph: Graph, block: Block, dy: float) -> Curve:
    """Draw the link to a block. The more codes follow it, the thicker it is."""
    if _is_on_path(graph, block):
        return Curve(_LINK_WIDTH + 1, dy, PATH, _THICK_LINK)
    codes = sum(graph.nodes[node]["codes"] for row in block.rows for node in row)
    share = min(1, codes / graph.nodes[ROOT]["codes"])
    return Curve(_LINK_WIDTH + 1, dy, EDGE, round(1 + _THICK_LINK * math.sqrt(share), 1))


def _reply(marks: Figure, edge: Attributes) -> Figure:
    width, height = marks.width + 5, marks.height + 5
    stroke = FALSE if edge.get("lie") else PATH if edge.get("on_path") else EDGE
    box = Box(width, height, 6, WHITE, stroke, 1 if stroke == EDGE else 2)
    parts: list[Part] = [(0, 0, box), (2.5, 2.5, marks)]
    if edge.get("reveals_lie"):
        parts.append((width - 7, -8, _warning()))
    if edge.get("lie"):
        tag = pieces.tag("lie", FALSE, 9.5)
        parts.append(((width - tag.width) / 2, height - 1, tag))
        return Figure(
            width, height + 2 * tag.height, [(0, tag.height, Figure(width, height, parts))]
        )
    return Figure(width, height, parts)


def _warning() -> Figure:
    mark = Text("!", 9, WHITE, bold=True, anchor="middle")
    return Figure(10, 10, [(5, 5, Disc(5.5, LIE, WHITE)), (5, 8.3, mark)])


def _codes_left(node: Attributes) -> str:
    return pieces.as_a_sum(codes_by_lies(node)) or counted(node["codes"], "code")


def _guesses_left(node: Attributes) -> str:
    return f"≤{node['guesses_left']}"


def _caption_width(node: Attributes) -> float:
    if node["cut"]:
        return text_width(_codes_left(node) + _guesses_left(node), SMALL_TYPE) + 5
    return 0 if is_end(node) else text_width(_codes_left(node), SMALL_TYPE)


def _card(game: Game, node: Attributes, code: Figure, width: float) -> Figure:
    content: list[Part] = [((width - code.width) / 2, 4.5, code)]
    height = code.height + 9
    fill, stroke = (LIE_TINT, _LIE_EDGE) if node.get("certain_lies") else (WHITE, EDGE)
    if is_end(node):
        fill, stroke = WIN_TINT, WIN
    else:
        codes, guesses = _codes_left(node), _guesses_left(node)
        baseline = height + 7.5
        if node["cut"]:
            content.append((_PAD, baseline, Text(codes, SMALL_TYPE, MUTED)))
            content.append((width - _PAD, baseline, Text(guesses, SMALL_TYPE, INK, True, "end")))
        else:
            content.append((width / 2, baseline, Text(codes, SMALL_TYPE, MUTED, anchor="middle")))
        height += 13
        if game.lies:
            bar = pieces.lie_bar(codes_by_lies(node), width - 2 * _PAD, 3)
            content.append((_PAD, height - 2, bar))
            height += 5
        if node["can_hit"]:
            content.append((width - 2, 2, Disc(3.5, WIN, WHITE)))
    box = Box(width, height, 8, fill, stroke)
    if node.get("on_path"):
        box = Box(width, height, 8, PATH_TINT if fill == WHITE else fill, PATH, 2)
    behind = [(_STACK_OFFSET, _STACK_OFFSET, box)] if node["cut"] else []
    return Figure(width, height, [*behind, (0, 0, box), *content])


def _legend(graph: Graph, game: Game) -> list[Figure]:
    nodes = graph.nodes.values()

    def swatch(fill: str, stroke: str, weight: float = 1) -> Figure:
        return pieces.swatch(Box(20, 12, 4, fill, stroke, weight))

    legend = painter_for(game.rules).legend() if graph.edges else []
    if any(node["can_hit"] and not is_end(node) for node in nodes):
        legend.append(entry(dot(Disc(3.5, WIN)), "may be the secret"))
    if any(map(is_end, nodes)):
        meaning = "the secret" if game.goal is Goal.GUESS else "the only code left"
        legend.append(entry(swatch(WIN_TINT, WIN), meaning))
    if any(node["cut"] for node in nodes):
        meaning = "cut here: at most n guesses are left, this one included"
        legend.append(entry(label("≤n", SMALL_TYPE, bold=True), meaning))
    legend += pieces.lie_legend(game)
    if any(edge.get("reveals_lie") for edge in graph.edges.values()):
        legend.append(entry(_warning(), "this reply makes a lie certain"))
    if any(node.get("certain_lies") for node in nodes):
        legend.append(entry(swatch(LIE_TINT, _LIE_EDGE), "the maker has lied"))
    if "secret" in graph.graph:
        legend.append(entry(swatch(PATH_TINT, PATH, 2), f"the path to {graph.graph['secret']}"))
    return legend
