"""The searches that make up a check. `plan` runs them in order.

Each is a generator that takes a hint model and the findings so far. Whenever it proves something,
it yields the updated findings, so nothing is lost if it is stopped.
"""
