"""Upgrading files of earlier versions, so that each reader need know only the newest version."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from mm_constraints.game.assumptions import Assumed, Assumption
from mm_constraints.game.history import History
from mm_constraints.game.lies import LieModel, must_lie
from mm_constraints.game.stored.json_form import Json, rules_to_json
from mm_constraints.support.errors import InputError

_RULES_SINCE_3 = {"hard": "hard mode", "reply_table": "a table", "lie_costs": "lie costs"}
_PROOF_1_KEYS = (
    *("format", "version", "rules", "lies", "lie_model", "goal", "history"),
    *("lower", "upper", "strategy", "refutation"),
)


def upgrade_history(history: History, version: int) -> History:
    """Upgrade a history that was read from a file of this version.

    One meaning has changed: before version 3, a maker who always lies had honest hits.
    """
    if version < 3:
        _refuse_newer_rules(rules_to_json(history.rules), version)
    if version >= 3 or not must_lie(history.rules.lie_model):
        return history
    assumptions = (*history.assumptions, Assumption(Assumed.HONEST_HITS))
    return replace(history, honest_hits=True, assumptions=assumptions)


def upgrade_proof(data: Json, version: int) -> Json:
    """Upgrade a proof file. Anything malformed is left in place, for the reader to refuse."""
    if version < 2:
        data = _upgrade_proof_1(data)
    if version < 3:
        if "honest_hits" in data:
            raise InputError("the file has the unknown key 'honest_hits'")
        _refuse_newer_rules(data.get("rules"), version)
        data = _with_honest_hits(data)
    return data


def _refuse_newer_rules(rules: object, version: int) -> None:
    for key, name in _RULES_SINCE_3.items():
        if isinstance(rules, dict) and key in rules:
            raise InputError(f"version {version} cannot hold {name}")


def _upgrade_proof_1(data: Json) -> Json:
    """Drop the unknown keys. Version 1 ignored them, but later versions refuse or use them."""
    rules = data.get("rules")
    if isinstance(rules, dict) and (
        rules.get("feedback") in ("tiles", "shared")
        or rules.get("lie_model") in ("near", "always")
        or rules.get("guesses")
        or rules.get("lexicon")
    ):
        raise InputError("version 1 cannot hold these rules")
    file = _only(data, *_PROOF_1_KEYS)
    _change_each(file, "history", lambda row: _only(row, "guess", "black", "white"))
    strategy = _only(file.get("strategy"), "root", "nodes")
    _change_each(strategy, "nodes", _upgrade_strategy_node_1)
    refutation = _only(file.get("refutation"), "root", "nodes", "permutations")
    _change_each(refutation, "nodes", lambda n: _only(n, "symmetries", "answers", "fewer_lies"))
    _change_each(refutation, "permutations", lambda one: _only(one, "pegs", "colors"))
    return {**file, "strategy": strategy, "refutation": refutation}


def _upgrade_strategy_node_1(node: object) -> Any:
    is_move = isinstance(node, dict) and "guess" in node
    return _only(node, "guess", "next") if is_move else _only(node, "secret")


def _only(value: object, *keys: str) -> Any:
    """Copy an object with only these keys. Any other value is left for the reader to refuse."""
    return {key: value[key] for key in keys if key in value} if isinstance(value, dict) else value


def _change_each(parent: object, key: str, change: Callable[[object], object]) -> None:
    if isinstance(parent, dict) and isinstance(parent.get(key), list):
        parent[key] = [change(item) for item in parent[key]]


def _with_honest_hits(summary: Json) -> Json:
    """Add `honest_hits` to a game's keys. Before that key existed, hits were always honest."""
    rules = summary.get("rules")
    always_lies = isinstance(rules, dict) and rules.get("lie_model") == LieModel.ALWAYS
    return summary | {"honest_hits": True} if always_lies else summary


def upgrade_cell_record(data: Json) -> Json:
    """Upgrade an mm-table-cell of version 1. It had no checksum, so no bound counts as verified."""
    lacks_evidence = data.get("was_checked") is True and data.get("lower_verified") is False
    return data | {
        "version": 2,
        "lower": None if lacks_evidence else data.get("lower"),
        "search_lower": data.get("lower") if lacks_evidence else None,
        "verified_lower": None,
        "verified_upper": None,
        "was_checked": False,
    }


def upgrade_checkpoint(header: Json) -> Json:
    """Return a search checkpoint's header in the newest version."""
    return _with_honest_hits(header) if header["version"] == 1 else header


def upgrade_checkpoint_findings(line: bytes) -> bytes:
    """Shorten the findings of a version 1 log. The first half of each key is today's key."""
    finding_bytes, key_bytes = 21, 16
    findings = (line[start : start + finding_bytes] for start in range(0, len(line), finding_bytes))
    return b"".join(finding[: key_bytes // 2] + finding[key_bytes:] for finding in findings)
