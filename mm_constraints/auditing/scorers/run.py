"""The state of an audit: the pairs to ask a scorer, and its answers so far."""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from mm_constraints.auditing.results import ScorerAudit
from mm_constraints.auditing.scorers.answers import read_alone, read_together
from mm_constraints.auditing.scorers.evaluation import ScorerAnswer, evaluate
from mm_constraints.auditing.scorers.plan import plan_pairs
from mm_constraints.game.rules import Rules
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, quoted
from mm_constraints.support.progress import Progress

HANG_SECONDS = 10.0
SAMPLE_SECONDS = 60.0
"""With no time limit, a slow scorer gets no more random pairs after this."""

_QUIET_SECONDS = 2.0
_PAIRS_PER_BLOCK = 2048
_MOST_UNCLEAR = 100
"""With more different answers than this that are unclear alone, the output is not replies."""


class AuditRun:
    """The audit of a scorer, while it is under way.

    Attributes:
        patience: The seconds of silence after which the scorer is taken to hang.
    """

    def __init__(
        self,
        rules: Rules,
        max_pairs: int | None,
        seed: int,
        time_limit: float | None,
        progress: Progress,
    ) -> None:
        self.deadline, self.patience = Deadline(time_limit), HANG_SECONDS
        self.plan = plan_pairs(rules, max_pairs, seed)
        self._sampling = Deadline(SAMPLE_SECONDS if time_limit is None else None)
        self._progress, self._quiet = progress, Deadline(_QUIET_SECONDS)
        # `_places` gives each different answer its index in `_texts` and `_alone`. `_given` holds
        # that index for each pair.
        self._places: dict[str | bytes, int] = {}
        self._texts: list[str] = []
        self._alone: list[ScorerAnswer | None] = []
        self._given = array("i")
        self._unclear: list[int] = []  # The first pair for each line that is not clear alone.

    @property
    def answered(self) -> int:
        return len(self._given)

    @property
    def left(self) -> int:
        return len(self.plan.pairs) - self.answered

    @property
    def is_over(self) -> bool:
        has_had_enough = self._sampling.expired and self.answered >= self.plan.needed
        return not self.left or has_had_enough or self.deadline.expired

    def questions(self, places: range, joiner: str, gap: str) -> Iterator[bytes]:
        """Yield the input for some pairs, in blocks. Each line is a secret, `gap` and a guess.

        `joiner` separates the symbols of a code, if any is longer than one character.
        """
        symbols, pegs = self.plan.rules.symbols, self.plan.rules.pegs
        within = [joiner if max(map(len, symbols)) > 1 else ""] * (pegs - 1)
        endings = [*within, gap, *within, "\n"]
        pieces = np.array([[(symbol + end).encode() for symbol in symbols] for end in endings])
        for start in places[::_PAIRS_PER_BLOCK]:
            pairs = self.plan.pairs[start : min(start + _PAIRS_PER_BLOCK, places.stop)]
            padded = pieces[np.arange(2 * pegs), pairs.reshape(-1, 2 * pegs)]
            yield padded.tobytes().replace(b"\0", b"")

    def record(self, lines: Sequence[str | bytes]) -> None:
        """Record the answers to the next pairs. Each different answer is parsed only once."""
        for line in dict.fromkeys(lines):
            if line not in self._places:
                self._places[line] = len(self._texts)
                text = line.decode(errors="replace") if isinstance(line, bytes) else line
                self._texts.append(text.strip())
                self._alone.append(read_alone(self.plan.rules, text.strip()))
                if self._alone[-1] is None:
                    self._unclear.append(self.answered + lines.index(line))
                    if len(self._unclear) > _MOST_UNCLEAR:
                        raise self._no_reply()
        self._given.extend(map(self._places.__getitem__, lines))
        if self._quiet.expired:
            self._progress(f"{self.answered:,} of {len(self.plan.pairs):,} pairs answered")

    def was_an_answer(self, line: bytes) -> bool:
        return line in self._places

    def result(self) -> ScorerAudit:
        answers = [answer for answer in self._alone if answer is not None]
        if self._unclear:
            # If no answer is clear by itself, they probably all contain a prompt.
            together = read_together(self.plan.rules, self._texts) if answers else None
            if together is None:
                raise self._no_reply()
            answers = together
        was_cut_short = self.left > 0 and self.deadline.expired
        return evaluate(self.plan, answers, np.array(self._given, np.int32), was_cut_short)

    def _no_reply(self) -> InputError:
        rules, place, text = self.plan.rules, self._unclear[0], self._texts[self._alone.index(None)]
        truth = rules.score(*map(rules.spell, self.plan.pairs[place]))
        return InputError(
            f"the scorer answered {quoted(text, 80)} to {self.plan.pair_in_words(place)}. "
            f"It must give a {rules.feedback} reply, such as {quoted(str(truth))}, "
            "with no prompt or other output"
        )
