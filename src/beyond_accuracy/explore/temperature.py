"""Temperature scaling (lesson 11)."""

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.charts import curves
from beyond_accuracy.charts.axes import axis_around
from beyond_accuracy.charts.lines import guide, point, series
from beyond_accuracy.display import decimal
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Grip, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.probability import loss_from_log_odds, sigmoid
from beyond_accuracy.metrics.scores import Scores


def temperature(truth: ArrayLike, log_odds: ArrayLike) -> View:
    """Divide every logit by one number, and watch the calibration change but not the ranking."""
    raw = Scores(truth, log_odds)
    control = slider("temperature", np.geomspace(0.5, 32, 49), 1, ".2f")
    scaled = {t: Scores(raw.truth, sigmoid(raw.score / t)) for t in control.options.values()}
    loss = {t: loss_from_log_odds(raw.truth, raw.score / t).mean() for t in scaled}
    losses, baseline = list(loss.values()), raw.baseline("log_loss")

    x = Axis.of([0.5, 1, 2, 4, 8, 16, 32], "temperature", log=True)
    marks: list[Mark] = [
        Grip(control, control.values),
        series(0, list(scaled), losses, "the model"),
        guide([x.low, x.high], [baseline] * 2, "baseline"),
    ]
    y = axis_around([0, baseline, *losses], "log loss")
    panels = [
        curves.reliability_panel("The reliability diagram", 320),
        Panel("The log loss", x, y, marks, 320),
    ]

    def draw(t: float) -> Frame:
        s = scaled[t]
        # Rank by the logits: probabilities within 1e-16 of 1 are rounded into false ties.
        auc = Scores(raw.truth, raw.score / t).roc_auc
        return Frame(
            [curves.reliability_marks(s.reliability()), point(t, loss[t])],
            f"At a temperature of {t:.2f}, the log loss is {decimal(loss[t])}, the Brier score "
            f"is {decimal(s.brier)} and the calibration error is {decimal(s.calibration_error())}. "
            f"ROC AUC is {decimal(auc)}.",
        )

    description = "A reliability diagram at one temperature, beside the log loss at all of them."
    return View(description, panels, [control], draw)
