"""Which codes exist, and how a guess is answered."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Unpack

from mm_constraints.game.feedback import AnyReply, feedback_named
from mm_constraints.game.feedback.black_only import BLACK_ONLY
from mm_constraints.game.feedback.black_white import BLACK_WHITE
from mm_constraints.game.feedback.kind import Feedback
from mm_constraints.game.feedback.labels import Labels
from mm_constraints.game.hint import Code as Code
from mm_constraints.game.hint import Hint
from mm_constraints.game.language import ALPHABET, WORD_LENGTH, Lexicon
from mm_constraints.game.lies import COSTS, CostRows, Costs, LieCosts, LieModel, hint_cost, must_lie
from mm_constraints.game.reply_table import ReplyTable, tabulate
from mm_constraints.game.rule_options import TABLE_GAME_OPTIONS, RuleOptions, merge_options
from mm_constraints.game.symbols import (
    default_symbols,
    spelling,
    split_symbols,
    symbols_in,
    valid_symbols,
)
from mm_constraints.support.errors import InputError, quoted, require_count
from mm_constraints.support.phrases import counted, plural

MAX_PEGS = 32
MAX_WORDS = 50_000
MAX_REPLIES = 3**10
"""The most replies that `Rules.replies` lists: as many as ten tiles have."""


@dataclass(frozen=True)
class Rules:
    """The rules of one game. Build them with `Rules.of` or `Rules.from_function`.

    Attributes:
        repeats, repeat_guesses: Whether a secret, and a guess, may hold a symbol twice.
        leading_zero: Whether a code may start with the symbol 0.
        words: The only secrets, if there is a list of them.
        lie_model: Which false replies the maker may give.
        extra_guesses: Codes that may be played besides those that the other rules allow.
        lexicon: The language whose bundled words are the likely secrets. Other codes remain
            possible. It is dropped if `words` is given.
        hard: Hard mode: whether every guess must use what the earlier rows showed.
        reply_table: The true replies of a table game. It sets the other fields: there is one peg,
            the `symbols` are the labels of the guesses and secrets, and `words` are the secrets.
        lie_costs: What each reply costs the maker, in place of a built-in lie model.

    >>> rules = Rules.of(pegs=3)
    >>> rules.score("263", "361")
    Reply(black=1, white=1)
    >>> str(rules), rules.secret_count
    ('3x6', 216)
    """

    pegs: int = 4
    symbols: tuple[str, ...] = tuple("123456")
    repeats: bool = True
    repeat_guesses: bool = True
    leading_zero: bool = True
    feedback: Feedback[Any] = BLACK_WHITE
    words: tuple[Code, ...] | None = None
    lie_model: LieModel = LieModel.ANY
    extra_guesses: tuple[Code, ...] = ()
    lexicon: Lexicon | None = None
    hard: bool = False
    reply_table: ReplyTable | None = None
    lie_costs: LieCosts | None = None

    def __post_init__(self) -> None:
        _refuse_overrides(type(self))
        object.__setattr__(self, "lie_model", LieModel(self.lie_model))
        if self.reply_table is None:
            self._settle_pegs()
        else:
            self._settle_table(self.reply_table)
        if self.lie_costs is not None:
            if self.lie_model not in (LieModel.ANY, LieModel.TABLE) or self.hard:
                raise InputError("lie costs cannot be combined with another lie model or hard mode")
            object.__setattr__(self, "lie_model", LieModel.TABLE)
            _ = self.costs  # This refuses a table that does not fit the replies.
        elif self.lie_model is LieModel.TABLE:
            raise InputError("the lie model 'table' needs lie costs")

    def _settle_table(self, table: ReplyTable) -> None:
        if (costs := COSTS.get(self.lie_model)) and costs.near != costs.far:
            raise InputError(f"the lie model {self.lie_model} needs pegs: give lie costs instead")
        if self.hard:
            raise InputError("hard mode needs pegs, and a table game has none")
        secrets = tuple(sorted(table.secrets, key=table.places.__getitem__))
        implied = {"pegs": 1, "symbols": table.labels, "words": secrets, "extra_guesses": ()}
        for name, value in (implied | {"feedback": Labels.of(table), "lexicon": None}).items():
            object.__setattr__(self, name, value)

    def _settle_pegs(self) -> None:
        require_count("pegs", self.pegs, 1, MAX_PEGS)
        object.__setattr__(self, "symbols", valid_symbols(self.symbols))
        object.__setattr__(self, "feedback", feedback_named(self.feedback))
        for name in ("repeats", "repeat_guesses", "leading_zero", "hard"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{name} must be true or false, not {quoted(getattr(self, name))}")
        if self.repeats and not self.repeat_guesses:
            raise InputError("repeat_guesses cannot be false where secrets may repeat a symbol")
        if self.words is not None:
            require_count("the number of words", len(self.words), 1, MAX_WORDS)
            object.__setattr__(self, "words", self._in_order(self.words))
        require_count("the number of guesses", len(self.extra_guesses), 0, MAX_WORDS)
        if self.lexicon is not None:
            applies = (self.pegs, self.symbols, self.words) == (WORD_LENGTH, ALPHABET, None)
            object.__setattr__(self, "lexicon", Lexicon(self.lexicon) if applies else None)
        extra = self._in_order(self.extra_guesses)
        if self.lexicon is None:  # With a lexicon, keep all: they add to its bundled words.
            extra = tuple(code for code in extra if not self._allows(code, self.repeat_guesses))
        object.__setattr__(self, "extra_guesses", extra)
        if must_lie(self.lie_model) and self.feedback.reply_count(self.pegs) == 2:
            raise InputError(
                "this game has only one reply besides the hit, so a maker cannot always lie"
            )
        if must_lie(self.lie_model) and self.hard:
            raise InputError("hard mode is for games without lies, and here every row is one")
        if self.secret_count == 0:
            raise InputError(f"no code obeys these rules: {self}")

    @classmethod
    def of(cls, **options: Unpack[RuleOptions]) -> "Rules":
        """Build rules from options named like the command line's flags. The default is 4x6.

        `words` sets the pegs and the symbols, unless they are given. `guesses` are the codes that
        may be played besides the secrets.
        """
        if unknown := options.keys() - RuleOptions.__annotations__.keys():
            raise InputError(f"unknown rule {quoted(min(unknown))}")
        given = merge_options({}, options)
        table, lie_costs = given.get("reply_table"), given.get("lie_costs")
        if not isinstance(table, ReplyTable | None) or not isinstance(lie_costs, LieCosts | None):
            raise InputError("read a table with read_reply_table, and costs with read_lie_costs")
        of_pegs = options.keys() - TABLE_GAME_OPTIONS
        if table is not None and of_pegs:
            raise InputError(f"a table game has no pegs, so it takes no {min(of_pegs)}")
        if lie_costs is not None and given.get("lie_model") == LieModel.ANY:
            raise InputError("lie costs cannot be combined with the lie model any")
        words, guesses = given.get("words"), given.get("guesses") or ()
        for name, codes in (("words", words or ()), ("guesses", guesses)):
            if isinstance(codes, str) or not all(isinstance(code, str) for code in codes):
                raise InputError(f"{name} must be a list of words, each of them text")
        symbols: Sequence[str]
        if "symbols" in given:
            symbols = split_symbols(given["symbols"])
            if given.get("colors", len(symbols)) != len(symbols):
                raise InputError(f"colors is {given['colors']}, but {len(symbols)} are named")
        elif words and "colors" not in given:
            symbols = symbols_in(words, guesses)
        else:
            symbols = default_symbols(given.get("colors", 6))
        repeats = given.get("repeats", True)
        return cls(
            pegs=given.get("pegs", len(spelling(words[0])) if words else 4),
            symbols=tuple(symbols),
            repeats=repeats,
            repeat_guesses=given.get("repeat_guesses", repeats),
            leading_zero=given.get("leading_zero", True),
            feedback=feedback_named(given.get("feedback", BLACK_WHITE)),
            words=None if words is None else tuple(words),
            lie_model=LieModel(given.get("lie_model", LieModel.ANY)),
            extra_guesses=tuple(guesses),
            lexicon=Lexicon(given["lexicon"]) if "lexicon" in given else None,
            hard=given.get("hard", False),
            reply_table=table,
            lie_costs=lie_costs,
        )

    @classmethod
    def from_function(
        cls,
        score: Callable[[Any, Any], object],
        secrets: Iterable[Any],
        guesses: Iterable[Any] | None = None,
        lie_cost: Callable[[Any, Any], int | None] | None = None,
    ) -> "Rules":
        """Build a table game by calling `score` for every secret and guess.

        Afterwards, each secret, guess and reply is known by its text: the number 7 is "7".

        Args:
            score: `score(secret, guess)` is the true reply.
            guesses: By default, the secrets.
            lie_cost: `lie_cost(truth, given)` is 0, 1, or None if the reply is forbidden. By
                default the truth costs 0, and every other reply 1.

        >>> rules = Rules.from_function(lambda secret, guess: secret > guess, range(1, 9))
        >>> str(rules), rules.score("7", "3")
        ('8 secrets and 8 guesses', Label(reply='True'))
        """
        table, costs = tabulate(score, secrets, guesses, lie_cost)
        return cls(reply_table=table, lie_costs=LieCosts.of(costs) if costs else None)

    def __str__(self) -> str:
        if self.reply_table is not None:
            size = f"{self.secret_count:,} secrets and {counted(self.guess_count, 'guess')}"
            return f"{size}, lie costs" if self.lie_costs else size
        words, guesses = len(self.words or ()), len(self.extra_guesses)
        notes = {
            f"{words} {plural('word', words)}": words > 0,
            "no repeats": not self.repeat_guesses,
            "no repeats in the secret": self.repeat_guesses and not self.repeats,
            "no leading zero": self.banned_first is not None,
            f"{guesses} more {plural('guess', guesses)}": guesses > 0,
            self.feedback: self.feedback != BLACK_WHITE,
            "near lies only": self.lie_model is LieModel.NEAR,
            "a lie in every row": self.lie_model is LieModel.ALWAYS,
            "lie costs": self.lie_costs is not None,
            "hard mode": self.hard,
        }
        return ", ".join([f"{self.pegs}x{self.colors}", *(n for n in notes if notes[n])])

    @property
    def colors(self) -> int:
        """The number of symbols. A color is a symbol's index."""
        return len(self.symbols)

    @property
    def black_only(self) -> bool:
        return self.feedback == BLACK_ONLY

    @property
    def banned_first(self) -> int | None:
        """The color that cannot start a code, if there is one."""
        return None if self.leading_zero else self._color.get("0")

    def symbols_of(self, code: Code) -> Sequence[str]:
        """Return a code's symbols, one for each peg."""
        if self.reply_table is not None:
            return (code,)
        return code.split(" ") if self._joiner else code

    def colors_of(self, code: Code) -> tuple[int, ...]:
        """Return a code's colors. Codes are ordered as these tuples are."""
        return tuple(map(self._color.__getitem__, self.symbols_of(code)))

    def spell(self, colors: Iterable[int]) -> Code:
        """Return the code with these colors."""
        return self._joiner.join(self.symbols[color] for color in colors)

    def read_code(self, text: str) -> Code:
        """Return the code that `text` names: any row of the right length over the symbols.

        Spaces or commas may separate the symbols. Case is ignored unless that is ambiguous.
        """
        if not isinstance(text, str):
            raise InputError(f"a code must be text, not {quoted(text)}")
        if self.reply_table is not None:
            if text.strip() not in self._color:
                raise InputError(f"{quoted(text)} is neither a secret nor a guess of the table")
            return text.strip()
        if not self._joiner and len(text) == self.pegs and self._color.keys() >= set(text):
            return str(text)
        has_comma_symbol = any("," in symbol for symbol in self.symbols)
        parts = (text if has_comma_symbol else text.replace(",", " ")).split()
        if not self._joiner:
            parts = list("".join(parts))
        if len(parts) != self.pegs:
            raise InputError(f"{quoted(text)} has {len(parts)} pegs, not {self.pegs}")
        return self.spell(self._read_symbol(part, text) for part in parts)

    def is_secret(self, code: Code) -> bool:
        """Say whether the maker may choose this code."""
        return self._allows(code, self.repeats)

    def is_guess(self, code: Code) -> bool:
        """Say whether a strategy may play this code."""
        if self.reply_table is not None:
            return self._color.get(code, self.colors) < self.guess_count
        return self._allows(code, self.repeat_guesses) or code in self._only_as_extra

    def secrets(self) -> Iterator[Code]:
        """Yield every possible secret, in order."""
        return self._codes(self.repeats)

    def guesses(self) -> Iterator[Code]:
        """Yield every code that a strategy may play, in order. With pegs, every secret is one."""
        if self.reply_table is not None:
            return iter(self.reply_table.guesses)
        allowed = self._codes(self.repeat_guesses)
        if not self._only_as_extra:
            return allowed
        return iter(heapq.merge(allowed, self._only_as_extra, key=self.colors_of))

    @cached_property
    def secret_count(self) -> int:
        return self._count(self.repeats)

    @cached_property
    def guess_count(self) -> int:
        if self.reply_table is not None:
            return len(self.reply_table.guesses)
        return self._count(self.repeat_guesses) + len(self._only_as_extra)

    def score(self, secret: Code, guess: Code) -> AnyReply:
        """Return the true reply."""
        reply: AnyReply = self.feedback.score(self.symbols_of(secret), self.symbols_of(guess))
        return reply

    def is_true(self, hint: Hint, secret: Code) -> bool:
        """Say whether a hint is true of this secret. Parts that it leaves unknown do not count."""
        return self.counts_as_true(hint, self.score(secret, hint.guess))

    def counts_as_true(self, hint: Hint, truth: AnyReply) -> bool:
        """Say whether a hint agrees with the true reply or, with lie costs, with any free one."""
        if self.lie_costs is None:
            return hint.agrees_with(truth)
        return hint_cost(self.costs, self.feedback, truth, hint) == 0

    @cached_property
    def costs(self) -> Costs | CostRows:
        """What each reply costs the maker. `hint_cost` and `reply_costs` read it."""
        if self.lie_costs is None:
            return COSTS[self.lie_model]
        return self.lie_costs.by_reply(self.replies, self.hit)

    def require_hit(self, what: str) -> None:
        """Refuse a table game that has no hit, for work that needs one."""
        if self.reply_table is not None and self.reply_table.hit is None:
            raise InputError(
                f"{what} needs a table with a hit: a reply that is true only if the guess is right"
            )

    def require_pegs(self, what: str) -> None:
        """Refuse a table game, and lie costs, for work that knows only the built-in games."""
        if self.reply_table is not None:
            raise InputError(f"{what} needs pegs, and a table game has none")
        if self.lie_costs is not None:
            raise InputError(f"{what} takes only the built-in lie models, not lie costs")

    def announces_hit(self, hint: Hint) -> bool:
        """Say whether a hint claims that its guess is the secret."""
        return self.feedback.announces_hit(hint, self.pegs)

    @cached_property
    def replies(self) -> tuple[AnyReply, ...]:
        """Every reply that a maker may give, in order. The last is the hit, if there is one."""
        count = self.feedback.reply_count(self.pegs)
        require_count(f"the number of replies in {self}", count, 1, MAX_REPLIES)
        return tuple(self.feedback.replies(self.pegs))

    @cached_property
    def hit(self) -> AnyReply:
        """The true reply when the guess is the secret."""
        reply: AnyReply = self.feedback.hit(self.pegs)
        return reply

    @cached_property
    def _color(self) -> dict[str, int]:
        return {symbol: color for color, symbol in enumerate(self.symbols)}

    @cached_property
    def _joiner(self) -> str:
        return " " if any(len(symbol) > 1 for symbol in self.symbols) else ""

    @cached_property
    def _word_set(self) -> frozenset[Code]:
        return frozenset(self.words or ())

    @cached_property
    def _only_as_extra(self) -> dict[Code, None]:
        """The extra guesses that the other rules forbid. The dict serves as an ordered set."""
        return dict.fromkeys(
            c for c in self.extra_guesses if not self._allows(c, self.repeat_guesses)
        )

    def _in_order(self, texts: Iterable[str]) -> tuple[Code, ...]:
        is_alphabetical = not self._joiner and list(self.symbols) == sorted(self.symbols)
        codes = set(map(self.read_code, texts))
        return tuple(sorted(codes, key=None if is_alphabetical else self.colors_of))

    def _read_symbol(self, part: str, text: str) -> int:
        if part in self._color:
            return self._color[part]
        alike = [c for c, symbol in enumerate(self.symbols) if symbol.casefold() == part.casefold()]
        if len(alike) != 1:
            raise InputError(
                f"{quoted(text)} holds {quoted(part)}, "
                f"which is not one of the symbols {quoted(self.spell(range(self.colors)), 80)}"
            )
        return alike[0]

    def _allows(self, code: Code, repeats: bool) -> bool:
        symbols = self.symbols_of(code)
        return (
            (self.words is None or code in self._word_set)
            and (repeats or len(set(symbols)) == self.pegs)
            and (self.leading_zero or symbols[0] != "0")
        )

    def _codes(self, repeats: bool) -> Iterator[Code]:
        rows: Iterable[tuple[str, ...]] = (
            itertools.product(self.symbols, repeat=self.pegs)
            if repeats
            else itertools.permutations(self.symbols, self.pegs)
        )
        codes = self.words or map(self._joiner.join, rows)
        return (code for code in codes if self._allows(code, repeats))

    def _count(self, repeats: bool) -> int:
        if self.words is not None:
            return sum(1 for _ in self._codes(repeats))
        first = self.colors if self.banned_first is None else self.colors - 1
        rest = self.pegs - 1
        return first * int(self.colors**rest if repeats else math.perm(self.colors - 1, rest))


def _refuse_overrides(kind: type[Rules]) -> None:
    """Refuse a subclass that overrides a rule. Solvers and saved files read only the fields."""
    for name in vars(Rules):
        is_rule = not name.startswith("_") and name not in Rules.__dataclass_fields__
        if (
            is_rule
            and name not in ("of", "from_function")
            and getattr(kind, name) is not getattr(Rules, name)
        ):
            raise InputError(
                f"{kind.__name__} has its own {name}, which the solvers would ignore: "
                "state a game with the fields of Rules, such as feedback and words"
            )
