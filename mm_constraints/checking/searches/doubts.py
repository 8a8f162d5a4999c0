"""Whether the answer rests on something that the user did not state.

A check answers two questions: does a code fit with no lie, and does one fit within the budget?
If another reading of an unstated rule changes either answer, that is a doubt.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from mm_constraints.checking.findings import DoubtKind, Findings, UnstatedRule
from mm_constraints.checking.searches.other_rules import find_under, find_with_more_colors
from mm_constraints.checking.searches.slips import slips_for
from mm_constraints.game.assumptions import colors_are_assumed, repeats_are_doubtful
from mm_constraints.game.history import History
from mm_constraints.game.lexicons import Tier, is_word
from mm_constraints.game.rules import Rules
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Question, all_rows

_DIGITS, _LETTERS = 10, 26


def may_be_doubtful(history: History) -> bool:
    """Say whether any rule was assumed that could matter. None can once the secret is known."""
    return history.secret is None and (
        _may_have_more_colors(history)
        or _may_forbid_repeats(history)
        or history.rules.lexicon is not None
    )


def unstated_rule(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Find the first doubt. There is none after a win that needs no lie, which shows the secret."""
    if findings.win_needs_no_lie:
        return
    history = findings.history
    answers = {
        Question(all_rows(history)): not findings.needs_lie,
        findings.budget: findings.some_code_fits,
    }
    for question, some_code_fits in answers.items():
        tests = (_no_repeats, _unknown_word) if some_code_fits else (_more_colors,)
        for test in tests:
            if (rule := test(model, question)) is not None:
                yield replace(findings, unstated_rule=rule)
                return


def _more_colors(model: HintModel, question: Question) -> UnstatedRule | None:
    if not _may_have_more_colors(model.history):
        return None
    if (found := find_with_more_colors(model, question)) is None:
        return None
    colors, code = found
    return UnstatedRule(DoubtKind.MORE_COLORS, question.most, code, colors)


def _no_repeats(model: HintModel, question: Question) -> UnstatedRule | None:
    if not _may_forbid_repeats(model.history):
        return None
    if find_under(replace(model.history.rules, repeats=False), model, question) is not None:
        return None
    return _doubt_with_witness(DoubtKind.NO_REPEATS, model, question)


def _unknown_word(model: HintModel, question: Question) -> UnstatedRule | None:
    """Raise a doubt if no known word fits.

    Do so too if only rare words fit, and more common words would fit with one tile changed.
    """
    words, rules = model.known_words, model.history.rules
    if words is None or (lexicon := rules.lexicon) is None:
        return None
    if (likeliest := words.find(question)) is None:
        return _doubt_with_witness(DoubtKind.UNKNOWN_WORD, model, question)
    if question.most or is_word(lexicon, likeliest, Tier.FAMILIAR):
        return None
    after_a_slip = {word for slip in slips_for(words, question) for word in slip.words}
    common = sum(is_word(lexicon, word, Tier.CLASSROOM) for word in after_a_slip)
    if common > len(words.all_codes(question)):
        return UnstatedRule(DoubtKind.UNKNOWN_WORD, 0, likeliest, rules.colors)
    return None


def _doubt_with_witness(
    kind: DoubtKind, model: HintModel, question: Question
) -> UnstatedRule | None:
    code = model.find(question)
    colors = model.history.rules.colors
    return None if code is None else UnstatedRule(kind, question.most, code, colors)


def _may_have_more_colors(history: History) -> bool:
    rules = history.rules
    is_open = rules.words is None and rules.lexicon is None and not _has_whole_alphabet(rules)
    return is_open and colors_are_assumed(history.assumptions)


def _has_whole_alphabet(rules: Rules) -> bool:
    """Nobody who plays with all ten digits, or with all 26 letters, has further colors in mind."""

    def has_all(is_of_the_kind: Callable[[str], bool], size: int) -> bool:
        return sum(len(s) == 1 and is_of_the_kind(s) for s in rules.symbols) >= size

    return has_all(str.isdigit, _DIGITS) or has_all(str.isalpha, _LETTERS)


def _may_forbid_repeats(history: History) -> bool:
    rules = history.rules
    is_open = rules.repeats and rules.words is None and rules.colors > rules.pegs
    return is_open and repeats_are_doubtful(history.assumptions)
