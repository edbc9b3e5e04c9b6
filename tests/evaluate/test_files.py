"""Files as people save them give the clean file's figures, or an error that names the cause."""

import gzip
import json
import re
import signal
import subprocess
import sys
import threading

import openpyxl
import pandas as pd
import polars as pl
import pytest

from beyond_accuracy.evaluate import report
from beyond_accuracy.predictions import limits
from beyond_accuracy.predictions.rows import Rows

TRUTH, SCORE = [1, 0, 1, 0, 1, 0], [0.91, 0.2, 0.35, 0.57, 0.57, 0.07]
CLEAN = report(TRUTH, SCORE).numbers
KEYS = ["n", "tp", "fp", "fn", "tn", "roc_auc", "average_precision", "brier", "log_loss"]
T, S = "--truth truth", "--truth truth --score score"


def saved(header, line, no="0", yes="1", end="\n"):
    lines = [
        line.format(
            i=i,
            y=[no, yes][y],
            other=[yes, no][y],
            p=p,
            q=round(1 - p, 2),
            c=str(p).replace(".", ","),
            pc=round(100 * p),
        )
        for i, (y, p) in enumerate(zip(TRUTH, SCORE, strict=True), 1)
    ]
    return end.join([header, *lines, ""])


PLAIN = saved("truth,score", "{y},{p}")
SIXTY = ",".join(f"x{i}" for i in range(60))
FORMS = {
    "pandas": (saved(",y_true,proba", "{i},{y}.0,{p}"), "--truth y_true --score proba"),
    "write.csv": (
        saved('"","truth","score"', '"{i}","{y}",{p}', "no", "yes"),
        S + " --positive yes",
    ),
    "write.table": (saved('"truth" "score"', '"{y}" {p}', "not it", "yes"), S + " --positive yes"),
    "row names": (saved('"truth" "score"', '"case {i}" {y} {p}'), S),
    "bare row names": (saved("truth\tscore", "{i}\t{y}\t{p}"), S),
    "tidymodels": (
        saved(".pred_yes,.pred_class,outcome", "{p},no,{y}", "no", "yes"),
        "--truth outcome --score .pred_yes --positive yes",
    ),
    "Excel in Europe": (
        saved("\ufeffWahr;Score", "{y};{c}", "nein", "ja", "\r\n"),
        "--truth Wahr --score Score --positive ja",
    ),
    "quoted commas": (saved("truth,score", '{y},"{c}"'), S),
    "title rows": (saved('truth and score, "May\n,\n\ntruth,score'.replace('"', ""), "{y},{p}"), S),
    "percent": (saved("truth,score", "{y},{pc}%", "FALSE", "TRUE"), S),
    "French percent": (saved("truth;score", "{y};{pc},0\u202f%"), S),
    "spellings": (
        saved("truth,score", "{y},{p}", "ham", "spam").replace("spam", "Spam ", 1),
        S + " --positive SPAM",
    ),
    "Weka": (
        saved(
            "inst#,actual,predicted,error,p_no,p_yes", "{i},{y},2:yes,,{q},*{p}", "1:no", "2:yes"
        ),
        "--truth actual --score p_yes --positive yes",
    ),
    "None": (saved("truth,score", "{y},{p}", "Some", "None"), S + " --positive None"),
    "wide": (saved(f"{SIXTY},truth,score", "," * 60 + "{y},{p}"), S),
    "each class": (saved("truth,a,b", "{y},{q},{p}"), T + " --score 0=a --score 1=b"),
    "equals signs": (
        saved("truth,P(y=1)", "{y},{p}", ">50K", "<=50K"),
        T + " --score <=50K=P(y=1)",
    ),
    "UTF-16": (
        saved("truth\tscore", "{y}\t{p}", "gutartig", "bösartig").encode("utf-16"),
        S + " --positive bösartig",
    ),
    "Windows": (
        saved("truth,score", "{y},{p}", "bénin", "méchant").encode("cp1252"),
        S + " --positive méchant",
    ),
    "Cyrillic": (
        saved("truth,score", "{y},{p}", "нет", "да").encode("cp1251"),
        S + " --positive да --encoding cp1251",
    ),
    "savetxt": (saved("# truth score", "{y}.000e+00 {p}"), S),
    "savetxt with commas": (saved("# truth,score", "{y},{p}"), S),
    "shuffled row names": (saved("truth score", "{pc}{i} {y} {p}"), S),
    "quoted blanks": (PLAIN + '" "," "\n\u3000,\n', S),
    "old Mac": (PLAIN.replace("\n", "\r").rstrip(), S),
    "empty rows": (PLAIN.replace("\n1", "\n\n , \n,,,\n1") + ",\n\n", S),
    "padding": (saved(" Truth , Score ", ' "{y}" ,  {p} '), S),
    "aligned": (saved("  truth   score ", "      {y}    {p}"), S),
    "separator after rows": (saved("truth,score", "{y},{p},"), S),
    "separator after header": (saved("truth,score,", "{y},{p}"), S),
    "a name twice, among the others": (saved("x,truth,x,score", "a,{y},b,{p}"), S),
    "a last cell left off": (
        saved("truth,score,note", "{y},{p}").replace("0.2\n", '0.2,"a\nb"\n'),
        S,
    ),
    "row names before ids": (saved('"id" "truth" "score"', '"{i}" {y}0 {y} {p}'), S),
    "row names before ids, with commas": (saved('"id","truth","score"', '"{i}",1{i},{y},{p}'), S),
    "bare row names before ids": (saved("id truth score", "{i} 10{i} {y} {p}"), S),
    "a title with a comma": (
        saved("Threshold,0.5\ntruth,score", "{y},{p}", "a", "b"),
        S + " --positive b",
    ),
    "columns that pandas numbered": (saved("0,1", "{y},{p}"), "--truth 0 --score 1"),
    "a positive class that looks missing": (
        saved("truth,score", "{y},{p}", "EU", "NA"),
        S + " --positive NA",
    ),
    "gzip": (gzip.compress(saved("truth;score", "{y};{c}").encode("utf-16")), S),
    "JSON Lines": (saved("", '{{"id": [{i}], "truth": {y}, "score": {p}}}', "false", "true"), S),
    "JSON Lines, packed and with odd keys": (
        gzip.compress(
            saved("\ufeff", '{{"a/b": "{pc}%", "it\'s": "{y}"}}', end="\r\n\r\n").encode()
        ),
        "--truth it's --score a/b",
    ),
    "a note on two lines": (saved("truth,note,score", '{y},"one,\n""two""",{p}'), S),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_figures(figures, form):
    got = figures(*FORMS[form])
    assert [got[key] for key in KEYS] == [CLEAN[key] for key in KEYS]


def test_the_report_says_what_it_assumed(figures):
    assert "windows-1252" in figures(*FORMS["Windows"])["notes"][0]
    assert "'Spam', 'spam'" in figures(*FORMS["spellings"])["notes"][0]
    assert figures(*FORMS["spellings"])["labels"] == ["ham", "spam"]
    assert not figures(*FORMS["UTF-16"])["notes"]


def test_labels_with_no_scores(figures):
    got = figures("truth,said\n1.0,TRUE\n0,False\n1,0\n", T + " --predicted said")
    assert (got["tp"], got["fp"], got["fn"], got["tn"], got["roc_auc"]) == (1, 0, 1, 1, None)


def test_letters_are_merged_only_when_that_is_clear(figures, refusal):
    letters = "truth,said\na,a\nA,a\nb,b\nc,c\n"
    assert "--exact-labels" in refusal(letters, T + " --predicted said")
    assert figures(letters, T + " --predicted said --exact-labels")["accuracy"] == 0.75
    assert figures("truth,said\ny,Y\nN,n\n", T + " --predicted said --positive y")["accuracy"] == 1


@pytest.mark.parametrize(
    "labels, option",
    [
        (["001", "01", "1"], ""),
        (["16:9", "1:1", "4:3"], ""),
        (["250.1", "EU", "NA"], " --exact-labels"),
    ],
)
def test_codes_stay_as_written(figures, labels, option):
    content = "truth,said\n" + "".join(f"{label},{label}\n" for label in labels)
    assert figures(content, T + " --predicted said" + option)["labels"] == labels


@pytest.mark.parametrize(
    "row, said", [(["#N/A", "#DIV/0!"], "'#DIV/0!'"), (["=A2", "=B2"], "a formula that was never")]
)
def test_a_workbook_row_of_errors_is_not_taken_for_an_empty_one(tmp_path, refusal, row, said):
    file = workbook(tmp_path / "a.xlsx", one=[["truth", "score"], [1, 0.9], row, [0, 0.2]])
    assert f"row 3, column 'score', is {said}" in refusal(file, S)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save(path)
    return path


def test_workbooks(tmp_path, figures, refusal):
    table = [
        ["Results"],
        [],
        ["truth", "score"],
        *([bool(y), p] for y, p in zip(TRUTH, SCORE, strict=True)),
    ]
    table[3][1] = "91%"
    file = workbook(tmp_path / "a.xlsx", about=[["notes"]], may=table)
    assert [figures(file, S)[key] for key in KEYS] == [CLEAN[key] for key in KEYS]
    file = workbook(tmp_path / "b.xlsx", may=table, june=[*table, [True, "#N/A"]])
    assert "--sheet" in refusal(file, S)
    assert figures(file, S + " --sheet may")["n"] == 6
    assert "Sheet 'june', row 10, column 'score'" in refusal(file, S + " --sheet june")


@pytest.mark.parametrize(
    "content, message",
    [
        (PLAIN + "\n\n1,\n", "Line 10, column 'score', is empty"),
        (PLAIN + "1,high\n", "Line 8, column 'score', is 'high'"),
        (PLAIN + "1,inf\n", "Line 8, column 'score', is 'inf'"),
        (PLAIN + "#N/A,0.5\n", "Line 8, column 'truth', is '#N/A'"),
        (PLAIN + "NA,0.5\n", "Line 8, column 'truth', is 'NA'"),
        (PLAIN + ",0.5\n", "Line 8, column 'truth', is empty"),
        (PLAIN + "0.3,0.5\n", "Line 8, column 'truth', .* looks like a score"),
        (PLAIN + "1?,0.5\n", r"Line 8 .* typo: '1\?,0.5'"),
        (PLAIN + "2,0.5\n", "two labels, but there are 0, 1, 2"),
        ("truth,score\nspam,0.9\nspam,0.8\nspam.,0.7\n", "'spam', 'spam.' may be one class"),
        (PLAIN + ".,0.5\n", "Line 8, .* missing label"),
        (PLAIN + "1:?,0.5\n", "Line 8, .* missing label"),
        ('n,truth,score\n"a,1,0.9\nb,0,0.8\n12",1,0.8\nc,0,0.1\n', "Line 2 opens a quote"),
        (saved("case,truth,score", "{i},{y},{c}"), "Line 2 has 4 values"),
        (saved("inst#,truth,score", "{i},{y},{q},{p}"), "Line 2 has 4 values"),
        (PLAIN + "1\n", "Line 8 has 1 value, not 2.* before column 'score'"),
        (PLAIN + "1,0,91\n", "Line 8 has 3 values.*'91' is left over"),
        (PLAIN + PLAIN, "Line 8, column 'score', is 'score'"),
        (PLAIN + '1,"0.5\n0,0.1\n', "quote|Line 8"),
        (saved("truth,score", "{y},{c}"), "Line 2 has 3 values"),
        ('Title\ntruth,n,score\n1,"a\nb",0.9\n,only a note,\n', "Line 5, column 'score', is empty"),
        ("truth,note,score\n1,a,0.9\n0,0.1\n", "Line 3 has 2 values"),
        ("truth score note\n1 0.9 a\n0 0.1\n", "Line 3 has 2 values"),
        ('truth,score\n1,"1,234"\n0,987\n', "Line 2.*'1,234'.*thousands"),
        ("truth;score\n1;1.234\n0;0,5\n", "Line 2.*decimal comma"),
        ("truth,score\n1,91%\n0,20\n", "Line 3.*% sign"),
        (
            "Results\nlabel,score,id\n1,0.9,7\n",
            "no column 'truth'. The columns are 'label', 'score', 'id'",
        ),
        ("a;b\n1;0,9\n", "no column 'truth', 'score'. The columns are 'a', 'b'"),
        ("truth,score,score\n1,0.9,0.8\n", "'score' appears more than once"),
        ("truth,score\n", "no rows"),
        ("truth,score", "no rows"),
        ("\n", "empty"),
        (b"\x07\0\0", "not plain text"),
        (b"PK\x03\x04 broken", "not a workbook"),
        (saved("truth,score", "{y},{p}", "ham", "spam"), "positive.*'ham', 'spam'"),
        pytest.param(
            "truth,score\n" + "".join(f"id{i},0.5\n" for i in range(6000)),
            "'truth' has over 1,000",
            id="ids",
        ),
    ],
)
def test_a_fault_is_named(refusal, content, message):
    assert re.search(message, refusal(content, S))


def test_a_fault_far_down_a_file(refusal):
    assert "Line 120002 has 3" in refusal("truth,score\n" + "1,0.5\n" * 120_000 + "1,0.5,x\n", S)


def test_an_open_quote_above_megabytes_of_rows(refusal):
    assert "Line 8 opens a quote" in refusal(PLAIN + '1,"0.5\n' + "1,0.5\n" * 900_000, S)


def test_other_refusals(refusal, tmp_path):
    assert "Cannot read" in refusal(tmp_path / "absent.csv", S)
    assert "nothing to judge" in refusal(PLAIN, T)
    assert "say whose" in refusal(PLAIN, S + " --score score")
    assert "two scores" in refusal(PLAIN, T + " --score 1=score --score 1.0=score")
    assert "finite" in refusal(PLAIN, S + " --threshold nan")
    assert "'klingon'" in refusal(PLAIN, S + " --encoding klingon")
    assert "header is repeated" in refusal("truth,p\na,b\ntruth,p\n", T + " --predicted p")
    assert "no label in common" in refusal("truth,p\nham,0\nspam,0\n", T + " --predicted p")
    assert "ruled line" in refusal("truth,p\n-----,---\na,b\n", T + " --predicted p")
    assert "no label in common" in refusal("truth,p\n1,yes\n0,no\n", T + " --predicted p")


def test_the_limits(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 5)
    assert "limits are 5 rows" in refusal(PLAIN, S)
    monkeypatch.setattr(limits, "MOST_BYTES", 10)
    assert "over 1 GB" in refusal(PLAIN, S)


def test_a_file_with_no_header_keeps_its_first_case(figures, refusal):
    content = saved("", "{y},{p}")
    got = figures(content, "--truth", "column 1", "--score", "column 2")
    assert [got[key] for key in KEYS] == [CLEAN[key] for key in KEYS]
    assert "The columns are 'column 1', 'column 2'" in refusal(content, S)
    assert "no column 'column 1'" in refusal(PLAIN, "--score score --truth", "column 1")


def test_every_line_is_the_header_a_case_or_named_in_a_note(figures):
    got = figures(
        "Results, May 2026\nModel,resnet50\n\ny,said\ncat,cat\ndog,cat\nowl,owl\n",
        "--truth y --predicted said",
    )
    assert got["n"] == 3 and re.search(
        "Line 1 was skipped.*'Results,May 2026'.*line 2", got["notes"][0]
    )


def test_standard_input():
    words = [sys.executable, "-m", "beyond_accuracy", "report", "-", *S.split(), "--json"]
    for content in PLAIN.encode(), FORMS["gzip"][0]:
        assert json.loads(subprocess.check_output(words, input=content))["brier"] == CLEAN["brier"]


@pytest.mark.parametrize("kind", [pl.Float64, pl.Float32, pl.Decimal(4, 2), pl.String])
@pytest.mark.parametrize("truth", [pl.Boolean, pl.Int8, pl.Float64, pl.String])
def test_parquet(tmp_path, figures, truth, kind):
    file = tmp_path / "truth=7" / "it's [1]*.parquet"
    file.parent.mkdir()
    frame = pl.DataFrame({"more": [[1]] * 6, "Truth": TRUTH, "score": SCORE})
    with file.open("wb") as opened:
        frame.cast({"Truth": truth, "score": pl.String}).cast({"score": kind}).write_parquet(opened)
    for given in file, gzip.compress(file.read_bytes()):
        got = figures(given, S + " --threshold 0.57")  # as a float32, 0.57 is a little less
        assert [got[key] for key in KEYS] == pytest.approx([CLEAN[key] for key in KEYS])


def test_a_fault_in_parquet_or_json_lines_is_named(tmp_path, refusal):
    frame, file = pl.DataFrame({"truth": [1, None, 0], "score": [0.9, 0.2, None]}), tmp_path / "a"
    frame.write_parquet(file)
    assert "Row 3, column 'score', is empty" in refusal(file, S)
    assert "damaged" in refusal(file.read_bytes()[:-20], S)
    frame.head(2).write_parquet(file)
    assert "Row 2, column 'truth', is empty" in refusal(file, S)
    assert "The columns are 'truth', 'score'" in refusal(file, T + " --score p")
    frame.head(0).write_parquet(file)
    assert "no rows" in refusal(file, S)
    lines = frame.head(1).write_ndjson() * 300
    assert "Line 302, column 'score', is empty" in refusal(lines + '\n{"truth": 0}', S)
    assert "Line 301 is not one whole JSON object" in refusal(lines + '{"truth": 0, "sc', S)
    assert "Line 301 is not one whole JSON object" in refusal(lines + "[0, 0.2]\n", S)
    assert "Line 1 is not one whole JSON object" in refusal("// May\n" + lines, S)
    assert "gzip file is damaged" in refusal(gzip.compress(PLAIN.encode())[:-9], S)


@pytest.mark.parametrize(
    "write, name",
    [
        (lambda frame, file: pl.DataFrame(frame.to_dict("list")).write_ipc(file), "Arrow"),
        (lambda frame, file: frame.to_pickle(file), "pickle"),
        (lambda frame, file: frame.to_json(file), "one JSON document"),
        (lambda frame, file: frame.to_json(file, orient="records"), "one JSON document"),
        (lambda frame, file: frame.to_json(file, indent=2), "one JSON document"),
        (lambda frame, file: frame.to_html(file), "HTML"),
        (lambda frame, file: frame.to_stata(file, version=118), "Stata"),
        (lambda frame, file: frame.to_csv(file, compression="zip"), "a zip archive"),
        (lambda frame, file: frame.to_csv(file, compression="bz2"), "other than gzip"),
        (lambda frame, file: frame.to_csv(file, compression="xz"), "other than gzip"),
        (lambda frame, file: frame.to_numpy().dump(file), "pickle"),
    ],
)
def test_another_format_is_named_as_unsupported(tmp_path, refusal, write, name):
    write(pd.DataFrame({"truth": TRUTH, "score": SCORE}), file := tmp_path / "saved")
    assert re.search(f"{name}.* not supported", refusal(file, S))


def test_merged_cells_and_what_lies_beside_the_table(tmp_path, figures, refusal):
    book = openpyxl.Workbook()
    sheet, side = book.active, book.create_sheet("side")
    for row in [["May"], ["truth", "score"], *sorted(zip(TRUTH, SCORE, strict=True))]:
        sheet.append(row)
    for cells in "A1:B1", "A3:A5", "A6:A8":
        sheet.merge_cells(cells)
    side["A1"] = side["XFD1048576"] = sheet["XFD1048576"] = sheet["F4"] = "stray"
    book.copy_worksheet(sheet).sheet_state = "veryHidden"
    book.copy_worksheet(sheet).sheet_state = "hidden"
    book.save(file := tmp_path / "a.xlsx")
    got = figures(file, S)
    assert [got[key] for key in KEYS] == [CLEAN[key] for key in KEYS]
    assert "Row 1,048,576 was skipped" in got["notes"][0]
    sheet["A900000"] = 1
    book.save(file)
    assert "row 900000, column 'score', is empty" in refusal(file, S)


def test_a_damaged_workbook_or_a_lock_file_is_one_line(tmp_path, command, refusal):
    rows = [["truth", "score"], *zip(TRUTH, SCORE, strict=True)]
    data = workbook(tmp_path / "a.xlsx", one=rows).read_bytes()
    for start in range(0, len(data), 97):
        for damaged in data[: start + 4], data[:start] + b"\x13" * 9 + data[start + 9 :]:
            status, _, errors = command(damaged, S)
            assert (status, errors.count("\n")) in [(0, 0), (2, 1)]
    assert "not a workbook" in refusal(b"\xd0\xcf\x11\xe0" + data[:999], S)
    (lock := tmp_path / "~$a.xlsx").write_bytes(b"\x05owner" + b" " * 159)
    assert "lock on 'a.xlsx'" in refusal(lock, S)


def test_ctrl_c_inside_a_query_is_one_line(command, monkeypatch):
    def for_ever(self, *_):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        self.database.execute("SELECT sum(hash(range)) FROM range(200000000)").fetchall()

    monkeypatch.setattr(Rows, "load", for_ever)
    assert command(PLAIN, S) == (130, "", "beyond-accuracy: stopped.\n")
