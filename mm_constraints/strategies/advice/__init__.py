"""Choosing the next guess of a real game within a time limit, for `mm suggest` and `mm play`."""
