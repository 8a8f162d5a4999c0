"""The results of auditing a log, of auditing a running scorer, and of choosing test vectors."""

from dataclasses import dataclass, field

from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.hint import Hint
from mm_constraints.game.rules import Code, Rules


@dataclass(frozen=True)
class WrongReply:
    """A reply that is not the true one. `explained_by` names the faulty rules that give it."""

    line: int
    secret: Code
    hint: Hint
    true_reply: AnyReply
    explained_by: tuple[str, ...]


@dataclass(frozen=True)
class Audit:
    """The result of auditing a log.

    Attributes:
        checked: The number of rows, not counting those whose reply is not known.
        wrong: The rows whose reply is wrong.
        explained_by: If any row is wrong, the faulty rules that would give every row's reply.
        not_ruled_out: If no row is wrong, the faulty rules that would have passed as well.
        assumed: Whatever had to be assumed to read the log.
    """

    rules: Rules
    checked: int
    wrong: tuple[WrongReply, ...]
    explained_by: tuple[str, ...]
    not_ruled_out: tuple[str, ...]
    assumed: tuple[str, ...]


@dataclass(frozen=True)
class Counterexample:
    """A pair that a scorer got wrong.

    `answer` is the scorer's own output, and `reply` is what that was read as. It is None if the
    answer has a negative count.
    """

    secret: Code
    guess: Code
    answer: str
    reply: AnyReply | None
    true_reply: AnyReply


@dataclass(frozen=True)
class ScorerAudit:
    """The result of running a scorer. It is true if the scorer passed, so a test can assert it.

    Attributes:
        wrong: Up to five of the simplest pairs that it got wrong.
        wrong_count: How many pairs it got wrong.
        explained_by: If any reply is wrong, the faulty rules that would give all its replies.
        in_common: If there is no such rule, what the wrong pairs have in common, in words.
        checked: How many different pairs it answered.
        exhaustive: Whether those are all the pairs of the game.
        tried: What those pairs cover, in words.
        stopped_at: If the time limit or Ctrl-C ended the audit, the next pair, in words.
    """

    wrong: tuple[Counterexample, ...]
    wrong_count: int
    explained_by: tuple[str, ...]
    in_common: tuple[str, ...]
    checked: int
    exhaustive: bool
    tried: tuple[str, ...]
    stopped_at: str | None
    rules: Rules = field(repr=False)

    def __bool__(self) -> bool:
        return not self.wrong and self.stopped_at is None


@dataclass(frozen=True)
class Vector:
    """A test case: a pair with its true reply. `catches` names the faulty rules that fail it."""

    secret: Code
    guess: Code
    reply: AnyReply
    catches: tuple[str, ...]


@dataclass(frozen=True)
class Vectors:
    """Test cases for a scorer. `uncaught` names the faulty rules that pass all of them."""

    rules: Rules
    vectors: tuple[Vector, ...]
    uncaught: tuple[str, ...]
