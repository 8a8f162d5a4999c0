"""What `check` returns: the findings, the verdict on them, and the ways to show both."""

from dataclasses import asdict, dataclass, fields
from functools import cached_property

from mm_constraints.checking.findings import Findings
from mm_constraints.checking.text.lines import Paragraph, plain
from mm_constraints.checking.text.paragraphs import paragraphs
from mm_constraints.checking.verdict import (
    Doubt,
    HistoryVerdict,
    VerdictKind,
    decide,
    verdict_to_json,
)
from mm_constraints.game.stored.history_file import history_to_json
from mm_constraints.game.stored.json_form import Json
from mm_constraints.reasons.json_form import derivation_to_json
from mm_constraints.support.files import FilePath, write_atomically

_KEYS_WITH_PLAIN_VALUES = (
    "assumed",
    "engine",
    "exactly",
    "all_explanations",
    "verdict",
    "within_budget",
    "min_lies",
    "min_lies_floor",
    "count",
    "count_complete",
    "unique",
    "witness",
    "answer",
    "false_rows",
    "false_tiles",
    "listed_words",
    "listed_remaining",
    "possible_symbols",
    "surely_false",
    "surely_true",
    "first_contradiction",
    "first_conflict",
    "conflict",
    "conflict_minimal",
    "conflict_smallest",
    "explanations_complete",
    "untried",
    "redundant_rows",
    "unfinished",
)


@dataclass(frozen=True)
class Report(Findings):
    """The result of `check`: the attributes of `Findings`, and the verdict on them.

    Printing it gives the text of `mm check`, and a notebook draws its board.
    """

    @classmethod
    def of(cls, findings: Findings) -> "Report":
        return cls(**{field.name: getattr(findings, field.name) for field in fields(findings)})

    @cached_property
    def full_verdict(self) -> HistoryVerdict:
        """The verdict with its sentences, and the status of each row."""
        return decide(self)

    @property
    def verdict(self) -> VerdictKind:
        """One of "consistent", "lie", "doubtful" and "unknown"."""
        return self.full_verdict.kind

    @property
    def doubt(self) -> Doubt | None:
        """What the answer depends on, if the verdict is doubtful."""
        return self.full_verdict.doubt

    def paragraphs(self) -> list[Paragraph]:
        """Return the text of `mm check`, with its styles."""
        return paragraphs(self, self.full_verdict)

    def __str__(self) -> str:
        return "\n\n".join("\n".join(map(plain, part.lines)) for part in self.paragraphs())

    def _repr_svg_(self) -> str:
        from mm_constraints.checking.picture import board_svg  # Drawing is slow to load.

        return board_svg(self)


def write_board(report: Report, path: FilePath) -> None:
    """Draw a report's board to a file. The extension chooses SVG, PNG, PDF or TikZ."""
    from mm_constraints.checking.picture import board_format, board_picture  # Slow to load.
    from mm_constraints.drawing.render import render

    write_atomically(path, render(board_picture(report), board_format(path)))


def report_to_json(report: Report) -> Json:
    """Return the output of `mm check --json`. It has a history's keys, so it can be read as one."""
    verdict = verdict_to_json(report.full_verdict)
    return {
        **history_to_json(report.history),
        "lie_model": report.rules.lie_model,
        **{key: getattr(report, key) for key in _KEYS_WITH_PLAIN_VALUES},
        **{key: verdict[key] for key in ("headline", "accounts", "details", "doubt", "slips")},
        "row_verdicts": verdict["rows"],
        "remaining": [{"count": n, "count_complete": complete} for n, complete in report.remaining],
        "explanations": [asdict(explanation) for explanation in report.explanations],
        "alternatives": [asdict(alternative) for alternative in report.alternatives],
        "hard_mode_breaches": [
            {"row": row, "ignores": breach.row, "demand": breach.demand}
            for row, breach in report.hard_mode_breaches.items()
        ],
        **reasons_to_json(report),
    }


def reasons_to_json(report: Report) -> Json:
    steps = derivation_to_json(report.derivation) if report.derivation else {}
    return steps | ({"blame": derivation_to_json(report.blame)} if report.blame else {})
