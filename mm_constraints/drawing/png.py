"""Figures as PNG: resvg converts their SVG."""

import math
import subprocess
import sys

from mm_constraints.drawing.assets import FONTS
from mm_constraints.drawing.figure import Figure
from mm_constraints.drawing.svg import svg
from mm_constraints.support.errors import InputError, TooLargeError

_USUAL_ZOOM = 2  # Sharp on a high-resolution screen.
_MAX_SIDE = 32_000  # Browsers cannot show an image with a longer side.
_MAX_PIXELS = 60_000_000  # About 240 MB while it is drawn.

# resvg holds the GIL, for seconds on a large picture. In a process of its own, Ctrl-C and a time
# limit can still stop it.
_CONVERTER = """
import sys, resvg_py
zoom, *fonts = sys.argv[1:]
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, zoom=float(zoom), font_files=fonts))
"""


def png(figure: Figure) -> bytes:
    width, height = figure.width, figure.height
    zoom = min(_USUAL_ZOOM, _MAX_SIDE / max(width, height), math.sqrt(_MAX_PIXELS / width / height))
    if zoom < 1:
        raise TooLargeError(
            f"at {width:,.0f} by {height:,.0f} pixels the picture is too large for a PNG: "
            "write an SVG, or draw a smaller part"
        )
    command = [sys.executable, "-P", "-c", _CONVERTER, str(zoom), *map(str, FONTS.values())]
    done = subprocess.run(command, input=svg(figure).encode(), capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[-1]
        raise InputError(f"resvg could not draw this PNG, so write an SVG. {cause}")
    return done.stdout
