"""Building a reading: cutting a text into turns, and finding the reply in each.

A turn runs from one guess to the next. Its reply is the first one in it, in the reading's notation.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback.tiles import GRAY, UNKNOWN
from mm_constraints.reading.language.notations import FoundReply, Notation, finds_in, notations_for
from mm_constraints.reading.rows import RawCode, RawReply, Stated, hit_of
from mm_constraints.reading.text.lines import PICTURES, PUNCTUATION, Line
from mm_constraints.reading.transcripts.guesses import Guess
from mm_constraints.reading.transcripts.lexer import Token, codes_in
from mm_constraints.reading.vocabulary import DATA, Role, announces_win, label_of, words, words_in

_SET_PHRASE = re.compile(
    rf"(?<![\w?.])(?:(?P<nothing>{DATA['phrases']['nothing']}|^-|^0)"
    rf"|(?P<hit>{DATA['phrases']['hit']})|(?P<unknown>\?+))$",
    re.IGNORECASE,
)
SAMPLE_TURNS = 50
"""How many turns are examined to learn what the turns have in common."""
_MAX_PHRASE = 200
_TOUCHING = re.compile(r"""^-(?=\d)|^["')\]]*\?""")
"""A dash or a question mark that touches a guess is punctuation."""


@dataclass
class Turn:
    """A guess and the text up to the next guess.

    Attributes:
        number: The guess's line.
        lead: The text before the guess on its line.
        pieces: The rest of that line, and the lines below it. Finding the reply divides them into
            `between`, `tails` and `after`.
        between: The text before the reply. Its last piece is on the reply's line.
        tails: The text after the reply, on the reply's own lines.
        after: The lines below the reply.
        assumed: What was assumed in order to give the turn a reply, or to leave it out.
    """

    number: int
    guess: Token
    lead: str
    pieces: list[Line]
    secret: RawCode = ()
    has_labelled_codes: bool = False
    reply: RawReply = field(default_factory=RawReply)
    is_answered: bool = False
    shows_notation: bool = False
    between: list[Line] = field(default_factory=list)
    tails: list[Line] = field(default_factory=list)
    after: list[Line] = field(default_factory=list)
    assumed: Assumed | None = None

    @property
    def is_below(self) -> bool:
        """Whether the reply is on a later line than the guess."""
        return len(self.between) > 1

    def settle(self, reply: RawReply, index: int, assumed: Assumed | None = None) -> None:
        """Take a whole piece as the reply."""
        self.reply, self.is_answered, self.assumed, self.tails = reply, True, assumed, []
        self.between = [*self.pieces[:index], Line(self.pieces[index].number, "")]
        self.after = self.pieces[index + 1 :]


@dataclass(eq=False)
class Reading:
    """One hypothesis about a text: these are its guesses, and this is its notation.

    Attributes:
        label: The word before each reply, such as "punteggio", if that is how replies are known.
        above: The lines before the first guess.
        rows: The turns that have a reply.
        faults: The numbers of the lines that this reading does not explain.
    """

    stated: Stated
    pegs: int
    notation: Notation
    label: str | None
    above: list[Line] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    rows: list[Turn] = field(default_factory=list)
    faults: list[int] = field(default_factory=list)

    @cached_property
    def prompts(self) -> set[str]:
        """The words that recur in most turns, in any language."""
        texts = ([turn.lead, *(piece.text for piece in turn.pieces)] for turn in self.turns)
        return self._recurring(set().union(*map(words_in, own)) for own in texts)

    @cached_property
    def fixed_texts(self) -> set[str]:
        """The pieces of text that recur unchanged in most turns, outside their replies."""
        texts = ({t.lead, *(piece.text for piece in t.between + t.after)} for t in self.turns)
        return set(filter(words_in, self._recurring(texts)))

    def _recurring(self, turns: Iterable[set[str]]) -> set[str]:
        uses = Counter(chain.from_iterable(turns))
        return {text for text, count in uses.items() if count >= max(2, len(self.turns) / 2)}

    @cached_property
    def is_prompted(self) -> bool:
        """Whether a prompt or the layout marks each turn, so that a stray code is not a guess."""
        labels = {turn.guess.label for turn in self.turns}
        has_prompt = len(labels) == 1 and labels != {""}
        return len(self.turns) > 1 and (has_prompt or all(t.is_below for t in self.rows))

    @cached_property
    def familiar(self) -> set[str]:
        """The prompts, and the guesses, which a program may echo."""
        return self.prompts | {turn.guess.folded for turn in self.rows}

    @cached_property
    def shows_every_count(self) -> bool:
        roles = {role for turn in self.rows for role in turn.reply.roles}
        return len(roles) > 1 or self.stated.feedback in words("one_number")

    def codes_in(self, text: str) -> list[Token]:
        """Return the codes of a text that are no part of a reply."""
        codes = codes_in(text, self.stated)
        finds = self.finds(text) if codes and not self.notation.is_numbers else []
        return [token for token in codes if not any(f.start <= token.start < f.end for f in finds)]

    def finds(self, text: str) -> list[FoundReply]:
        return finds_in(text, self.pegs, self.stated).get(self.notation, [])

    def is_hit(self, turn: Turn) -> bool:
        return (Role.BLACK, self.pegs) in turn.reply.counts

    def may_follow(self, lead: str, is_certain: bool) -> bool:
        """Say whether a reply may come after `lead` on the same line."""
        label, last = label_of(lead), lead.rstrip()[-1:]
        is_mark = last == "-" and self.notation.roles.get(last) is Role.WHITE
        if (is_mark and self.notation.is_marks) or re.match(f"[+~*{PICTURES}]", last):
            return False
        if label in words("hedges") and last.isalpha():
            return False
        if is_certain:
            return bool(label) or not re.search(r"\d", lead)
        if words_in(lead) <= words("bridge") and not re.search(r"\d|^\W*\?", lead):
            return True
        is_labelled = label in words("reply") or (label == self.label and not last.isalpha())
        return is_labelled and not re.search(r"\d[ ,]*$", lead)


def readings_of(lines: Sequence[Line], guesses: Sequence[Guess], stated: Stated) -> list[Reading]:
    """Return an empty reading for each notation that the text around some guesses shows."""
    sizes, taken = Counter(token.size for _, token in guesses), dict(guesses)
    pegs = stated.pegs or max(sizes, key=lambda size: (sizes[size], size))
    texts = [_TOUCHING.sub("", line.text[token.end :]) for line, token in guesses]
    texts += [text[token.start :] for (_, text), token in guesses if token.end == len(text)]
    texts += [line.text for line in lines if line not in taken]
    return hypotheses(texts, pegs, stated)


def hypotheses(texts: Iterable[str], pegs: int, stated: Stated) -> list[Reading]:
    """Return an empty reading for each notation in some texts, and for each recurring label.

    A label must precede over a tenth of the replies, so that a popular guess is not taken for one.
    """
    shown = {one: Counter[str]() for one in notations_for(stated) if one.family == "words"}
    for text, uses in Counter(texts).items():
        for notation, finds in finds_in(text, pegs, stated).items():
            for find in (find for find in finds if find.shows_notation):
                needs_none = find.is_certain and not notation.is_tiles
                label = "" if needs_none else label_of(text[: find.start])
                shown.setdefault(notation, Counter())[label] += uses
    return [
        Reading(stated, pegs, notation, label)
        for notation, uses in sorted(shown.items(), key=lambda item: bool(item[0].doubt))
        for label in (None, *(own for own in uses if own and uses[own] > max(1, uses.total() / 10)))
        if label not in words("row", "reply")
    ]


def cut(reading: Reading, lines: Sequence[Line], guesses: Sequence[Guess]) -> Reading:
    """Cut the lines into the reading's turns. In a scorer's log, a turn starts with two codes."""
    tokens = {line: [token for _, token in own] for line, own in groupby(guesses, lambda g: g.line)}
    turns, pieces = reading.turns, reading.above
    for line in lines:
        start = 0
        for token in tokens.get(line, ()):
            lead = Line(line.number, line.text[start : token.start])
            if reading.stated.has_secrets and turns and not turns[-1].secret:
                _add_second_code(turns[-1], token)
                pieces[:] = [piece for piece in (*pieces, lead) if re.search(r"\d", piece.text)]
            elif _is_awaited_reply(reading, line.text, token, [*pieces, lead]):
                continue
            else:
                pieces += [lead] if start else []
                pieces = []
                turns.append(Turn(line.number, token, "" if start else lead.text, pieces))
            start = token.end
        pieces.append(Line(line.number, _TOUCHING.sub("", line.text[start:])) if start else line)
    return reading


def _add_second_code(turn: Turn, second: Token) -> None:
    """Make a log's first code the secret and its second the guess, unless labels say otherwise."""
    first = turn.guess
    # In "secret planet", the second code follows the first, which is not its label.
    labels = first.label, "" if second.label == first.folded else second.label
    is_guess = [label in words("guess") for label in labels]
    is_secret = [label in words("secret_label") for label in labels]
    is_guess_first = is_guess == [True, False] or is_secret == [False, True]
    secret, turn.guess = (second, first) if is_guess_first else (first, second)
    turn.secret = secret.code
    turn.has_labelled_codes = is_guess[0] != is_guess[1] or is_secret[0] != is_secret[1]


def _is_awaited_reply(reading: Reading, text: str, token: Token, earlier: list[Line]) -> bool:
    """Say whether a code such as `black` or `bybbg` is part of the previous guess's reply."""
    is_words = reading.notation.family == "words"
    replies = (
        find for piece in earlier for find in reading.finds(piece.text) if find.shows_notation
    )
    is_awaited = token.kind != "digits" if is_words else reading.turns and not any(replies)
    if not is_awaited or (reading.notation.is_numbers and token.is_obvious):
        return False
    finds = [find for find in reading.notation.find(text, reading.pegs) if token.end <= find.end]
    if not finds or token.start < finds[0].start:
        return False
    is_label = token.start > finds[0].start or re.match(" ?[:=]", text[token.end :])
    return bool(is_label) if is_words else len(finds) == 1


def answer(reading: Reading) -> bool:
    """Find the reply of each turn. Return whether any of them is evidence for the notation."""
    for turn in reading.turns:
        for piece in turn.pieces:
            _take(reading, turn, piece)
    is_shown = any(turn.shows_notation for turn in reading.turns)
    labels = {label_of(turn.between[-1].text) for turn in reading.turns if turn.is_answered}
    for turn in reading.turns:
        is_in_words = not turn.reply.is_whole and _take_set_phrase(reading, turn, labels)
        is_shown |= is_in_words and reading.notation.family == "words"
    reading.rows = [turn for turn in reading.turns if turn.is_answered]
    return is_shown


def _take(reading: Reading, turn: Turn, piece: Line) -> None:
    """Take a turn's reply from a piece of text, or a count that its reply still lacks."""
    end = 0
    for find in reading.finds(piece.text):
        lead = piece.text[end : find.start]
        if turn.is_answered:
            if not _adds_to(reading, turn, lead, find, is_same_line=end > 0):
                break
            turn.reply, end = RawReply(turn.reply.counts + find.reply.counts), find.end
        elif reading.may_follow(lead, find.is_certain):
            turn.reply, turn.shows_notation = find.reply, find.shows_notation
            turn.is_answered = True
            turn.between.append(Line(piece.number, lead))
            end = find.end
    if end:
        turn.tails.append(Line(piece.number, piece.text[end:]))
    else:
        (turn.after if turn.is_answered else turn.between).append(piece)


def _adds_to(reading: Reading, turn: Turn, lead: str, find: FoundReply, is_same_line: bool) -> bool:
    is_over = turn.reply.is_whole or reading.is_hit(turn) or Role.TOTAL in find.reply.roles
    is_familiar = words_in(lead) - reading.prompts <= words("known") and not re.search(r"\d", lead)
    is_new = turn.reply.roles.isdisjoint(find.reply.roles)
    return is_new and is_familiar and (is_same_line or not is_over)


def _take_set_phrase(reading: Reading, turn: Turn, labels: set[str]) -> bool:
    """Read a reply such as "nothing", "You win" or "?". Return whether it was given in words."""
    pegs = reading.pegs
    meanings = {
        "nothing": RawReply((), GRAY * pegs),
        "hit": hit_of(pegs),
        "unknown": RawReply(((Role.BLACK, None), (Role.WHITE, None)), UNKNOWN * pegs),
    }
    for index, (_, text) in enumerate(turn.pieces[: len(turn.between)]):
        bare = text.strip(PUNCTUATION)[-_MAX_PHRASE:]
        match = None if turn.is_answered else _SET_PHRASE.search(bare)
        if match and _is_whole_reply(match, reading):
            lead = bare[: match.start()]
            if label_of(lead) in labels - {""} or reading.may_follow(lead, is_certain=False):
                turn.settle(meanings[match.lastgroup or ""], index)
                return bool(words_in(match[0]))
        if announces_win(text) and text not in reading.fixed_texts:
            is_indirect = index > 0 or len(words_in(text)) > 3
            turn.settle(meanings["hit"], index, Assumed.WIN_IN_WORDS if is_indirect else None)
            return True
    return False


def _is_whole_reply(phrase: re.Match[str], reading: Reading) -> bool:
    """An unknown reply is one `?`, or one for each tile. A lone 0 may be half of a number pair."""
    if phrase["unknown"]:
        return len(phrase[0]) in (1, reading.pegs)
    return not (phrase[0] == "0" and reading.notation.is_numbers)
