"""The model for the bundled word lists: any letters may be the secret, but words come first."""

from collections.abc import Callable, Iterable
from functools import cached_property

from mm_constraints.game.history import History
from mm_constraints.game.rules import Code
from mm_constraints.hint_model.model import Count, Engine, HintModel, Listing
from mm_constraints.hint_model.question import Condition, Question
from mm_constraints.hint_model.scan import ScanModel
from mm_constraints.hint_model.secret_list import known_words
from mm_constraints.support.deadline import Deadline


class WordsFirstModel(HintModel):
    """`find` scans the known words, and builds the engine for all strings only if none fits."""

    known_words: HintModel

    def __init__(
        self,
        history: History,
        deadline: Deadline,
        engine: Engine,
        load_engine: Callable[[], type[HintModel]],
    ) -> None:
        super().__init__(history, deadline)
        self.engine, self._load_engine = engine, load_engine
        self.known_words = ScanModel(history, deadline, known_words(history.rules))

    def codes(self, question: Question, limit: int | None = None) -> Listing:
        with self.paying_for(self._any_letters):
            return self._any_letters.codes(question, limit)

    def count(self, question: Question, enough: int | None = None) -> Count:
        with self.paying_for(self._any_letters):
            return self._any_letters.count(question, enough)

    def impossible(self, question: Question, conditions: Iterable[Condition]) -> set[Condition]:
        if not (unseen := self.known_words.impossible(question, conditions)):
            return unseen
        with self.paying_for(self._any_letters):
            return self._any_letters.impossible(question, unseen)

    def _find(self, question: Question) -> Code | None:
        if (word := self.known_words.find(question)) is not None:
            return word
        with self.paying_for(self._any_letters):
            return self._any_letters.find(question)

    @cached_property
    def _any_letters(self) -> HintModel:
        return self._load_engine()(self.history, self.deadline)
