"""The course's one look. The colours are from Okabe and Ito's colour-blind-safe palette.

Colour never carries a meaning alone: each comes with a shape, a place or a name. Text is
always ink, which follows the page's theme.
"""

INK, PAPER = "#1c1c1e", "#ffffff"  # in a browser they stand for the page's own, light or dark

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
SCALE = 1.05  # how much larger than that it is in a notebook
WIDEST = 880  # a row of panels
TEXT_SIZE = 13
FONTS = ["DejaVu Sans", "Verdana", "Arial"]  # matplotlib brings the first, a browser may not
