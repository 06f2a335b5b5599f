"""A report as one long table, a figure a row, ready to filter or pivot."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from dechaff.formats.writers.delimited import inert
from dechaff.learn.evaluation.names import FIGURES, RANKING_FIGURES, interval_key

COLUMNS = ["table", "condition", "label", "item", "measure", "value", "low", "high"]

Row = dict[str, Any]


def spreadsheet(columns: list[str], rows: Iterator[Row]) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, columns)
    writer.writeheader()
    writer.writerows({column: inert(cell) for column, cell in row.items()} for row in rows)
    # Excel takes a file without the byte order mark for one in the machine's legacy encoding.
    return out.getvalue().encode("utf-8-sig")


def as_csv(report: dict[str, Any]) -> bytes:
    return spreadsheet(COLUMNS, _rows(report))


def _rows(report: dict[str, Any]) -> Iterator[Row]:
    conditions = report["conditions"].items()
    for name, figures in conditions:
        for measure in FIGURES:
            low, high = figures[interval_key(measure)]
            yield from _measures(figures, [measure], table="summary", condition=name, low=low, high=high)
        measures = [*RANKING_FIGURES, "documents", "tested", "copies_left_out"]
        yield from _measures(figures, measures, table="summary", condition=name)
    for pair in report["comparisons"]:
        measures = ["documents", "removed", "before", "after", "difference", "p_value"]
        where = f"{pair['from']} to {pair['to']}"
        yield from _measures(pair, measures, table="comparison", condition=where, item=report["metric"])
    for name, figures in conditions:
        yield from (row | {"condition": name} for row in _details(figures, report["labels"]))
    yield from _labels_and_confidence(report)
    for passage in report["tied_passages"]:
        measures = ["documents", "share", "usual_share"]
        yield from _measures(passage, measures, table="tied_passage", label=passage["label"], item=passage["text"])
    yield from _measures(report["removed"], [key for key in report["removed"] if key != "by_user"], table="removed")
    for decision in report["decisions"]:
        measures = ["action", "kind", "user", "text", "documents", "tokens"]
        yield from _measures(decision, measures, table="decision", item=decision["id"])
    for label, size in report["set_aside"].items():
        yield {"table": "set_aside", "label": label, "measure": "documents", "value": size}
    run = {key: report[key] for key in ("finding", "model", "recipe", "transductive", "split", "folds")} | report[
        "settings"
    ]
    run |= report.get("run", {})
    yield from _measures(run, list(run), table="run")
    yield from ({"table": "run", "measure": "note", "value": note} for note in report["notes"])


def _labels_and_confidence(report: dict[str, Any]) -> Iterator[Row]:
    """A report that was stored before these figures existed has none of them."""
    if sampling := report.get("sampling"):
        yield from _measures(sampling, list(sampling), table="sampling")
    if section := report.get("relabelling"):
        yield from _measures(section, ["changed", "left_out"], table="relabelling")
        for name, pair in section["against"].items():
            measures, where = ["documents", "before", "after", "difference", "p_value"], f"against {name}"
            yield from _measures(pair, measures, table="relabelling", condition=where, item=report["metric"])
        for change in section["changes"]:
            was, now = (", ".join(change[side]) for side in ("from", "to"))
            yield from _measures(change, ["documents"], table="label_change", label=was, item=now)
    if calibration := report.get("calibration"):
        yield from _measures(calibration, ["answers", "mean_gap"], table="calibration", condition="cleaned")
        for number, group in enumerate(calibration["groups"], 1):
            yield from _measures(group, list(group), table="calibration", condition="cleaned", item=number)


def _details(figures: dict[str, Any], labels: list[str]) -> Iterator[Row]:
    for fold, accuracy in zip(figures["fold_names"], figures["fold_accuracies"], strict=True):
        yield {"table": "fold", "item": fold, "measure": "accuracy", "value": accuracy}
    for scores in figures["classes"]:
        measures = ["documents", "precision", "recall", "f1", "break_even", "roc_auc", "average_precision"]
        yield from _measures(scores, measures, table="class", label=scores["label"])
        yield from _curve(scores["roc"], table="roc", label=scores["label"], measure="recall")
        yield from _curve(
            scores["precision_recall"], table="precision_recall", label=scores["label"], measure="precision"
        )
    yield from _curve(figures["coverage"], table="coverage", measure="accuracy")
    yield from _measures(figures["capacity"], list(figures["capacity"]), table="capacity")
    for label, counts in zip(labels, figures["confusion"], strict=True):
        for predicted, count in zip(labels, counts, strict=True):
            if count:
                yield {"table": "confusion", "label": label, "item": predicted, "measure": "documents", "value": count}
    for label, words in figures["top_words"].items():
        for word in words:
            yield from _measures(word, ["weight"], table="top_word", label=label, item=word["word"])


def _curve(points: list[list[float]], **where: Any) -> Iterator[Row]:
    return (where | {"item": across, "value": up} for across, up in points)


def _measures(source: dict[str, Any], measures: list[str], **where: Any) -> Iterator[Row]:
    return (where | {"measure": measure, "value": source[measure]} for measure in measures)
