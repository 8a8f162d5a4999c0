"""The layout of a proof's `refutation`. Nothing here judges whether it is right."""

from typing import Any, NotRequired, TypedDict

from mm_constraints.game.game import Game
from mm_constraints.game.rules import Code
from mm_constraints.game.stored.json_form import Json, expect, expect_keys
from mm_constraints.game.strategy import parents_first
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted, require_count

DEFAULT_PLAYED_OUT = 3
MAX_PLAYED_OUT = 5

Link = list[int]
"""`[node, permutation]`, both by their indexes."""
Answer = list[Any]
"""`[reply, node, permutation]`: the name of the maker's reply, and then a link."""


class PermutationJson(TypedDict):
    """The new place of each peg, and the new color of each color."""

    pegs: list[int]
    colors: list[int]


class RefutationNode(TypedDict, total=False):
    """The evidence that one state is lost. `replies` is only advice on what to try first."""

    symmetries: list[int]
    answers: dict[Code, Answer]
    fewer_lies: Link
    replies: dict[Code, str]


class Refutation(TypedDict):
    """The replies that force the lower bound. The checker searches the last `played_out` itself."""

    root: int
    nodes: list[RefutationNode]
    permutations: NotRequired[list[PermutationJson]]
    played_out: NotRequired[int]


def links(node: RefutationNode) -> list[Link]:
    onward = [answer[1:] for answer in node.get("answers", {}).values()]
    return [*onward, node["fewer_lies"]] if "fewer_lies" in node else onward


def refutation_from_json(game: Game, data: object, deadline: Deadline) -> Refutation:
    """Return a refutation that keeps to the layout, or else raise an error naming the place."""
    given = expect_keys(data, Refutation.__annotations__.keys(), "refutation")
    entries = expect(given.get("nodes"), list, "refutation.nodes")
    listed = expect(given.get("permutations", []), list, "refutation.permutations")
    permutations = [_permutation(game, entry) for entry in deadline.watch(listed)]
    replies = {str(reply) for reply in game.replies}

    def require_reply(name: object) -> None:
        if expect(name, str, "a reply") not in replies:
            raise InputError(f"{quoted(name)} is not a reply after which the game goes on")

    def require_link(link: object) -> None:
        if len(pair := expect(link, list, "a link")) != 2:
            raise InputError("a link must be a node and a permutation")
        _require_index(pair[0], len(entries), "node")
        _require_index(pair[1], len(permutations), "permutation")

    def read(node: Json) -> Any:
        for index in expect(node.get("symmetries", []), list, "symmetries"):
            _require_index(index, len(permutations), "permutation")
        for answer in deadline.watch(expect(node.get("answers", {}), dict, "answers").values()):
            reply, *link = expect(answer, list, "an answer") or [None]
            require_reply(reply)
            require_link(link)
        for reply in expect(node.get("replies", {}), dict, "replies").values():
            require_reply(reply)
        if "fewer_lies" in node:
            require_link(node["fewer_lies"])
        return node

    nodes: list[RefutationNode] = []
    try:
        for entry in deadline.watch(entries):
            nodes.append(read(expect_keys(entry, RefutationNode.__annotations__.keys(), "it")))
    except InputError as error:
        raise InputError(f"refutation node {len(nodes)}: {error}") from None
    parents_first("refutation", [[target for target, _ in links(node)] for node in nodes])
    root = _require_index(given.get("root"), len(nodes), "refutation node")
    refutation = Refutation(root=root, nodes=nodes, permutations=permutations)
    if "played_out" in given:
        depth = require_count("played_out", given["played_out"], 0, MAX_PLAYED_OUT)
        refutation["played_out"] = depth
    return refutation


def _require_index(value: object, count: int, what: str) -> int:
    if not 0 <= (index := expect(value, int, f"the index of a {what}")) < count:
        raise InputError(f"there is no {what} {quoted(index)}")
    return index


def _permutation(game: Game, data: object) -> PermutationJson:
    given = expect_keys(data, {"pegs", "colors"}, "a permutation")

    def shuffle(key: str, count: int) -> list[int]:
        listed = expect(given.get(key), list, f"a permutation's {key}")
        numbers = [expect(number, int, f"one of a permutation's {key}") for number in listed]
        if sorted(numbers) != list(range(count)):
            raise InputError(f"a permutation's {key} must be 0 to {count - 1}, each once")
        return numbers

    rules = game.rules
    pegs, colors = (0, 0) if rules.reply_table else (rules.pegs, rules.colors)
    return PermutationJson(pegs=shuffle("pegs", pegs), colors=shuffle("colors", colors))
