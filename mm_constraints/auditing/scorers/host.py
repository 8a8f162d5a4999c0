"""The child process of `mm audit --function`, which keeps a crash or a hang out of `mm` itself.

Its argument is MODULE:NAME. It reads lines of a secret, a tab and a guess, and prints the replies.
"""

import os
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

from mm_constraints.auditing.scorers.python_values import text_writer
from mm_constraints.support.errors import quoted

CANNOT_LOAD = 78
"""The exit status if the function cannot be loaded (EX_CONFIG). The last error line says why."""


def serve(name: str) -> None:
    # The function's own input() and print() must not touch the pairs and the answers.
    pairs, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        function = _load(name)
    except (Exception, SystemExit) as error:
        sys.stderr.write(f"\n{quoted(name, 80)} cannot be loaded: {type(error).__name__}: {error}")
        sys.exit(CANNOT_LOAD)
    as_text = text_writer()
    for line in os.fdopen(pairs, encoding="utf-8"):
        secret, guess = line[:-1].split("\t")
        value = function(secret, guess)
        os.write(answers, f"{as_text(value)}\n".encode(errors="replace"))


def _load(name: str) -> Any:
    module, _, attributes = name.rpartition(":")
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).parent))
        module = Path(module).stem
    function: Any = reduce(getattr, attributes.split("."), import_module(module))
    if not callable(function):
        raise TypeError("it is not a function")
    return function


if __name__ == "__main__":
    serve(sys.argv[1])
