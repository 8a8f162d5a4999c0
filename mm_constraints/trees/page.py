"""The interactive page: one HTML file that holds the whole strategy, its script and its style.

The page stores each subtree once, and unfolds only what the reader opens. Its script contains no
game rules: it gets the true replies and the costs of lies as tables, and the verdict's sentences as
templates. assets/types.d.ts describes that data.
"""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from markupsafe import Markup

from mm_constraints.checking.verdict_words import SECRET_SENTENCES, budget_in_words
from mm_constraints.drawing import assets
from mm_constraints.drawing.board_rules import board_rules
from mm_constraints.drawing.rule_words import lie_rule
from mm_constraints.drawing.templates import fill_template
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, Goal, allowed_replies, start_cost
from mm_constraints.game.hint import Code
from mm_constraints.game.lies import must_lie, reply_costs
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import Json, hint_to_json
from mm_constraints.game.strategy import Found, Move, Strategy, branches, guesses_left
from mm_constraints.game.wording import conflict_sentence, mark_name
from mm_constraints.support.phrases import counted, rows_in_words
from mm_constraints.trees.graph import Graph
from mm_constraints.trees.reply_lookup import reply_lookup

_ASSETS = Path(__file__).parent / "assets"
SCRIPTS = (
    *assets.SCRIPTS,
    *(_ASSETS / name for name in ("strategy.js", "verdict.js", "play_against.js", "explorer.js")),
)
"""The modules that the site uses too. Each imports only from earlier ones."""
STYLES = (*assets.STYLES, _ASSETS / "explorer.css")

_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)


def page(strategy: Strategy, view: Graph, title: str, summary: str) -> str:
    """Return the page, unfolded along the path that `view` highlights, if there is one."""
    script = _IMPORT.sub("", _joined([*SCRIPTS, _ASSETS / "page.js"]))
    return fill_template(
        _ASSETS / "page.html",
        title=title,
        summary=summary,
        data=page_data(strategy, view),
        style=Markup(_joined(STYLES)),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def require_playable(game: Game) -> None:
    game.rules.require_pegs("the interactive page")


def _joined(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def page_data(strategy: Strategy, view: Graph) -> Json:
    """Return the data that the script needs to play a strategy and to unfold it."""
    game, rules = strategy.game, strategy.game.rules
    require_playable(game)
    left = guesses_left(strategy)
    index_of = {str(reply): index for index, reply in enumerate(rules.replies)}
    codes = [*map(_code, strategy.nodes), *(hint.guess for hint in game.hints)]
    path = [edge["reply"] for *_, edge in view.edges(data=True) if edge.get("on_path")]
    return {
        "rules": board_rules(rules),
        "guarantee": _guarantee(game, left[strategy.root]),
        "lieRule": lie_rule(game, "You"),
        "lies": game.lies,
        "mustLie": must_lie(rules.lie_model),
        "endsWithHit": game.goal is Goal.GUESS,
        "secrets": list(rules.secrets()),
        "replies": [reply._asdict() for reply in rules.replies],
        "truths": reply_lookup(rules, dict.fromkeys(codes)),
        "costs": [_costs(game, truth) for truth in rules.replies],
        "played": [_played(game, row) for row in range(1, len(game.hints) + 1)],
        "nearHit": [
            index_of[str(reply)]
            for reply in reply_costs(rules.costs, rules.feedback, rules.hit, rules.replies)
        ],
        "sentences": _sentences(game),
        "conflicts": [_conflict_template(rules, range(1, size + 1)) for size in (1, 2, 3)],
        "root": strategy.root,
        "nodes": [
            (_code(node), left.get(index), {index_of[str(r)]: n for r, n in branches(node).items()})
            for index, node in enumerate(strategy.nodes)
        ],
        "secret": view.graph.get("secret"),
        "path": [index_of[name] for name in path],
    }


def _guarantee(game: Game, worst: int) -> str:
    guesses = counted(worst, "more guess" if game.hints else "guess")
    aim = "guess" if game.goal is Goal.GUESS else "know"
    return f"I will {aim} your code within {guesses}"


def _sentences(game: Game) -> dict[str, str]:
    """Fill the game's own words into the verdict's templates. The script fills in the rest."""
    known = {"mark": mark_name(game.rules), "budget": budget_in_words(game.lies)}
    left_open = {name: f"{{{name}}}" for name in ("secret", "rows", "lies")}
    return {name: text.format(**known, **left_open) for name, text in SECRET_SENTENCES.items()}


def _conflict_template(rules: Rules, rows: Sequence[int]) -> str:
    return conflict_sentence(rules, rows).replace(rows_in_words(rows).capitalize(), "{rows}")


def _code(node: Move | Found) -> Code:
    return node.guess if isinstance(node, Move) else node.secret


def _costs(game: Game, truth: AnyReply) -> Json:
    """Return what each reply costs for this truth, as the commonest cost and the exceptions.

    A cost of None forbids the reply.
    """
    costs = [allowed_replies(game, truth).get(reply) for reply in game.rules.replies]
    [(usual, _)] = Counter(costs).most_common(1)
    return {"usual": usual, "others": {at: cost for at, cost in enumerate(costs) if cost != usual}}


def _played(game: Game, row: int) -> Json:
    """Return a row that was played before the strategy began, with its cost for each true reply."""
    hint, truths = game.hints[row - 1], game.rules.replies
    return {
        "hint": hint_to_json(game.rules, hint),
        "costs": [start_cost(game, row, truth) for truth in truths],
        "agrees": [index for index, truth in enumerate(truths) if hint.agrees_with(truth)],
    }
