"""The verdict on a history. It is decided only here, so that every output shows the same one."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from mm_constraints.checking import verdict_words
from mm_constraints.checking.findings import Correction, DoubtKind, Findings, Slip
from mm_constraints.game.history import shows_hit
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Code
from mm_constraints.game.stored.json_form import Json
from mm_constraints.hint_model.question import all_rows, cost_of, costly_rows


class VerdictKind(StrEnum):
    """The conclusion of a check. A history is consistent if some code fits it with no lie."""

    CONSISTENT = "consistent"
    LIE = "lie"
    DOUBTFUL = "doubtful"
    """The answer depends on something that the user did not state."""
    UNKNOWN = "unknown"
    """Time ran out."""


class Tone(StrEnum):
    """How to color a verdict: good for no lie, bad for broken rules, and otherwise caution."""

    GOOD = "good"
    CAUTION = "caution"
    BAD = "bad"


class RowStatus(StrEnum):
    """What a check found about one row. In Fibble, the lie that each row must have is no fault."""

    CLEAR = "clear"
    WON = "won"
    SUSPECT = "suspect"
    """False in at least one explanation, account or slip."""
    LIKELY_FALSE = "likely-false"
    """False in every smallest explanation."""
    FALSE = "false"
    """False for the revealed secret, or for every code within the budget."""
    FORBIDDEN = "forbidden"
    """For the revealed secret, the reply is not allowed even as a lie."""


@dataclass(frozen=True)
class Doubt:
    """The unstated rule that a verdict depends on. `text` gives the answer either way."""

    kind: DoubtKind
    text: str


@dataclass(frozen=True)
class RowVerdict:
    """The verdict on one row.

    Attributes:
        corrections: The replies that the row should perhaps have had, the likeliest first.
        note: The words to print beside the row. It may be empty.
    """

    row: int
    status: RowStatus
    in_conflict: bool
    corrections: tuple[Correction, ...]
    note: str


@dataclass(frozen=True)
class HistoryVerdict:
    """The verdict on a history, with its sentences and the status of each row.

    Attributes:
        within_budget: Whether the revealed secret, or else some code, fits within the lie budget.
            None if that is unknown or doubtful.
        opening: The sentence to show first. If earlier rows contradict a win in the last row, it is
            the one that names them. Otherwise it is the headline.
        headline: The verdict itself, in a sentence or two.
        accounts: A sentence for each side of a doubt. Then, if the last row shows a win that may be
            false, one for "it won" and one for "it did not".
        details: Further sentences, such as which rows conflict.
    """

    kind: VerdictKind
    within_budget: bool | None
    tone: Tone
    opening: str
    headline: str
    accounts: tuple[str, ...]
    details: tuple[str, ...]
    rows: tuple[RowVerdict, ...]
    doubt: Doubt | None
    slips: tuple[Slip, ...]

    @property
    def sentences(self) -> tuple[str, ...]:
        """Every sentence, in the order in which to show them."""
        others = (*self.accounts, self.headline, *self.details)
        return (self.opening, *(sentence for sentence in others if sentence != self.opening))

    def __str__(self) -> str:
        return "\n".join(self.sentences)


def decide(findings: Findings) -> HistoryVerdict:
    """Draw the verdict from the findings of a check."""
    kind, within_budget = _kind(findings), findings.within_budget
    doubt, accounts, details = None, list[str](), list[str]()
    if (rule := findings.unstated_rule) is not None:
        headline, *accounts = verdict_words.on_a_doubt(findings, rule)
        doubt = Doubt(rule.kind, " ".join(accounts))
    elif (secret := findings.history.secret) is not None:
        headline, *details = verdict_words.on_the_secret(findings, secret)
    elif kind is VerdictKind.UNKNOWN:
        headline = verdict_words.UNDECIDED
    else:
        headline = verdict_words.on_the_hints(findings)
    opening = headline
    if kind is not VerdictKind.UNKNOWN:
        accounts += verdict_words.win_accounts(findings)
        if findings.win is not None and findings.win_shows_false_rows:
            if not accounts:
                details.append(verdict_words.on_a_sure_win(findings.history, findings.win))
            opening = (accounts or details)[0]
        details += verdict_words.details(findings)
    details += verdict_words.on_hard_mode(findings)
    rows = tuple(_row_verdict(findings, row, kind) for row in sorted(all_rows(findings.history)))
    tone = _tone(findings, within_budget)
    words = (opening, headline, tuple(accounts), tuple(details))
    return HistoryVerdict(kind, within_budget, tone, *words, rows, doubt, findings.slips)


def verdict_to_json(verdict: HistoryVerdict) -> Json:
    """Return a verdict as plain data, with each reply as an object of its fields."""
    data = asdict(verdict)
    for row in data["rows"]:
        for correction in row["corrections"]:
            correction["reply"] = correction["reply"]._asdict()
    return data


def _kind(findings: Findings) -> VerdictKind:
    if findings.unstated_rule is not None:
        return VerdictKind.DOUBTFUL
    if findings.needs_lie is None or findings.is_in_doubt:
        return VerdictKind.UNKNOWN
    return VerdictKind.LIE if findings.needs_lie else VerdictKind.CONSISTENT


def _tone(findings: Findings, within_budget: bool | None) -> Tone:
    if within_budget is False:
        return Tone.BAD
    secret = findings.history.secret
    has_lie = findings.needs_lie if secret is None else costly_rows(findings.history, secret)
    return Tone.GOOD if within_budget and not has_lie else Tone.CAUTION


def _row_verdict(findings: Findings, row: int, kind: VerdictKind) -> RowVerdict:
    if (secret := findings.history.secret) is not None:
        status = _status_for_secret(findings, row, secret)
    elif kind is VerdictKind.UNKNOWN:
        return RowVerdict(row, RowStatus.CLEAR, in_conflict=False, corrections=(), note="")
    else:
        status = _status(findings, row)
    note = verdict_words.row_note(findings, row)
    return RowVerdict(row, status, row in findings.conflict, _corrections(findings, row), note)


def _status_for_secret(findings: Findings, row: int, secret: Code) -> RowStatus:
    history = findings.history
    if (cost := cost_of(history, row, secret)) != 0:
        return RowStatus.FORBIDDEN if cost is None else RowStatus.FALSE
    is_win = shows_hit(history, row) and history.hints[row - 1].guess == secret
    return RowStatus.WON if is_win else RowStatus.CLEAR


def _status(findings: Findings, row: int) -> RowStatus:
    history, win = findings.history, findings.contested_win
    if findings.unstated_rule is not None:
        is_suspect = any(slip.row == row for slip in findings.slips)
        return RowStatus.SUSPECT if is_suspect else RowStatus.CLEAR
    if row in findings.surely_false and not must_lie(history.rules.lie_model):
        return RowStatus.FALSE
    if win is not None:
        if_not_won = findings.if_not_won.rows if findings.if_not_won else ()
        is_suspect = row in (*costly_rows(history, win), *if_not_won, len(history.hints))
        return RowStatus.SUSPECT if is_suspect else RowStatus.CLEAR
    if findings.win is not None and row == len(history.hints):
        return RowStatus.WON
    if row in findings.blamed_rows:
        return RowStatus.LIKELY_FALSE
    is_suspect = any(row in one.rows for one in findings.explanations)
    return RowStatus.SUSPECT if is_suspect else RowStatus.CLEAR


def _corrections(findings: Findings, row: int) -> tuple[Correction, ...]:
    hint, answer = findings.hints[row - 1], findings.answer
    if row in findings.corrections or answer is None:
        return findings.corrections.get(row, ())
    truth = findings.rules.score(answer, hint.guess)
    return () if hint.agrees_with(truth) else (Correction(truth, 1, answer),)
