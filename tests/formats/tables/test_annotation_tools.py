"""Exports in the shapes that annotation tools write, read with no option."""

import csv
import io
import json

import pytest

from importing import read, read_file

KINDS = ["billing", "login", "delivery"] * 4
TEXTS = [f"Ticket number {n} about my {kind} is still open today" for n, kind in enumerate(KINDS)]
WHEN = "2024-03-01T10:00:00.000Z"


def result(labels):
    return [{"id": "r", "from_name": "topic", "to_name": "text", "type": "choices", "value": {"choices": labels}}]


def label_studio(n, text, answers):
    span = {"type": "labels", "value": {"start": 0, "end": 6, "text": "Ticket", "labels": ["ORG" if n % 2 else "PER"]}}
    annotations = [
        {"id": n, "completed_by": {"id": who}, "result": [*result([label]), span], "was_cancelled": not counts}
        for who, (label, counts) in enumerate(answers)
    ]
    guess = [{"model_version": "v1", "score": 0.9, "result": result([KINDS[n - 1]])}]
    drafts = [{"user": "a@example.org", "result": result([KINDS[n - 2]])}]
    task = {"id": n, "annotations": annotations, "drafts": drafts, "predictions": guess, "data": {"text": text}}
    return task | {"total_annotations": len(answers), "updated_by": n % 2, "project": 3, "created_at": WHEN}


def responses(answers):
    states = {True: "submitted", False: "discarded"}
    return [{"user_id": f"u{who}", "value": label, "status": states[ok]} for who, (label, ok) in enumerate(answers)]


def argilla(n, text, answers):
    record = {"id": f"r{n}", "fields": {"text": text}, "responses": {"topic": responses(answers)}}
    return record | {"suggestions": {"topic": {"value": KINDS[n - 1]}}, "status": ["completed", "pending"][n % 2]}


def argilla_feedback(n, text, answers):
    return {"text": text, "issue": responses(answers), "issue-suggestion": KINDS[n - 1], "external_id": None}


def argilla_flattened(n, text, answers):
    parts = {"": "value", ".users": "user_id", ".status": "status"}
    lists = {f"topic.responses{part}": [one[key] for one in responses(answers)] or None for part, key in parts.items()}
    return {
        "id": f"r{n}",
        "status": ["completed", "pending"][n % 2],
        "text": text,
        "topic.suggestion": KINDS[n - 1],
    } | lists


def doccano(n, text, answers):
    given = [{"label": label, "user": who, "created_at": WHEN} for who, (label, counts) in enumerate(answers) if counts]
    return {"id": n, "text": text, "annotations": given, "meta": {}, "annotation_approver": None}


def read_records(folder, records, **options):
    return read_file(folder, "export.jsonl", "\n".join(map(json.dumps, records)), **options)


@pytest.mark.parametrize("tool", [label_studio, argilla, argilla_feedback, argilla_flattened, doccano])
def test_the_commonest_answer_that_was_not_cancelled_is_the_label(tmp_path, tool):
    answers = [[(kind, True), (kind, True)] for kind in KINDS]
    answers[0] = []
    answers[1] = [("billing", False)]
    answers[2] = [("billing", False), ("billing", False), ("delivery", True)]
    answers[3] = [("login", True), ("billing", True), ("billing", True)]
    answers[4] = [("login", True), ("delivery", True)]
    documents, summary = read_records(tmp_path, map(tool, range(len(KINDS)), TEXTS, answers))
    assert [d.text for d in documents] == TEXTS
    assert [d.label for d in documents] == [None, None, *KINDS[2:]]
    assert [d.columns.get("other_labels") for d in documents[2:6]] == [None, ["login"], ["delivery"], None]
    assert "disagree on 2 rows" in " ".join(summary.lines())
    assert read_records(tmp_path, map(tool, range(len(KINDS)), TEXTS, answers), raw_labels=True)[0] == documents


def test_one_person_may_give_several_labels(tmp_path):
    given = [{"label": "b", "user": 1}, {"label": "a", "user": 1}, {"label": "a", "user": 2}, {"label": "b", "user": 2}]
    documents, summary = read_records(tmp_path, ({"text": text, "annotations": given} for text in TEXTS))
    assert (documents[0].label, summary.tables[0].notes) == (["a", "b"], [])


def test_two_questions_are_asked_about(tmp_path):
    def record(text, kind):
        return {"text": text, "responses": {"topic": responses([(kind, True)]), "tone": responses([(kind[0], True)])}}

    documents, summary = read_records(tmp_path, map(record, TEXTS, KINDS))
    assert documents[0].label is None
    assert summary.tables[0].label_candidates[:2] == ["responses.topic.value", "responses.tone.value"]
    assert read_records(tmp_path, map(record, TEXTS, KINDS), label_column="responses.tone.value")[0][0].label == "b"


@pytest.mark.parametrize("name", ["export.json", "export.csv"])
def test_a_short_export_wraps_only_the_cells_with_several_labels(tmp_path, name):
    values = [{"choices": ["billing", "login"]}, *KINDS[1:]]
    rows = [{"text": TEXTS[n], "id": n, "issue": value, "annotator": n % 2} for n, value in enumerate(values)]
    writer = csv.DictWriter(out := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows([rows[0] | {"issue": json.dumps(values[0])}, *rows[1:]])
    documents, _ = read_file(tmp_path, name, out.getvalue() if name.endswith("csv") else json.dumps(rows))
    assert [d.label for d in documents] == [["billing", "login"], *KINDS[1:]]
    assert read(tmp_path / name, raw_labels=True)[0] == documents


def test_columns_about_the_annotators_are_not_the_label(tmp_path):
    def record(n, text, kind):
        about = {"_view_id": "choice", "_annotator_id": f"set-{n % 2}", "_session_id": f"set-{n % 2}"}
        return {"text": text, "accept": [kind], "answer": "accept" if n else "ignore"} | about

    documents, _ = read_records(tmp_path, map(record, range(len(KINDS)), TEXTS, KINDS))
    assert [d.label for d in documents] == [None, *([kind] for kind in KINDS[1:])]


def test_an_annotation_comes_before_a_prediction(tmp_path):
    def record(n, text, kind):
        guess = {"prediction": [{"label": KINDS[n - 1], "score": 0.8}], "status": ["Default", "Validated"][n % 2]}
        return {"text": text, "annotation": kind, "multi_label": False} | guess

    assert [d.label for d in read_records(tmp_path, map(record, range(len(KINDS)), TEXTS, KINDS))[0]] == KINDS


@pytest.mark.parametrize(
    ("rows", "labels", "note"),
    [
        ([(0.2, 0.7, 0.1), (0.4, 0.3, 0.3), (1, 0, 0), (0.5, 0.5, 0)], ["b", "a", "a", None], "the highest"),
        ([(0.9, 0.8, 0.1), (0.2, 0.1, 0.1), (0.5, 0, 0)], [["a", "b"], ["none of these"], ["a"]], "0.5 or more"),
    ],
)
def test_an_object_of_scores_gives_the_highest_or_else_all_from_a_half(tmp_path, rows, labels, note):
    records = (
        {"text": text, "cats": dict(zip("abc", row, strict=True))} for text, row in zip(TEXTS, rows, strict=False)
    )
    documents, summary = read_records(tmp_path, records)
    assert [d.label for d in documents] == labels
    assert note in " ".join(summary.lines())


def test_two_label_studio_questions_are_asked_about(tmp_path):
    tasks = [label_studio(n, TEXTS[n], [(kind, True)]) for n, kind in enumerate(KINDS)]
    for n, task in enumerate(tasks):
        task["annotations"][0]["result"].append(result([["calm", "angry"][n % 2]])[0] | {"from_name": "tone"})
    documents, summary = read_records(tmp_path, tasks)
    assert {d.label for d in documents} == {None}
    assert {f"annotations.result.{name}.choices" for name in ("topic", "tone")} <= {
        *summary.tables[0].label_candidates[:3]
    }
    assert [d.label for d in read_records(tmp_path, tasks, label_column="annotations.result.topic.choices")[0]] == KINDS


def test_apply_gives_a_label_studio_export_as_export_does(cli, tmp_path):
    tasks = [label_studio(n, TEXTS[n], [(kind, True), (KINDS[0], True)]) for n, kind in enumerate(KINDS)]
    (source := tmp_path / "tasks.json").write_text(json.dumps(tasks))
    cli("import", "c", source)
    cli("rules", "c", tmp_path / "rules.json")
    cli("export", "c", tmp_path / "exported.jsonl")
    cli("apply", tmp_path / "rules.json", source, tmp_path / "applied.jsonl")
    applied = (tmp_path / "applied.jsonl").read_text()
    assert applied == (tmp_path / "exported.jsonl").read_text()
    assert [json.loads(line)["label"] for line in applied.splitlines()] == KINDS
