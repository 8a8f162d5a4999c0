from hypothesis import given, settings

from mm_constraints import Rules
from mm_constraints.trees.reply_lookup import reply_lookup
from tests import twins


def look_up(rules, table, secret, guess):
    entry = table["entries"][guess]
    held, played = rules.symbols_of(secret), rules.symbols_of(guess)
    distinct = list(dict.fromkeys(played[peg] for peg in entry["order"]))
    state = entry["start"]
    for peg in entry["order"]:
        number = distinct.index(held[peg]) + 1 if held[peg] in distinct else 0
        state = table["states"][state][str(number)]
    return rules.replies[state]


@settings(max_examples=60)
@given(twins.small_rules(classic=False))
def test_the_table_holds_every_true_reply(rules):
    guesses = list(rules.guesses())[::3]
    table = reply_lookup(rules, guesses)
    for guess in guesses:
        for secret in rules.secrets():
            assert look_up(rules, table, secret, guess) == rules.score(secret, guess)


def test_the_table_stays_small_where_a_cell_for_each_pair_would_not():
    rules = Rules.of(pegs=5, colors=7)
    assert len(reply_lookup(rules, rules.guesses())["states"]) < 1000
