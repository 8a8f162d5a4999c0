"""Tiles and shared counts in pictures and exports, and boards under each lie model."""

import itertools
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest

from mm_constraints import Game, Rules, tree
from mm_constraints.drawing.figure import Box
from mm_constraints.drawing.palette import luminance
from mm_constraints.drawing.replies import painter_for
from mm_constraints.game.feedback import FEEDBACKS
from mm_constraints.game.hint import hint_of

CROSS = "\N{MULTIPLICATION SIGN}"


def words(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def crossed(svg):
    """Return each row of tiles that has a cross, with the crosses after their letters."""
    groups = ElementTree.fromstring(svg).iterfind("{*}g/{*}g")
    rows = ("".join(text.text for text in group.iterfind("{*}text")) for group in groups)
    return [row.replace(CROSS, "*") for row in rows if CROSS in row]


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_no_two_replies_look_alike_in_black_and_white(feedback):
    """Each fill counts only as light or dark."""
    rules = Rules.of(pegs=3, feedback=feedback)

    def look(reply):
        shapes = painter_for(rules).reply(hint_of("123", reply), 20).shapes()
        return tuple(
            (x, y, replace(shape, fill=shape.fill and luminance(shape.fill) > 0.4))
            for x, y, shape in shapes
        )

    assert len(set(map(look, rules.replies))) == len(rules.replies)


def test_a_chain_crosses_one_tile_of_every_miss_where_every_row_lies():
    rules = Rules.of(pegs=3, colors=2, feedback="tiles", lie_model="always")
    view = tree(Game(rules), secret="221")
    svg = view._repr_svg_()
    assert [row.count("*") for row in crossed(svg)] == [1] * len(view.graph.edges) != []
    assert "honest" not in svg and "Every reply to a wrong guess has one false tile." in svg


def test_a_guess_with_hundreds_of_replies_fits_the_width_of_a_page():
    view = tree(
        Game(Rules.of(pegs=5, colors=5, feedback="tiles")), first="12345", strategy="consistency"
    )
    picture = view.picture()
    cards = [
        (x, y, x + box.width, y + box.height)
        for x, y, box in picture.shapes()
        if isinstance(box, Box) and box.radius == 6
    ]
    assert len(cards) == len(view.graph.edges) > 200
    assert picture.width <= 1200 and picture.height < 3200
    for a, b in itertools.combinations(cards, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize("feedback", ["tiles", "shared"])
def test_exports_hold_the_replies(feedback, tmp_path):
    view = tree(Game(Rules.of(pegs=2, colors=3, feedback=feedback), goal="identify"), whole=True)
    replies = nx.get_edge_attributes(view.graph, "reply")
    for name in ("a.graphml", "a.dot", "a.mmd"):
        view.write(tmp_path / name)
    graphml = nx.read_graphml(tmp_path / "a.graphml", node_type=int)
    assert nx.get_edge_attributes(graphml, feedback) == replies
    dot = nx.nx_agraph.read_dot(tmp_path / "a.dot")
    assert {(int(a), int(b)): value for a, b, value in dot.edges(data=feedback)} == replies
    mermaid = (tmp_path / "a.mmd").read_text()
    for (_, child), reply in replies.items():
        assert f'|"{reply.replace("-", "#45;")}"| n{child}\n' in mermaid
        assert f"({reply})" in str(view)
