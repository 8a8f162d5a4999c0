"""Comparing the rules that a file states with those that the user gave."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from mm_constraints.game.game import are_rules_of, ending_at_hit
from mm_constraints.game.lies import LieCosts, LieModel
from mm_constraints.game.reply_table import ReplyTable
from mm_constraints.game.rule_options import TABLE_GAME_OPTIONS, RuleOptions, merge_options
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import rules_to_json
from mm_constraints.support.errors import InputError, quoted


def options_of(rules: Rules) -> RuleOptions:
    """Return the options that state these rules in full."""
    stated = rules_to_json(rules) | {"reply_table": rules.reply_table, "lie_costs": rules.lie_costs}
    return cast(RuleOptions, {k: v for k, v in stated.items() if v is not None})


def require_rules(stated: Rules, given: RuleOptions) -> None:
    """Refuse rule options that contradict the rules that a file states, and name what differs."""
    if given and (contradiction := _contradiction(stated, given)):
        raise InputError(f"the file is for other rules than those given: {contradiction}")


def _contradiction(stated: Rules, given: RuleOptions) -> str | None:
    if stated.reply_table is None and "reply_table" in given:
        return f"it is for {stated}, and has no reply table"
    if stated.reply_table is not None and (of_pegs := given.keys() - TABLE_GAME_OPTIONS):
        return f"it is for a table game, which takes no {min(of_pegs)}"
    merged = merge_options(options_of(stated), given)
    if merged.get("pegs", stated.pegs) != stated.pegs:
        return f"the number of pegs is {stated.pegs}, not {merged['pegs']}"
    try:
        asked = Rules.of(**merged)
        return None if are_rules_of(stated, asked) else difference(stated, asked)
    except InputError as error:
        return f"it is for {stated}, and {error}"


def difference(held: Rules, given: Rules) -> str:
    """Name the first rule that differs, with its value in `held` and then in `given`.

    >>> difference(Rules.of(lie_model="near"), Rules.of())
    'the lie model is near, not any'
    """
    if held.reply_table is not None and held.reply_table.hit is not None:
        with suppress(InputError):  # Not every table can be given a hit.
            given = ending_at_hit(given)  # A hit that the game added is no difference.
    return next(_differences(held, given), f"the game is {held}, not {given}")


def _differences(held: Rules, given: Rules) -> Iterator[str]:
    if held.reply_table and given.reply_table:
        yield from _in_tables(held.reply_table, given.reply_table)
    elif held.reply_table or given.reply_table:
        return
    for (name, one), other in zip(_in_words(held).items(), _in_words(given).values(), strict=True):
        if one != other:
            yield f"{name} {one}, not {other}"
    if (held.words is None) != (given.words is None):
        yield f"there is {'no' if held.words is None else 'a'} list of secrets"
    yield from _in_lists("secret", held.words or (), given.words or ())
    yield from _in_lists("extra guess", held.extra_guesses, given.extra_guesses)
    if held.lie_costs and given.lie_costs:
        yield from _in_costs(held.lie_costs, given.lie_costs)


def _in_words(rules: Rules) -> dict[str, object]:
    """Return the value of each simple rule, under the opening of a sentence about it."""

    def allowed(is_allowed: bool) -> str:
        return "allowed" if is_allowed else "forbidden"

    has_costs = rules.lie_model is LieModel.TABLE
    return {
        "the number of pegs is": rules.pegs,
        "the number of colors is": rules.colors,
        "the symbols are": " ".join(rules.symbols),
        "the feedback is": str(rules.feedback),
        "repeats in the secret are": allowed(rules.repeats),
        "repeats in a guess are": allowed(rules.repeat_guesses),
        "a leading zero is": allowed(rules.leading_zero),
        "the lie model is": "a table of lie costs" if has_costs else rules.lie_model,
        "hard mode is": "on" if rules.hard else "off",
    }


def _in_lists(noun: str, held: Sequence[str], given: Sequence[str]) -> Iterator[str]:
    if missing := set(given) - set(held):
        yield f"it lacks the {noun} {quoted(min(missing))}"
    elif extra := set(held) - set(given):
        yield f"it also has the {noun} {quoted(min(extra))}"
    elif held != given:
        yield f"its {noun} list is in another order"


def _in_tables(held: ReplyTable, given: ReplyTable) -> Iterator[str]:
    if (held.secrets, held.guesses) != (given.secrets, given.guesses):
        yield from _in_lists("secret", held.secrets, given.secrets)
        yield from _in_lists("guess", held.guesses, given.guesses)
        return
    for secret, row, other_row in zip(held.secrets, held.rows, given.rows, strict=True):
        for guess, cell, other_cell in zip(held.guesses, row, other_row, strict=True):
            if (one := held.replies[cell]) != (other := given.replies[other_cell]):
                place = f"for the secret {quoted(secret)} and the guess {quoted(guess)}"
                yield f"{place}, the reply is {quoted(one)}, not {quoted(other)}"


def _in_costs(held: LieCosts, given: LieCosts) -> Iterator[str]:
    names = {0: "free", 1: "a lie", None: "forbidden"}
    for truth in sorted({*held.rows, *given.rows}):
        one, other = held.rows.get(truth, {}), given.rows.get(truth, {})
        for reply in sorted({*one, *other}):
            if one.get(reply) != other.get(reply):
                place = f"where the truth is {quoted(truth)}, the reply {quoted(reply)}"
                yield f"{place} is {names[one.get(reply)]}, not {names[other.get(reply)]}"
