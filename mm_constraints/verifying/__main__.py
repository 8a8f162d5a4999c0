"""`python -m mm_constraints.verifying FILE`: the checker alone, with no library but NumPy."""

import argparse
import sys

from mm_constraints.support.deadline import interrupt_as_deadline
from mm_constraints.support.errors import InputError
from mm_constraints.support.phrases import printable
from mm_constraints.verifying.verify import verify

VALID, INVALID, MALFORMED, UNDECIDED = 0, 1, 2, 3


def main() -> int:
    parser = argparse.ArgumentParser("python -m mm_constraints.verifying")
    parser.add_argument("file", help="a proof file")
    path = parser.parse_args().file
    try:
        with interrupt_as_deadline():
            verdict = verify(path)
    except InputError as error:
        sys.stderr.write(printable(f"{error}\n"))
        return MALFORMED
    except Exception as error:  # Python's own status would be 1, which here means invalid.
        cause = "out of memory" if isinstance(error, MemoryError) else f"{error!a:.300}"
        sys.stderr.write(f"Undecided: {cause}.\n")
        return UNDECIDED
    sys.stdout.write(printable(f"{verdict}\n"))
    return {True: VALID, False: INVALID, None: UNDECIDED}[verdict.valid]


if __name__ == "__main__":
    sys.exit(main())
