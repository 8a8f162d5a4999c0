"""The sentences of a verdict. verdict.py decides which of them apply.

Players read them on the site, with no manual at hand. So they speak of the game, its rows and its
hints, and never of a "history", a "maker", a "hit" or a "budget".
"""

from collections.abc import Iterator, Sequence

from mm_constraints.checking.findings import DoubtKind, Findings, Slip, UnstatedRule
from mm_constraints.drawing.rule_words import symbol_noun
from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.tiles import SHADE_NAMES
from mm_constraints.game.history import History
from mm_constraints.game.lexicons import Tier, is_word
from mm_constraints.game.lies import hint_cost, lies_freely, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import conflict_sentence, correction, mark_name, reply_in_words
from mm_constraints.hint_model.question import cost_of, forbidden_rows
from mm_constraints.support.phrases import counted, listed, rows_in_words, so_many_fit

UNDECIDED = "Undecided: the check was stopped before it knew whether a code fits."

SECRET_SENTENCES = {
    "all_true": "For the secret {secret}, every row is true.",
    "false": "For the secret {secret}, {rows} false.",
    "as_due": "For the secret {secret}, each wrong guess got one false {mark}, as it should.",
    "not_allowed": (
        "For the secret {secret}, {rows} against the rules: "
        "a wrong guess must get exactly one false {mark}, and the right guess must win."
    ),
    "too_far": "{rows} off by more than one {mark}, which this game does not allow.",
    "about_a_hit": "That is a lie about whether a guess won, which this game does not allow.",
    "within_budget": "That fits a game with {budget}.",
    "over_budget": "That breaks the rules, which allow {budget}.",
    "no_code": "No code fits all the hints.",
    "lies_needed": "It takes {lies} to explain them.",
    "no_code_as_due": "No code fits the hints if each wrong guess got one false {mark}.",
}
"""Templates that the exported strategy page shares: its JavaScript fills in the fields.

`rows` includes the verb, as in "rows 1 and 3 are".
"""

_MOST_ROWS_NAMED = 8
"""With more rows, a headline gives only their number. The board still marks each one."""
SLIPS_SHOWN = 5
_WORDS_SHOWN_FOR_A_SLIP = 3


def budget_in_words(lies: int, exactly: bool = False) -> str:
    return f"{'exactly' if exactly else 'at most'} {counted(lies, 'lie')}" if lies else "no lies"


def budget_of(findings: Findings) -> str:
    return budget_in_words(findings.history.lies, findings.exactly)


def code_in_words(rules: Rules, code: Code) -> str:
    return f"{code} (not a known word)" if _is_unknown(rules, code) else code


def secret_in_words(rules: Rules, code: Code) -> str:
    """Name a secret. A table's label needs the noun, since "2" alone would read as a count."""
    return code if rules.reply_table is None else f"the secret {code}"


def _is_unknown(rules: Rules, code: Code) -> bool:
    return rules.lexicon is not None and not is_word(rules.lexicon, code)


def first_words(rules: Rules, words: Sequence[Code], most: int) -> str:
    """List the first `most` words, but name an offensive word only if no other fits."""
    lexicon = rules.lexicon
    polite = sum(lexicon is None or is_word(lexicon, word, Tier.POLITE) for word in words[:most])
    return first_few(words, polite or 1)


def first_few(items: Sequence[str], most: int, link: str = "and") -> str:
    """List the first `most` items, and say how many more there are.

    >>> first_few(["a", "b"], 2), first_few(["a", "b", "c", "d"], 2, "or")
    ('a and b', 'a, b or 2 more')
    """
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*items[:most], *more], link)


def _rows_are(rows: Sequence[int]) -> str:
    if len(rows) > _MOST_ROWS_NAMED:
        return f"{counted(len(rows), 'row')} are"
    return f"{rows_in_words(rows)} {'is' if len(rows) == 1 else 'are'}"


def on_the_hints(findings: Findings) -> str:
    """Say whether the hints can all be true, under the rules as they were read."""
    always, mark = must_lie(findings.rules.lie_model), mark_name(findings.rules)
    if not findings.needs_lie:
        rule = f", with one false {mark} for each wrong guess" if always else ""
        return f"The hints are consistent{rule}."
    if always:
        return SECRET_SENTENCES["no_code_as_due"].format(mark=mark)
    return f"{SECRET_SENTENCES['no_code']} {_lies_needed(findings)}"


def _lies_needed(findings: Findings) -> str:
    if findings.min_lies is not None or "min_lies" in findings.unfinished:
        floor = "at least " if findings.min_lies is None else ""
        lies = floor + counted(findings.min_lies_floor, "lie")
        return SECRET_SENTENCES["lies_needed"].format(lies=lies)
    if findings.rules.lie_costs is not None:
        return "No lies that the table of costs allows can explain them."
    if not lies_freely(findings.rules.lie_model):
        return f"Lies that change only one {mark_name(findings.rules)} cannot explain them."
    if findings.history.honest_hits and findings.min_lies_floor:
        return "Only a lie about whether a guess won could explain them."
    return "No lies can explain them."


def on_the_secret(findings: Findings, secret: Code) -> Iterator[str]:
    """Say which rows are false for the revealed secret, and then whether the rules allow that."""
    history, mark = findings.history, mark_name(findings.rules)
    false, forbidden = history.false_rows(secret), forbidden_rows(history, secret)

    def sentence(name: str, rows: Sequence[int] = ()) -> str:
        named, budget = _rows_are(rows) if rows else "", budget_of(findings)
        return SECRET_SENTENCES[name].format(secret=secret, rows=named, mark=mark, budget=budget)

    if must_lie(history.rules.lie_model):
        yield sentence("not_allowed" if forbidden else "as_due", forbidden)
        return
    yield sentence("false" if false else "all_true", false)
    too_far = [row for row in forbidden if _is_too_far(history, row, secret)]
    if too_far and history.rules.lie_costs is not None:
        yield f"{_rows_are(too_far)} forbidden by the table of costs.".capitalize()
    elif too_far:
        yield sentence("too_far", too_far).capitalize()
    if len(too_far) < len(forbidden):
        yield sentence("about_a_hit")
    if not forbidden and not findings.budget.admits(history, secret):
        yield sentence("over_budget")
    elif not forbidden and false:
        yield sentence("within_budget")


def _is_too_far(history: History, row: int, secret: Code) -> bool:
    rules, hint = history.rules, history.hints[row - 1]
    truth = rules.score(secret, hint.guess)
    return hint_cost(rules.costs, rules.feedback, truth, hint) is None


def on_a_doubt(findings: Findings, rule: UnstatedRule) -> tuple[str, str, str]:
    """Return the headline, the account in which a code fits, and the one in which none does."""
    rules = findings.rules
    if rule.lies:
        fits = f"{rule.witness} fits with {budget_of(findings)}"
        fails = f"no code fits with {budget_of(findings)}"
    elif must_lie(rules.lie_model):
        fits, fails = f"{rule.witness} fits", "no code fits"
    else:
        fits, fails = f"every hint can be true: {rule.witness} fits", "some hint is false"
    match rule.kind:
        case DoubtKind.MORE_COLORS:
            return (
                "Doubtful: it depends on the number of colors, which was not stated.",
                f"If there are {rule.colors} colors or more, {fits}.",
                f"If there are only {rules.colors}, {fails}.",
            )
        case DoubtKind.NO_REPEATS:
            noun = symbol_noun(rules)
            return (
                f"Doubtful: it depends on whether a {noun} may repeat, which was not stated.",
                f"If a {noun} may repeat, {fits}.",
                f"If no {noun} may repeat, as in Bulls and Cows, {fails}.",
            )
        case DoubtKind.UNKNOWN_WORD if _is_unknown(rules, rule.witness):
            budget = f" with {budget_of(findings)}" if rule.lies else ""
            return (
                f"Doubtful: no known word fits{budget}.",
                f"The secret may be missing from the word list: the letters {rule.witness} fit.",
                f"If it is a known word, a {mark_name(rules)} is wrong.",
            )
        case DoubtKind.UNKNOWN_WORD:
            return (
                "Doubtful: only rare words fit.",
                f"The secret may be a rare word, such as {rule.witness}.",
                f"If it is a familiar word, a {mark_name(rules)} is wrong.",
            )


def win_accounts(findings: Findings) -> tuple[str, ...]:
    """If the last row shows a win that may be false, say what follows if it won, and if not."""
    if (win := findings.contested_win) is None:
        return ()
    return (
        f"If row {len(findings.hints)} won, {_if_won(findings.history, win)}.",
        f"If it did not, {_if_not_won(findings)}.",
    )


def on_a_sure_win(history: History, win: Code) -> str:
    """Name the rows that contradict a win in the last row, in a game whose hits are honest."""
    return f"Row {len(history.hints)} won, so {_if_won(history, win)}."


def _if_won(history: History, win: Code) -> str:
    false, forbidden = history.false_rows(win), forbidden_rows(history, win)
    if must_lie(history.rules.lie_model):
        return f"{_rows_are(forbidden)} against the rules" if forbidden else f"the secret is {win}"
    if not false:
        return "every row is true"
    if forbidden:
        return f"{_rows_are(false)} false, in a way that this game does not allow"
    if len(false) > 1:
        return f"{_rows_are(false)} false"
    subject = "it " if history.hints[false[0] - 1].tiles is None else ""
    return f"{_rows_are(false)} false: {subject}{_due(history, false[0], win)}"


def _if_not_won(findings: Findings) -> str:
    other, last = findings.if_not_won, len(findings.hints)
    if other is None:
        is_open = "accounts" in findings.unfinished
        return f"row {last} is false" if is_open else "no code fits, even with the lies allowed"
    secret = f"the secret could be {other.witness}"
    if _is_unknown(findings.rules, other.witness):
        secret = f"the letters {other.witness} would fit, though they are not a known word"
    if must_lie(findings.rules.lie_model):
        return f"row {last} only looks like a win: {secret}"
    more = len(other.rows) - 1
    others = f", and so {'is' if more == 1 else 'are'} at least {counted(more, 'other row')}"
    return f"row {last} is false{others if more else ''}: {secret}"


def reasons_heading(findings: Findings) -> str:
    """Return the heading of the steps. If they follow only one of two accounts, say which."""
    rules, rule, win = findings.rules, findings.unstated_rule, findings.contested_win
    if rule is not None and rule.kind is DoubtKind.MORE_COLORS:
        return f"Why, if there are only {counted(rules.colors, 'color')}"
    if rule is not None and rule.kind is DoubtKind.NO_REPEATS:
        return f"Why, if a {symbol_noun(rules)} may repeat"
    if win is None or not findings.some_code_fits or findings.budget.admits(findings.history, win):
        return "Why"
    return f"Why, if row {len(findings.hints)} did not win"


def details(findings: Findings) -> Iterator[str]:
    """Yield the sentences that follow the headline and the accounts of a decided verdict."""
    history, rule = findings.history, findings.unstated_rule
    if history.secret is not None and findings.needs_lie:
        yield on_the_hints(findings)
    elif findings.false_rows and not must_lie(history.rules.lie_model):
        yield "The hints are consistent with each other, but not with the secret."
    if findings.conflict and rule is not None and rule.kind is DoubtKind.MORE_COLORS:
        conflict = conflict_sentence(history.rules, findings.conflict).lower()
        yield f"With {counted(history.rules.colors, 'color')}, {conflict}"
    elif findings.conflict:
        yield from _conflict(findings)
    if not findings.win_explains_best:  # The opening has then named the slip.
        yield from _slips(findings)
    if any(one.kind is Assumed.HONEST_HITS for one in history.assumptions):
        yield "This game was saved under an older rule: only the secret gets the winning reply."


def _conflict(findings: Findings) -> Iterator[str]:
    rules, conflict, first = findings.rules, findings.conflict, findings.first_contradiction
    sentence = conflict_sentence(rules, conflict)
    if len(conflict) == 1:
        hint = findings.hints[conflict[0] - 1]
        if (reply := reply_in_words(hint)) and not must_lie(rules.lie_model):
            sentence = f"{sentence.removesuffix('.')}: no secret gives {reply} for {hint.guess}."
    yield sentence
    if len(conflict) > 1 and not findings.conflict_minimal:
        yield "Some of those rows may have no part in the contradiction."
    elif len(conflict) > 1 and not findings.conflict_smallest:
        yield "Each of those rows has a part in the contradiction, but a shorter one may exist."
    if first == conflict[-1]:
        yield f"After row {first}, no code was left."
    elif first is not None:
        earlier = conflict_sentence(rules, findings.first_conflict).lower()
        yield f"No code was left as early as row {first}, for another reason: {earlier}"


def _slips(findings: Findings) -> Iterator[str]:
    yield from (_slip(findings, slip) for slip in findings.slips[:SLIPS_SHOWN])
    if others := len(findings.slips[SLIPS_SHOWN:]):
        yield f"{counted(others, 'less likely change')} of a tile would also let a known word fit."


def _slip(findings: Findings, slip: Slip) -> str:
    letter = findings.rules.symbols_of(findings.hints[slip.row - 1].guess)[slip.position - 1]
    words = first_words(findings.rules, slip.words, _WORDS_SHOWN_FOR_A_SLIP)
    return (
        f"If tile {slip.position} ({letter}) of row {slip.row} should be "
        f"{SHADE_NAMES[slip.should_be]}, {so_many_fit(len(slip.words), 'word')}: {words}."
    )


def on_hard_mode(findings: Findings) -> Iterator[str]:
    """Name the guesses that broke hard mode. They are no lies, so they never change the verdict."""
    breaches = list(findings.hard_mode_breaches.items())
    yield from (f"In row {row}, {breach}." for row, breach in breaches[:_MOST_ROWS_NAMED])
    if others := len(breaches[_MOST_ROWS_NAMED:]):
        yield f"{counted(others, 'more guess')} broke hard mode."


def row_note(findings: Findings, row: int) -> str:
    """Return the note beside a row. It calls the row false only if every account agrees."""
    history, answer, win = findings.history, findings.answer, findings.contested_win
    if answer is not None:
        due = _due(history, row, answer)
        if cost_of(history, row, answer) is None:
            return f"against the rules: {due}" if due else "true, but against the rules"
        if findings.answer_is_certain:
            return due and f"false: {due}"
        return due and f"for {secret_in_words(history.rules, answer)}, {due}"
    if win is not None and (due := _due(history, row, win)):
        return f"if row {len(history.hints)} won, {due}"
    if win is not None and row == len(history.hints):
        return "either the win or false"
    # In a game where every row must be a lie, "surely false" would say nothing.
    is_news = row in findings.surely_false and not must_lie(history.rules.lie_model)
    return "surely false" if is_news else ""


def _due(history: History, row: int, secret: Code) -> str:
    """Say what a row should have been for this secret, or nothing if it is true."""
    rules, hint = history.rules, history.hints[row - 1]
    truth = rules.score(secret, hint.guess)
    return "" if hint.agrees_with(truth) else correction(rules, hint, truth)
