"""`Tree`, the result of `tree`: a view of a strategy that can be written in any format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mm_constraints.drawing import pieces
from mm_constraints.drawing.figure import MUTED, Figure, column, flow, label, panel, row
from mm_constraints.drawing.gray import in_gray
from mm_constraints.drawing.render import PICTURE_FORMATS, format_of, render
from mm_constraints.drawing.replies import painter_for
from mm_constraints.drawing.svg import svg
from mm_constraints.game.game import Game
from mm_constraints.game.lies import must_lie
from mm_constraints.game.stored.knuth import knuth_text
from mm_constraints.game.stored.path_tree import path_tree_text
from mm_constraints.game.stored.proof_file import ProofFile
from mm_constraints.game.stored.proof_io import proof_text
from mm_constraints.game.strategy import Strategy
from mm_constraints.support.errors import InputError
from mm_constraints.support.files import FilePath, write_atomically
from mm_constraints.support.phrases import counted
from mm_constraints.trees import exports
from mm_constraints.trees.graph import Graph
from mm_constraints.trees.page import page
from mm_constraints.trees.path_picture import path_picture
from mm_constraints.trees.tree_picture import tree_picture

_GRAPH_WRITERS: dict[str, Callable[[Graph], str | bytes]] = {
    "dot": exports.dot,
    "graphml": exports.graphml,
    "mmd": exports.mermaid,
}
WHOLE_FORMATS = ("html", "json", "txt", "tree")
"""The formats that hold the whole strategy, whatever the view."""
FORMATS = (*PICTURE_FORMATS, *_GRAPH_WRITERS, *WHOLE_FORMATS)


@dataclass(frozen=True)
class Tree:
    """A strategy or one game, as a graph. It shows itself in a notebook, and prints as an outline.

    Attributes:
        graph: The view as a `networkx.DiGraph`, whose root is node 0.
        strategy: The whole strategy, or None for a simulated game.
        depth: How many replies deep the view goes, or None if it is one secret's path alone.
        worst: The most guesses that a game takes, over all allowed lies.
        total: The sum of the guesses over honest games, one for each secret. Where the maker must
            lie, its lies are drawn with a fixed seed.
        histogram: How many of those games there are of each length.
    """

    game: Game
    graph: Graph = field(repr=False)
    strategy: Strategy | None = field(repr=False)
    title: str
    depth: int | None
    worst: int
    total: int
    histogram: Mapping[int, int]

    @property
    def is_cut(self) -> bool:
        """Whether the view hides some subtree."""
        return any(node["cut"] for node in self.graph.nodes.values())

    @property
    def summary(self) -> str:
        """How long the games are, in a sentence."""
        worst = counted(self.worst, "more guess" if self.game.hints else "guess")
        if self.strategy is None:
            return f"Solved in {worst}."
        games = sum(self.histogram.values())
        maker = " when the maker is honest" if self.game.lies else ""
        if must_lie(self.game.rules.lie_model):
            maker = " against random lies"
        return (
            f"At most {worst}, and {self.total / games:.3f} on average{maker} "
            f"({self.total:,} in all for {counted(games, 'secret')})."
        )

    def write(
        self, path: FilePath, *, title: bool = True, legend: bool = True, gray: bool = False
    ) -> None:
        """Write a file in the format that its extension names.

        svg, png, pdf and tex are pictures of the view, and only they heed `title`, `legend` and
        `gray`. dot, graphml and mmd hold the view as a graph. html, json, txt and tree hold the
        whole strategy.
        """
        format = format_of(path, FORMATS)
        if format in PICTURE_FORMATS:
            picture = self.picture(title, legend)
            content = render(in_gray(picture) if gray else picture, format)
        elif format in _GRAPH_WRITERS:
            content = _GRAPH_WRITERS[format](self.graph)
        elif self.strategy is None:
            raise InputError(f".{format} holds a whole strategy, and this is a single game")
        elif format == "html":
            content = page(self.strategy, self.graph, self.title, self.summary)
        elif format == "txt":
            content = knuth_text(self.strategy)
        elif format == "tree":
            content = path_tree_text(self.strategy)
        else:
            content = proof_text(ProofFile(self.game, upper=self.worst, strategy=self.strategy))
        write_atomically(path, content)

    def picture(self, title: bool = True, legend: bool = True) -> Figure:
        """Lay the view out as shapes, from which each picture format is written."""
        drawing = (path_picture if self.depth is None else tree_picture)(self.graph, self.game)
        rows_played = flow(
            _rows_played(self.game), max(drawing.body.width, pieces.LEAST_PAGE_WIDTH), 8
        )
        body = column([rows_played, drawing.body], 16)
        drawing = pieces.Drawing(body, drawing.legend if legend else [])
        if not title:
            return pieces.framed(drawing, "", [])
        what = "Other branches are" if "secret" in self.graph.graph else "The tree is"
        is_cut = self.depth is not None and self.is_cut
        cut = [f"{what} cut at depth {self.depth}."] if is_cut else []
        return pieces.framed(drawing, self.title, [self.summary, *cut])

    def __str__(self) -> str:
        return exports.outline(self.graph)

    def _repr_svg_(self) -> str:
        return svg(self.picture())


def _rows_played(game: Game) -> list[Figure]:
    played = (painter_for(game.rules).played(hint, pieces.SMALL_PEG) for hint in game.hints)
    rows = [panel(row(cells, 6), 6, 4, 8, pieces.TRAY) for cells in played]
    return [label("After", pieces.PLAIN_TYPE, MUTED), *rows] if rows else []
