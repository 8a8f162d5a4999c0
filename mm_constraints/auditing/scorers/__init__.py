"""Auditing a scorer by running it: a function in this process, or a program.

plan.py chooses the pairs, and function.py or program.py gives them to the scorer. run.py collects
its answers, answers.py reads them as replies, and evaluation.py compares those with the true ones.
"""
