"""The reasons when the secret is known: the steps work out the true reply to each false row."""

from collections import Counter
from collections.abc import Sequence

from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.feedback.black_only import BLACK_ONLY
from mm_constraints.game.feedback.tiles import GREEN, SHADE_NAMES, YELLOW
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import false_tiles, mark_name, reply_in_words
from mm_constraints.hint_model.question import all_rows, cost_of, costly_rows
from mm_constraints.reasons.derivation import Deduction, Derivation
from mm_constraints.reasons.facts import Lie, Placed
from mm_constraints.reasons.words import joined, ordinal, row_name, sentence, symbol_name
from mm_constraints.support.phrases import counted, listed


def score_against(history: History, secret: Code) -> Derivation:
    """Score each row that costs a lie or is forbidden. If there is none, score every row."""
    pegs = tuple(Placed(*peg) for peg in enumerate(history.rules.symbols_of(secret), 1))
    given = Deduction((), (), pegs, f"The secret was revealed: it is {secret}.")
    rows = costly_rows(history, secret) or sorted(all_rows(history))
    steps = (given, *(_step(history, row, secret) for row in rows))
    return Derivation(steps, _conclusion(history, secret))


def _step(history: History, row: int, secret: Code) -> Deduction:
    rules, hint = history.rules, history.hints[row - 1]
    is_true = rules.is_true(hint, secret)
    if hint.tiles is not None and not is_true:
        reason = f"in {row_name(history, row)}, {_false_tiles(rules, hint, secret)}"
    else:
        truth = reply_in_words(rules.score(secret, hint.guess))
        reason = f"in {row_name(history, row)}, {_matches(rules, hint.guess, secret)}"
        reason += f". That gives {truth}{'' if is_true else f', not {reply_in_words(hint)}'}"
    allowed = "" if cost_of(history, row, secret) is not None else ", in a way that is not allowed"
    result = f"So row {row} is {'true' if is_true else 'false'}{allowed}."
    return Deduction((row,), (1,), (Lie(row, not is_true),), f"{sentence(reason)} {result}")


def _matches(rules: Rules, guess: Code, secret: Code) -> str:
    played, hidden = rules.symbols_of(guess), rules.symbols_of(secret)
    in_place = [symbol for symbol, other in zip(played, hidden, strict=True) if symbol == other]
    placed = _said_of(rules, in_place, f"no {symbol_noun(rules)}", "in the right place")
    if rules.feedback == BLACK_ONLY or guess == secret:
        return placed
    elsewhere = list(((Counter(played) & Counter(hidden)) - Counter(in_place)).elements())
    return joined([placed, _said_of(rules, elsewhere, "none", "in the wrong place")])


def _said_of(rules: Rules, symbols: Sequence[str], none: str, state: str) -> str:
    names = listed(symbol_name(rules, symbol) for symbol in symbols) if symbols else none
    return f"{names} {'are' if len(symbols) > 1 else 'is'} {state}"


def _false_tiles(rules: Rules, hint: Hint, secret: Code) -> str:
    truth, shown = rules.score(secret, hint.guess), hint.tiles or ""
    clauses = []
    for position in false_tiles(hint, truth):
        symbol, place = rules.symbols_of(hint.guess)[position - 1], ordinal(position)
        name, due = symbol_name(rules, symbol), str(truth)[position - 1]
        if due == GREEN:
            fact = f"has {name} {place}"
        elif due == YELLOW:
            fact = f"has {name} in another place"
        elif symbol in rules.symbols_of(secret):
            fact = f"has no {name} left for that tile"
        else:
            fact = f"has no {name}"
        clauses.append(
            f"the {place} tile is {SHADE_NAMES[shown[position - 1]]}, but the secret {fact}, "
            f"which makes it {SHADE_NAMES[due]}"
        )
    return "; ".join(clauses)


def _conclusion(history: History, secret: Code) -> str:
    lies = history.lies_needed(secret)
    if lies is None:
        return f"For the secret {secret}, the replies break the rules."
    if must_lie(history.rules.lie_model):
        return f"Each wrong guess got one false {mark_name(history.rules)}, as it should."
    return f"For the secret {secret}, the game has {counted(lies, 'lie') if lies else 'no lie'}."
