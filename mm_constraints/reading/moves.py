"""Reading one typed code or reply, in the spellings that a history may use."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from mm_constraints.game.assumptions import Assumed
from mm_constraints.game.feedback import AnyReply
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import Code, Rules
from mm_constraints.reading.codes import Speller, pegs_in, spell, stated_symbols
from mm_constraints.reading.replies import read_replies
from mm_constraints.reading.rows import RawReply, RawRows, Row, Stated
from mm_constraints.reading.text.lines import Line, tidy
from mm_constraints.reading.vocabulary import DATA, words
from mm_constraints.support.errors import InputError, quoted

_MAX_LENGTH = 400


def read_reply(rules: Rules, text: str) -> AnyReply:
    """Read a whole reply in any notation. It may be one that no maker can give.

    >>> {str(read_reply(Rules.of(), text)) for text in ("1 2", "12", "BWW", "2 white, 1 black")}
    {'1,2'}
    >>> read_reply(Rules.of(preset="wordle"), "bybbg")
    Tiles(tiles='-Y--G')
    """
    with suppress(InputError):
        values = _reply_fields(rules.feedback, rules.pegs, text[: _MAX_LENGTH + 1])
        if not any(value is None or "?" in str(value) for value in values.values()):
            return rules.hit._replace(**values)
    raise InputError(
        f"{quoted(text)} is not clear to me. Type {DATA['feedbacks'][rules.feedback]['typed']}"
    )


@lru_cache(maxsize=1024)
def _reply_fields(feedback: str, pegs: int, text: str) -> dict[str, Any]:
    from mm_constraints.reading.tables.cells import read_cells
    from mm_constraints.reading.text.noise import without_noise

    raw = RawRows([Row(1, ("?",), RawReply(()))])
    if text.strip() not in ("", "[]") or feedback in words("word_games"):
        read_cells(raw, [Line(1, without_noise(tidy(text)))], pegs, Stated(pegs, (), feedback))
    if len(text) > _MAX_LENGTH or Assumed.IGNORED_TEXT in (a.kind for a in raw.assumptions):
        raise InputError("there is more than a reply")
    return read_replies(raw, Rules.of(pegs=pegs, feedback=feedback))[0]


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
    """Complete some rules with the pegs of the first code, and the symbols of all."""
    options = merge_options({}, given)
    stated = stated_symbols(options)
    codes = [pegs_in(spell(text, stated), stated or words("colors")) for text in texts]
    if not options.keys() & {"symbols", "colors", "words"}:
        options["symbols"] = list({s.casefold(): s for code in codes[::-1] for s in code}.values())
    if "words" not in options:
        options.setdefault("pegs", len(codes[0]))
    return Rules.of(**options)
