"""The verdict: its doubts, both accounts of a last hit, and every correction."""

import itertools
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from mm_constraints import Report, check, check_many, codes, parse_history, read_history
from mm_constraints.checking import judge
from mm_constraints.checking.searches.plan import nothing_found, report_searches, run_searches
from mm_constraints.game.lexicons import Tier, is_word, words_of
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.progress import silent
from tests.checking.word_games import WORDLE, fibble_game, with_a_slip, wordle_game

ENGINES = ["scan", "sat", "cp-sat"]
STORED = Path(__file__).parent.parent / "stored"
LIKELY = words_of(WORDLE.lexicon, Tier.LIKELY)
BULLS_AND_COWS = "\n".join(
    f"{guess}: {bulls} bulls, {cows} cows"
    for guess, bulls, cows in map(
        str.split, ["1234 1 1", "8130 0 1", "1459 2 1", "1529 2 0", "1649 3 0", "1749 3 0"]
    )
)


def game(rows, **options):
    return parse_history(rows.replace(" / ", "\n"), **options)


@pytest.mark.parametrize("engine", ENGINES)
def test_assumed_colors_accuse_nobody(engine):
    report = check(game("1234 0 1 / 3456 0 0"), engine=engine)
    assert (report.verdict, report.doubt.kind) == ("doubtful", "more-colors")
    assert (report.within_budget, report.surely_false, report.corrections) == (None, (), {})
    assert {row.status for row in report.full_verdict.rows} == {"clear"}
    assert check(game("1234 0 1 / 3456 0 0", colors=6), engine=engine).verdict == "lie"
    assert check(game("1234 0 1 / 3456 0 0", colors=10), engine=engine).verdict == "consistent"


def test_assumed_colors_do_not_break_a_budget_either():
    rows = "1111 0 1 / 1234 0 1 / 3456 0 0 / 1234 0 1 / 3456 0 0"
    assert check(game(rows, lies=1, colors=6)).within_budget is False
    assert check(game(rows, lies=1)).verdict == "doubtful"
    assert check(game(rows)).verdict == "lie"


def test_nobody_who_plays_all_ten_digits_has_more_colors_in_mind():
    assert check(game("0123 0 0 / 4567 0 0 / 8899 0 0")).verdict == "lie"


def test_a_doubt_is_exit_status_3_and_survives_saving(mm):
    result = mm("check", "-", "--json", stdin="1234 0 1\n3456 0 0")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["verdict"]) == (3, "doubtful")
    assert report["doubt"] == {"kind": "more-colors", "text": " ".join(report["accounts"])}
    assert mm("check", "-", stdin=result.stdout).exit_code == 3
    assert mm("check", "-", "--colors", 6, stdin=result.stdout).exit_code == 1


def test_assumed_repeats_acquit_nobody():
    report = check(game(BULLS_AND_COWS))
    assert (report.verdict, report.doubt.kind) == ("doubtful", "no-repeats")
    assert "If no digit may repeat, as in Bulls and Cows, some hint is false" in report.doubt.text
    assert check(game(BULLS_AND_COWS, repeats=False)).verdict == "lie"
    assert check(game("repeats: yes\n" + BULLS_AND_COWS)).verdict == "consistent"
    assert check(game(BULLS_AND_COWS.splitlines()[0])).verdict == "consistent"


@pytest.mark.parametrize("options", [{}, {"preset": "wordle"}])
def test_a_wrong_tile_is_not_called_true(options):
    report = check(game("crane --GG- / giant --GGG / slant --GGG", **options))
    assert (report.verdict, report.doubt.kind) == ("doubtful", "unknown-word")
    slips = {(slip.row, slip.position, slip.should_be): slip.words for slip in report.slips}
    assert "plant" in slips[3, 2, "G"]
    assert report.answer is None


def test_a_rare_word_alone_is_no_doubt():
    assert not is_word(WORDLE.lexicon, "ouzel", Tier.FAMILIAR)
    report = check(game("ouzos GGG-- / hazel --GGG", preset="wordle"))
    assert (report.verdict, report.listed_words) == ("consistent", ("ouzel",))


@pytest.mark.parametrize(
    ("rows", "lies"),
    [
        ("quick GG--- / moist ----G / quant GGG-G / quart GGG-G", 0),
        ("plant GGGG- / plank GGGG- / plans GGGG- / plane GGGG-", 0),
        ("zzzzz GGG-- / plant GGGGG / slant --GGG", 1),
    ],
)
def test_the_slips_are_all_the_changes_that_let_a_known_word_fit(rows, lies):
    history = game(rows, preset="wordle", lies=lies)
    expected = {}
    for row, hint in enumerate(history.hints):
        for at in range(5):
            for shade in set("GY-") - {hint.tiles[at]}:
                hints = list(history.hints)
                hints[row] = replace(hint, tiles=hint.tiles[:at] + shade + hint.tiles[at + 1 :])
                if words := codes(replace(history, hints=tuple(hints))).codes:
                    expected[row + 1, at + 1, shade] = words
    slips = check(history).slips
    assert {(s.row, s.position, s.should_be): s.words for s in slips} == expected != {}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("rows", "lies", "false_if_won"),
    [
        ("1111 1 0 / 1111 1 0 / 2345 4 0", 1, "rows 1 and 2 are false"),
        ("1122 0 0 / 3344 0 2 / 5566 0 2 / 1635 4 0", 0, "rows 1 and 2 are false"),
        ("1122 0 0 / 3344 0 2 / 5566 0 2 / 1635 4 0", 1, "rows 1 and 2 are false"),
    ],
)
def test_a_last_hit_gets_both_accounts_and_the_win_is_first(rows, lies, false_if_won, engine):
    report = check(game(rows, preset="classic", lies=lies), engine=engine)
    last = len(report.hints)
    won, not_won = report.full_verdict.accounts
    assert won == f"If row {last} won, {false_if_won}."
    assert not_won.startswith(f"If it did not, row {last} is false")
    assert report.surely_false == ()
    assert not {1, 2, last} & set(report.surely_true)
    assert {row.status for row in report.full_verdict.rows} <= {"suspect", "clear"}
    assert "with the fewest lies" not in str(report)


def test_reasons_that_blame_the_last_hit_say_which_account_they_follow():
    rows = "1111 1 0 / 1111 1 0 / 2345 4 0"
    texts = [str(check(game(rows, preset="classic", lies=lies), why=True)) for lies in (0, 1, 2)]
    assert ["Why, if row 3 did not win:" in text for text in texts] == [False, True, False]


def test_reasons_under_a_doubt_say_which_rule_they_assume():
    assert "Why, if there are only 6 colors:" in str(check(game("1234 0 1 / 3456 0 0"), why=True))
    assert "Why, if a digit may repeat:" in str(check(game(BULLS_AND_COWS), why=True))


@pytest.mark.parametrize("all_explanations", [False, True])
def test_listing_larger_explanations_does_not_change_the_likely_false_row(all_explanations):
    history = game("1122 0 0 / 3344 0 2 / 5566 0 2 / 4221 2 0", preset="classic")
    rows = check(history, all_explanations=all_explanations).full_verdict.rows
    assert [row.row for row in rows if row.status == "likely-false"] == [4]


def test_an_impossible_reply_is_argued_only_once():
    text = str(check(game("1122 0 1 / 1234 3 1", preset="classic"), why=True))
    assert text.count("no other place is free") == 1


WON_WITH_A_SLIP = "audio ----Y / stern YY-Y- / worst -Y-GG / frost GGGGG"


@pytest.mark.parametrize(
    ("honest_hits", "start"), [(False, "If row 4 won,"), (True, "Row 4 won, so")]
)
def test_a_won_game_opens_with_its_wrong_tile_and_names_it_once(honest_hits, start):
    report = check(game(WON_WITH_A_SLIP, preset="wordle", honest_hits=honest_hits))
    heading, _board, prose = str(report).split("\n\n")
    assert heading.startswith("Wordle (")
    assert prose.splitlines()[0] == f"{start} row 3 is false: tile 3 (r) should be yellow."
    assert (prose.count("tile 3"), "If it did not" in prose) == (1, not honest_hits)
    assert report.full_verdict.headline.startswith("No code fits")
    assert (report.within_budget, report.surely_false, report.slips[0].row) == (False, (), 3)


def test_a_win_that_needs_more_lies_than_another_secret_keeps_its_corrections():
    text = str(check(game("1111 1 0 / 1111 1 0 / 2345 4 0", preset="classic")))
    assert "What each row should have been" in text


def test_slips_are_repeated_as_explanations_only_on_request():
    history = game(WON_WITH_A_SLIP.removesuffix(" / frost GGGGG"), preset="wordle")
    brief, full = (str(check(history, all_explanations=asked)) for asked in (False, True))
    assert brief.count("frost") == 1 and "Row 3 is false: the secret could be frost" in full


def test_a_summary_gives_a_won_game_one_line_with_its_false_row(mm):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text(WON_WITH_A_SLIP.replace(" / ", "\n"))
    result = mm("check", "a.txt", "b.txt", "--preset", "wordle")
    assert result.exit_code == 1
    assert "a.txt  If row 4 won, row 3 is false: tile 3 (r) should be yellow.\n  b" in result.stdout
    assert result.stdout.count("--honest-hits") == 1
    assert '"opening"' not in mm("check", "a.txt", "b.txt", "--json").stdout


def test_an_honest_win_has_one_account():
    verdict = check(game("1122 1 0 / 1345 4 0", preset="classic")).full_verdict
    assert (verdict.accounts, verdict.tone, verdict.rows[-1].status) == ((), "good", "won")
    denied = check(game("1111 0 0 / 1345 4 0", preset="classic", honest_hits=True)).full_verdict
    assert [row.status for row in denied.rows] == ["likely-false", "won"]


def test_five_greens_in_fibble_may_be_a_false_hit():
    report = check(game("crane -YGY- / stare GGGGG", preset="fibble"))
    assert (report.verdict, len(report.full_verdict.accounts)) == ("consistent", 2)
    assert "stark" in report.listed_words


def test_a_stored_file_of_version_2_says_that_its_hits_are_honest():
    old, new = (check(read_history(STORED / f"history-{n}.txt")) for n in (2, 3))
    assert (old.history.honest_hits, new.history.honest_hits) == (True, False)
    assert ["older rule" in str(report.full_verdict) for report in (old, new)] == [True, False]


@pytest.mark.parametrize("engine", ENGINES)
def test_every_correction_is_given(engine):
    rows = "4343 0 2 / 6534 0 1 / 5115 0 1 / 3654 0 1 / 2261 0 3"
    report = check(game(rows, preset="classic"), engine=engine)
    found = {(c.reply, c.example) for c in report.full_verdict.rows[0].corrections}
    assert found == {((1, 0), "1322"), ((0, 1), "1422")}
    assert "1422" in str(report)


def test_the_correction_that_most_codes_give_is_first():
    report = check(game("1111 0 1", preset="classic"))
    assert [(c.reply.black, c.codes) for c in report.corrections[1]] == [
        (0, 625),
        (1, 500),
        (2, 150),
        (3, 20),
        (4, 1),
    ]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ("1234 0 1 / 3456 0 0", {"lies": 1}),
        ("1111 1 0 / 1111 1 0 / 2345 4 0", {"preset": "classic", "lies": 1}),
        ("crane --GG- / giant --GGG / slant --GGG", {}),
    ],
)
def test_a_check_that_is_stopped_at_any_point_claims_no_more_than_a_whole_one(rows, options):
    history = game(rows, **options)
    whole, kinds = check(history), set()
    for looks_at_the_clock in range(0, 120, 3):
        deadline = Deadline(looks_at_the_clock, clock=itertools.count().__next__)
        searches = report_searches(history, all_explanations=False, redundant=False, why=False)
        start = nothing_found(history, None, exactly=False)
        report = Report.of(run_searches(history, start, searches, deadline, silent))
        kinds.add(report.verdict)
        assert report.within_budget in (whole.within_budget, None)
        assert set(report.surely_false) <= set(whole.surely_false)
        assert report.answer in (whole.answer, None)
        assert "None" not in str(report)
    assert kinds == {"unknown", whole.verdict}


def test_the_secret_of_a_fibble_game_always_fits():
    chance, false_hits = random.Random(1), 0
    for secret in chance.sample(LIKELY, 60):
        history = fibble_game(secret, LIKELY, chance)
        false_hits += any(h.tiles == "GGGGG" and h.guess != secret for h in history.hints)
        assert secret in codes(history).codes
        assert judge(history).kind != "lie"
    assert false_hits > 0


def test_honest_wordle_games_are_consistent_and_a_slip_is_named():
    chance, slips_seen = random.Random(2), 0
    for secret in chance.sample(LIKELY, 25):
        won = wordle_game(secret, LIKELY, chance)
        unfinished = replace(won, hints=won.hints[:-1] or won.hints)
        summary = check_many({"won": won, "unfinished": unfinished})
        assert [one.verdict for one in summary.games] == ["consistent"] * 2
        history, slip = with_a_slip(chance.choice([won, unfinished]), chance)
        if not (report := check(history)).listed_words:
            slips_seen += 1
            assert report.verdict in ("doubtful", "lie")
            words = {(s.row, s.position, s.should_be): s.words for s in report.slips}
            assert secret in words[slip]
    assert slips_seen > 5


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ("there GGGG-", {"secret": "there"}),
        ("there GGGG- / there GGGGG", {}),
    ],
)
def test_a_denied_win_in_fibble_breaks_the_rules_although_just_one_tile_is_false(rows, options):
    assert "row 1 is against the rules" in str(judge(game(rows, preset="fibble", **options)))
