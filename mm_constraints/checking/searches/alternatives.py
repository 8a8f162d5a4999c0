"""Innocent explanations of a history: a rule was misunderstood, or the scoring was faulty."""

from collections.abc import Iterator
from dataclasses import replace

from mm_constraints.auditing.faults import faulty_scorers
from mm_constraints.checking.faulty_rules import try_faulty_rules
from mm_constraints.checking.findings import Alternative, DoubtKind, Findings
from mm_constraints.checking.searches.other_rules import find_under, find_with_more_colors
from mm_constraints.game.lies import LieModel, must_lie
from mm_constraints.game.rules import Code, Rules
from mm_constraints.game.symbols import MAX_SYMBOLS
from mm_constraints.hint_model.model import HintModel
from mm_constraints.hint_model.question import Question, all_rows

_MORE_COLORS = DoubtKind.MORE_COLORS.value


def innocent_explanations(model: HintModel, findings: Findings) -> Iterator[Findings]:
    """Try each innocent explanation. If the secret is known, only faulty scoring can be one."""
    history = findings.history
    if history.secret is not None:
        if history.lies_needed(history.secret) == 0:
            return
    elif not findings.needs_lie:
        return
    rules, is_secret_open = history.rules, history.secret is None
    scorers = faulty_scorers(rules)
    wider = _wider_rules(rules) if is_secret_open else {}
    if not findings.untried:
        may_add_colors = is_secret_open and rules.words is None and rules.lexicon is None
        names = (*wider, *([_MORE_COLORS] if may_add_colors else []))
        findings = replace(findings, untried=(*names, *(scorer.name for scorer in scorers)))
        yield findings

    def settled(name: str, description: str, witness: Code | None) -> Findings:
        found = () if witness is None else (Alternative(name, description, witness),)
        untried = tuple(other for other in findings.untried if other != name)
        return replace(findings, alternatives=findings.alternatives + found, untried=untried)

    untried = {scorer.name: scorer for scorer in scorers if scorer.name in findings.untried}
    for name, witness in try_faulty_rules(history, [*untried.values()], model.deadline).items():
        description = f"whoever gave the hints used a wrong rule, where {untried[name].description}"
        findings = settled(name, description, witness)
        yield findings
    no_lie = Question(all_rows(history))
    for name, (description, looser) in wider.items():
        if name in findings.untried:
            findings = settled(name, description, find_under(looser, model, no_lie))
            yield findings
    if _MORE_COLORS in findings.untried and rules.colors < MAX_SYMBOLS:
        colors, witness = find_with_more_colors(model, no_lie) or (rules.colors, None)
        yield settled(_MORE_COLORS, f"there are {colors} colors, not {rules.colors}", witness)


def _wider_rules(rules: Rules) -> dict[str, tuple[str, Rules]]:
    """Name and describe each way to loosen the rules, other than by more colors."""
    wider = {}
    if not rules.repeats:
        repeats = replace(rules, repeats=True, repeat_guesses=True)
        wider["repeats"] = "a secret may repeat a symbol", repeats
    if rules.banned_first is not None:
        wider["leading-zero"] = "a secret may start with 0", replace(rules, leading_zero=True)
    if must_lie(rules.lie_model):
        honest = replace(rules, lie_model=LieModel.ANY, extra_guesses=())
        wider["no-lies"] = "no hint was a lie, although each should have been", honest
    if rules.words is not None and rules.lexicon is None and rules.reply_table is None:
        unlisted = replace(rules, words=None, extra_guesses=())
        wider["unlisted-word"] = "the secret is not in the word list", unlisted
    return wider
