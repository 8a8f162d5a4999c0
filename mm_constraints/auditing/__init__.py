"""`mm audit` and `mm score`: finding the fault in a program that scores guesses.

A *scorer* works out the reply to a guess, and a *pair* is a secret with a guess. audit.py and
score.py have the public functions, results.py has what they return, and text.py and json_form.py
print it. The work is done in:

- faults/: the known faulty scoring rules. They score many pairs at once, using pairs.py.
- log.py: auditing a log of replies.
- scorers/: auditing a function or a program by running it.
- vectors.py: choosing test vectors from the pairs that samples.py generates.
"""

from mm_constraints.auditing.audit import audit, audit_scorer, audit_vectors
from mm_constraints.auditing.results import Audit, ScorerAudit, Vectors
from mm_constraints.auditing.score import score

__all__ = ["Audit", "ScorerAudit", "Vectors", "audit", "audit_scorer", "audit_vectors", "score"]
