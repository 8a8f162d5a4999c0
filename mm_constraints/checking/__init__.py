"""`mm check` and `mm codes`: can the hints all be true, which are false, and which codes fit?

- `check` runs the `searches`, which put what they prove into `findings`.
- `verdict` draws the conclusion from the findings, in the sentences of `verdict_words`.
- A `report` holds both, and `text` and `picture` show it.
- `many` checks the games of a class, and groups them by the scoring rule that may have been misread
  (`faulty_rules`, `misreadings`). `many_text` and `class_page` show the result.
- `list_codes` is `mm codes`.
"""

from mm_constraints.checking.check import check, judge
from mm_constraints.checking.class_page import write_class_page
from mm_constraints.checking.list_codes import codes
from mm_constraints.checking.many import GameVerdict, Summary, check_many
from mm_constraints.checking.report import Report, write_board
from mm_constraints.checking.verdict import HistoryVerdict

__all__ = [
    "GameVerdict",
    "HistoryVerdict",
    "Report",
    "Summary",
    "check",
    "check_many",
    "codes",
    "judge",
    "write_board",
    "write_class_page",
]
