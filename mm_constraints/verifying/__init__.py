"""The proof checker. It shares no code with the searches whose results it checks.

docs/proof-format.md has the rules and their proofs. To see why a verdict is right, read:

- checker.py, for what is checked, and costs.py, for what each reply costs the maker;
- upper.py, which plays the strategy out;
- lower.py, which follows the refutation and collects the guesses that it leaves unanswered;
- volume.py and cpp/play_out.h, which refute those guesses.

The other files number the codes, share the work out, save it and report it.
"""

from mm_constraints.verifying.verdict import Verdict
from mm_constraints.verifying.verify import verify

__all__ = ["Verdict", "verify"]
