"""Proof files on disk. proof_file.py has their layout."""

import json
import zlib
from typing import cast

from mm_constraints.game.proof import Proof
from mm_constraints.game.rule_options import RuleOptions
from mm_constraints.game.stored.knuth import parse_knuth
from mm_constraints.game.stored.path_tree import is_path_tree, parse_path_tree
from mm_constraints.game.stored.proof_file import (
    ProofFile,
    file_from_json,
    file_to_json,
    needs_refutation,
)
from mm_constraints.game.stored.refutation import Refutation
from mm_constraints.game.stored.stated_rules import require_rules
from mm_constraints.game.strategy import guesses_left
from mm_constraints.support.collector import no_collection
from mm_constraints.support.deadline import Deadline
from mm_constraints.support.errors import InputError, TooLargeError, blamed_on
from mm_constraints.support.files import FilePath, display_name, read_bytes, write_atomically
from mm_constraints.support.json_text import parse_json

MAX_PROOF_BYTES = 256 * 2**20
_PIECE = 2**20
_FREE_VALUES = 2**20
_VALUES_PER_PACKED_BYTE = 4
"""A real proof has about one."""


def file_of(proof: Proof) -> ProofFile:
    """Return what a proof's file holds. It claims only the bounds that have evidence."""
    shown = proof.lower if proof.refutation_lower is None else proof.refutation_lower
    lower = None if proof.refutation is None else shown
    refutation = cast(Refutation | None, proof.refutation)
    return ProofFile(proof.game, lower, proof.upper, proof.strategy, refutation)


def proof_text(file: ProofFile) -> str:
    with no_collection():
        return json.dumps(file_to_json(file), separators=(",", ":"), check_circular=False) + "\n"


def write_proof(proof: Proof, path: FilePath) -> None:
    """Write a proof file, compressed if its name ends in `.gz`.

    The file claims only the bounds that the proof holds evidence for.
    """
    write_atomically(path, proof_text(file_of(proof)))


def read_proof(path: FilePath) -> Proof:
    """Read a proof file, or a strategy as text. Nothing is checked but its layout.

    The bounds are only the file's claims until `verify` has confirmed them. Where it claims none,
    `lower` is 0, and `upper` is the most guesses on a way through its strategy.

    Raises:
        InputError: The file cannot be read, is malformed, or claims a bound with no evidence.
    """
    file = read_proof_file(path, {}, Deadline())
    upper, strategy = file.upper, file.strategy
    with blamed_on(display_name(path)):
        if upper is not None and strategy is None:
            raise InputError("it claims an upper bound, but holds no strategy")
        if needs_refutation(file.game, file.lower) and file.refutation is None:
            raise InputError("it claims a lower bound, but holds no refutation")
    if upper is None and strategy is not None:
        upper = guesses_left(strategy)[strategy.root]
    if file.lower is None:
        return Proof(file.game, 0, upper, strategy)
    return Proof(file.game, file.lower, upper, strategy, dict(file.refutation or {}))


def read_proof_file(path: FilePath, rule_options: RuleOptions, deadline: Deadline) -> ProofFile:
    """Read a proof file, or a strategy in Knuth's notation or with one path a line.

    Rule options must agree with the rules that the file states.
    """
    name, content = display_name(path), read_bytes(path, MAX_PROOF_BYTES)
    _refuse_padding(content, name, deadline)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InputError(f"{name}: is not a proof file: it is not text") from None
    del content
    if not (opening := text.lstrip()[:1]):
        raise InputError(f"{name}: is empty")
    with no_collection():
        data = parse_json(text, name, deadline) if opening in "{[" else None
    with no_collection(), blamed_on(name):
        if data is None:
            parse = parse_path_tree if is_path_tree(text) else parse_knuth
            strategy = parse(text, rule_options, deadline)
            own_secrets = parse is parse_path_tree and "words" not in rule_options
            return ProofFile(strategy.game, strategy=strategy, own_secrets=own_secrets)
        file = file_from_json(data, deadline)
        require_rules(file.game.rules, rule_options)
        return file


def _refuse_padding(content: bytes, name: str, deadline: Deadline) -> None:
    """Keep a few kilobytes of gzip from being parsed into gigabytes of objects.

    A cap on size cannot, since real proofs are as large. But they do not compress a hundredfold.
    """
    allowed = _FREE_VALUES
    for start in deadline.watch(range(0, len(content), _PIECE)):
        piece = content[start : start + _PIECE]
        values = sum(map(piece.count, b",[{(")) + len(piece) // 16
        allowed += _VALUES_PER_PACKED_BYTE * len(zlib.compress(piece, 1)) - values
        if allowed < 0:
            raise TooLargeError(f"{name}: is too large and repetitive to be a proof")
