"""Rules, histories, strategies and their files, in pure Python.

This folder is the specification: the faster code elsewhere is tested against it.
"""

from mm_constraints.game.feedback import Reply, Shared, Tiles
from mm_constraints.game.game import Game, Goal
from mm_constraints.game.hint import Hint
from mm_constraints.game.history import History
from mm_constraints.game.proof import Proof
from mm_constraints.game.reply import Label
from mm_constraints.game.rules import Rules
from mm_constraints.game.stored.proof_io import read_proof, write_proof
from mm_constraints.game.strategy import Found, Move, Strategy

__all__ = [
    "Found",
    "Game",
    "Goal",
    "Hint",
    "History",
    "Label",
    "Move",
    "Proof",
    "Reply",
    "Rules",
    "Shared",
    "Strategy",
    "Tiles",
    "read_proof",
    "write_proof",
]
