"""A report as one long table, a figure a row, ready to filter or pivot."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from dechaff.formats.spreadsheet import inert

COLUMNS = ["table", "condition", "label", "item", "measure", "value", "low", "high"]

Row = dict[str, Any]


def as_csv(report: dict[str, Any]) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    writer.writerows({column: inert(cell) for column, cell in row.items()} for row in _rows(report))
    # Excel takes a file without the byte order mark for one in the machine's legacy encoding.
    return out.getvalue().encode("utf-8-sig")


def _rows(report: dict[str, Any]) -> Iterator[Row]:
    conditions = report["conditions"].items()
    for name, figures in conditions:
        for measure in ("accuracy", "micro_f1", "macro_f1"):
            low, high = figures["interval" if measure == "accuracy" else f"{measure}_interval"]
            yield from _measures(figures, [measure], table="summary", condition=name, low=low, high=high)
        yield from _measures(figures, ["documents", "tested", "copies_left_out"], table="summary", condition=name)
    for pair in report["comparisons"]:
        measures = ["documents", "removed", "before", "after", "difference", "p_value"]
        where = f"{pair['from']} to {pair['to']}"
        yield from _measures(pair, measures, table="comparison", condition=where, item=report["metric"])
    for name, figures in conditions:
        yield from (row | {"condition": name} for row in _details(figures, report["labels"]))
    for passage in report["tied_passages"]:
        measures = ["documents", "share", "usual_share"]
        yield from _measures(passage, measures, table="tied_passage", label=passage["label"], item=passage["text"])
    yield from _measures(report["removed"], [key for key in report["removed"] if key != "by_user"], table="removed")
    for decision in report["decisions"]:
        measures = ["action", "kind", "user", "text", "documents", "tokens"]
        yield from _measures(decision, measures, table="decision", item=decision["id"])
    for label, size in report["set_aside"].items():
        yield {"table": "set_aside", "label": label, "measure": "documents", "value": size}
    run = {key: report[key] for key in ("finding", "model", "split", "folds")} | report["settings"]
    run |= report.get("run", {})
    yield from _measures(run, list(run), table="run")
    yield from ({"table": "run", "measure": "note", "value": note} for note in report["notes"])


def _details(figures: dict[str, Any], labels: list[str]) -> Iterator[Row]:
    for fold, accuracy in zip(figures["fold_names"], figures["fold_accuracies"], strict=True):
        yield {"table": "fold", "item": fold, "measure": "accuracy", "value": accuracy}
    for scores in figures["classes"]:
        yield from _measures(scores, ["documents", "precision", "recall", "f1"], table="class", label=scores["label"])
    for label, counts in zip(labels, figures["confusion"], strict=True):
        for predicted, count in zip(labels, counts, strict=True):
            if count:
                yield {"table": "confusion", "label": label, "item": predicted, "measure": "documents", "value": count}
    for label, words in figures["top_words"].items():
        for word in words:
            yield from _measures(word, ["weight"], table="top_word", label=label, item=word["word"])


def _measures(source: dict[str, Any], measures: list[str], **where: Any) -> Iterator[Row]:
    return (where | {"measure": measure, "value": source[measure]} for measure in measures)
