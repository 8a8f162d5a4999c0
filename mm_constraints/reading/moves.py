"""Reading a single typed code or reply, in any notation that a history may use."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import Code, Rules
from mm_constraints.reading.codes import Speller, pegs_in, spell, stated_symbols
from mm_constraints.reading.replies import read_replies
from mm_constraints.reading.rows import RawReply, RawRows, Row, Stated
from mm_constraints.reading.text.lines import Line
from mm_constraints.reading.vocabulary import DATA, words
from mm_constraints.support.errors import InputError, quoted


def read_reply(rules: Rules, text: str) -> AnyReply:
    """Read a reply in any notation. No part of it may be unknown, but it may be impossible.

    >>> {str(read_reply(Rules.of(), text)) for text in ("1 2", "12", "BWW", "2 white, 1 black")}
    {'1,2'}
    >>> read_reply(Rules.of(preset="wordle"), "bybbg")
    Tiles(tiles='-Y--G')
    """
    with suppress(InputError):
        [reply], has_other_text = _read_replies(rules.feedback, rules.pegs, (text,))
        if not has_other_text:
            return reply
    example = DATA["feedbacks"][rules.feedback]["typed"]
    raise InputError(f"{quoted(text)} is not clear to me. Type {example}")


def read_replies_together(rules: Rules, texts: Sequence[str]) -> list[AnyReply]:
    """Read replies that share a notation, so that one can show what another means.

    >>> [str(reply) for reply in read_replies_together(Rules.of(), ["+--", "--"])]
    ['1,2', '0,2']
    """
    return _read_replies(rules.feedback, rules.pegs, tuple(texts))[0]


@lru_cache(maxsize=1024)
def _read_replies(feedback: str, pegs: int, texts: tuple[str, ...]) -> tuple[list[AnyReply], bool]:
    """Return the replies, and whether some text after one was ignored."""
    from mm_constraints.reading.tables.cells import read_cells, reply_text

    rules, cells = Rules.of(pegs=pegs, feedback=feedback), [reply_text([text]) for text in texts]
    raw = RawRows([Row(number, ("?",), RawReply()) for number in range(1, len(texts) + 1)])
    if {text.strip() for text in texts} - {"", "[]"} or feedback in words("word_games"):
        lines = [Line(number, cell) for number, cell in enumerate(cells, 1)]
        read_cells(raw, lines, pegs, Stated(pegs, (), feedback))
    fields = read_replies(raw, rules)
    if any(value is None or "?" in str(value) for one in fields for value in one.values()):
        raise InputError("a part of the reply is not known")
    has_other_text = any(one.kind is Assumed.IGNORED_TEXT for one in raw.assumptions)
    return [rules.hit._replace(**one) for one in fields], has_other_text


def read_code(rules: Rules, text: str) -> Code:
    """Read a code of the right length over the symbols. It need not be a legal guess."""
    try:
        return rules.read_code(text)
    except InputError:
        # A spreadsheet drops leading zeros, but a player who leaves out a peg has mistyped.
        with suppress(InputError):
            return Speller(rules, zero_is_known=False).read(spell(text, rules.symbols))
        raise


def rules_for(texts: Sequence[str], given: RuleOptions) -> Rules:
    """Return the given rules, with any missing pegs and symbols taken from some codes."""
    options = merge_options({}, given)
    stated = stated_symbols(options)
    codes = [pegs_in(spell(text, stated), stated or words("colors")) for text in texts]
    if not options.keys() & {"symbols", "colors", "words"}:
        options["symbols"] = list({s.casefold(): s for code in codes[::-1] for s in code}.values())
    if "words" not in options:
        options.setdefault("pegs", len(codes[0]))
    return Rules.of(**options)
