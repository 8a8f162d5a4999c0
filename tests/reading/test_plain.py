"""The fast reader of plain rows gives what the general one does."""

from hypothesis import given
from hypothesis import strategies as st

from mm_constraints import InputError
from mm_constraints.reading.document import games_in
from mm_constraints.reading.scorings import parse_scorings
from mm_constraints.reading.sources import Request

EXTRAS = ["", "pegs: 3", "colors: 10", "symbols: 0123", "symbols: 123, 321", "secret: 123"]
EXTRAS += ["feedback: black-only", "black: X"]


@st.composite
def logs(draw):
    codes, pegs = draw(st.integers(1, 2)), draw(st.integers(3, 5))
    code = st.text("0123", min_size=pegs - draw(st.sampled_from([0, 0, 1])), max_size=pegs)
    row = st.tuples(*[code] * codes, *[st.sampled_from("01249?")] * 2)
    rows = map(draw(st.sampled_from([" ", "\t", "  "])).join, draw(st.lists(row, max_size=4)))
    return "\n".join([draw(st.sampled_from(EXTRAS)), *rows]), codes == 2


def outcome(text, is_log):
    try:
        return parse_scorings(text, {}) if is_log else games_in(text, Request())
    except InputError as error:
        return str(error)


@given(logs())
def test_both_readers_agree(log):
    text, is_log = log
    # A comment may be a heading, so it takes the general reader.
    assert outcome(text, is_log) == outcome(f"{text}\n# a remark", is_log)
