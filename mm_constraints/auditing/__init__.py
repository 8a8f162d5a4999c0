"""`mm audit` and `mm score`: finding the fault in a program that scores guesses.

audit.py and score.py have the public functions, results.py what they return, and text.py and
json_form.py how that is shown. The work is done in:

- faults/: the known faulty rules, which score many pairs at once by way of pairs.py;
- log.py: the audit of a log;
- scorers/: the audit of a function or a program, by asking it;
- vectors.py: test vectors, chosen from the pairs of samples.py.
"""

from mm_constraints.auditing.audit import audit, audit_scorer, audit_vectors
from mm_constraints.auditing.results import Audit, ScorerAudit, Vectors
from mm_constraints.auditing.score import score

__all__ = ["Audit", "ScorerAudit", "Vectors", "audit", "audit_scorer", "audit_vectors", "score"]
