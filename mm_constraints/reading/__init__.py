"""Reading what people type and paste. docs/notations.md is the manual.

The entry points are `histories` (games), `scorings` (a scorer's log), `moves` (one code or reply),
`word_lists` and `table_games`. A history or a log goes through these steps, and any of them may
raise a `Refusal`:

1. `text` turns the file into numbered lines of plain characters.
2. `sources` takes out the `headers`. It then finds the raw `rows`, with `tables` if their parts
   have names (CSV, JSON, a pattern), and otherwise with `transcripts`. Both use `language` to
   recognize replies.
3. `spelling` infers the rules that nobody stated, and converts the `codes` and `replies` to them.
4. `document` divides the rows into games.

`vocabulary` holds the words and marks that the reader knows. After a refusal, `proposals` looks for
a flag or a header with which the file can be read.
"""

from mm_constraints.reading.histories import parse_history, read_histories, read_history
from mm_constraints.reading.table_games import read_lie_costs, read_reply_table

__all__ = ["parse_history", "read_histories", "read_history", "read_lie_costs", "read_reply_table"]
