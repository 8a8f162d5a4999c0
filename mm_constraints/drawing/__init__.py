"""What all pictures and pages share: shapes, pegs, replies, styles and the file formats.

A picture is built as a `Figure` (figure.py), which render.py writes as SVG, PNG, PDF or TikZ.
"""
