"""The files that one run of `mm tree` writes, and the text and JSON that it prints."""

from dataclasses import dataclass

from mm_constraints.drawing.render import PICTURE_FORMATS, format_of
from mm_constraints.game.game import Game
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.game.stored.knuth import require_honest
from mm_constraints.game.stored.path_tree import require_path_game
from mm_constraints.support.files import require_writable
from mm_constraints.support.phrases import so_many_fit
from mm_constraints.trees.graph import codes_by_lies, is_end
from mm_constraints.trees.page import require_playable
from mm_constraints.trees.view import FORMATS, WHOLE_FORMATS, Tree

JSON_FIGURES = ("worst", "total", "histogram")


@dataclass(frozen=True)
class Outputs:
    """The files to write, and the style of their pictures. A bad name is refused at once."""

    paths: tuple[str, ...]
    title: bool
    legend: bool
    gray: bool

    def __post_init__(self) -> None:
        for path in self.paths:
            format_of(path, FORMATS)
            require_writable(path)

    @property
    def formats(self) -> set[str]:
        return {format_of(path, FORMATS) for path in self.paths}

    @property
    def show_view(self) -> bool:
        """Whether some file holds only the view, and so depends on its depth."""
        return not self.formats.issubset(WHOLE_FORMATS)

    def unused_options(self, depth: int | None) -> list[str]:
        """Return a warning for the options that were given but affect none of these files."""
        warnings = []
        is_styled = self.gray or not (self.title and self.legend)
        if is_styled and self.formats.isdisjoint(PICTURE_FORMATS):
            warnings.append("--no-title, --no-legend and --gray change only svg, png, pdf and tex")
        if depth is not None and self.paths and not self.show_view:
            warnings.append("html, json, txt and tree hold the whole strategy, whatever the depth")
        return warnings

    def require_game(self, game: Game) -> None:
        """Refuse a game that one of the formats cannot hold."""
        if "html" in self.formats:
            require_playable(game)
        if "txt" in self.formats:
            require_honest(game)
        if "tree" in self.formats:
            require_path_game(game)

    def write(self, view: Tree) -> None:
        self.require_game(view.game)  # Refuse before the first file is written.
        for path in self.paths:
            view.write(path, title=self.title, legend=self.legend, gray=self.gray)


def tree_to_json(view: Tree) -> Json:
    return game_to_summary(view.game) | {key: getattr(view, key) for key in JSON_FIGURES}


def tree_text(view: Tree, outputs: Outputs, notes: list[str]) -> str:
    """Give the figures, and then the files that were written, or else the outline."""
    outline = [] if outputs.paths else ["", str(view), *_key(view)]
    written = [f"Wrote {path}" for path in outputs.paths]
    return "\n".join([view.title, view.summary, *outline, *notes, *written])


def _key(view: Tree) -> list[str]:
    """Explain the outline's sums, if it has any."""
    sums = [codes_by_lies(node) for node in view.graph.nodes.values() if not is_end(node)]
    if not (sums := [counts for counts in sums if len(counts) > 1]):
        return []
    counts = next((counts for counts in sums if counts[0] and counts[1]), sums[0])
    shown, rest = "+".join(map(str, counts)), ", and so on" if counts[2:] else ""
    honest = f"{so_many_fit(counts[0], 'code')} if no reply was a lie"
    return ["", f'In "{shown} by lies used", {honest}, and {counts[1]} if one was{rest}.']


def cut_notes(view: Tree) -> list[str]:
    """Return a note if the depth that was chosen automatically hides part of the tree."""
    note = f"The tree is cut at depth {view.depth} to stay readable: see --depth and --whole."
    return [note] if view.is_cut else []
