"""Turning files into numbered lines of plain characters."""
