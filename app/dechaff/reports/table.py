"""A report or a study as one long table, a figure a row, ready to filter or pivot."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from dechaff.formats.writers.delimited import inert
from dechaff.learn.evaluation.report import FIGURES, RANKING_FIGURES, Figures, Report
from dechaff.reports.blocks import Block
from dechaff.reports.inventory import Inventory

COLUMNS = ["table", "condition", "label", "item", "measure", "value", "low", "high"]
STUDY_COLUMNS = ["table", "series", "item", "measure", "value", "low", "high"]

Row = dict[str, Any]


def as_csv(report: Report | dict[str, Any]) -> bytes:
    columns, rows = (COLUMNS, _rows(report)) if isinstance(report, Report) else (STUDY_COLUMNS, _study_rows(report))
    out = io.StringIO()
    writer = csv.DictWriter(out, columns)
    writer.writeheader()
    writer.writerows({column: inert(cell) for column, cell in row.items()} for row in rows)
    # Excel takes a file without the byte order mark for one in the machine's legacy encoding.
    return out.getvalue().encode("utf-8-sig")


def _rows(report: Report) -> Iterator[Row]:
    for name, figures in report.conditions.items():
        for measure in FIGURES:
            low, high = figures.bounds(measure)
            yield from _measures(figures, [measure], table="summary", condition=name, low=low, high=high)
        measures = [*RANKING_FIGURES, "documents", "tested", "copies_left_out"]
        yield from _measures(figures, measures, table="summary", condition=name)
    for pair in report.comparisons:
        measures = ["documents", "removed", "before", "after", "difference", "p_value"]
        where = f"{pair.baseline} to {pair.condition}"
        yield from _measures(pair, measures, table="comparison", condition=where, item=report.metric)
    for name, figures in report.conditions.items():
        yield from (row | {"condition": name} for row in _details(figures, report.labels))
    yield from _leaks(report)
    yield from _labels_and_confidence(report)
    for passage in report.tied_passages:
        measures = ["documents", "share", "usual_share"]
        yield from _measures(passage, measures, table="tied_passage", label=passage.label, item=passage.text)
    yield from _measures(report.removed, [key for key in asdict(report.removed) if key != "by_user"], table="removed")
    for decision in report.decisions:
        measures = ["action", "kind", "user", "text", "extent", "documents", "tokens"]
        yield from _measures(decision, measures, table="decision", item=decision.id)
    for label, size in report.set_aside.items():
        yield {"table": "set_aside", "label": label, "measure": "documents", "value": size}
    yield from _measures(report, ["finding", "model", "recipe", "transductive", "split", "folds"], table="run")
    yield from _entries(report.settings | report.run, table="run")
    yield from ({"table": "run", "measure": "note", "value": note} for note in report.notes)


def _leaks(report: Report) -> Iterator[Row]:
    if stripping := report.stripping:
        yield from _measures(stripping, ["items", "documents", "tokens", "token_share", "majority"], table="stripping")
        yield _bounded(stripping, "alone", stripping.alone_interval, table="stripping")
        for culprit in stripping.culprits:
            yield from _entries(asdict(culprit), table="culprit", item=culprit.item)
    for field in report.fields:
        where = {"table": "field", "condition": "cleaned", "item": field.name}
        yield _bounded(field, "score", field.interval, **where)
        yield from _measures(field, ["majority", "token_share"], **where)
    for group in report.groups:
        where = {"table": "held_out", "condition": group.column}
        yield from _measures(group, ["kind", "chosen", "tie", "values", "folds", "untested", "accuracy"], **where)
        yield _bounded(group, "score", group.interval, **where)
        yield _bounded(group, "score", group.new_groups_interval, **where) | {"measure": "new_groups_score"}
        yield _bounded(group, "random_score", group.random_interval, **where)
        yield from _measures(group.comparison, ["p_value"], **where)
        for one in group.by_group:
            where = {"table": "group", "condition": group.column, "item": one.value}
            yield _bounded(one, "score", one.interval, **where)
            yield from _measures(one, ["documents", "random_score"], **where)
    yield from ({"table": "run", "measure": "restating_column", "value": name} for name in report.restating_columns)
    if isinstance(report, Inventory):
        repeats = report.repeats
        yield from _measures(repeats, [key for key in asdict(repeats) if key != "largest"], table="repeats")
        for leftover in repeats.largest:
            yield from _entries(asdict(leftover), table="leftover", item=leftover.item)


def _bounded(record: Struct, measure: str, interval: list[float], **where: Any) -> Row:
    return where | {"measure": measure, "value": getattr(record, measure), "low": interval[0], "high": interval[1]}


def _labels_and_confidence(report: Report) -> Iterator[Row]:
    if report.sampling:
        yield from _entries(asdict(report.sampling), table="sampling")
    if section := report.relabelling:
        yield from _measures(section, ["changed", "left_out"], table="relabelling")
        for name, pair in section.against.items():
            measures, where = ["documents", "before", "after", "difference", "p_value"], f"against {name}"
            yield from _measures(pair, measures, table="relabelling", condition=where, item=report.metric)
        for change in section.changes:
            was, now = ", ".join(change.old), ", ".join(change.new)
            yield from _measures(change, ["documents"], table="label_change", label=was, item=now)
    if calibration := report.calibration:
        yield from _measures(calibration, ["answers", "mean_gap"], table="calibration", condition="cleaned")
        for number, group in enumerate(calibration.groups, 1):
            yield from _entries(asdict(group), table="calibration", condition="cleaned", item=number)


def _details(figures: Figures, labels: list[str]) -> Iterator[Row]:
    for fold, accuracy in zip(figures.fold_names, figures.fold_accuracies, strict=True):
        yield {"table": "fold", "item": fold, "measure": "accuracy", "value": accuracy}
    for scores in figures.classes:
        measures = ["documents", "precision", "recall", "f1", "break_even", "roc_auc", "average_precision"]
        yield from _measures(scores, measures, table="class", label=scores.label)
        yield from _curve(scores.roc, table="roc", label=scores.label, measure="recall")
        yield from _curve(scores.precision_recall, table="precision_recall", label=scores.label, measure="precision")
    yield from _curve(figures.coverage, table="coverage", measure="accuracy")
    yield from _entries(figures.capacity, table="capacity")
    for label, counts in zip(labels, figures.confusion, strict=True):
        for predicted, count in zip(labels, counts, strict=True):
            if count:
                yield {"table": "confusion", "label": label, "item": predicted, "measure": "documents", "value": count}
    for label, words in figures.top_words.items():
        for word in words:
            yield from _measures(word, ["weight"], table="top_word", label=label, item=word.word)


def _curve(points: list[list[float]], **where: Any) -> Iterator[Row]:
    return (where | {"item": across, "value": up} for across, up in points)


def _measures(record: Struct, measures: list[str], **where: Any) -> Iterator[Row]:
    return _entries({measure: getattr(record, measure) for measure in measures}, **where)


def _entries(values: dict[str, Any], **where: Any) -> Iterator[Row]:
    return (where | {"measure": measure, "value": value} for measure, value in values.items())


def _study_rows(report: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for block in report["blocks"]:
        for row in _block_rows(block):
            yield dict(zip(STUDY_COLUMNS, (block["title"], *row), strict=False))
    said = [(key, report[key]) for key in ("study", "finding")] + list(report.get("run", {}).items())
    said += [("note", note) for note in report["notes"]] + [("transductive", step) for step in report["transductive"]]
    yield from ({"table": "run", "measure": measure, "value": value} for measure, value in said)


def _block_rows(block: Block) -> Iterator[tuple[Any, ...]]:
    if block["type"] == "table":
        for item, *cells in block["rows"]:
            for column, cell in zip(block["columns"][1:], cells, strict=True):
                yield None, item, column["name"], cell
    for row in block["rows"] if block["type"] == "dots" else ():
        yield None, row["name"], block["x"]["name"], row["x"], row.get("low"), row.get("high")
    for group in block.get("groups", ()):
        yield from ((group["name"], word["word"], "weight", word["weight"]) for word in group["words"])
    for series in block.get("series", ()):
        for number, point in enumerate(series["points"], 1):
            if block["type"] == "lines":
                yield series["name"], point["x"], block["y"]["name"], point["y"], point.get("low"), point.get("high")
            else:
                yield from ((series["name"], point.get("name", number), block[key]["name"], point[key]) for key in "xy")
    yield from ((name, None, block["y"]["name"], level) for name, level in block.get("levels", {}).items())
