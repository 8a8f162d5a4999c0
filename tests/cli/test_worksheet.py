import io
import itertools
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from mm_constraints import Rules, parse_history
from mm_constraints.game.lexicons import Tier, words_of
from tests.browser import fits_the_width, running_browser


def sheets(name="worksheet.html"):
    """Parse each printed sheet, which is well-formed XML."""
    page = Path(name).read_text("utf-8").replace("\N{EN DASH}", "-")
    return [
        ElementTree.fromstring(text) for text in re.findall("<section>.*?</section>", page, re.S)
    ]


def tables(sheet):
    """Return the text of every cell. That of a code is read from its pegs."""

    def text(cell):
        return "".join(peg.text for peg in cell.iterfind(".//{*}text")) or "".join(cell.itertext())

    return [[list(map(text, row)) for row in table.iter("tr")] for table in sheet.iter("table")]


def test_the_blank_table_is_that_of_the_cemc_handout(mm):
    assert mm("worksheet", "--preset", "cemc", "--puzzles", 0).exit_code == 0
    [sheet] = sheets()
    heads = ["Guess #", "Guess", "Correct Digit - Correct Place", "Correct Digit - Wrong Place"]
    assert tables(sheet) == [[heads, *([str(row), "", "", ""] for row in range(1, 11))]] * 2


def test_the_printed_clues_lead_to_the_printed_key(mm):
    mm("worksheet", "--preset", "cemc", "--lies", 1, "--puzzles", 4, "--seed", 5)
    _, puzzles, key = sheets()
    rules = Rules.of(preset="cemc")
    [[_, *answers]] = tables(key)
    assert len(answers) == 4
    for (_, *clues), (_, secret, correction) in zip(tables(puzzles), answers, strict=True):

        def false_clues(code, clues=clues):
            return [(n, g) for n, g, b, w in clues if rules.score(code, g) != (int(b), int(w))]

        assert [code for code in rules.secrets() if len(false_clues(code)) <= 1] == [secret]
        [(number, guess)] = false_clues(secret)
        assert re.findall(r"\d+", correction) == [number, *map(str, rules.score(secret, guess))]


def test_the_seed_that_is_printed_makes_the_page_again(mm):
    [seed] = re.findall(r"seed (\d+)", mm("worksheet").stdout)
    again = mm("worksheet", "--seed", seed, "-o", "-")
    assert again.stdout_bytes == Path("worksheet.html").read_bytes()
    assert again.stdout.count(f"Puzzle set {seed}<") == 2


def test_black_only_tables_have_no_column_for_the_wrong_place(mm):
    mm("worksheet", "--feedback", "black-only", "--seed", 0)
    assert {len(row) for sheet in sheets()[:2] for table in tables(sheet) for row in table} == {3}
    assert "wrong place" not in Path("worksheet.html").read_text("utf-8").lower()


def test_symbols_and_words_stay_text_and_nothing_is_fetched(mm):
    Path("words.txt").write_text("<i>\n&i&\n<<i\ni>>\n")
    for rules in (["--symbols", '<script>,&amp;,"x"'], ["--words", "words.txt"]):
        assert mm("worksheet", *rules, "--puzzles", 2, "--seed", 0).exit_code == 0
        assert not re.search(r"<script|src=|href=|url\(", Path("worksheet.html").read_text("utf-8"))
        assert len(sheets()) == 3 + ("--words" in rules)
    assert "<<i, <i>" in "".join(sheets()[1].itertext())


def test_the_key_to_word_puzzles_does_not_claim_that_another_word_would_fit(mm):
    flags = "--preset", "wordle", "--puzzles", 4, "--seed", 1
    puzzles = json.loads(mm("worksheet", *flags, "--json", "-o", "a.html").stdout)["puzzles"]
    puzzles = [parse_history(json.dumps(puzzle)) for puzzle in puzzles]
    known = words_of(puzzles[0].rules.lexicon, Tier.KNOWN)
    assert any(
        [word for word in known if set(puzzle.false_rows(word)) <= {1}] == [puzzle.secret]
        for puzzle in puzzles
    )
    assert "may not spell a word" in "".join(sheets("a.html")[-1].itertext())


def test_json_holds_histories_and_writes_no_page(mm):
    data = json.loads(mm("worksheet", "--json", "--puzzles", 2, "--lies", 1, "--seed", 3).stdout)
    assert (data["seed"], data["complete"], os.listdir()) == (3, True, [])
    puzzles = [parse_history(json.dumps(puzzle)) for puzzle in data["puzzles"]]
    assert [len(puzzle.false_rows(puzzle.secret)) for puzzle in puzzles] == [1, 1]


def test_running_out_of_time_is_said_and_writes_no_empty_page(mm):
    result = mm("worksheet", "--time-limit", 0)
    assert (result.exit_code, os.listdir()) == (3, [])
    assert "0 of 6 puzzles" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--puzzles -1", "the number of puzzles must be"),
        ("--puzzles 101", "past the limit of 100"),
        ("--lies 4", "past the limit of 3"),
        ("--seed 99999999999999999999999", "the seed must be"),
        ("--time-limit -1", "time limit"),
        ("--colors 1", "too few puzzles"),
        ("-o sheet.pdf", "For a PDF, print that page"),
        ("-o missing/sheet.html", "cannot be written"),
        ("-o - --json", "both need standard output"),
    ],
)
def test_bad_flags_are_refused(mm, arguments, message):
    result = mm("worksheet", *arguments.split())
    assert (result.exit_code, result.stdout, os.listdir()) == (2, "", [])
    assert message in result.stderr


LOCK = "682 1 0\n614 0 1\n206 0 2\n738 0 0\n780 0 1\n"


def test_the_key_works_each_solution_in_the_words_of_the_sheet(mm):
    mm("worksheet", "--preset", "cemc", "--difficulty", "easy", "--puzzles", 2, "--seed", 1)
    key = sheets()[-1]
    [[_, *answers]] = tables(key)
    text = "".join(key.itertext())
    assert re.findall(r"The code is (\d+)", text) == [code for _, code in answers]
    assert "Clue 1" in text
    assert not re.search(r"\b[Rr]ows?\b", text)


def test_a_setters_puzzle_is_rated_and_printed_without_its_answer(mm):
    Path("lock.txt").write_text(LOCK)
    assert "Puzzle 1 is easy" in mm("worksheet", "--from", "lock.txt", "--no-key").stdout
    [sheet] = sheets()
    assert [" ".join(row[1:]) for row in tables(sheet)[0][1:]] == LOCK.splitlines()
    assert "042" not in Path("worksheet.html").read_text("utf-8")
    [puzzle] = json.loads(mm("worksheet", "--from", "lock.txt", "--json").stdout)["puzzles"]
    assert (puzzle["secret"], puzzle["difficulty"]) == ("042", "easy")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        (LOCK, "--lies 1", "more than one answer"),
        (LOCK + "042 0 0\n", "", "has no answer"),
        ("secret: 123\n" + LOCK, "", "has the answer 042"),
        (LOCK, "--seed 1", "brings its own puzzles"),
    ],
)
def test_a_setters_faulty_puzzle_is_refused(mm, text, flags, message):
    result = mm("worksheet", "--from", "-", *flags.split(), stdin=text)
    assert (result.exit_code, os.listdir()) == (2, [])
    assert message in result.stderr


def test_fibble_has_nine_rows_and_its_key_names_the_false_tiles(mm):
    mm("worksheet", "--preset", "fibble", "--puzzles", 1, "--seed", 2)
    game, puzzles, key = sheets()
    assert [len(table) - 1 for table in tables(game)] == [9, 9]
    [[_, *clues]] = tables(puzzles)
    assert {word for _, word in clues} <= set(words_of("english", Tier.CLASSROOM))
    assert len(re.findall(r"tile \d", "".join(key.itertext()))) == len(clues)


def test_the_page_fits_a_phone_and_each_printed_page_has_a_name_line(mm):
    with running_browser() as browser:
        if browser.browser_type.name != "chromium":
            pytest.skip("only Chromium prints without a screen")
        page = browser.new_page(viewport={"width": 390, "height": 800})
        for symbols in ("123456", "red,green,blue,yellow"):
            mm("worksheet", "--symbols", symbols, "--puzzles", 12, "--seed", 1, "--no-key")
            page.goto(Path("worksheet.html").resolve().as_uri())
            assert fits_the_width(page)
            tables = [table.bounding_box() for table in page.locator("table").all()]
            assert len(tables) == 2 + 12
            for above, below in itertools.pairwise(tables):
                assert above["y"] + above["height"] <= below["y"]
            pages = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]
            assert len(pages) > 2
            assert all("Name" in text for text in pages)
