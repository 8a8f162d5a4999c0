import csv
import json
import random
from pathlib import Path

import pytest

from mm_constraints import Hint, History, check, check_many
from tests.auditing.scorer_twins import faulty_replies
from tests.checking.classes import CODES, RULES, game

FAULTS = None, "guess-side", "total"


def fits(history, fault):
    won = [hint.guess for hint in history.hints if hint.black == 4]
    misses = [hint for hint in history.hints if hint.black != 4]
    return any(
        all(faulty_replies(secret, h.guess)[fault] == (h.black, h.white) for h in misses)
        for secret in ([history.secret] if history.secret else won or CODES)
    )


def write_class(games):
    with open("class.csv", "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", "guess", "black", "white"])
        for name, history in games.items():
            table.writerows([name, hint.guess, hint.black, hint.white] for hint in history.hints)


@pytest.mark.parametrize("ending", [{}, {"is_won": True}, {"is_revealed": True}], ids=str)
def test_thirty_pupils_are_sorted_by_the_rule_that_they_misread(ending):
    chance, games = random.Random(1), {}
    while len(games) < 30:
        history = game(chance, fault := FAULTS[len(games) % 3], **ending)
        # A misreading that changed no reply, or none that can be noticed, leaves nothing to find.
        if fault is None or not check(history).within_budget:
            games[f"{fault} {len(games)}"] = history
    summary = check_many(games)
    groups = {group.rules[0]: group.games for group in summary.misreadings}
    assert set(groups) == set(FAULTS[1:])
    for one in summary.games:
        fitting = [fault for fault in FAULTS[1:] if fits(games[one.name], fault)]
        if one.name.startswith("None"):
            assert one.within_budget and summary.faults_of(one) == ((), ())
        elif len(fitting) == 1:
            assert one.name in groups[one.name.split()[0]]
        else:  # Nothing in its replies tells the two apart, and the summary says so.
            assert set(fitting) <= set(sum(summary.faults_of(one), ()))
    assert sum(map(len, groups.values())) == 20


@pytest.mark.parametrize("ending", [{}, {"is_revealed": True}], ids=str)
def test_slips_that_fit_a_rule_by_chance_make_no_group(ending):
    chance, chance_fits = random.Random(2), 0
    for _ in range(4):
        summary = check_many({str(n): game(chance, slips=1, **ending) for n in range(30)})
        chance_fits += sum(bool(one.explained_by) for one in summary.games)
        assert summary.misreadings == ()
    assert chance_fits > 0


def test_one_wrong_reply_is_no_misreading_and_a_lie_within_the_budget_no_mistake():
    once = History(RULES, (Hint("1243", 2, 4),), secret="1234")
    allowed = History(RULES, (Hint("1243", 2, 4), Hint("1235", 3, 3)), lies=2, secret="1234")
    summary = check_many({"once": once, "allowed": allowed})
    assert (summary.misreadings, summary.games[1].explained_by) == ((), ())
    assert "total" in summary.games[0].explained_by


@pytest.mark.parametrize("options", [{}, {"why": True}])
def test_the_rows_named_are_those_of_a_full_check(options):
    chance = random.Random(3)
    games = {str(n): game(chance, slips=n % 3, is_won=n % 4 == 0) for n in range(12)}
    for one in check_many(games, **options).games:
        report = check(games[one.name], why=bool(options) and one.verdict == "lie")
        blamed = [row.row for row in report.full_verdict.rows if row.status.endswith("false")]
        assert (one.conflict, list(one.blamed_rows)) == (report.conflict, blamed)
        assert one.report == (report if options else None)


def test_a_class_gets_a_summary_reasons_and_a_page_each(mm):
    chance = random.Random(1)
    write_class({f"<i>{n}": game(chance, FAULTS[n % 3], is_won=n < 3) for n in range(12)})
    result = mm("check", "class.csv", "--preset", "classic", "--why", "-o", "class.html")
    assert result.exit_code == 1
    assert all(text in result.stdout for text in ("would explain", "total:", "Why:", "Row"))
    _, teacher, *pages = Path("class.html").read_text().split("<section>")
    assert (len(pages), "<i>1" in teacher, "&lt;i&gt;1" in teacher) == (12, False, True)
    assert all("exact matches too" in page and "Why:" in page for page in pages[2::3])
    assert not any("misread" in page for page in pages[::3])
    data = json.loads(mm("check", "class.csv", "--preset", "classic", "--why", "--json").stdout)
    assert all(("steps" in one) == (one["verdict"] == "lie") for one in data["games"])
    assert mm("check", "class.csv", "-o", "board.svg").exit_code == 2


def test_no_time_leaves_every_game_undecided_and_still_gives_pages(mm):
    write_class({name: game(random.Random(1), "total") for name in "ab"})
    result = mm("check", "class.csv", "--time-limit", 0, "-o", "class.html")
    assert result.exit_code == 3
    assert "would explain" not in result.stdout + Path("class.html").read_text()
