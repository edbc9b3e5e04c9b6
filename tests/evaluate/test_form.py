import re

import pandas as pd
import pytest

from beyond_accuracy.evaluate import file_form


def shown(form):
    return " ".join(getattr(child, "value", "") for child in form.result.children)


def offered(box):
    return [value for _, value in box.options[1:]]


def test_it_opens_on_the_example():
    form = file_form()
    assert form.report.numbers["n"] == 970 and "example_predictions.csv" in shown(form)


def test_a_file_with_many_classes(tmp_path):
    file = tmp_path / "pets.csv"
    file.write_text("My pets\nkind;c;d;f\ncat;0,8;0,1;0,1\ndog;0,2;0,7;0,1\nfox;0,1;0,6;0,3\n")
    form = file_form()
    form.path.value = f'"{file}"'
    assert form.report is None and "970" not in shown(form) and "pets.csv" in shown(form)
    assert [value for _, value in form.truth.options] == [None, "kind", "c", "d", "f"]
    form.truth.value = "kind"
    for box, column in zip(form.scores.children, "cdf", strict=True):
        box.value = column
    form.button.click()
    assert form.report.numbers["matrix"] == [[1, 0, 0], [0, 1, 0], [0, 1, 0]]


def test_choosing_the_positive_class_keeps_the_score_column():
    form = file_form()
    form.positive.value = "ham"
    form.button.click()
    assert "look reversed" in shown(form)


def test_a_fault_replaces_the_last_result_and_stays_text():
    form = file_form()
    form.path.value = "<b>absent.csv"
    assert "Cannot read" in shown(form) and "970" not in shown(form) and "<b>" not in shown(form)
    form.button.click()
    assert "Cannot read" in shown(form)
    form.path.value = ""
    form.truth.value = None
    form.button.click()
    assert "Choose the truth column" in shown(form)
    form.truth.value = "p_spam"
    assert "looks like a score" in shown(form)


def judge(form, truth, predicted):
    form.truth.value, form.boxes["predicted"].value = truth, predicted
    form.button.click()
    return form.report.numbers


def test_it_has_the_exact_labels_that_its_message_asks_for(tmp_path):
    file = tmp_path / "regions.csv"
    file.write_text("y,said\nNA,NA\nEU,NA\nAS,AS\nEU,EU\n")
    form = file_form()
    form.path.value = str(file)
    form.truth.value = "y"
    assert form.boxes["exact_labels"].description in shown(form)
    form.boxes["exact_labels"].value = True
    assert judge(form, "y", "said")["accuracy"] == 0.75


def test_it_offers_every_sheet_with_its_own_columns(tmp_path):
    with pd.ExcelWriter(file := tmp_path / "runs.xlsx") as book:
        pd.DataFrame({"who": ["me"], "when": ["May"]}).to_excel(book, sheet_name="about")
        for name, said in {"old": [0, 0, 0, 0], "new": [0, 1, 1, 1]}.items():
            pd.DataFrame({"y": [0, 0, 1, 1], "said": said}).to_excel(book, sheet_name=name)
    form = file_form()
    form.path.value = str(file)
    assert offered(form.boxes["sheet"]) == ["about", "old", "new"]
    assert offered(form.truth) == ["who", "when"]
    form.boxes["sheet"].value = "new"
    assert judge(form, "y", "said")["matrix"] == [[1, 1], [0, 2]]


def test_it_has_the_encoding_that_its_message_asks_for(tmp_path):
    file = tmp_path / "wide.csv"
    file.write_text("y,said\n0,0\n0,1\n1,1\n1,1\n", encoding="utf-16-le")
    form = file_form()
    form.path.value = str(file)
    assert form.boxes["encoding"].description in shown(form)
    form.boxes["encoding"].value = "utf-16-le"
    assert judge(form, "y", "said")["matrix"] == [[1, 1], [0, 2]]
    form.path.value = ""  # the next file is not read in that encoding
    assert "p_spam" in offered(form.truth)


def test_nothing_reports_on_the_last_file_while_an_upload_is_on_its_way():
    form, about = file_form(), {"name": "<b>mine.csv", "size": 14}
    form.upload._handle_custom_msg(about, [])
    form.upload._handle_custom_msg(about | {"start": 0}, [b"y,said\n1"])
    assert "&lt;b&gt;mine.csv</strong>: Uploading" in shown(form)
    form.button.click()
    assert form.report is None and "example" not in shown(form)
    form.upload._handle_custom_msg(about | {"start": 9}, [b"1\n0,0"])
    assert "was lost" in shown(form)
    form.upload._handle_custom_msg(about | {"start": 8}, [b",1\n0,0"])
    assert judge(form, "y", "said")["matrix"] == [[1, 0], [0, 1]]


@pytest.mark.parametrize("key", ["Enter", "the button"])
def test_a_corrected_file_is_read_again(tmp_path, key):
    form, file = file_form(), tmp_path / "mine.csv"
    again = (
        form.button.click
        if key != "Enter"
        else lambda: form.path._handle_custom_msg({"event": "submit"}, [])
    )
    form.path.value = str(file)
    file.write_text("y,p\nham,0.1\n,0.9\n")
    again()
    form.truth.value, form.scores.children[0].value = "y", "p"
    assert not offered(form.positive)
    file.write_text("y,p\nham,0.1\nspam,0.9\n")
    again()
    form.positive.value = "spam"
    form.button.click()
    assert form.report.numbers["tp"] == 1


@pytest.mark.parametrize(
    "content, columns",
    [
        ("text,y,p\na;b,1,0.9\nc;d,0,0.1\ne;f,0,0.2\n", ["text", "y", "p"]),
        ('text,y,p\n"a|b, c",1,0.9\nc|d e,0,0.1\n', ["text", "y", "p"]),
        ("Results, May\ny;p\n1;0,9\n0;0,1\n", ["y", "p"]),
        ("Model,mine\nid,y,p\n1,1,0.9\n2,0,0.1\n", ["id", "y", "p"]),
        ("spam,said\nspam,spam\nham,spam\nham,ham\n", ["spam", "said"]),
        ("# y p\n1 0.9\n0 0.1\n", ["y", "p"]),
        ("1,0.9\n0,0.1\n", ["column 1", "column 2"]),
        ("a7;cat;0,9\nb2;dog;0,1\nc4;cat;0,8\n", ["column 1", "column 2", "column 3"]),
        ('{"y": 1}\n{"y": 0, "p": 0.1}\n', ["y", "p"]),
    ],
)
def test_it_finds_the_columns(tmp_path, content, columns):
    (file := tmp_path / "mine.txt").write_text(content)
    form = file_form()
    form.path.value = str(file)
    assert offered(form.truth) == columns


def test_its_messages_speak_of_its_own_boxes(tmp_path):
    (file := tmp_path / "mine.csv").write_text("y,p\nbénin,0.1\nméchant,0.9\n", "cp1252")
    form = file_form()
    form.path.value = str(file)
    form.truth.value, said = "y", []
    for box, value in (form.truth, "y"), (form.scores.children[0], "p"), (form.positive, "bénin"):
        box.value = value
        form.button.click()
        said += [shown(form)]
    for message, title in zip(said, ["score column", "positive class", "encoding"], strict=True):
        assert f"the “{title}” box" in message and not re.search(
            r" --[a-z]|=\.\.\.|Python", message
        )


def test_choices_outlast_a_wrong_path_and_carry_over_to_a_file_like_the_last(tmp_path):
    for name, score in ("a.csv", 0.9), ("b.csv", 0.2):
        (tmp_path / name).write_text(f"y,p\nham,0.1\nspam,{score}\n")
    form = file_form()
    form.path.value = str(tmp_path / "a.csv")
    form.truth.value, form.positive.value, form.scores.children[0].value = "y", "spam", "p"
    form.boxes["recall"].value = "90%"
    for name in "b.cs", "b.csv":
        form.path.value = str(tmp_path / name)
    form.button.click()
    assert form.report.numbers["fn"] == 1 and "floor of 90%" in form.report.summary[0]
