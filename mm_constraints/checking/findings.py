"""The facts that a check proves about a history, before they are judged or put into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.feedback.tiles import TILES
from mm_constraints.game.hard import Breach, hard_mode_breach
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.wording import false_tiles
from mm_constraints.hint_model.model import Count, Engine
from mm_constraints.hint_model.question import Question
from mm_constraints.reasons.derivation import Derivation

SUBJECTS = {
    "listed_words": "the known words",
    "min_lies": "the fewest lies",
    "doubt": "whether an unstated rule matters",
    "accounts": "whether the last row won",
    "slips": "the wrong tiles",
    "count": "the count",
    "explanations": "the explanations",
    "first_contradiction": "the first contradiction",
    "conflict": "the smallest conflict",
    "alternatives": "the innocent explanations",
    "surely_false": "which rows are surely true or false",
    "corrections": "the corrections",
    "possible_symbols": "the possible symbols",
    "remaining": "the codes left after each row",
    "redundant_rows": "the redundant rows",
    "steps": "the reasons",
    "blame": "the reasons for the false rows",
}
"""What messages call each part of a check. The keys are the names in `Findings.unfinished`."""


@dataclass(frozen=True)
class Explanation:
    """If `witness` is the secret, exactly these `rows` are false, and should be `true_replies`."""

    rows: tuple[int, ...]
    witness: Code
    true_replies: tuple[AnyReply, ...]


@dataclass(frozen=True)
class Alternative:
    """An innocent explanation: a change of the rules under which `witness` fits every hint."""

    name: str
    description: str
    witness: Code


@dataclass(frozen=True)
class Correction:
    """A reply that a false row should perhaps have had. `codes` secrets give it, one `example`."""

    reply: AnyReply
    codes: int
    example: Code


@dataclass(frozen=True)
class Slip:
    """A tile that may be wrong. With the color `should_be`, these `words` fit, likeliest first."""

    row: int
    position: int
    should_be: str
    words: tuple[Code, ...]


class DoubtKind(StrEnum):
    """What the user did not state, though the answer depends on it."""

    MORE_COLORS = "more-colors"
    NO_REPEATS = "no-repeats"
    UNKNOWN_WORD = "unknown-word"


@dataclass(frozen=True)
class UnstatedRule:
    """A rule that the user did not state, and that decides whether a code fits.

    Attributes:
        lies: The number of lies allowed in the question that the rule decides.
        witness: A code that fits under the looser form of the rule, such as "digits may repeat".
            Under the stricter form, no code fits.
        colors: The number of colors under the looser form.
    """

    kind: DoubtKind
    lies: int
    witness: Code
    colors: int


@dataclass(frozen=True)
class Findings:
    """What a check has proven about a history. Rows count from 1.

    docs/histories.md defines the terms: budget, conflict, explanation, account, doubt and slip.

    Attributes:
        exactly: Whether the lie budget was taken as the exact number of lies.
        all_explanations: Whether every minimal explanation was asked for.
        needs_lie: Whether, for every code, some row costs a lie or is forbidden. None if unknown.
        min_lies: The fewest lies that explain the history. None if that is not known, or if no lies
            of the allowed kind can explain it.
        min_lies_floor: The number of lies that are proven to be needed.
        count: How many codes fit within the budget. It is a lower bound unless `count_complete`.
        witness: One of those codes.
        listed_words: With the bundled word lists, the known words that fit within the budget, the
            likeliest first. Other strings of letters are then not fully counted.
        listed_remaining: With the bundled word lists, how many known words are left after each row.
        possible_symbols: For each position, the symbols that some code within the budget has there.
        remaining: If no lie is needed, how many codes fit within the budget after each row.
        surely_false: The rows that are false for every code within the budget, and in both accounts
            of a hit in the last row. It is empty if no code fits, or if the verdict is doubtful.
        surely_true: Likewise, the rows that are true.
        unstated_rule: The rule that makes the verdict doubtful, if there is one.
        slips: If no known word fits, or only rare ones, the tiles that may be wrong, likeliest
            first.
        win: The last guess, if its reply is the hit and no secret was given.
        if_not_won: A smallest explanation in which the secret is not `win`. If the win needs no
            lie, this is looked for only within the budget.
        first_contradiction: The first row after which no code fits every hint.
        first_conflict: A conflict whose last row is `first_contradiction`.
        conflict: Rows that cannot all be true. `conflict_minimal` says that none of them can be
            left out, and `conflict_smallest` that no conflict has fewer rows.
        explanations: The smallest explanations, or all the minimal ones if they were asked for.
        corrections: For each row that may be false, the replies that it should perhaps have had,
            the likeliest first. With the bundled word lists, only those that a known word gives.
        alternatives: The innocent explanations, under which no hint is false.
        untried: The names of the innocent explanations that could not be decided.
        redundant_rows: If asked for, each row whose removal, by itself, lets no further code fit.
        derivation: If asked for, the reasoning step by step.
        blame: With `derivation`, the steps that show the `blamed_rows` to be false, or else that
            prove the `conflict`. None if no lie is needed, the verdict is doubtful, the secret is
            known, or the last row may or may not have won.
        unfinished: The parts whose search was cut short. Each holds what had been proven by then.
    """

    history: History
    engine: Engine
    exactly: bool = False
    all_explanations: bool = False
    needs_lie: bool | None = None
    min_lies: int | None = None
    min_lies_floor: int = 0
    count: int = 0
    count_complete: bool = False
    witness: Code | None = None
    listed_words: tuple[Code, ...] | None = None
    listed_remaining: tuple[int, ...] = ()
    possible_symbols: tuple[tuple[str, ...], ...] = ()
    remaining: tuple[Count, ...] = ()
    surely_false: tuple[int, ...] = ()
    surely_true: tuple[int, ...] = ()
    unstated_rule: UnstatedRule | None = None
    slips: tuple[Slip, ...] = ()
    win: Code | None = None
    if_not_won: Explanation | None = None
    first_contradiction: int | None = None
    first_conflict: tuple[int, ...] = ()
    conflict: tuple[int, ...] = ()
    conflict_minimal: bool = False
    conflict_smallest: bool = False
    explanations: tuple[Explanation, ...] = ()
    explanations_complete: bool = False
    corrections: Mapping[int, tuple[Correction, ...]] = field(default_factory=dict, hash=False)
    alternatives: tuple[Alternative, ...] = ()
    untried: tuple[str, ...] = ()
    redundant_rows: tuple[int, ...] | None = None
    derivation: Derivation | None = None
    blame: Derivation | None = None
    unfinished: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.history.rules

    @property
    def hints(self) -> tuple[Hint, ...]:
        return self.history.hints

    @property
    def assumed(self) -> tuple[str, ...]:
        return self.history.assumed

    @property
    def budget(self) -> Question:
        """The question whose answers are the codes within the lie budget."""
        return Question.within_budget(self.history, exactly=self.exactly)

    @property
    def some_code_fits(self) -> bool | None:
        """Whether any code fits within the budget, under the assumed rules. None if unknown."""
        return self.count > 0 if self.count or self.count_complete else None

    @property
    def unique(self) -> bool | None:
        """Whether just one code fits within the budget. None if unknown."""
        return self.count == 1 if self.count > 1 or self.count_complete else None

    @property
    def false_rows(self) -> tuple[int, ...] | None:
        """The rows that are false for the revealed secret, if there is one."""
        secret = self.history.secret
        return None if secret is None else self.history.false_rows(secret)

    @property
    def hard_mode_breaches(self) -> dict[int, Breach]:
        """By row, the guesses that hard mode forbids after the replies as they were given."""
        if not self.rules.hard:
            return {}
        breaches = {
            row: hard_mode_breach(self.rules, self.hints[: row - 1], hint.guess)
            for row, hint in enumerate(self.hints, 1)
        }
        return {row: breach for row, breach in breaches.items() if breach is not None}

    @cached_property
    def blamed_rows(self) -> tuple[int, ...]:
        """The rows that are false in every smallest explanation. Empty until all are found."""
        if not (self.explanations and self.explanations_complete):
            return ()
        fewest = (set(one.rows) for one in self.explanations if len(one.rows) == self.min_lies)
        return tuple(sorted(set.intersection(*fewest)))

    @property
    def is_in_doubt(self) -> bool:
        """Whether the answer rests on an unstated rule, or time ran out before that was known."""
        return self.unstated_rule is not None or "doubt" in self.unfinished

    @property
    def within_budget(self) -> bool | None:
        """Whether the revealed secret, or else some code, fits. None if unknown or in doubt."""
        if (secret := self.history.secret) is not None:
            return self.budget.admits(self.history, secret)
        return None if self.is_in_doubt else self.some_code_fits

    @cached_property
    def win_needs_no_lie(self) -> bool:
        return self.win is not None and self.history.lies_needed(self.win) == 0

    @property
    def contested_win(self) -> Code | None:
        """The `win`, if the last row may also be false, so that there are two accounts of it."""
        if self.history.honest_hits or (self.win_needs_no_lie and self.if_not_won is None):
            return None
        return self.win

    @property
    def win_shows_false_rows(self) -> bool:
        """Whether the last row shows a win that earlier rows contradict, with no rule in doubt."""
        is_plain = not (self.is_in_doubt or must_lie(self.rules.lie_model))
        has_false = self.win is not None and bool(self.history.false_rows(self.win))
        return is_plain and has_false and bool(self.needs_lie)

    @cached_property
    def win_explains_best(self) -> bool:
        """Whether, besides that, no other secret would need fewer lies than the `win`."""
        if self.win is None or not self.win_shows_false_rows or self.min_lies is None:
            return False
        return self.history.lies_needed(self.win) == self.min_lies

    @cached_property
    def answer(self) -> Code | None:
        """The code for which the board marks the false rows, if there is a clear choice.

        It is the revealed secret, or else the only code that fits, or else the only known word that
        fits, provided that no other string needs fewer lies. There is none if the verdict is
        doubtful, or if the last row shows a win for another code that lies could explain.
        """
        history = self.history
        if history.secret is not None:
            return history.secret
        if self.is_in_doubt:
            return None
        code = self.witness if self.unique else None
        match self.listed_words:
            case (word,) if history.lies_needed(word) == self.min_lies:
                code = word
        win = self.contested_win
        return code if win is None or win == code or history.lies_needed(win) is None else None

    @property
    def answer_is_certain(self) -> bool:
        """Whether the `answer` must be the secret, and is not just the likeliest one."""
        is_alone = bool(self.unique) and self.answer is not None and self.contested_win is None
        return self.history.secret is not None or is_alone

    @property
    def false_tiles(self) -> dict[int, tuple[int, ...]] | None:
        """With tiles and an `answer`, the positions that are false for it in each row, from 1."""
        if (answer := self.answer) is None or self.rules.feedback != TILES:
            return None
        return {
            row: false_tiles(hint, self.rules.score(answer, hint.guess))
            for row, hint in enumerate(self.hints, 1)
        }
