"""Reading from headings and prompts whether white comes before black, or the guess first."""

import re
from collections.abc import Sequence
from itertools import takewhile

from mm_constraints.game.assumptions import Assumed
from mm_constraints.reading.refusals import Problem, Refusal
from mm_constraints.reading.rows import RawReply, RawRows
from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.vocabulary import BOTH, Legend, Role, phrase, roles_in, words, words_of

Lines = Sequence[Line]
_NAME = r"\s*+([^\W\d]{2,}(?: [^\W\d]+){0,2})\s*+"
_CELL = r"[^,;|\t\d]{1,40}?"
_TWO_NAMES = re.compile(
    rf"^\W*+(?:{_CELL}[,;|\t]){{0,2}}{_CELL}(?:[,;|\t]|  ){_NAME}(?:[,;|]|(?<=\s)){_NAME}\W*$"
    rf"|\({_NAME}[,/]{_NAME}\)|^[^\W\d]+ ([^\W\d]+) ([^\W\d]+)$"
)
_SECRET_COLUMN = re.compile(
    rf"\b(?:{'|'.join(words('secret_label'))})"
    rf"(?= guess\b| (?:{'|'.join(words('reply', 'nouns'))})\b)"
)
"""Another name for the secret within a heading, as in `guess, answer, reply`."""


def name_pairs(raw: RawRows, order: Sequence[Role]) -> None:
    """Give the two numbers of each pair the roles that a heading names."""
    if len(order) < 2 or tuple(order[:2]) == BOTH:
        return
    for index, row in enumerate(raw.rows):
        if len(row.reply.counts) == 2:
            counts = zip(order, (count for _, count in row.reply.counts), strict=False)
            raw.rows[index] = row._replace(reply=RawReply(tuple(counts)))
    raw.assume(Assumed.PAIR_ORDER_IN_HEADING, *order[:2])


def order_pairs(
    raw: RawRows, legend: Legend, prompts: Lines, skipped: Lines, comments: Lines
) -> None:
    """Decide which number of each pair is black, from a heading or a prompt that names both.

    Black comes first by default. If the text suggests otherwise but is not clear, refuse it.
    """
    first, order, doubtful = raw.rows[0].number, list[Role](), []
    for line in sorted({*prompts, *skipped, *comments}):
        roles, others = roles_in(line.text, legend)
        names_both = 1 < len(roles) == len(set(roles)) and not set(roles).isdisjoint(BOTH)
        may_be_heading = line not in comments or not words("guess", "code").isdisjoint(others)
        if names_both and (line in prompts or (may_be_heading and _is_heading(line.text, others))):
            if line not in (*prompts, *comments) and _has_guess_after_counts(line.text):
                raise Refusal(Problem.MISALIGNED, at=line.number)
            earlier = order[:2] or (roles if line in prompts else list(BOTH))
            if line.number > first and roles[:2] != earlier:
                raise Refusal(Problem.CHANGED_HEADING, at=line.number)
            order = roles
        elif line.number < first and phrase("white_comes_first").fullmatch(line.text.strip("#/ .")):
            order = [Role.WHITE, Role.BLACK]
        elif phrase("white_first").search(line.text) or (roles[1:] and _is_white_first(roles)):
            doubtful.append(line)
    if order:
        return name_pairs(raw, order)
    for line in doubtful:
        is_about_order = phrase("white_first").search(line.text) and "black" in line.text.lower()
        if line not in comments or (is_about_order and line.number < first):
            raise Refusal(Problem.WHITE_NAMED_FIRST, at=line.number)
    around = [*[line for line in skipped if line.number < first][-1:], *prompts]
    for line in around:
        match = _TWO_NAMES.search(line.text.strip())
        if match and all(set(words_of(name)) - words("known") for name in match.groups() if name):
            raise Refusal(Problem.UNKNOWN_COLUMNS, *filter(None, match.groups()), at=line.number)
    is_foreign = any(not line.text.isascii() for line in comments)
    if doubtful or is_foreign or any(len(words_of(line.text)) > 2 for line in around):
        raw.assume(Assumed.PAIR_ORDER)
    return None


def _is_heading(text: str, others: list[str]) -> bool:
    """Say whether a line is a heading, and not a title or a sentence about black and white."""
    unknown = {*filter(str.isalpha, others)} - words("lead", "heading", "peg_column")
    unknown -= {*words_of(text)[:1]}
    return not unknown and not re.search(r"=|\b(?:and|is|are|\d+)\b", text)


def _has_guess_after_counts(text: str) -> bool:
    written = words_of(text)
    before = list(takewhile(lambda word: word not in words("nouns", "stems"), written))
    before, after = (before, written[len(before) :]) if before != written else ([], written)
    names_guess_later = "guess" in after and words("guess", "code").isdisjoint(before)
    return names_guess_later or any(map(str.isdecimal, after))


def _is_white_first(roles: list[Role]) -> bool:
    return [role for role in roles if role in BOTH][:1] == [Role.WHITE]


def order_codes(raw: RawRows, around: Lines, comments: Lines) -> None:
    """In a log, swap each row's two codes if a heading puts the guess before the secret."""
    for line in (*comments, *around):
        written = _SECRET_COLUMN.sub("secret", " ".join(words_of(line.text)))
        names_guess_first = re.match(r"(?!.*secret.*guess).*\bguess\b.*\bsecret\b", written)
        if names_guess_first and line.number < raw.rows[0].number:
            if "guess secret" not in written or re.search(r"\d", written):
                if line in comments:
                    continue
                raise Refusal(Problem.GUESS_NAMED_FIRST, at=line.number)
            raw.rows = [row._replace(guess=row.secret, secret=row.guess) for row in raw.rows]
            raw.assume(Assumed.GUESS_BEFORE_SECRET)
            return
