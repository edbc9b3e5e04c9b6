from beyond_accuracy.evaluate import file_form


def shown(form):
    return " ".join(getattr(child, "value", "") for child in form.result.children)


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
    assert "Choose the truth column" in shown(form)
    form.path.value = ""
    form.truth.value = "p_spam"
    assert "looks like a score" in shown(form)
