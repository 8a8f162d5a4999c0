"""`mm check --why`: what the rows show, in small steps that a person can follow.

The method follows Demystify (Espasa, Gent and others), and the step-wise explanations of Bogaerts,
Gamba and Guns. It keeps a set of known facts, and always takes the simplest step that adds to it.

- `derive` is the entry point, and returns a `derivation`. `revealed` does so for a known secret.
- `facts` defines what can be known, and `knowledge` keeps what is known so far, and why.
- `propagation` takes the direct steps. Most are `counting` arguments about the `tallies` that the
  rules and the rows give. `replies` and `tiles` have those for each kind of feedback.
- When no direct step is left, `search` asks the SAT solver in `cores` for a few rows that show
  something new, and `cases` argues it by suppositions.
- `write_up` drops the steps that are not needed, and numbers the rest. `words` phrases the facts.
"""

from mm_constraints.reasons.derivation import Deduction, Derivation

__all__ = ["Deduction", "Derivation"]
