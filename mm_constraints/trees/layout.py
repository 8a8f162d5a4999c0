"""Where the cards of a tree go: a column for each depth, and subtrees packed as close as they fit.

This is Reingold and Tilford's tidy layout, turned so that the tree grows to the right. Each subtree
has a contour: the top and bottom of what it fills in each column. A subtree is pushed down until
its contour clears that of the sibling above it. Children keep their order, so no two links cross.

A game tree is mostly leaves, and would be far too tall for a page. So the leaves under one guess
can be set side by side, in the rows of a *leaf box*.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mm_constraints.trees.graph import ROOT, Graph

LEAF_BOX_MARGIN = 8
ROW_GAP = 7
CELL_GAP = 16

_SUBTREE_GAP = 13
_MOST_LINK_OFFSET = 150  # The link to a tall leaf box arrives near its top, not at its middle.


@dataclass(frozen=True)
class Grid:
    """`cell` is the width of a reply and its card. `pitch` is the distance between columns."""

    cell: float
    pitch: float


@dataclass
class Block:
    """One card, or a leaf box with `rows` of cards. The link from its parent arrives at `y`."""

    rows: Sequence[Sequence[int]]
    depth: int
    height: float
    is_leaf_box: bool = False
    y: float = 0
    children: list["Block"] = field(default_factory=list)

    @property
    def top(self) -> float:
        return self.y - min(self.height / 2, _MOST_LINK_OFFSET)

    @property
    def bottom(self) -> float:
        return self.top + self.height


class _Extent(NamedTuple):
    top: float
    bottom: float


Contour = dict[int, _Extent]


class _Subtree(NamedTuple):
    block: Block
    contour: Contour


def arrange(graph: Graph, heights: Mapping[int, float], grid: Grid, width: float) -> list[Block]:
    """Place every card, with the top at 0, and return the blocks with parents before children.

    Leaves are put in leaf boxes wherever two or more fit side by side within `width`.
    """
    placed: dict[int, _Subtree] = {}
    for node in reversed(list(graph)):
        depth, height = graph.nodes[node]["depth"], heights[node]
        across = int((width - (depth + 1) * grid.pitch - LEAF_BOX_MARGIN) // (grid.cell + CELL_GAP))
        leaves = [n for n in graph[node] if not graph[n] and not graph.nodes[n].get("on_path")]
        if min(across, len(leaves)) < 2:
            leaves = []
        siblings = [placed.pop(child) for child in graph[node] if child not in leaves]
        if leaves:
            siblings.append(_leaf_box(leaves, across, depth + 1, heights, grid))
        contour = _stack(siblings) | {depth: _Extent(-height / 2, height / 2)}
        children = [subtree.block for subtree in siblings]
        placed[node] = _Subtree(Block([[node]], depth, height, children=children), contour)
    root, contour = placed[ROOT]
    root.y = -min(top for top, _ in contour.values())
    blocks = [root]
    for block in blocks:
        for child in block.children:
            child.y += block.y
            blocks.append(child)
    groups = [block.children for block in blocks if block.children]
    has_one_group_a_column = len(groups) == blocks[-1].depth
    if has_one_group_a_column and not any(block.is_leaf_box for block in blocks):
        _center([[root], *groups])
    return blocks


def _center(columns: list[list[Block]]) -> None:
    """Center each column on one line, so that a path with its side branches does not drift."""
    spans = [(column[0].top, column[-1].bottom) for column in columns]
    middle = max(bottom - top for top, bottom in spans) / 2
    for column, (top, bottom) in zip(columns, spans, strict=True):
        for block in column:
            block.y += middle - (top + bottom) / 2


def _leaf_box(
    leaves: list[int], across: int, depth: int, heights: Mapping[int, float], grid: Grid
) -> _Subtree:
    rows = [leaves[start : start + across] for start in range(0, len(leaves), across)]
    height = sum(max(heights[n] for n in row) + ROW_GAP for row in rows) - ROW_GAP
    height += 2 * LEAF_BOX_MARGIN
    columns = math.ceil(len(rows[0]) * (grid.cell + CELL_GAP) / grid.pitch) + 1
    box = Block(rows, depth, height, is_leaf_box=True)
    return _Subtree(box, dict.fromkeys(range(depth, depth + columns), _Extent(box.top, box.bottom)))


def _stack(siblings: list[_Subtree]) -> Contour:
    """Stack siblings, centered on their parent at y = 0, and return their joint contour."""
    merged: Contour = {}
    for block, contour in siblings:
        block.y = max(
            (
                merged[depth].bottom - top + (ROW_GAP if depth == block.depth else _SUBTREE_GAP)
                for depth, (top, _) in contour.items()
                if depth in merged
            ),
            default=0,
        )
        for depth, (top, bottom) in contour.items():
            highest = merged[depth].top if depth in merged else top + block.y
            merged[depth] = _Extent(highest, bottom + block.y)
    middle = siblings[-1].block.y / 2 if siblings else 0
    for block, _ in siblings:
        block.y -= middle
    return {
        depth: _Extent(top - middle, bottom - middle) for depth, (top, bottom) in merged.items()
    }
