"""mm check, codes and score with tiles, shared counts, lie models and a lexicon."""

import json

import pytest

from mm_constraints import Hint, History, Rules, check
from mm_constraints.game.hint import hint_of
from mm_constraints.game.lexicons import words_of

WORDLE = Rules.of(preset="wordle")
WORDS = "words: allow, crane, llama, speed, there\nfeedback: tiles\n"
FIBBLE = WORDS + "lie-model: always\n"


def played(secret, *guesses):
    return "".join(f"{guess} {WORDLE.score(secret, guess)}\n" for guess in guesses)


def as_json(mm, *arguments, stdin=None):
    return json.loads(mm(*arguments, "--json", stdin=stdin).stdout)


@pytest.mark.parametrize(
    ("flags", "history", "status", "words"),
    [
        ("", WORDS + "crane G----\ncrane ----G\n", 1, "No code fits"),
        ("", WORDS + "eerie YYY-G\nspeed --GY-\n", 1, "gives Y-Y-G: tile 2 is false."),
        ("--secret crane", WORDS + "speed ---Y-\n", 1, "tile 3 (e) should be yellow and tile 4"),
        ("--secret there", WORDS + "eerie YYY-G\n", 1, "Y [Y] Y  -  G"),
        ("", WORDS + "eerie YYY-G\nthere GGGGG\n", 1, "if row 2 won, tile 2 (e) should be gray"),
        ("--lie-model near", WORDS + "speed YYYYY\n", 1, "only one tile cannot explain"),
        (
            "--lie-model near --lies 1 --secret crane",
            WORDS + "speed ---Y-\n",
            1,
            "Row 1 is off by more than one tile, which this game does not allow.",
        ),
        (
            "",
            FIBBLE + "eerie YYY-G\n",
            0,
            "consistent, with one false tile for each wrong guess",
        ),
        ("", FIBBLE + "eerie YYY-G\nthere GGGGG\n", 0, "<- false: tile 2 (e) should be gray"),
        ("", FIBBLE + "eerie YYY-G\nallow GGGGG\n", 1, "Rows 1 and 2 cannot both be explained."),
        ("", FIBBLE + "eerie Y-Y-G\nthere GGGGG\n", 1, "no-lies, with the secret there"),
        (
            "--secret there",
            FIBBLE + "eerie Y-Y-G\n",
            1,
            "For the secret there, row 1 is against the rules",
        ),
        ("--feedback shared", "abc 3\ncab hit\n", 0, "Only cab fits"),
        ("--feedback shared", "abc 4\n", 1, "no secret gives 4 shared for abc"),
        ("--preset wordle", played("crane", "trace", "brake"), 0, "known words fit: crane"),
        ("--preset wordle", played("zloty", "sloth", "fuzzy"), 0, "Only zloty fits"),
        ("--preset wordle", "xxxxa GGGG-\n", 3, "Doubtful: no known word fits"),
        ("--preset wordle", "crane G----\ncrane ----G\n", 1, "Rows 1 and 2 cannot both be true"),
    ],
)
def test_check_says_what_it_found(mm, flags, history, status, words):
    result = mm("check", "-", *flags.split(), stdin=history)
    assert result.exit_code == status
    assert words in result.stdout


def test_the_json_names_the_false_tiles_and_reads_back(mm):
    report = as_json(mm, "check", "-", stdin=FIBBLE + "eerie YYY-G\nthere GGGGG\n")
    assert report["false_tiles"] == {"1": [2], "2": []}
    assert (report["lie_model"], report["verdict"], report["min_lies"]) == (
        "always",
        "consistent",
        0,
    )
    again = as_json(mm, "check", "-", stdin=json.dumps(report))
    assert {**again, "assumed": []} == {**report, "assumed": []}
    broken = as_json(mm, "check", "-", stdin=FIBBLE + "eerie Y-Y-G\nthere GGGGG\n")
    assert (broken["verdict"], broken["min_lies"], broken["false_tiles"]) == ("lie", None, None)


def test_a_secret_that_the_lexicon_lacks_is_no_lie(mm):
    history = played("zzyzx", "zzzzz", "xxyyx")
    listing = mm("codes", "-", "--preset", "wordle", stdin=history)
    assert (listing.exit_code, listing.stdout) == (0, "")
    assert "No known word fits, but the letters zzyzx do" in listing.stderr
    report = as_json(mm, "check", "-", "--preset", "wordle", stdin=history)
    assert (report["verdict"], report["min_lies"], report["answer"]) == ("doubtful", 0, None)
    for settled in (history + "zzyzx GGGGG", "secret: zzyzx\n" + history):
        assert mm("check", "-", "--preset", "wordle", stdin=settled).exit_code == 0
    assert mm("codes", "-", "--preset", "wordle", stdin=history + "zesty -----\n").exit_code == 1


def test_codes_lists_the_likely_words_first(mm):
    words = mm("codes", "-", "--preset", "wordle", stdin="blobs GGG--").stdout.split()
    assert set(words[:2]) == {"block", "blood"}
    assert words.index("bloke") < words.index("blore")


def test_a_lone_listed_word_blames_no_tile_while_other_letters_need_no_lie(mm):
    history = "fuzzy GGGG?\nfuzzy GGGG?\nfuzzy GGGG-\n"
    report = as_json(mm, "check", "-", "--preset", "wordle", "--lies", 1, stdin=history)
    assert (report["listed_words"], report["false_tiles"]) == (["fuzzy"], None)


@pytest.mark.parametrize("engine", ["sat", "cp-sat"])
@pytest.mark.parametrize("preset", ["wordle", "fibble"])
def test_the_listed_words_are_those_that_fit(preset, engine):
    rules = Rules.of(preset=preset)
    hints = (Hint("crane", tiles="-Y--G"), Hint("moist", tiles="-?-?-"))
    history = History(rules, hints)
    words = tuple(word for word in words_of(rules.lexicon) if history.lies_needed(word) == 0)
    report = check(history, engine=engine)
    assert (report.listed_words, report.listed_remaining[-1]) == (words, len(words))
    assert (report.witness, report.unique, report.unfinished) == (words[0], False, ())


def test_the_known_words_obey_the_other_rules():
    history = History(Rules.of(preset="wordle", repeats=False), (Hint("blobs", tiles="GGG--"),))
    words = check(history).listed_words
    assert "block" in words
    assert "blood" not in words


def test_an_explanation_prefers_a_listed_word():
    hints = (hint_of(g, WORDLE.score(s, g)) for s, g in (("crane", "trace"), ("pound", "round")))
    report = check(History(WORDLE, tuple(hints)))
    assert [found.rows for found in report.explanations] == [(1,), (2,)]
    assert {found.witness for found in report.explanations} <= set(words_of(WORDLE.lexicon))


@pytest.mark.parametrize(
    ("arguments", "text", "keys"),
    [
        ("there eerie --feedback tiles", "Y-Y-G", {"tiles": "Y-Y-G"}),
        ("there eerie --preset wordle", "Y-Y-G", {"tiles": "Y-Y-G"}),
        ("there three --feedback shared", "5 shared", {"shared": 5}),
        ("there there --feedback shared", "hit", {"shared": "hit"}),
    ],
)
def test_score(mm, arguments, text, keys):
    assert mm("score", *arguments.split()).stdout == text + "\n"
    assert as_json(mm, "score", *arguments.split()) == keys
