"""The course's one look. The colours are from Okabe and Ito's colour-blind-safe palette.

Colour never carries a meaning alone: each comes with a shape, a place or a name. Text is
always ink, which follows the page's theme.
"""

from typing import Any

INK = "#1c1c1e"  # stands for the page's own text colour, light or dark, in a live view

BLUE, SKY, GREEN = "#0072b2", "#56b4e9", "#009e73"
AMBER, RED, PINK, GREY = "#e69f00", "#d55e00", "#cc79a7", "#8a939b"

# Right answers are cool and round. Mistakes are warm and pointed.
OUTCOME_COLOURS = {"TP": BLUE, "FP": AMBER, "FN": RED, "TN": GREY}
OUTCOME_SHAPES = {"TP": "o", "FP": "^", "FN": "D", "TN": "o"}

# Classes, models and other series keep clear of the outcomes' colours.
# The last two are for series that share a view with the three species.
SERIES_COLOURS = [GREEN, PINK, SKY, INK, GREY]
SERIES_SHAPES = ["o", "s", "^", "D", "v"]
SERIES_DASHES = [(), (6, 3), (2, 3), (), (6, 3)]
PLAIN = 3

PANEL_WIDTH = 400  # every length is in pixels, at the picture's natural size
TEXT_SIZE = 13
FONTS = ["DejaVu Sans", "Verdana", "Arial"]  # matplotlib brings the first, a browser may not

MATPLOTLIB: dict[str, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.sans-serif": FONTS,
    "font.size": TEXT_SIZE,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 9,
    "ytick.major.pad": 6,
    "grid.color": GREY,
    "grid.alpha": 0.25,
    "lines.scale_dashes": False,
    "legend.frameon": False,
    "legend.fontsize": 12,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.0,
    "legend.handlelength": 1.5,
    "legend.handletextpad": 0.4,
}
