"""The results of `mm simulate`, as JSON and as text."""

from collections.abc import Iterator
from dataclasses import fields

from mm_constraints.game.game import Game, Goal
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.stored.json_form import Json, game_to_summary, hint_to_json
from mm_constraints.strategies.makers import reply_named
from mm_constraints.strategies.outcome import Outcome
from mm_constraints.strategies.simulate import LieTable, Simulation
from mm_constraints.strategies.steps import Step
from mm_constraints.support.phrases import counted, in_columns

FIGURES = tuple(field.name for field in fields(Outcome))
_BAR_WIDTH = 40
_MAKERS = {"honest": "an honest maker", "random": "random lies", "adversary": "the adversary"}


def _outcome_json(outcome: Outcome) -> Json:
    return {name: getattr(outcome, name) for name in FIGURES}


def simulation_to_json(strategy: str, result: Simulation) -> Json:
    data = game_to_summary(result.game) | {"strategy": strategy, "maker": result.maker}
    data |= _outcome_json(result)
    if result.history is not None:
        data["secret"] = result.history.secret
        data["guesses"] = result.guesses
        data["hints"] = [hint_to_json(result.game.rules, hint) for hint in result.history.hints]
        data["steps"] = [vars(step) for step in result.steps or ()]
    return data


def lie_table_to_json(strategy: str, table: LieTable) -> Json:
    cells = [
        {"lie": str(lie), "round": row, **_outcome_json(outcome)}
        for (lie, row), outcome in table.cells.items()
    ]
    return {
        **game_to_summary(table.game),
        "strategy": strategy,
        "honest": _outcome_json(table.honest),
        "cells": cells,
    }


def simulation_lines(
    strategy: str, result: Simulation, lie: str | None, row: int | None
) -> Iterator[str]:
    if lie is None:
        maker = _MAKERS[str(result.maker)]
    else:
        maker = f"a maker who says {reply_named(result.game, lie)} in row {row}"
        maker += "" if lies_freely(result.game.rules.lie_model) else " if allowed"
    yield f"{strategy} against {maker} ({_described(result.game)})\n"
    if result.history is not None:
        steps = result.steps or ()
        rows = (line for step in steps for line in _step_lines(step))
        yield from in_columns([("row", "guess", "reply", "codes left", ""), *rows], "><<><")
        verb = "Found" if result.game.goal is Goal.GUESS else "Identified"
        guesses = counted(len(steps), "more guess" if result.game.hints else "guess")
        yield f"\n{verb} {result.history.secret} in {guesses}."
        return
    scale = _BAR_WIDTH / max(result.histogram.values())
    bars = [(length, f"{n:,}", "#" * round(n * scale)) for length, n in result.histogram.items()]
    yield from in_columns([("guesses", "games", ""), *bars], ">><")
    yield (
        f"\n{counted(result.games, 'game')}: "
        f"total {result.total:,}, mean {result.mean:.3f}, worst {result.worst}"
    )


def _described(game: Game) -> str:
    return str(game) if game.rules.lexicon is None else f"{game}, over the listed words"


def _step_lines(step: Step) -> Iterator[tuple[object, ...]]:
    """Yield a row's cells with its first remark, then a line for each further remark."""
    remarks = [f"a lie: the truth is {step.truth}"] if step.reply != step.truth else []
    remarks += [f"lie detected, trying row {row}" for row in step.tried]
    if step.recovered is not None:
        codes = counted(step.recovered, "code")
        if step.lies_assumed == 1:
            remarks.append(f"{codes} without row {step.tried[-1]}")
        else:
            remarks.append(f"lie detected, going on with the {codes} for {step.lies_assumed} lies")
    first, *others = remarks or [""]
    yield step.row, step.guess, step.reply, f"{step.left:,}", first
    yield from (("", "", "", "", remark) for remark in others)


def lie_table_lines(strategy: str, table: LieTable) -> Iterator[str]:
    yield f"{strategy} against one fixed lie ({_described(table.game)})"
    usual = "random lies alone" if must_lie(table.game.rules.lie_model) else "no lie"
    yield f"Each cell is the mean, then the worst. With {usual}: {_cell(table.honest).strip()}\n"
    rounds = sorted({row for _, row in table.cells})
    rows = [(lie, *(_cell(table.cells[lie, row]) for row in rounds)) for lie in table.game.replies]
    yield from in_columns([("lie", *(f"row {r}" for r in rounds)), *rows], "<" + ">" * len(rounds))


def _cell(outcome: Outcome) -> str:
    return f"{outcome.mean:.2f} {outcome.worst:>2}"
