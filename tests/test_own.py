"""A lecturer's own data and exercises."""

import numpy as np
import pytest

from beyond_accuracy import datasets, exercises

ROWS = [(f"{i}.5", str(i % 3), "weed" if i % 4 else "crop") for i in range(32)]
CLEAN = "height,leaves,kind\n" + "".join(",".join(row) + "\n" for row in ROWS)


@pytest.fixture
def load(tmp_path):
    def from_text(text, encoding="utf-8", **options):
        (tmp_path / "plants.csv").write_bytes(text.encode(encoding))
        return datasets.from_csv(tmp_path / "plants.csv", "kind", **options)

    return from_text


def everything(data):
    return [(part.features.tolist(), part.labels.tolist()) for part in vars(data).values()]


def test_each_case_is_in_one_set_and_each_class_is_shared_out_evenly(load):
    data = load(CLEAN)
    assert [part.class_counts.tolist() for part in vars(data).values()] == [[4, 12], [2, 6], [2, 6]]
    every = data.train + data.validation + data.test
    cases = zip(every.features.tolist(), every.labels, strict=True)
    assert sorted((*row, label) for row, label in cases) == [
        (float(a), float(b), k) for a, b, k in ROWS
    ]
    assert everything(load(CLEAN)) == everything(data) != everything(load(CLEAN, seed=1))
    assert load(CLEAN, features="leaves").train.feature_names == ["leaves"]


@pytest.mark.parametrize(
    "text, encoding",
    [
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(",", ", ").replace("weed\n", "Weed \n\n", 1) + ",,\n", "cp1252"),
        ("".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.splitlines())), "utf-8"),
        ("".join(f"{i or 'id'},{line}\n" for i, line in enumerate(CLEAN.splitlines())), "utf-8"),
        (f"Our plants\n\n{CLEAN}", "utf-8"),
    ],
    ids=["Excel in Europe", "tabs", "typed", "pandas", "an id", "a title"],
)
def test_a_file_as_people_save_it(load, text, encoding):
    assert everything(load(text, encoding)) == everything(load(CLEAN))


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("\n3.5,0", "\n,0", "Line 5: 'height' is ''"),
        ("\n3.5,0", "\ntall,0", "Line 5: 'height' is 'tall'"),
        ("\n3.5,0", "\nnan,0", "Line 5: 'height' is 'nan'"),
        ("\n3.5,0", '\n"3,500",0', "thousands or a decimal"),
        ("\n3.5,0,weed", "\n3.5,0,", "Line 5 has the label '': the label is missing"),
        ("\n3.5,0,weed", "\n3.5,weed", "Line 5 has 2 values"),
        ("\n3.5,0,weed", "\n3.5,0,wed", "4 cases or more.*'wed'"),
        ("crop", "weed", "two classes or more"),
        ("\n3.5,0", '\n"3,5",0', "thousands or a decimal"),
        ("crop", "weed.", "may be one class or two. Mend that"),
        ("kind", "type", "kind"),
    ],
)
def test_a_fault_is_named(load, old, new, message):
    with pytest.raises(ValueError, match=message):
        load(CLEAN.replace(old, new))


def test_exercises_of_each_kind(monkeypatch):
    def mean(values):
        return np.mean(values)

    def said(name, answer):
        return " ".join(exercises.check(name, answer).verdict)

    monkeypatch.setattr(exercises, "_defined", {})
    exercises.define("a", "B", why="So it is.", mistakes={"Too hasty.": "a"})
    exercises.define("b", 1 / 3, mistakes={"Half.": 0.5})
    exercises.define("c", mean, trials=[([1, 2, 6],), ([4],)], mistakes={"The median.": np.median})
    assert [said("a", letter) for letter in "bac"] == [
        "Correct So it is.",
        "Not yet Too hasty.",
        "Not yet It is not c. Read the choices again.",
    ]
    assert exercises.check("b", 0.33).correct and said("b", 0.5) == "Not yet Half."
    assert exercises.check("c", lambda v: sum(v) / len(v)).correct
    assert said("c", np.median).startswith("Not yet The median. With values = [1, 2, 6]")
    for answer, options in [(mean, {}), ("yes", {}), ("a", {"mistakes": {"b": "Too hasty."}})]:
        with pytest.raises(ValueError, match="Give"):
            exercises.define("d", answer, **options)
