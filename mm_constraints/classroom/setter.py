"""Make puzzles that have exactly one answer and no needless clue.

Random clues are drawn until only one code fits. Then each clue in turn is dropped if the others
still leave only that code. Dropping a clue never rules a code out, so a clue that was needed once
stays needed, and one pass is enough. The solver is only asked yes-or-no questions, so a seed gives
the same puzzles whichever solver is used.

With the bundled words, "code" here means any string of letters, so a puzzle needs no dictionary.
"""

import itertools
import random
from collections.abc import Callable, Iterator

from mm_constraints.classroom.chance import random_guess, random_secret
from mm_constraints.classroom.wording import wording
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.game import Game, allowed_replies
from mm_constraints.game.hint import Hint, hint_of
from mm_constraints.game.history import History
from mm_constraints.game.lexicons import Tier, within_lexicon
from mm_constraints.game.lies import lies_freely, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.hint_model.choose import build_model
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Question, Rows, all_rows
from mm_constraints.reasons.derivation import Difficulty
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, require_count

MAX_FALSE_CLUES = 3
MIXED = "mixed"
"""A difficulty that stands for easy and medium puzzles, in any proportion."""
_TRIES = 100
"""Give up after this many failed attempts in a row."""
_SMALL_GAME, _TRIES_IN_A_SMALL_GAME = 2000, 600
"""With at most so many codes, a hard puzzle is rare and an attempt is cheap, so try more often."""
_MOST_ANAGRAMS = 5
"""More clues than this about the same symbols would make a dull puzzle."""
_MOST_PEGS_REARRANGED = 7
_CLUES_DRAWN = (16, 64, 256)
"""How many clues to start from. If they leave more than one code, the next number is tried."""


def puzzle_game(rules: Rules, lies: int, honest_hits: bool) -> Game:
    """Return the game for puzzles with these rules, or refuse rules that puzzles cannot have."""
    if rules.hard:
        raise InputError(
            "hard mode restricts a player's guesses, so it does not apply to puzzles: "
            "for hard puzzles, give the difficulty hard"
        )
    return Game(rules, require_count("lies", lies, 0, MAX_FALSE_CLUES), honest_hits=honest_hits)


def levels_named(difficulty: str | None) -> tuple[Difficulty, ...]:
    """Return the levels that are asked for, the easiest first."""
    if difficulty is None:
        return tuple(Difficulty)
    return (
        (Difficulty.EASY, Difficulty.MEDIUM) if difficulty == MIXED else (Difficulty(difficulty),)
    )


def too_few(rules: Rules, lies: int, level: str | None, found: int) -> InputError:
    kind = "puzzles" if level is None else f"{level} puzzles"
    advice = "fewer puzzles or lies" if level is None else "fewer puzzles, for another difficulty"
    return InputError(
        f"too few {kind} for {rules}{' with false clues' if lies else ''}: found "
        f"{f'only {found}' if found else 'none'}. Ask for {advice}, or for more pegs or colors"
    )


def random_puzzles(
    game: Game, seed: int, deadline: Deadline, is_wanted: Callable[[History], bool]
) -> Iterator[History]:
    """Yield puzzles with different answers, until no more are found.

    Each is a history that holds its answer as `secret`. Exactly `game.lies` clues are false for the
    answer, and more for every other code. Under the lie model `always`, every clue is false. No
    clue looks like the hit, so the rule about false hits makes no difference to the answer.
    """
    rules = game.rules
    chance, answers, failures = random.Random(f"puzzles {seed}"), set[Code](), 0
    secrets = within_lexicon(rules, Tier.CLASSROOM).secret_count
    tries = _TRIES_IN_A_SMALL_GAME if rules.secret_count <= _SMALL_GAME else _TRIES
    while failures < tries and len(answers) < secrets:
        secret = random_secret(rules, chance)
        if secret in answers:
            continue
        if (puzzle := _puzzle(game, secret, chance, deadline)) and is_wanted(puzzle):
            answers.add(secret)
            failures = 0
            yield puzzle
        else:
            failures += 1


def _puzzle(game: Game, secret: Code, chance: random.Random, deadline: Deadline) -> History | None:
    rules, lies = game.rules, game.lies
    for size in sorted({min(size, rules.guess_count - 1) for size in _CLUES_DRAWN}):
        clues = _clues(game, secret, size, chance)
        if not clues:
            return None
        model = build_model(History(rules, clues, lies), deadline)
        rows = all_rows(model.history)
        if _has_rival(model, rows, secret):
            continue
        false_rows = model.history.false_rows(secret) if lies else ()
        for row in sorted(rows.difference(false_rows)):
            if not _has_rival(model, rows - {row}, secret):
                rows -= {row}
        if not all(_has_rival(model, rows - {row}, secret) for row in false_rows):
            return None
        kept = [clues[row - 1] for row in sorted(rows)]
        chance.shuffle(kept)
        return History(rules, tuple(kept), lies, game.honest_hits, secret)
    return None


def _clues(game: Game, secret: Code, count: int, chance: random.Random) -> tuple[Hint, ...]:
    """Draw clues for different wrong guesses. Return none if the lies cannot all be placed."""
    rules = game.rules
    guesses = dict.fromkeys(() if wording(rules).shows_places else _few_anagrams(rules, secret))
    while len(guesses) < count:
        if (guess := random_guess(rules, chance)) != secret:
            guesses[guess] = None
    clues, lies = [], len(guesses) if must_lie(rules.lie_model) else game.lies
    for guess in guesses:
        reply = rules.score(secret, guess)
        if lies and (lie := _lie(game, guess, reply, chance)) not in (reply, rules.hit):
            reply, lies = lie, lies - 1
        clues.append(hint_of(guess, reply))
    return () if lies else tuple(clues)


def _lie(game: Game, guess: Code, truth: AnyReply, chance: random.Random) -> AnyReply:
    """Try to draw a false reply. If any is allowed, pick a likely one, so it does not stand out."""
    rules = game.rules
    if lies_freely(rules.lie_model):
        return rules.score(random_secret(rules, chance), guess)
    lies = [reply for reply in allowed_replies(game, truth) if reply not in (truth, rules.hit)]
    return chance.choice(lies or [truth])


def _few_anagrams(rules: Rules, secret: Code) -> list[Code]:
    """Return the secret's anagrams, if few. In Jotto, only its own clue can rule each one out."""
    if rules.pegs > _MOST_PEGS_REARRANGED:
        return []
    orders = sorted(set(itertools.permutations(rules.colors_of(secret))))
    codes = [code for code in map(rules.spell, orders) if code != secret and rules.is_secret(code)]
    return codes if len(codes) <= _MOST_ANAGRAMS else []


def _has_rival(model: HintModel, rows: Rows, secret: Code) -> bool:
    """Say whether a code other than the secret fits these rows within the budget."""
    question = Question(rows, model.history.lies).other_than(model.history.rules, secret)
    return model.find(question) is not None
