"""What every picture shares: a phone-sized canvas, colour-blind-safe colours, text drawn as text."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import matplotlib
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# Okabe & Ito's palette.
BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, YELLOW, GREY = "#E69F00", "#56B4E9", "#F0E442", "#8A8A8A"
PALETTE = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, "#000000", YELLOW)

_DOTS_PER_INCH = 180
# matplotlib's settings and font cache belong to the whole process.
_drawing = threading.RLock()


@contextmanager
def canvas(height: float, width: float = 6.0) -> Iterator[Figure]:
    """A figure, sized in inches. Draw on it and call `png` before the block ends."""
    with _drawing, warnings.catch_warnings(), matplotlib.rc_context():
        # A warning about a missing glyph quotes the user's text.
        warnings.simplefilter("ignore")
        matplotlib.rcParams.update(
            {
                "text.parse_math": False,
                "font.size": 12,
                "axes.titlesize": 13,
                "axes.titleweight": "bold",
                "axes.spines.top": False,
                "axes.spines.right": False,
                "legend.frameon": False,
            }
        )
        figure = Figure(figsize=(width, height), dpi=_DOTS_PER_INCH, layout="constrained")
        FigureCanvasAgg(figure)
        try:
            yield figure
        finally:
            # A figure is full of cycles, so its megabytes of pixels would wait for a full collection.
            figure.clear()
            FigureCanvasBase(figure)


def png(figure: Figure) -> bytes:
    stream = BytesIO()
    figure.savefig(stream, format="png")
    return stream.getvalue()
