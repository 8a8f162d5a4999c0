"""The languages whose words are bundled. `lexicons` has the words themselves."""

import string

from mm_constraints.support.choice import Choice

WORD_LENGTH = 5
ALPHABET = tuple(string.ascii_lowercase)


class Lexicon(Choice):
    """A language whose words are bundled: those of `WORD_LENGTH` letters from `ALPHABET`."""

    ENGLISH = "english"
