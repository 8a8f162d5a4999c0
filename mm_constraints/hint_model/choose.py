"""Choosing an engine and building it. An engine's library is imported only if it is chosen."""

from mm_constraints.game.history import History
from mm_constraints.hint_model.model import Engine, HintModel
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import TooLargeError, missing_library

MOST_SCANNED_BY_DEFAULT = 5_000_000
"""With more codes, a solver is quicker."""
MOST_REPLIES_BY_DEFAULT = 3**7
"""The scan handles each distinct reply in plain Python, which is slow beyond seven tiles."""
MAX_SCAN_CODES = 12_000_000
"""This is just enough for every string of five letters."""
MAX_SCAN_CELLS = 200_000_000
"""The scan keeps a byte or two for each pair of a code and a hint."""


def choose_engine(history: History, engine: str | None = None) -> Engine:
    """Return the named engine, or by default the scan for a small game and SAT for a large one."""
    rules, codes = history.rules, history.rules.secret_count
    can_scan = codes <= MAX_SCAN_CODES and codes * len(history.hints) <= MAX_SCAN_CELLS
    if engine is None:
        replies = min(codes, rules.feedback.reply_count(rules.pegs))
        is_small = codes <= MOST_SCANNED_BY_DEFAULT and replies <= MOST_REPLIES_BY_DEFAULT
        return Engine.SCAN if can_scan and (is_small or rules.words) else Engine.SAT
    if Engine(engine) is Engine.SCAN and not can_scan:
        raise TooLargeError(
            f"{rules} with these hints is too large for the scan engine, which takes at most "
            f"{MAX_SCAN_CODES:,} codes and {MAX_SCAN_CELLS:,} pairs of a code and a hint: "
            "use the sat or cp-sat engine"
        )
    return Engine(engine)


def build_model(history: History, deadline: Deadline, engine: str | None = None) -> HintModel:
    """Load a history into an engine. Raises `OutOfTimeError` if the deadline passes first.

    >>> from mm_constraints.game.hint import Hint
    >>> from mm_constraints.game.rules import Rules
    >>> from mm_constraints.hint_model.question import Question
    >>> history = History(Rules.of(pegs=2), (Hint("12", 0, 2),))
    >>> build_model(history, Deadline(), "sat").find(Question.within_budget(history))
    '21'
    """
    chosen = choose_engine(history, engine)
    if history.rules.lexicon is None:
        return engine_type(chosen)(history, deadline)
    from mm_constraints.hint_model.words_first import WordsFirstModel

    return WordsFirstModel(history, deadline, chosen, lambda: engine_type(chosen))


def engine_type(engine: Engine) -> type[HintModel]:
    match engine:
        case Engine.SCAN:
            from mm_constraints.hint_model.scan import ScanModel

            return ScanModel
        case Engine.SAT:
            from mm_constraints.hint_model.sat import SatModel

            return SatModel
        case Engine.CP_SAT:
            try:
                from mm_constraints.hint_model.cp_sat import CpSatModel
            except ImportError:
                raise missing_library("the cp-sat engine", "OR-Tools", "ortools") from None
            return CpSatModel
