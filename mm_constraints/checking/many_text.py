"""The summary of many games, as text. It offers a faulty rule as a possibility, never as a fact."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from mm_constraints.auditing.faults import faulty_scorers
from mm_constraints.checking.faulty_rules import is_too_large_for_faulty_rules
from mm_constraints.checking.many import GameVerdict, Summary
from mm_constraints.checking.text.paragraphs import HOW_TO_SETTLE, reason_lines
from mm_constraints.checking.verdict import VerdictKind
from mm_constraints.checking.verdict_words import first_few
from mm_constraints.game.history import History
from mm_constraints.game.lies import must_lie
from mm_constraints.game.rules import Rules
from mm_constraints.game.wording import conflict_sentence
from mm_constraints.support.phrases import assumptions, counted, listed, rows_in_words, said_of

Histories = Mapping[str, History]

_MOST_LISTED = 40
_MOST_ASSUMPTIONS = 8
_ALLOWED = " The game allows that."


def summary_lines(summary: Summary, histories: Histories) -> Iterator[str]:
    """Put each game under one heading: it has a false reply, or is doubtful, undecided or fine."""
    false, doubtful, undecided, consistent = [], [], [], []
    for game in summary.games:
        if game.verdict is VerdictKind.LIE or game.within_budget is False:
            false.append(game)
        elif game.verdict is VerdictKind.DOUBTFUL:
            doubtful.append(game)
        elif game.verdict is VerdictKind.UNKNOWN or game.within_budget is None:
            undecided.append(game.name)
        else:
            consistent.append(game.name)
    total = counted(len(summary.games), "game")
    if false:
        yield from _with_false_replies(summary, false, histories)
    if doubtful:
        yield f"Of {total}, {len(doubtful):,} {'is' if len(doubtful) == 1 else 'are'} doubtful:"
        yield from _entries(summary, doubtful, histories)
        kinds = dict.fromkeys(game.doubt.kind for game in doubtful if game.doubt)
        yield from (HOW_TO_SETTLE[kind] for kind in kinds)
    if undecided:
        names = first_few(undecided, _MOST_LISTED)
        yield f"Time ran out with {len(undecided):,} of {total} undecided: {names}."
    if len(consistent) == len(summary.games) > 1:
        yield f"All {total} are consistent."
    elif consistent:
        yield f"Consistent: {first_few(consistent, _MOST_LISTED)}."
    broken = [game for game in summary.games if game.hard_mode_rows]
    if broken:
        named = [f"{game.name} ({rows_in_words(game.hard_mode_rows)})" for game in broken]
        yield f"A guess broke hard mode in {first_few(named, _MOST_LISTED)}."
    yield from assumptions(shared_assumptions({game.name: game.assumed for game in summary.games}))


def fault_descriptions(rules: Rules) -> dict[str, str]:
    return {scorer.name: scorer.description for scorer in faulty_scorers(rules)}


def rows_in_sentences(game: GameVerdict, history: History) -> list[str]:
    """Name the rows at fault, unless the opening or the accounts name them already."""
    if history.secret is not None or game.accounts or _opens_with_win(game) or not game.conflict:
        return []
    sentences = [conflict_sentence(history.rules, game.conflict)]
    if game.blamed_rows and game.blamed_rows != game.conflict:
        sentences.append(f"With the fewest lies, {said_of(game.blamed_rows, 'false')}.")
    return sentences


def _opens_with_win(game: GameVerdict) -> bool:
    return game.opening != game.headline


def _with_false_replies(
    summary: Summary, games: Sequence[GameVerdict], histories: Histories
) -> Iterator[str]:
    """List the games that have a false reply, grouped by misreading if any stands out."""
    have = "has" if len(games) == 1 else "have"
    all_must_lie = all(must_lie(histories[game.name].rules.lie_model) for game in games)
    fault = "a reply that is against the rules" if all_must_lie else "a false reply"
    opening = f"Of {counted(len(summary.games), 'game')}, {len(games):,} {have} {fault}"
    too_large = sum(is_too_large_for_faulty_rules(histories[game.name]) for game in games)
    if summary.misreadings:
        yield f"{opening}."
        yield from _in_groups(summary, games, histories)
    else:
        yield f"{opening}:"
        yield from _entries(summary, games, histories)
        if faults := summary.explained_by:
            which = "this faulty rule" if len(faults) == 1 else "any of these faulty rules"
            yield f"If every game was scored by {which}, nobody lied:"
            yield from _described(faults, histories[games[0].name].rules)
        elif faults is not None and too_large < len(games):
            yield "No misreading of the scoring rule stands out, though more games might show one."
    if any(_opens_with_win(game) and game.accounts for game in games):
        yield (
            "If a last guess did not win, its own reply is false. Check a game by itself to see "
            "that case, or give --honest-hits if the wins are certain."
        )
    if too_large:
        yield (
            f"Misreadings were not looked for in {counted(too_large, 'game')} with too many "
            "possible secrets. Give the secret of each to look for them."
        )
    if summary.explained_by is None:
        yield "Time ran out before every faulty scoring rule was tried."


def _in_groups(
    summary: Summary, games: Sequence[GameVerdict], histories: Histories
) -> Iterator[str]:
    others = {game.name: game for game in games}
    for group in summary.misreadings:
        subject = "This misreading" if len(group.rules) == 1 else "Each of these misreadings"
        yield ""
        yield f"{subject} of the scoring rule would explain {counted(len(group.games), 'game')}:"
        yield from _described(group.rules, histories[group.games[0]].rules)
        yield ""
        yield from _entries(summary, [others.pop(name) for name in group.games], histories)
    if others:
        yield ""
        yield f"No misreading stands out in {counted(len(others), 'game')}:"
        yield from _entries(summary, list(others.values()), histories)
    if len(games) < len(summary.games):
        yield ""


def _described(faults: Sequence[str], rules: Rules) -> list[str]:
    descriptions = fault_descriptions(rules)
    return [f"  {name}: {descriptions[name]}" for name in faults]


def _entries(summary: Summary, games: Sequence[GameVerdict], histories: Histories) -> Iterator[str]:
    shown = games[:_MOST_LISTED]
    width = max(len(game.name) for game in shown)
    for game in shown:
        is_allowed = game.within_budget and not _opens_with_win(game)
        yield f"  {game.name:<{width}}  {game.opening}{_ALLOWED if is_allowed else ''}"
        details = _details(summary, game, histories[game.name])
        yield from (f"  {'':<{width}}  {line}" for line in details)
    if len(games) > len(shown):
        yield f"  and {len(games) - len(shown):,} more, which --json lists"


def _details(summary: Summary, game: GameVerdict, history: History) -> Iterator[str]:
    if not _opens_with_win(game):
        yield from game.accounts
    elif game.within_budget:
        yield from game.accounts[1:]
        yield game.headline + _ALLOWED
    if sentences := rows_in_sentences(game, history):
        yield " ".join(sentences)
    if rivals := summary.faults_of(game)[1]:
        yield f"The misreading {listed(rivals, 'or')} would explain it as well."
    if game.report is not None:
        yield from reason_lines(game.report)


def shared_assumptions(games: Mapping[str, Sequence[str]]) -> list[str]:
    """State each assumption of some named games once. Unless all needed it, say how many did."""
    uses = Counter(note for assumed in games.values() for note in assumed)
    notes = []
    for note, count in uses.most_common(_MOST_ASSUMPTIONS):
        first = next(name for name, assumed in games.items() if note in assumed)
        where = first if count == 1 else counted(count, "game")
        notes.append(note if count == len(games) else f"In {where}: {note}")
    if len(uses) > len(notes):
        notes.append(f"And {len(uses) - len(notes):,} more, which --json lists.")
    return notes
