"""The advice of a refusal is followed as it is printed, and never leads astray."""

import random
import re
import shlex

import pytest

from mm_constraints import InputError, Rules, parse_history
from mm_constraints.game.wording import reply_in_words
from mm_constraints.reading.refusals import Problem, Refusal
from mm_constraints.reading.scorings import parse_scorings
from tests.reading import test_pastes, test_transcripts
from tests.reading.test_transcripts import WORDS, random_transcript, summary

REFUSED = [text for text, _ in test_pastes.REFUSED + test_transcripts.REFUSED]
MEANT = {
    "1234 1 1\n556 0 0\n2143 0 2": "1234 1 1; 0556 0 0; 2143 0 2",
    "1239 1 1\n556 0 0\n2143 0 2": "1239 1 1; 0556 0 0; 2143 0 2",
    "Guess,Foo,Bar\n1234,2,1": "1234 1 2",
    "1234 208 1 1\n5566 24 0 0": "1234 1 1; 5566 0 0",
    "1234 1 2 1 1": "1234 YGYY",
    "1234 1 1\nThen I tried 5566 but forgot the answer\n2143 0 2": "1234 1 1; 2143 0 2",
    "1 1 2 3 4 1 1\n2 5 5 6 6 0 0\n3 2 1 4 3 0 2": "1234 1 1; 5566 0 0; 2143 0 2",
    "1 2 3 4 1 1 208\n5 5 6 6 0 0 24": "1234 1 1; 5566 0 0",
    "1,2,3,4 1\n5,5,6,6 0": "1234 1; 5566 0",
    "1 2 3 4: 1\n5 5 6 6: 0": "1234 1; 5566 0",
    "208 1234 1 0\n24 5566 0 0": "1234 1 0; 5566 0 0",
    "crane BBBBB": "crane -----",
    "crane 2\nsloth 0": "crane 2; sloth 0",
    "1234 2 correct\n5566 0 correct": "1234 2; 5566 0",
    "682 one is correct and well placed\n614 two are correct": "682 1 0; 614 0 2",
    "1234 1B\n5566 2B": "1234 1 0; 5566 2 0",
    "1234 XO\n5566 OO": "1234 1 1; 5566 0 2",
    "1234 --\n5566 -": "1234 0 2; 5566 0 1",
    "1234 - +\n5566 - + -": "1234 1 0; 5566 1 1",
    "Guess: 1234\nI guessed 1234: 1 cow\nGuess: 9048\nI guessed 2789: 2 cows": "1234 0 1; 2789 0 2",
    "Say: 1234\nBlack: 1\nFoo: 2\nSay: 5566\nBlack: 0\nFoo: 1": "1234 1 2; 5566 0 1",
    "12345 -----": "12345 -----",
    "1234 1 right place, 2 right color": "1234 1 1",
    "Scores are white first, then black.\n1234 1 0": "1234 0 1",
    "# list white before black\n1234 1 0": "1234 0 1",
    "1234 3 correct, 1 in the right place\n5566 0 correct, 1 in the right place":
        "1234 1 3; 5566 1 0",
    "1234 1 right place, 2 right color\n5566 2 right place, 0 right color": "1234 1 2; 5566 2 0",
    "Guess 2024\n1234 1 0": "1234 1 0",
    "engine: sat\n1234 1 1": "1234 1 1",
    "guess,black\n1234,1": "1234 1",
    "Próba;Białe;Czarne\n1234;2;1": "1234 1 2",
    "Guess: 1234\nHint: Red White White\nGuess: 1256\nHint: Red White": "1234 1 2; 1256 1 1",
    "1234 1 0\n4321 0 4\nYou win!": "1234 0 1; 4321 4 0",
    "crane 02100\nmoist 11111": "crane -YG--; moist GGGGG",
    "gravy YYYXX\ngrant YYYYY": "gravy GGG--; grant GGGGG",
}  # fmt: skip
"""What the writer of each refused text meant, if the refusal proposes anything."""


def follow(text, **stated):
    """Return the history that each printed step gives, after checking the rows that it promised."""
    with pytest.raises(InputError) as refusal:
        parse_history(text, **stated)
    histories = []
    for step, rows in re.findall(r"^  (\S.*)\n      (.*)", str(refusal.value), re.MULTILINE):
        headers = re.findall("'(.*?)'", step) if step.startswith("add ") else []
        flag, value = ["--lies", "0"] if headers else shlex.split(step)
        keyword = {flag.removeprefix("--"): int(value) if flag in ("--lies", "--pegs") else value}
        try:
            history = parse_history("\n".join([*headers, text]), **stated | keyword)
        except Refusal as next_refusal:
            assert next_refusal.problem is Problem.SECOND_GAME
            continue
        read = "; ".join(f"{hint.guess}: {reply_in_words(hint)}" for hint in history.hints)
        assert read.startswith(rows.removesuffix("; and so on"))
        histories.append(history)
    return histories


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_the_advice_of_each_refusal_ends_in_the_history_that_was_meant(text):
    offered = list(map(summary, follow(text)))
    assert MEANT[text] in offered if offered else text not in MEANT


@pytest.mark.parametrize("seed", range(2))
def test_a_refused_transcript_is_offered_its_own_game_or_nothing(seed):
    rng, helped = random.Random(seed), 0
    for _ in range(60):
        text, flags, hints = random_transcript(rng)
        try:
            parse_history(text, **flags)
        except InputError:
            offered = [list(history.hints) for history in follow(text, **flags)]
            assert not offered or hints in offered, text
            helped += bool(offered)
    assert helped


@pytest.mark.parametrize("marks", ["V~X", "+?_", "!*.", "123", "✅🔶❌"])
@pytest.mark.parametrize(
    "form",
    ["{guess} => {reply}", "{n}) {reply} for {guess}", "Try {n}: {guess}\n{n}8 left\nSay: {reply}"],
)
def test_any_marks_in_one_form_get_the_right_pattern(marks, form):
    rules, guesses = Rules.of(preset="wordle"), [*WORDS[:4], "score"]
    tiles = [rules.score("score", guess).tiles for guess in guesses]
    own = (one.translate(str.maketrans("GY-", marks)) for one in tiles)
    rows = enumerate(zip(guesses, own, strict=True), 1)
    text = "\n".join(form.format(n=n, guess=guess, reply=reply) for n, (guess, reply) in rows)
    offered = [[hint.tiles for hint in one.hints] for one in follow(text, preset="wordle")]
    assert tiles in offered[:2]


def test_a_log_gets_a_pattern_with_its_secrets():
    text = "moose oomph ~V~XX\nabbey bobby ~XVXV"
    with pytest.raises(Refusal) as refusal:
        parse_scorings(text, {"preset": "wordle"})
    log = parse_scorings(text, {"preset": "wordle"}, **refusal.value.proposals[0].keywords)
    assert [(row.secret, row.hint.tiles) for row in log.rows] == [
        ("moose", "YGY--"),
        ("abbey", "Y-G-G"),
    ]


@pytest.mark.parametrize(
    "stated",
    [
        {},
        {"preset": "wordle"},
        {"preset": "cemc"},
        {"feedback": "shared"},
        {"feedback": "black-only", "pegs": 6},
        {"symbols": "red,green,blue"},
    ],
    ids=str,
)
def test_the_example_is_a_row_of_this_game(stated):
    with pytest.raises(Refusal) as refusal:
        parse_history("Dear diary", **stated)
    assert refusal.value.example in str(refusal.value)
    assert len(parse_history(refusal.value.example, **stated).hints) == 1


def test_the_example_for_a_shared_grid_has_five_letters():
    with pytest.raises(InputError, match="looks like 'crane GY---'"):
        parse_history("Wordle 1,000 3/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩")


def test_a_reply_of_only_question_marks_gets_no_proposal_to_read_them_as_colors(mm):
    result = mm("check", "-", stdin="react ?????")
    assert result.exit_code == 2
    assert "no guess with a reply" in result.output and "--pattern" not in result.output
