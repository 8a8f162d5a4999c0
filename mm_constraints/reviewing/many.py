"""The reviews of many games: a summary by player, and a table of every row."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from statistics import fmean

from mm_constraints.checking.many_text import shared_assumptions
from mm_constraints.drawing.render import format_of
from mm_constraints.game.stored.json_form import Json
from mm_constraints.reviewing.grades import Grade
from mm_constraints.reviewing.report import TABLE_COLUMNS, Review, results_to_json, table_rows
from mm_constraints.reviewing.words import figure, has_every_figure, rules_in_words, why_not_graded
from mm_constraints.support.files import FilePath, write_atomically
from mm_constraints.support.phrases import assumptions, counted, in_columns, printable
from mm_constraints.support.spreadsheet import csv_text

_MOST_LISTED = 40


@dataclass(frozen=True)
class PlayerSummary:
    """How one player did in the games that were graded. A mean is None if no game has the figure.

    Attributes:
        player: The player's name. A game that names no player is listed under its own name.
        won: The games in which the secret was found within the limit of guesses.
        mean_guesses: The mean length of the games in which it was found, within the limit or not.
        mean_loss: The mean of the games' `loss`. `mean_luck` is the mean of their `luck`.
        guesses: How many guesses were made in all.
        best_guesses: How many of those are proven to be the best.
        ignoring_guesses: How many of them had been ruled out as the secret by an earlier row.
        wins_thrown: The games in which a guess threw away a sure win.
        exact: Whether every figure of every game is known, and none is an estimate.
    """

    player: str
    games: int
    won: int
    mean_guesses: float | None
    mean_loss: float | None
    mean_luck: float | None
    guesses: int
    best_guesses: int
    ignoring_guesses: int
    wins_thrown: int
    exact: bool


@dataclass(frozen=True)
class Reviews:
    """The reviews of many games. `print` gives the summary that `mm review` prints.

    Attributes:
        games: Each game's review, by the game's name.
        played_by: Each game's player, by the game's name. None if no player was named.
    """

    games: Mapping[str, Review]
    played_by: Mapping[str, str | None]

    @cached_property
    def players(self) -> tuple[PlayerSummary, ...]:
        """A summary for each player with a graded game, in the order of their first games.

        Games count as one player's only if they name the same player. Nothing is inferred from the
        names of the games: "Model 3" and "Model 4" may be two players, or one player's two games.
        """
        groups: dict[tuple[str, bool], list[Review]] = {}
        for name, review in self.games.items():
            if review.rows:
                player = self.played_by[name]
                groups.setdefault((player or name, player is None), []).append(review)
        return tuple(_summary(label, reviews) for (label, _), reviews in groups.items())

    @property
    def is_graded(self) -> bool | None:
        """True if every figure is known, False if a game has too many lies, and otherwise None."""
        verdicts = [review.verdict for review in self.games.values() if review.verdict]
        if any(verdict.within_budget is False for verdict in verdicts):
            return False
        is_known = all(has_every_figure(review) for review in self.games.values())
        return True if is_known and not verdicts else None

    def __str__(self) -> str:
        return printable("\n".join(_lines(self)))

    def to_json(self) -> Json:
        games = [
            {"name": name, "player": self.played_by[name], **results_to_json(review)}
            for name, review in self.games.items()
        ]
        return {"games": games, "players": list(map(asdict, self.players))}

    def write(self, path: FilePath) -> None:
        """Write a table as CSV, with a line for each row of each game."""
        format_of(path, ("csv",))
        rows = (
            [name, self.played_by[name], *cells]
            for name, review in self.games.items()
            for cells in table_rows(review)
        )
        write_atomically(path, csv_text([("game", "player", *TABLE_COLUMNS), *rows]))


def _summary(player: str, reviews: Sequence[Review]) -> PlayerSummary:
    def mean(figures: Iterator[float | None]) -> float | None:
        known = [figure for figure in figures if figure is not None]
        return fmean(known) if known else None

    rows = [row for review in reviews for row in review.rows]
    return PlayerSummary(
        player=player,
        games=len(reviews),
        won=sum(review.won and len(review.rows) <= review.max_guesses for review in reviews),
        mean_guesses=mean(len(review.rows) for review in reviews if review.won),
        mean_loss=mean(review.loss for review in reviews),
        mean_luck=mean(review.luck for review in reviews),
        guesses=len(rows),
        best_guesses=sum(row.grade is Grade.BEST for row in rows),
        ignoring_guesses=sum(bool(row.ignored_rows) for row in rows),
        wins_thrown=sum(any(row.threw_win for row in review.rows) for review in reviews),
        exact=all(review.exact for review in reviews),
    )


def _lines(reviews: Reviews) -> Iterator[str]:
    games = reviews.games
    rules = {rules_in_words(review) for review in games.values()}
    under = rules.pop() if len(rules) == 1 else f"{len(rules):,} sets of rules"
    yield f"Review of {counted(len(games), 'game')} ({under})"
    if graded := [review for review in games.values() if review.rows]:
        players = list(reviews.players[:_MOST_LISTED])
        if len(reviews.players) > 1:
            players.append(_summary("everyone", graded))
        yield from ("", *_table(players), "")
        if len(reviews.players) > _MOST_LISTED:
            yield f"Only {_MOST_LISTED} of {len(reviews.players):,} are shown. --json lists all."
        if None in reviews.played_by.values():
            yield "A game that names no player has its own line. A column 'player' groups games."
        yield "guesses: the mean length of the games in which the secret was found."
        if any(player.mean_loss is not None for player in players):
            yield "loss: the extra guesses per game that weaker guesses cost, on average."
            yield "luck: the guesses per game that lucky replies saved."
        yield "best: the share of guesses that are proven to be the best."
        yield "ruled out: the share of guesses that an earlier reply had ruled out as the secret."
        yield "thrown: the games in which a guess threw away a sure win."
        if inexact := sum(not review.exact for review in graded):
            yield f"~: in {counted(inexact, 'game')}, a figure is an estimate or is left out."
        if any(row.grade is None for review in graded for row in review.rows):
            yield "Some guesses have no grade. A longer --time-limit may grade them."
    if refused := [(name, one.verdict) for name, one in games.items() if one.verdict]:
        games_are = f"{counted(len(refused), 'game')} {'is' if len(refused) == 1 else 'are'}"
        yield from ("", f"{games_are} not graded, since {why_not_graded(v for _, v in refused)}:")
        yield from (f"  {name}: {verdict.opening}" for name, verdict in refused[:_MOST_LISTED])
    if notes := shared_assumptions({name: one.history.assumed for name, one in games.items()}):
        yield from ("", *assumptions(notes))


def _table(players: Sequence[PlayerSummary]) -> Iterator[str]:
    columns = {
        "player": [" ".join(str(one.player).split()) for one in players],
        "games": [f"{one.games:,}" for one in players],
        "won": [f"{one.won:,}" for one in players],
        "guesses": [f"{one.mean_guesses:.2f}" if one.mean_guesses else "-" for one in players],
        "loss": [figure(one.mean_loss, not one.exact) for one in players],
        "luck": [figure(one.mean_luck, not one.exact, "+.2f") for one in players],
        "best": [figure(one.best_guesses / one.guesses, not one.exact, ".0%") for one in players],
        "ruled out": [f"{one.ignoring_guesses / one.guesses:.0%}" for one in players],
        "thrown": [f"{one.wins_thrown:,}" for one in players],
    }
    if all(one.mean_loss is None for one in players):
        del columns["loss"], columns["luck"]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return in_columns(rows, "<" + ">" * (len(columns) - 1))
