"""`mm review`: how well a game was played, guess by guess.

`run` has the public functions. `positions` replays the games, `solvers` find the best play in each
position, and `schedule` divides the time among those searches. `grades` turns their results into
figures, which `words`, `picture` and `many` display.
"""

from mm_constraints.reviewing.grades import RowReview
from mm_constraints.reviewing.many import PlayerSummary, Reviews
from mm_constraints.reviewing.report import Review
from mm_constraints.reviewing.run import review, review_many

__all__ = ["PlayerSummary", "Review", "Reviews", "RowReview", "review", "review_many"]
