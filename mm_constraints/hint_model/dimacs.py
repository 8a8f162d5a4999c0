"""`mm encode`: the SAT engine's formula in DIMACS CNF, for any SAT solver or model counter.

What the engine passes to its solver as assumptions is written here as unit clauses.
"""

from dataclasses import dataclass, field

from mm_constraints.game.history import History
from mm_constraints.game.stored.json_form import Json
from mm_constraints.hint_model.cnf import Cnf
from mm_constraints.hint_model.encoding import standalone_encoding
from mm_constraints.hint_model.formula import TRUE

DIMACS_VERSION = 1


@dataclass(frozen=True)
class Dimacs:
    """A formula as the `text` of a DIMACS file, with its numbers of variables and clauses."""

    variables: int
    clauses: int
    text: str = field(repr=False)

    @property
    def size(self) -> str:
        return f"{self.variables:,} variables, {self.clauses:,} clauses"


def dimacs_to_json(formula: Dimacs, history: History, file: str) -> Json:
    sizes = {"variables": formula.variables, "clauses": formula.clauses}
    return {"file": file, **sizes, "lie_model": history.rules.lie_model}


def encode(history: History, *, exactly: bool = False) -> Dimacs:
    """Return a formula with one model for each code that fits a history within its lie budget.

    Args:
        exactly: Take the budget as the exact number of lies.

    >>> from mm_constraints import Hint, History, Rules
    >>> text = encode(History(Rules.of(pegs=2), (Hint("12", 0, 2),))).text
    >>> "c var 2 position 1 holds 1" in text.splitlines()
    True
    """
    clauses: list[str] = []
    cnf = Cnf(lambda clause: clauses.append(" ".join(map(str, (*clause, 0)))))
    encoding = standalone_encoding(history, cnf, exactly=exactly)
    rules = history.rules
    comments = [
        f"mm-hint-model version {DIMACS_VERSION}",
        f"rules: {rules}",
        f"lies: {'exactly' if exactly else 'at most'} {history.lies}",
        f"honest hits: {'yes' if history.honest_hits else 'no'}",
        "Each model is one code that fits. Variables that are not named here count pegs and lies.",
        f"var {TRUE} true",
        *(
            f"var {variable} position {position} holds {symbol}"
            for position, peg in enumerate(encoding.secret.holds, 1)
            for variable, symbol in zip(peg, rules.symbols, strict=True)
        ),
        *(f"var {variable} row {row} is a lie" for row, variable in encoding.is_lie.items()),
        *(f"var {variable} row {row} is in play" for row, variable in encoding.in_play.items()),
        *(
            f"var {variable} row {row} tile {position} is false"
            for row, tiles in encoding.false_tile.items()
            for position, variable in tiles.items()
        ),
    ]
    lines = [*(f"c {comment}" for comment in comments), f"p cnf {cnf.variables} {len(clauses)}"]
    return Dimacs(cnf.variables, len(clauses), "\n".join([*lines, *clauses, ""]))
