"""How long each view takes to open in Python, and the website to build."""

import sys
import time
from tempfile import TemporaryDirectory

from lessons.running import views
from measuring import fastest, process, table

from beyond_accuracy import Scores, datasets, explore, models
from beyond_accuracy.evaluate import report
from beyond_accuracy.resources import lessons


def main():
    live = [(lesson, view) for lesson in lessons() for view in views(lesson) if view.controls]
    slowest = {}
    for lesson, view in live:
        start = time.perf_counter()
        view.widget()
        slowest[lesson.name[:2]] = max(slowest.get(lesson.name[:2], 0), time.perf_counter() - start)
    table(
        ["Lesson", *slowest],
        [["Showing its slowest view, s", *(f"{t:.2f}" for t in slowest.values())]],
    )

    many = datasets.fraud(1_000_000, prevalence=0.1)
    y, p = many.truth, many.score
    work = {
        "The explorer on a million scores, from arrays to widget": lambda: explore.threshold(
            Scores(y, p)
        ).widget(),
        "`report` on a million scores, as text": lambda: report(y, p).text(),
        "Training the flower network (one step of the workbench)": models.flowers,
    }
    rows = [[name, f"{fastest(f, seconds=2)[0]:.2f}"] for name, f in work.items()]
    with TemporaryDirectory() as folder:
        rows += [
            ["`site`", f"{process(sys.executable, '-m', 'beyond_accuracy', 'site', folder)[1]:.0f}"]
        ]
    table(["Work", "Seconds"], rows)
