"""The result of checking a proof, as a value, as JSON and in words."""

from dataclasses import dataclass

from mm_constraints.game.game import Game
from mm_constraints.game.stored.json_form import Json, game_to_summary
from mm_constraints.support.phrases import counted


@dataclass(frozen=True)
class Verdict:
    """The result of checking a proof.

    Attributes:
        game: What the proof is about. None if the file failed before that was clear.
        valid: Whether the file proves all that it claims. None if the check stopped first.
        lower: The lower bound that the checker established, if any.
        upper: The length of the strategy's longest game, if it wins every game.
        reason: Why the proof is not valid, or None.
        trusted_checkpoint: Whether part of the lower bound's check was taken from an earlier run.
        own_secrets: Whether the secrets were taken from the tree, since no word list was given.
    """

    game: Game | None
    valid: bool | None
    lower: int | None
    upper: int | None
    reason: str | None
    trusted_checkpoint: bool = False
    own_secrets: bool = False

    def __str__(self) -> str:
        status = {True: "Valid", False: "Invalid", None: "Undecided"}[self.valid]
        if self.valid and self.own_secrets:
            status += " for the words in the tree. Give --words to check that none is missing"
        lines = [f"{status}: {self.reason}." if self.reason else f"{status}."]
        if self.lower is not None or self.upper is not None:
            lines.append(f"{self.game}: {bounds_in_words(self.lower, self.upper)}.")
        if self.trusted_checkpoint:
            lines.append("It trusted the checkpoint for the work done before.")
        return "\n".join(lines)

    def to_json(self) -> Json:
        """Return what `mm verify --json` prints."""
        found = {"valid": self.valid, "lower": self.lower, "upper": self.upper}
        remarks = {"reason": self.reason, "trusted_checkpoint": self.trusted_checkpoint}
        remarks["own_secrets"] = self.own_secrets
        return found | remarks | (game_to_summary(self.game) if self.game else {})


def bounds_in_words(lower: int | None, upper: int | None, noun: str = "guess") -> str:
    """
    >>> bounds_in_words(5, 5)
    'the worst case is exactly 5 guesses'
    >>> bounds_in_words(7, 9), bounds_in_words(7, None)
    ('the worst case is from 7 to 9 guesses', 'the worst case is at least 7 guesses')
    """
    if upper is None:
        return f"the worst case is at least {counted(lower or 0, noun)}"
    extent = "at most" if lower is None else "exactly" if lower == upper else f"from {lower} to"
    return f"the worst case is {extent} {counted(upper, noun)}"
