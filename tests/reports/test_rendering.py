import csv
import io
import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from dechaff.errors import InputError
from dechaff.formats.writers.delimited import inert
from dechaff.learn.evaluation.evaluate import evaluate
from dechaff.learn.evaluation.report import CONDITIONS, ConditionSpec, Report
from dechaff.learn.recipe import Recipe
from dechaff.reports import render
from dechaff.reports.svg import scale
from training_data import dataset, random_texts

FOOTERS = {"=1+1": "@SUM(A1) 日本語 é\x0b goes on", "<b>x</b>": "<script>alert(1)</script><img src=x>"}


@pytest.fixture(scope="module")
def report():
    labels = list(FOOTERS) * 40
    texts = [f"{text} {FOOTERS[label]}" for text, label in zip(random_texts(80), labels, strict=True)]
    return evaluate(dataset(texts, labels, noise=FOOTERS.values()), Recipe("svm")).report()


def test_the_page_stands_alone_and_shows_text_as_text(report):
    page = LexborHTMLParser(render(report, "html").decode())
    assert page.css_first(".finding").text() == report.finding
    assert {cell.text() for cell in page.css(".passage")} == set(FOOTERS.values())
    assert "<b>x</b>" in [label.text() for label in page.css("svg text")]
    assert not page.css("script, link, [src], [href]")
    assert "url(" not in page.css_first("style").text()


def test_very_many_classes_get_a_list_of_mistakes_in_place_of_a_matrix():
    labels = [f"class {number}" for number in range(26)] * 2
    many = evaluate(dataset(random_texts(52), labels, folds=["train"] * 26 + ["test"] * 26)).report()
    page = LexborHTMLParser(render(many, "html").decode())
    assert not page.css(".matrices svg")
    assert len(page.css(".matrices tbody tr")) == 15


def test_json_is_the_report_in_readable_utf8(report):
    written = render(report, "json")
    assert json.loads(written) == report.to_dict()
    assert Report.from_dict(json.loads(written)) == report
    assert "日本語 é".encode() in written


def test_a_spreadsheet_sees_text_and_numbers_but_no_formula(report):
    rows = list(csv.DictReader(io.StringIO(render(report, "csv").decode("utf-8-sig"), newline="")))
    assert {row["label"] for row in rows if row["table"] == "class"} == {"'=1+1", "<b>x</b>"}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "@"))]
    differences = [float(row["value"]) for row in rows if row["measure"] == "difference"]
    assert differences == [pair.difference for pair in report.comparisons]
    assert min(differences) < 0


def test_an_unknown_format_is_refused(report):
    with pytest.raises(InputError, match="html, json, csv"):
        render(report, "pdf")


@pytest.mark.parametrize("cell", ["=1+1", "+a", "-2+3", "@x", "\tx", "\rx", " \n=1", "＝1", "-1\n=2"])
def test_a_formula_is_marked_as_text(cell):
    assert inert(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", [-0.02, -1, None, "-0.02", "+1", "-1e-05", "a=b", ""])
def test_numbers_and_plain_text_stay(cell):
    assert inert(cell) == cell


@pytest.mark.parametrize("shares", [[0, 0], [1, 1], [0, 1], [0.861, 0.862], [0.43, 0.999]])
def test_an_axis_holds_its_values_and_is_never_a_sliver(shares):
    axis = scale(shares, 10, 110, "percent")
    assert all(10 <= axis.place(share) <= 110 for share in shares)
    assert 0 <= axis.low <= axis.high - 0.049 < axis.high <= 1


def test_the_page_and_the_table_hold_the_curves_and_the_risk_bound(report):
    page = LexborHTMLParser(render(report, "html").decode())
    assert len(page.css(".panels polyline")) == 2 * 2 * 2
    assert "Risk bound" in page.text()
    assert "ransductive" not in page.text()
    rows = list(csv.DictReader(io.StringIO(render(report, "csv").decode("utf-8-sig"), newline="")))
    assert {"roc", "precision_recall", "coverage", "capacity"} <= {row["table"] for row in rows}
    errors = [float(row["value"]) for row in rows if row["measure"] == "error"]
    assert errors == pytest.approx([1 - figures.accuracy for figures in report.conditions.values()])


def test_a_transductive_run_says_so_at_the_top():
    made = evaluate(dataset(random_texts(40), "ab" * 20), Recipe("tsvm")).report()
    assert "Transductive" in LexborHTMLParser(render(made, "html").decode()).css_first(".notes").text()


def test_a_model_without_a_margin_or_weights_has_no_sections_for_them():
    page = render(evaluate(dataset(random_texts(40), "ab" * 20), Recipe("knn")).report(), "html").decode()
    assert "Support vectors" not in page
    assert "relies on" not in page


def test_one_entry_in_the_table_of_conditions_reaches_every_format(monkeypatch):
    spec = ConditionSpec("Cut, with copies left in.", text=lambda data: data.cleaned, baselines=("imported",))
    monkeypatch.setitem(CONDITIONS, "cut", spec)
    labels = list(FOOTERS) * 20
    texts = [f"{text} {FOOTERS[label]}" for text, label in zip(random_texts(40), labels, strict=True)]
    made = evaluate(dataset(texts, labels, noise=FOOTERS.values())).report()
    assert made.conditions["cut"].accuracy == made.conditions["cleaned"].accuracy < 0.9
    assert json.loads(render(made, "json"))["comparisons"][-1]["to"] == "cut"
    assert spec.description in render(made, "html").decode()
    assert b"comparison,imported to cut" in render(made, "csv")


@pytest.mark.parametrize("most", [0, 1, 3, 7, 999, 1001, 12_345_678])
def test_an_axis_of_counts_has_a_few_whole_ticks_from_zero(most):
    ticks = [tick for tick, _ in scale([0, most], 0, 100, steps=5).ticks]
    assert ticks[0] == 0 and ticks[-2] < max(most, 1) <= ticks[-1] and len(ticks) <= 6
    assert all(tick == int(tick) for tick in ticks)
