"""The engines that find the secrets that fit a history: SAT, CP-SAT and a NumPy scan.

- `question` defines what can be asked, and `model` the interface that every engine answers it by.
- `choose` picks an engine and builds it: `scan`, `sat` or `cp_sat`. In a word game, `words_first`
  tries the known words before the engine.
- `encoding` writes the history as constraints, once for both solvers. It uses `secret` for the
  code, `replies` for the hints, and `formula` to speak to either solver.
- `dimacs` is `mm encode`, and `open_model` lets users add constraints of their own.

docs/encodings.md describes the constraints.
"""

from mm_constraints.hint_model.dimacs import Dimacs, encode
from mm_constraints.hint_model.model import Listing
from mm_constraints.hint_model.open_model import Model, model

__all__ = ["Dimacs", "Listing", "Model", "encode", "model"]
