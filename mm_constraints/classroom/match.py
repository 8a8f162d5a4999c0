"""The classroom game, after "Catching a Code" (CEMC, University of Waterloo, 2020).

Two players swap roles for an even number of rounds. The breaker scores the guesses used, or one
more than were allowed if all of them miss, and the lower total wins.
"""

from dataclasses import dataclass, field

from mm_constraints.classroom.round import Awaited, Round
from mm_constraints.game.stored.history_file import history_to_json
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.support.errors import InputError, quoted

COMPUTER, YOU = "Computer", "You"
_LONGEST_NAME = 40


@dataclass
class Match:
    """The rounds between two players. The first player breaks first. A single round is one too.

    Attributes:
        blank: A round with no moves yet, from which each round starts.
        length: The number of rounds to play.
        rounds: The rounds begun so far. Only the last may be unfinished.
    """

    players: tuple[str, str]
    blank: Round
    length: int
    rounds: list[Round] = field(default_factory=list)

    def roles(self, index: int) -> tuple[str, str]:
        """Return the breaker and the maker of a round, counted from 0."""
        return self.players[::-1] if index % 2 else self.players

    @property
    def scores(self) -> list[int | None]:
        """The score of each round, or None for one that is not finished."""
        return [one.score if one.awaits is Awaited.NOTHING else None for one in self.rounds]

    @property
    def is_complete(self) -> bool:
        return len(self.rounds) == self.length and None not in self.scores

    @property
    def totals(self) -> dict[str, int]:
        scores = [score or 0 for score in self.scores]
        return {name: sum(scores[turn::2]) for turn, name in enumerate(self.players)}

    @property
    def winner(self) -> str | None:
        """The player with the lower total. None if they are level, or the match is unfinished."""
        totals = self.totals
        is_decided = self.is_complete and len(set(totals.values())) > 1
        return min(totals, key=totals.__getitem__) if is_decided else None


def players_named(names: str) -> tuple[str, str]:
    """Read two names with a comma between, or one name, whose opponent is the computer."""
    players = [name.strip() for name in names.split(",")]
    players = [COMPUTER if name.title() == COMPUTER else name for name in players]
    if len(players) == 1:
        players.append(COMPUTER)
    are_names = all(0 < len(name) <= _LONGEST_NAME and name.isprintable() for name in players)
    if len(players) != 2 or players[0] == players[1] or not are_names:
        raise InputError(
            f"--players takes one or two different names, as in Ann,Ben, not {quoted(names)}"
        )
    return players[0], players[1]


def match_to_json(match: Match) -> Json:
    rounds = []
    for index, (played, score) in enumerate(zip(match.rounds, match.scores, strict=True)):
        breaker, maker = match.roles(index)
        rounds.append(
            {"breaker": breaker, "maker": maker, "score": score} | history_to_json(played.history)
        )
    result = {"totals": match.totals, "winner": match.winner} if match.length > 1 else {}
    game = game_to_summary(match.blank.game)
    return {**game, "rounds": rounds, **result, "complete": match.is_complete}


def result_in_words(match: Match) -> str:
    if not match.is_complete:
        return "The match is unfinished, so nobody wins."
    if match.winner is None:
        return "It is a draw."
    return f"{match.winner} {'win' if match.winner == YOU else 'wins'}!"
