"""The entry point of `mm` and `python -m mm_constraints`. It also catches unexpected errors.

The package is imported only once Ctrl-C can be caught, so two exit statuses are repeated here.
"""

import os
import sys

_UNDECIDED, _INTERRUPTED = 3, 130


def main() -> int:
    try:
        sys.unraisablehook = _stop_if_interrupted
        from mm_constraints.cli.main import main as run

        return run()
    except (Exception, KeyboardInterrupt) as error:
        if _is_interrupt(error):
            return _INTERRUPTED
        # Python's own status would be 1, which here means a definite no.
        if sys.flags.dev_mode:
            sys.__excepthook__(type(error), error, error.__traceback__)
        advice = "PYTHONDEVMODE=1 shows where"
        sys.stderr.write(f"mm: undecided: a fault in the program: {error!a:.300}. {advice}.\n")
        return _UNDECIDED


def _is_interrupt(error: BaseException | None) -> bool:
    """Say whether Ctrl-C caused an error. During an import, it can be wrapped in another one."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__context__)
    )


def _stop_if_interrupted(report: "sys.UnraisableHookArgs") -> None:
    """Exit on a Ctrl-C inside a finalizer, which Python would ignore. Imports run finalizers."""
    if _is_interrupt(report.exc_value):
        os._exit(_INTERRUPTED)
    sys.__unraisablehook__(report)


if __name__ == "__main__":
    sys.exit(main())
