"""The result of `mm suggest`, as JSON and as text."""

from collections.abc import Iterator

from mm_constraints.checking.verdict import verdict_to_json
from mm_constraints.game.game import Goal
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.strategies.advice.suggestion import Suggestion
from mm_constraints.strategies.names import StrategyName
from mm_constraints.support.phrases import counted, so_many_fit


def suggestion_to_json(advice: Suggestion) -> Json:
    data = {key: value for key, value in vars(advice).items() if key != "game"}
    verdict = advice.verdict and verdict_to_json(advice.verdict)
    return data | {"verdict": verdict} | game_to_summary(advice.game)


def suggestion_lines(advice: Suggestion, asked: str) -> Iterator[str]:
    """Yield the text of a suggestion. `asked` is the strategy that the user asked for."""
    game, verdict = advice.game, advice.verdict.sentences if advice.verdict else ()
    if advice.guess is None:
        yield f"There is no guess to suggest ({game})."
        yield from verdict
        yield from _remedies(advice)
    elif advice.guaranteed != 0:
        yield from _guess(advice, asked)
        yield from ("", *verdict) if verdict else ()
    elif advice.verdict is not None:
        yield f"There is no guess left to make if the secret is {advice.guess} ({game})."
        yield from verdict
    else:
        yield f"The game is over{_proviso(advice)}: the secret is {advice.guess} ({game})."


def kind_of_code(advice: Suggestion) -> str:
    """Return the noun for what `advice.count` counts, such as "likely word"."""
    if not advice.listed:
        return "code"
    return "likely word" if advice.likely else "rarer word"


def _proviso(advice: Suggestion) -> str:
    if not advice.listed or advice.game.was_hit:
        return ""
    return f", if the secret is a {'likely' if advice.likely else 'known'} word"


def _remedies(advice: Suggestion) -> Iterator[str]:
    """Say which flags would let some code fit."""
    if advice.lies_needed is not None:
        yield f"A code fits with --lies {advice.lies_needed}."
    if advice.verdict and advice.verdict.within_budget and advice.game.goal is Goal.GUESS:
        yield (
            "These rows need a lie about whether a guess won, which the usual goal does not "
            f"allow. To allow it, give --goal {Goal.IDENTIFY}."
        )


def _guess(advice: Suggestion, asked: str) -> Iterator[str]:
    game = advice.game
    yield f"Guess {advice.guess}"
    codes = so_many_fit(advice.count, kind_of_code(advice))
    false_hit = " if the last row is a false hit" if game.follows_false_hit else ""
    yield f"{'' if advice.count_complete else 'At least '}{codes}{false_hit} ({game})."
    if game.rules.lexicon is not None and not advice.listed:
        yield "This guess was chosen by its letters alone, and may not be a word."
    elif advice.drawn:
        yield "There were too many guesses to try, so it comes from a sample of codes that fit."
    # If two guesses are sure to win, no choice of strategy can lose that guarantee.
    lacks_average = asked == StrategyName.OPTIMAL_AVERAGE and advice.guaranteed not in (1, 2)
    if stood_in := advice.strategy != asked and (lacks_average or not advice.optimal):
        how = f"was chosen by {advice.strategy}" if advice.strategy else "is just a code that fits"
        yield f"It {how}, since {asked} needed too much time or memory."
    if advice.guaranteed is None:
        yield "No number of guesses is guaranteed: a proof needed too much time or memory."
        return
    guesses = counted(advice.guaranteed, "guess")
    rivals = "strategy that plays such words" if advice.listed else "strategy"
    if advice.total is not None and advice.count > 1:
        mean = advice.total / advice.count
        yield f"On average it takes {mean:.2f} guesses. No {rivals} takes fewer."
    best = f" No {rivals} can promise fewer." if advice.optimal else ""
    yield f"Guaranteed: at most {guesses}, this one included{_proviso(advice)}.{best}"
    if stood_in and lacks_average:
        yield (
            f"To keep that guarantee, give --strategy {advice.strategy} for the later guesses: "
            "the guess with the best average may lose it."
        )
