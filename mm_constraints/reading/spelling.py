"""Inferring the rules that a file does not state, and converting its raw rows to hints."""

from typing import Any, cast

from mm_constraints.game.assumptions import Assumed, still_assumed
from mm_constraints.game.hint import Hint
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.rules import Code, Rules
from mm_constraints.reading.codes import Speller, settle_rules, spell, stated_symbols
from mm_constraints.reading.refusals import Place, at, in_words
from mm_constraints.reading.replies import read_replies, settle_feedback
from mm_constraints.reading.rows import MAX_ROWS, RawCode, RawRows, Row, Scoring, Scorings
from mm_constraints.reading.sources import Contents, Request
from mm_constraints.support.errors import InputError, TooLargeError


def spelled_rows(contents: Contents, request: Request) -> tuple[Scorings, Code | None]:
    """Return the rows in the rules' own spelling, and the secret that a header or flag reveals."""
    headers, options, raw, *_ = contents
    if len(raw.rows) > MAX_ROWS:
        raise TooLargeError(f"holds more than the limit of {MAX_ROWS:,} rows")
    codes = [(raw.place(r.number), code) for r in raw.rows for code in (r.secret, r.guess) if code]
    typed = headers.values.get("secret") if request.secret is None else request.secret
    place = headers.places.get("secret", "") if request.secret is None else "the secret"
    with at(place):
        secret_code = None if typed is None else spell(typed, stated_symbols(options))
    codes += [(place, secret_code)] if secret_code else []
    raw.assumptions += still_assumed(headers.assumptions, request.flags)
    rules = _settled_rules(contents, codes)
    played = any("0" in peg for _, code in codes for peg in code)
    speller = Speller(rules, zero_is_known=played or "symbols" in options or "colors" in options)
    with at(place):
        revealed = speller.read(secret_code, request.secret is None) if secret_code else None
    if speller.padded:
        raw.assume(Assumed.LEADING_ZERO_OF_SECRET)

    def scoring(row: Row, reply: dict[str, Any]) -> Scoring:
        with at(raw.place(row.number)):
            secret = speller.read(row.secret) if row.secret and not request.secret else revealed
            if revealed not in (None, secret):
                raise InputError(f"this secret differs from the one given at {in_words(place)}")
            return Scoring(row.number, secret or "", Hint(speller.read(row.guess), **reply))

    rows = tuple(map(scoring, raw.rows, read_replies(raw, rules)))
    padded = [row.number for row in raw.rows if speller.padded & {row.guess, row.secret}]
    raw.assume_of(padded, Assumed.LEADING_ZERO)
    if speller.abbreviated:
        raw.assume(Assumed.INITIALS)
    stated = {*options, *request.flags, *headers.values}
    may_forbid_repeats = rules.colors >= rules.pegs and not stated & {"repeats", "words", "preset"}
    if raw.has_cows and may_forbid_repeats and not request.is_log:
        raw.assume(Assumed.REPEATS_IN_BULLS_AND_COWS)
    return Scorings(rules, rows, tuple(dict.fromkeys(raw.assumptions))), revealed


def _settled_rules(contents: Contents, codes: list[tuple[Place, RawCode]]) -> Rules:
    headers, options = contents.headers, settle_feedback(contents.options, contents.raw)
    try:
        return settle_rules(options, codes, contents.raw)
    except InputError:
        if not headers.list_files:
            raise
    # The message could quote a private file that a header named. So try again without that file:
    # if the error remains, it is safe to show.
    unlisted = {name: value for name, value in options.items() if name not in headers.list_files}
    settle_rules(cast(RuleOptions, unlisted), codes, RawRows())
    with at(headers.places[headers.list_files[0]]):
        raise InputError("the word list does not fit the other rules")
