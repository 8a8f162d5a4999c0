"""Comparing the rules that a file states with those that the user gave."""

from typing import cast

from mm_constraints.game.game import are_rules_of
from mm_constraints.game.rule_options import RuleOptions, merge_options
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.json_form import rules_to_json
from mm_constraints.support.errors import InputError


def options_of(rules: Rules) -> RuleOptions:
    """Return the options that state these rules in full."""
    stated = rules_to_json(rules) | {"reply_table": rules.reply_table, "lie_costs": rules.lie_costs}
    return cast(RuleOptions, {k: v for k, v in stated.items() if v is not None})


def require_rules(stated: Rules, given: RuleOptions) -> None:
    """Refuse rule options that contradict the rules that a file states."""
    if not given:
        return
    asked = Rules.of(**merge_options(options_of(stated), given))
    if not are_rules_of(stated, asked):
        raise InputError(f"the file is for other rules ({stated}) than those given ({asked})")
