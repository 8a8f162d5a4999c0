"""`mm check` on many games: the verdict on each, and the misreadings that they may share."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace

from mm_constraints.checking.faulty_rules import Odds, odds_of_faulty_rules, rules_that_explain_all
from mm_constraints.checking.findings import Findings
from mm_constraints.checking.misreadings import Misreading, misreadings
from mm_constraints.checking.report import Report, reasons_to_json
from mm_constraints.checking.searches.plan import (
    report_searches,
    row_searches,
    run_searches,
    verdict_findings,
    verdict_searches,
)
from mm_constraints.checking.verdict import Doubt, RowStatus, VerdictKind, decide
from mm_constraints.game.history import History
from mm_constraints.game.stored.json_form import Json
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, OutOfTimeError, blamed_on
from mm_constraints.support.progress import Progress, silent

_BLAMED = (RowStatus.LIKELY_FALSE, RowStatus.FALSE, RowStatus.FORBIDDEN)


@dataclass(frozen=True)
class GameVerdict:
    """The verdict on one of many games. Most attributes are as in `Report` and `HistoryVerdict`.

    Attributes:
        blamed_rows: The rows that are false for the revealed secret, or else in every smallest
            explanation.
        hard_mode_rows: The rows whose guess broke hard mode.
        explained_by: If the game needs too many lies, every faulty scoring rule that fits it, even
            by chance.
        report: The full report, if `reports` or `why` was given.
    """

    name: str
    verdict: VerdictKind
    min_lies: int | None
    within_budget: bool | None
    assumed: tuple[str, ...]
    doubt: Doubt | None
    opening: str
    headline: str
    accounts: tuple[str, ...]
    conflict: tuple[int, ...]
    blamed_rows: tuple[int, ...]
    hard_mode_rows: tuple[int, ...]
    explained_by: tuple[str, ...]
    report: Report | None = field(repr=False)


@dataclass(frozen=True)
class Summary:
    """The verdicts on many games.

    Attributes:
        explained_by: The faulty scoring rules under which every game is consistent. None if time
            ran out before they were all tried.
        misreadings: Groups of games that need too many lies, and that one faulty rule explains far
            better than careless slips do. No game is in two groups.
    """

    games: tuple[GameVerdict, ...]
    explained_by: tuple[str, ...] | None
    misreadings: tuple[Misreading, ...] = ()

    @property
    def within_budget(self) -> bool | None:
        """Whether every game fits its budget. None if some are undecided, and none fails."""
        answers = {game.within_budget for game in self.games}
        return False if False in answers else None if None in answers else True

    def faults_of(self, game: GameVerdict) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the rules of a game's group, and those of the other groups that fit it too."""
        own = next((group.rules for group in self.misreadings if game.name in group.games), ())
        others = (group.rules[0] for group in self.misreadings)
        return own, tuple(rule for rule in others if rule in game.explained_by and rule not in own)


def check_many(
    histories: Mapping[str, History],
    *,
    engine: str | None = None,
    exactly: bool = False,
    reports: bool = False,
    why: bool = False,
    time_limit: float | None = None,
    progress: Progress = silent,
) -> Summary:
    """Check many games, and look for a faulty scoring rule that several of them share.

    Args:
        histories: The games by name, as `read_histories` returns them.
        reports: Also give each game its full `report`, which takes several times as long.
        why: Give the full reports, with the reasoning for each game that has a false row.
        time_limit: Seconds for all the games together. Every verdict is sought before any detail.

    >>> from mm_constraints import parse_history
    >>> games = {"a": parse_history("1234 1 0"), "b": parse_history("1234 2 4")}
    >>> summary = check_many(games)
    >>> [game.min_lies for game in summary.games]
    [0, 1]
    """
    is_named = isinstance(histories, Mapping) and len(histories) > 0
    if not is_named or not all(isinstance(history, History) for history in histories.values()):
        raise InputError("check_many takes a dict of one or more histories, by their names")
    deadline, found = Deadline(time_limit), dict[str, Findings]()
    for name, history in histories.items():
        progress(f"Checking game {len(found) + 1:,} of {len(histories):,}")
        with blamed_on(name):
            found[name] = verdict_findings(history, deadline, engine, exactly=exactly)
    odds, explained_by = dict[str, Odds](), None
    with suppress(OutOfTimeError):
        for name, findings in found.items():
            if findings.within_budget is False:
                progress(f"Trying the faulty scoring rules on {name}")
                odds[name] = odds_of_faulty_rules(findings.history, deadline)
        # The games at fault rule out most faults, so they go first.
        in_order = sorted(histories, key=lambda name: name not in odds)
        explained_by = rules_that_explain_all([histories[name] for name in in_order], deadline)
    games: list[GameVerdict] = []
    for name, findings in found.items():
        progress(f"Looking closer at game {len(games) + 1:,} of {len(histories):,}")
        findings = _closer_look(findings, deadline, in_full=reports or why, why=why)
        games.append(_game_verdict(name, findings, tuple(odds.get(name, ())), reports or why))
    return Summary(tuple(games), explained_by, tuple(misreadings(odds)))


def _closer_look(findings: Findings, deadline: Deadline, *, in_full: bool, why: bool) -> Findings:
    """Add the rows at fault to a verdict's findings, or with `in_full` all of a report."""
    history, searches = findings.history, list(row_searches())
    if findings.unfinished:
        return findings
    if in_full:
        why = why and (bool(findings.needs_lie) or findings.within_budget is False)
        done = list(verdict_searches(history))
        every = report_searches(history, all_explanations=False, redundant=False, why=why)
        searches = [search for search in every if search.run not in (one.run for one in done)]
    elif not findings.needs_lie or history.secret is not None:
        return findings
    return run_searches(history, findings, searches, deadline, silent)


def _game_verdict(
    name: str, findings: Findings, faults: tuple[str, ...], with_report: bool
) -> GameVerdict:
    verdict = decide(findings)
    return GameVerdict(
        name,
        verdict.kind,
        findings.min_lies,
        verdict.within_budget,
        findings.assumed,
        verdict.doubt,
        verdict.opening,
        verdict.headline,
        verdict.accounts,
        findings.conflict,
        tuple(row.row for row in verdict.rows if row.status in _BLAMED),
        tuple(findings.hard_mode_breaches),
        faults,
        Report.of(findings) if with_report else None,
    )


def summary_to_json(summary: Summary, histories: Mapping[str, History]) -> Json:
    models = {history.rules.lie_model for history in histories.values()}
    return {
        "games": [_game_to_json(game) for game in summary.games],
        "explained_by": summary.explained_by,
        "misreadings": [asdict(group) for group in summary.misreadings],
        "lie_model": models.pop() if len(models) == 1 else None,
    }


def _game_to_json(game: GameVerdict) -> Json:
    data = asdict(replace(game, report=None))
    del data["report"], data["opening"]
    return data | (reasons_to_json(game.report) if game.report else {})
