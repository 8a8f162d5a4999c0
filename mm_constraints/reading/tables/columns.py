"""Working out what each column holds from its name. JSON keys and pattern fields count too."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mm_constraints.reading.refusals import Problem, Refusal
from mm_constraints.reading.text.numbers import plain_count
from mm_constraints.reading.vocabulary import (
    BOTH,
    DATA,
    Legend,
    Role,
    paired_marks,
    role_of,
    roles_in,
    words,
    words_of,
)
from mm_constraints.support.errors import quoted

MAX_COLUMNS = 200
Cells = Sequence[object]


class Record(NamedTuple):
    """The cells of one row, with its line or its position in a JSON list."""

    number: int
    cells: Cells


class Columns(NamedTuple):
    """The indexes of the columns that hold each part of a row.

    A code or a reply takes one column, or one for each peg. `clash` is the refusal to raise if two
    columns claim the same part.
    """

    names: Sequence[str]
    guess: list[int]
    secret: list[int]
    counts: dict[Role, int]
    reply: list[int]
    game: list[int]
    turn: list[int]
    clash: Refusal | None

    @property
    def replying(self) -> list[int]:
        return self.reply or list(self.counts.values())

    @property
    def unused(self) -> list[str]:
        used = {*self.secret, *self.guess, *self.replying, *self.game, *self.turn}
        return [name for index, name in enumerate(self.names) if index not in used and name]


def find_columns(names: Sequence[str], legend: Legend, records: Sequence[Record] = ()) -> Columns:
    """Identify the columns by their names. The one that numbers the rows is known by its cells."""
    held = [[str(r.cells[i]) for r in records[:50] if r.cells[i:]] for i in range(len(names))]
    parts: dict[str, list[int]] = defaultdict(list)
    for index, name in sorted(enumerate(names), key=lambda named: _numbers_in(named[1])):
        parts[_part(name, legend)].append(index)
    counts = _counts(parts, names, legend)
    coded = parts["guess"] + parts["code"]
    has_guess = parts["pegs"] or not all(_counts_rows(held[index]) for index in coded)
    parts["reply" if has_guess and len(counts) < 2 else "code"] += parts["code or reply"]
    replies = [] if len(counts) > 1 else parts["pair"] or parts["reply"] or parts["answer"]
    reply = replies[:1] or ([] if counts else _series(names, parts["tiles"]))
    free = parts["guess"] + parts["code"] + parts[""]
    free = [index for index in free if index not in (*counts.values(), *reply)]
    turn = [index for index in free if _counts_rows(held[index])]
    free = [index for index in free if index not in turn]
    guesses, codes = ([i for i in parts[part] if i in free] for part in ("guess", "code"))
    codes = [index for index in codes if any(len(cell) > 2 for cell in held[index])] or codes
    pegs = _series(names, parts["pegs"])
    named = [] if pegs else guesses or codes or parts["guess"]
    last_one = free if records and len(free) == 1 else []
    guess = pegs or named[:1] or _lettered(names, free) or last_one
    revealing = [i for i in codes + parts["answer"] if names[i].lower() in ("code", "answer")]
    revealing = [index for index in revealing if guesses and index not in reply]
    secret = _series(names, parts["secret pegs"]) or (parts["secret"] or revealing)[:1]
    # A merged cell names only its first column, so the unnamed ones after it hold pegs too.
    for code in filter(None, (guess, secret)):
        while (index := code[-1] + 1) < len(names) and not names[index] and any(held[index]):
            code.append(index)
    rivals = {"guess": named, "reply": replies} | {f"{role} count": parts[role] for role in counts}
    clash = _clash(names, rivals, parts["pegs"] if guesses and not pegs else [])
    counts, turn = {} if reply else counts, [index for index in turn if index not in guess][-1:]
    return Columns(names, guess, secret, counts, reply, parts["game"], turn, clash)


def _clash(
    names: Sequence[str], rivals: dict[str, list[int]], more_guesses: list[int]
) -> Refusal | None:
    for what, found in rivals.items():
        if len(found) > 1:
            return Refusal(Problem.RIVAL_COLUMNS, *(quoted(names[i]) for i in found[:2]), what)
    return Refusal(Problem.SECOND_BLOCK, quoted(names[more_guesses[0]])) if more_guesses else None


def _part(name: str, legend: Legend) -> str:
    """Say what a column holds, judging by its name alone. Return "" if the name is not known."""
    written = set(words_of(re.sub(r"(?<=\w) ?\(.*\)$", "", name))) - words("decoration")
    if (stem := {word for word in written if not word.isdecimal()}) != written:
        if stem & {"s", *words("secret")}:
            return "secret pegs"
        if stem <= words("peg_column"):
            return "pegs"
        return "tiles" if stem & {"tile", *words("reply")} else ""
    if roles := roles_of_column(name, legend):
        return roles[0] if len(roles) == 1 else "pair"
    game = set(words_of(name)) - words("counting")
    if game <= words("game", "player", "decoration") and game & words("game", "player"):
        return "game"
    is_numbering = len(written) > 1 and words_of(name)[-1] in words("counting")
    if "#" in name or (is_numbering and not written & {"guessed", "secret"}):
        return ""
    for part in ("secret", "guess", "reply", "code"):
        if written & words(part) and written <= words(part, "code"):
            is_either = part == "reply" and written <= words("code")
            return "answer" if written == {"answer"} else "code or reply" if is_either else part
    return ""


def names_player(name: str) -> bool:
    """Say whether a column names a player, as `student` does and `game name` does not."""
    written = set(words_of(name)) - words("counting")
    return bool(written) and written <= words("player")


def roles_of_column(name: str, legend: Legend) -> list[Role]:
    """Return what a column counts: one role, or two in order for a name like `black/white`."""
    role = legend.get(name.lower()) or role_of(words_of(name), legend)
    roles, others = roles_in(name, legend)
    if role and not ("/" in name and len(roles) == 2):
        return [role]
    if {word for word in others if len(word) > 1} - words("reply", "counting", "beside_a_label"):
        return []
    is_gloss = re.search(r"\([^/,]*\)", name)
    return list(dict.fromkeys([role for role in roles if not is_gloss or role in BOTH] or roles))


def _counts(parts: dict[str, list[int]], names: Sequence[str], legend: Legend) -> dict[Role, int]:
    """Return the column of each count. If both black and white have one, ignore the others."""
    if not all(parts[role] for role in BOTH):
        marks = {"".join(words_of(names[index])) or names[index]: index for index in parts[""]}
        parts |= {role: [marks[mark]] for mark, role in paired_marks(list(marks), legend).items()}
    roles = BOTH if all(parts[role] for role in BOTH) else set(Role) - {Role.ABSENT}
    for role in roles:
        sure = [index for index in parts[role] if words("sure_labels") & {*words_of(names[index])}]
        parts[role] = sure or parts[role]
    return {role: parts[role][0] for role in sorted(roles) if parts[role]}


def _numbers_in(name: str) -> list[int]:
    return [int(word) for word in words_of(name) if word.isdecimal()]


def _series(names: Sequence[str], found: list[int]) -> list[int]:
    """Return the columns if they are numbered in sequence, like `p1`, `p2`, and otherwise none."""
    numbers = [_numbers_in(names[index])[-1] for index in found]
    is_series = numbers[1:] and numbers[0] <= 1 and numbers[-1] - numbers[0] == len(numbers) - 1
    return found if is_series else []


def _lettered(names: Sequence[str], free: list[int]) -> list[int]:
    """Return the columns named A, B, C, or 1st, 2nd, 3rd, or first, second, third."""
    at = {word: index for index in free for word in words_of(names[index])[:1]}
    for series in map(str.split, DATA["words"]["series"]):
        found = [at[name] for name in series if name in at]
        if len(found) > 2 and all(name in at for name in series[: len(found)]):
            return found
    return []


def _counts_rows(values: list[str]) -> bool:
    """Say whether a column holds row numbers: it rises from 0 or 1, and may start again."""
    plain = (plain_count(value[:20]).strip("#.") for value in values)
    numbers = [int(value) for value in plain if value.isdecimal()]
    steps = [(before, after) for before, after in pairwise(numbers) if after != numbers[0]]
    is_rising = all(after > before for before, after in steps) and (steps or len(numbers) == 1)
    return bool(is_rising) and numbers[0] <= 1 and max(numbers) < 100
