import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model
from pysat.card import CardEnc
from pysat.solvers import Glucose4

from mm_constraints import Hint, History, InputError, Rules, check, codes, model
from tests.checking.test_report import histories

ENGINES = ["sat", "cp-sat"]
LIE = History(
    Rules.of(), (Hint("1111", 0, 0), Hint("2222", 1, 0), Hint("2333", 2, 0), Hint("2344", 0, 2)), 1
)


def forbid_together(puzzle, variables):
    if puzzle.engine == "sat":
        puzzle.formula.append([-variable for variable in variables])
    else:
        puzzle.formula.add_bool_or([~variable for variable in variables])


@settings(max_examples=40)
@given(histories(), st.sampled_from(ENGINES))
def test_added_constraints_rule_out_just_the_codes_that_break_them(history, engine):
    rules, puzzle = history.rules, model(history, engine=engine)
    neighbors = list(itertools.pairwise(puzzle.is_lie))
    for rows in neighbors:
        forbid_together(puzzle, [puzzle.is_lie[row] for row in rows])
    forbid_together(puzzle, [puzzle.holds[rules.pegs][rules.symbols[0]]])
    needs = {
        code: history.lies_needed(code)
        for code in rules.secrets()
        if rules.symbols_of(code)[-1] != rules.symbols[0]
        and not any(set(rows) <= set(history.false_rows(code)) for rows in neighbors)
    }
    needs = {code: lies for code, lies in needs.items() if lies is not None}
    fitting = tuple(code for code, lies in needs.items() if lies <= history.lies)
    report = check(puzzle)
    assert codes(puzzle).codes == fitting
    assert (report.count, report.within_budget, report.unfinished) == (
        len(fitting),
        bool(fitting),
        (),
    )
    assert report.min_lies == min(needs.values(), default=None)
    assert report.verdict == ("consistent" if 0 in needs.values() else "lie")


def test_the_formula_can_go_to_a_solver_as_it_is():
    sat, cp_sat = (model(LIE, engine=engine) for engine in ENGINES)
    assert len(list(Glucose4(sat.formula).enum_models())) == codes(LIE).count
    solver = cp_model.CpSolver()
    cp_sat.formula.minimize(sum(cp_sat.is_lie.values()))
    assert (solver.solve(cp_sat.formula), solver.objective_value) == (cp_model.OPTIMAL, 1)
    cp_sat.formula.add(sum(cp_sat.is_lie.values()) == 2)
    assert solver.solve(cp_sat.formula) == cp_model.INFEASIBLE
    assert check(cp_sat).min_lies == 2


def test_a_free_variable_counts_no_code_twice():
    history = History(Rules.of(colors=4), LIE.hints[:3])
    sat, cp_sat = (model(history, engine=engine) for engine in ENGINES)
    sat.formula.append([sat.formula.nv + 1, sat.formula.nv + 2])
    cp_sat.formula.new_int_var(0, 10**6, "spare")
    assert codes(sat) == codes(cp_sat) == codes(history)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_constraint_can_name_a_tile(engine):
    rules = Rules.of(pegs=3, symbols="abc", feedback="tiles", lie_model="always")
    history = History(rules, (Hint("abc", tiles="G--"), Hint("cab", tiles="YY?")))
    puzzle = model(history, engine=engine)
    forbid_together(puzzle, [puzzle.false_tile[1][2]])
    fitting = codes(history).codes
    kept = tuple(code for code in fitting if rules.score(code, "abc").tiles[1] == "-")
    assert codes(puzzle).codes == kept
    assert 0 < len(kept) < len(fitting)
    assert list(puzzle.false_tile[2]) == [1, 2]


def test_misuse_is_refused_by_its_cause():
    puzzle = model(replace(LIE, secret="2356"))
    with pytest.raises(InputError, match="the scan has no formula"):
        model(LIE, engine="scan")
    with pytest.raises(InputError, match="is for the sat engine"):
        check(puzzle, engine="cp-sat")
    with pytest.raises(InputError, match="why=True needs a history"):
        check(puzzle, why=True)
    forbid_together(puzzle, [puzzle.is_lie[4]])
    with pytest.raises(InputError, match="'2356' breaks the added constraints"):
        check(puzzle)
    puzzle.formula.extend(CardEnc.equals([peg["2"] for peg in puzzle.holds.values()] * 3, 6))
    with pytest.raises(InputError, match=r"from formula\.nv \+ 1"):
        codes(puzzle)
