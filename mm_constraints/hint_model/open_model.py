"""`model`: a history as a PySAT or CP-SAT formula, to which users can add constraints.

The user's formula is standalone: it requires every row and the lie budget, so that any solver finds
exactly the codes that fit. A check must also ask about fewer rows and about other budgets. So the
engine encodes the history again, which gives the variables the same numbers, and then copies in the
constraints that the user added.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from mm_constraints.game.assumptions import Assumed, Assumption
from mm_constraints.game.history import History
from mm_constraints.hint_model.choose import build_model, engine_type
from mm_constraints.hint_model.model import Engine, HintModel
from mm_constraints.hint_model.solver import SolverModel
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError


@dataclass(frozen=True, eq=False)
class Model:
    """A history as a solver's formula. Add constraints, and pass it to `check` or `codes`.

    Positions and rows count from 1. A variable is a number for PySAT, and a Boolean for CP-SAT.

    Attributes:
        formula: A `pysat.formula.CNF` or a `cp_model.CpModel`, with one solution for each code
            that fits within the lie budget.
        holds: `holds[position][symbol]` says that the secret has that symbol there.
        is_lie: `is_lie[row]` says that the row is false.
        false_tile: `false_tile[row][position]` says that a known tile is false.
    """

    history: History
    engine: Engine
    formula: Any = field(repr=False)
    holds: Mapping[int, Mapping[str, Any]] = field(repr=False)
    is_lie: Mapping[int, Any] = field(repr=False)
    false_tile: Mapping[int, Mapping[int, Any]] = field(repr=False)
    _own_constraints: int = field(repr=False)


def model(history: History, *, engine: str = "sat") -> Model:
    """Return a history as a PySAT formula, or with `engine="cp-sat"` as a CP-SAT model.

    >>> from mm_constraints import Hint, History, Rules, codes
    >>> puzzle = model(History(Rules.of(pegs=2), (Hint("12", 1, 0), Hint("34", 0, 1))))
    >>> codes(puzzle).codes
    ('13', '42')
    >>> puzzle.formula.append([-puzzle.holds[1]["1"]])
    >>> codes(puzzle).codes
    ('42',)
    """
    engine = Engine(engine)
    if engine is Engine.SCAN:
        raise InputError("the scan has no formula: choose the engine sat or cp-sat")
    # The bundled word lists are dropped: they are scanned, and a scan cannot see the constraints.
    history = replace(
        history,
        rules=replace(history.rules, lexicon=None),
        assumptions=(*history.assumptions, Assumption(Assumed.ADDED_CONSTRAINTS)),
    )
    standalone = cast(type[SolverModel], engine_type(engine)).standalone_formula(history)
    encoding, native = standalone.encoding, standalone.native
    holds = {
        position: dict(zip(history.rules.symbols, map(native, peg), strict=True))
        for position, peg in enumerate(encoding.secret.holds, 1)
    }
    is_lie = {row: native(literal) for row, literal in encoding.is_lie.items()}
    false_tile = {
        row: {position: native(literal) for position, literal in tiles.items()}
        for row, tiles in encoding.false_tile.items()
    }
    return Model(
        history, engine, standalone.formula, holds, is_lie, false_tile, standalone.constraints
    )


def history_of(source: History | Model) -> History:
    return source.history if isinstance(source, Model) else source


def engine_of(source: History | Model, engine: str | None) -> str | None:
    """Return the engine that was asked for. A `Model` works only with the one it was made for."""
    if not isinstance(source, Model):
        return engine
    if engine is not None and Engine(engine) is not source.engine:
        raise InputError(f"this model is for the {source.engine} engine, not for {engine}")
    return source.engine


def build_for(source: History | Model, deadline: Deadline, engine: str | None) -> HintModel:
    """Load a history into an engine. For a `Model`, include the constraints that the user added."""
    built = build_model(history_of(source), deadline, engine_of(source, engine))
    if isinstance(source, Model):
        cast(SolverModel, built).add_user_constraints(source.formula, source._own_constraints)
    return built
