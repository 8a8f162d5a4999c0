"""Free text, from bare rows to a program's dialogue.

A *reading* is one hypothesis about the whole text: which codes are the guesses, and which notation
the replies are in. A *turn* is a guess with the text up to the next guess. A *fault* is a line that
a reading cannot explain. transcript.py runs these steps:

1. lexer.py finds everything that could be a code, and guesses.py groups those by their shape.
2. readings.py makes a reading for each shape and notation, and finds the reply in each turn.
3. evidence.py drops the readings whose guesses look like prose.
4. faults.py finds each reading's faults.
5. choice.py accepts a reading with none, or refuses the text.
6. order.py and skipped.py check the other lines, for a heading or a mistyped header.
"""
