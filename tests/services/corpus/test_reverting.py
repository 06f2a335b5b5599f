import json
import os
import random
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.services.accounts import users
from dechaff.services.corpus.admin import past_imports, past_reverts
from dechaff.services.corpus.corpora import Settings, get_corpus, list_corpora
from dechaff.services.corpus.importing import import_documents, import_files, resize
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.status import status
from dechaff.services.corpus.undo_import import Losses, preview_revert, revert_import
from dechaff.services.labelling.assign import give_label
from dechaff.services.review import history, policies
from dechaff.services.review.decisions import decide, keep_one_of_exact_copies, spare
from dechaff.services.review.queue import list_items
from dechaff.services.review.undo import undo
from dechaff.services.shapes import Filter
from dechaff.services.training import runs
from dechaff.services.training.compare import compare_runs
from dechaff.services.training.runs import train
from dechaff.store import reverts
from helpers import cleaned, passages

PHRASES = ["all rights are reserved", "sent from my phone", "click here to leave", "see you next week"]
WORDS = [a + b for a in "bcdfghjklm" for b in ("ab", "eck", "ing", "ot", "ump")]


def add(instance, rows, name="c"):
    """Import rows of id, text and so on, and give the import's number."""
    documents = [Document(*row) for row in rows]
    return import_documents(instance, name, lambda *_: documents, Settings(min_length=3)).id


def take_back(instance, import_id, name="c"):
    preview = preview_revert(instance, name, import_id)
    revert_import(instance, name, import_id, preview.losses.token)
    return preview


def groups(instance, name="c"):
    return list_items(instance, name, "longest", Filter("copies"), limit=1000)[1]


def everything(instance, name):
    """What a corpus holds and still asks, by the ids of its documents."""
    snapshot, now = take_snapshot(instance, name), status(instance, name)
    rows = list(snapshot.rows("name", "label", "fold", "other_columns"))
    return {
        "stored": {row.name: tuple(row[1:]) for row in rows},
        "labels": {row.name: list(labels) for row, labels in zip(rows, snapshot.current_labels(), strict=True)},
        "cleaned": cleaned(instance, name),
        "counts": (now.documents, now.tokens, now.tokens_removed, now.labels, now.items, now.open_items),
        "passages": sorted(item.id for item in passages(instance, name)),
    }


def random_imports(rng):
    """Three imports with copies and repeated rows. The third has its repeats first, as the second ordered them.

    A repeat may lack its fold. On the other side of the split, it would be a document of its own.
    """
    texts = [" ".join([*rng.sample(WORDS, 6), *rng.sample(PHRASES, rng.randint(0, 2))]) for _ in range(11)]
    known, made = [], []
    for part in "abc":
        again = [row for row in known if rng.random() < 0.25]
        labels, folds = [None, None, "spam", "Spam", "ham", "HAM"], [None, "train", "test"]
        fresh = [(f"{part}{number}", rng.choice(texts), rng.choice(folds)) for number in range(rng.randint(4, 9))]
        again = [(name, text, rng.choice([None, fold or "train"])) for name, text, fold in again]
        made.append([(name, text, rng.choice(labels), fold, {"from": part}) for name, text, fold in again + fresh])
        known += fresh
    return made


def decide_at_random(rng, instance, name, twin, staying):
    """Make one decision, and if it means anything there, the same in `twin`, which has the documents in `staying`."""
    texts = {row.name: row.text for row in take_snapshot(instance, name).rows("name", "text")}
    action, document = (
        rng.choice(["noise", "relevant", "keep-one", "keep-one", "label", "remove"]),
        rng.choice([*texts]),
    )
    if action == "label":
        labels = [rng.choice(["spam", "ham", "other"])]
        corpora = [name, twin] if document in staying else [name]
        return [(each, give_label(instance, each, document, labels, asked="free").id) for each in corpora]
    text = rng.choice(PHRASES) if action in ("noise", "relevant") or rng.random() < 0.2 else texts[document]
    holders = [other for other in staying if text in texts[other]]
    keeper = rng.choice(holders) if holders and action == "keep-one" else None
    if action == "keep-one" and len(holders) < 2:
        return []
    made = []
    with suppress(ConflictError, InputError):
        for each in [name, twin] if holders else [name]:
            made.append((each, decide(instance, each, action, text=text, keeper=keeper, confirm=True).id))
        if rng.random() < 0.3:
            document = rng.choice([other for other in texts if text in texts[other]])
            for each, decision in made[: 1 + (document in staying)]:
                spare(instance, each, decision, document)
    return made


@pytest.mark.parametrize("seed", range(8))
def test_taking_an_import_back_gives_the_corpus_of_the_others(instance, seed):
    rng = random.Random(seed)
    a, b, c = random_imports(rng)
    numbers = [add(instance, rows, "three") for rows in (a, b, c)]
    for rows in (a, c):
        add(instance, rows, "two")
    staying = sorted({row[0] for row in a + c})
    made = [decide_at_random(rng, instance, "three", "two", staying) for _ in range(12)]
    for name, decision in rng.choice([each for each in made if each]):
        undo(instance, name, decision)

    before, given = everything(instance, "three"), take_snapshot(instance, "three").assigned
    preview = take_back(instance, numbers[1], "three")
    after = everything(instance, "three")
    assert after == everything(instance, "two")
    assert preview.losses.documents == len(before["stored"]) - len(after["stored"]) == len(b) - preview.documents_shared
    assert preview.losses.labels == len(given) - len(take_snapshot(instance, "three").assigned)
    assert preview.relabelled == sum(row[0] != before["stored"][name][0] for name, row in after["stored"].items())

    # The first import goes as well, and then the second comes back.
    take_back(instance, numbers[0], "three")
    add(instance, b, "three")
    for rows in (c, b):
        add(instance, rows, "other")
    stored = [everything(instance, name)["stored"] for name in ("three", "other")]
    assert str(sorted(stored[0].items())).lower() == str(sorted(stored[1].items())).lower()


@pytest.mark.parametrize("seed", range(4))
def test_a_keep_one_still_keeps_one_whichever_import_goes(instance, seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.sample(WORDS, 8)) for _ in range(6)]
    parts = [[(f"{part}{n}", rng.choice(texts), None, rng.choice([None, "test"])) for n in range(7)] for part in "abc"]
    numbers = [add(instance, rows) for rows in parts]
    keep_one_of_exact_copies(instance, "c")
    decisions = status(instance, "c").decisions
    preview = take_back(instance, numbers[seed % 3])
    del parts[seed % 3]
    rows, kept = [row for part in parts for row in part], cleaned(instance)
    assert sorted(kept.values()) == sorted({row[1] for row in rows})
    assert {row[1] for row in rows if row[3] and row[0] in kept} == {row[1] for row in rows if row[3]}
    assert (groups(instance), status(instance, "c").decisions) == ([], decisions - preview.losses.decisions)

    # What is left of the batch is still undone as one.
    undo(instance, "c", history.list_decisions(instance, "c")[1][0].batch)
    assert len(cleaned(instance)) == len(rows)


def test_a_decision_on_copies_follows_its_documents_and_not_their_places(instance):
    first = add(instance, [("a0", "one two three four"), ("a1", "one two three four")])
    add(instance, [(f"b{n}", ["five six seven eight", "nine ten eleven"][n // 2]) for n in range(4)])
    decided = {item.text: item.id for item in groups(instance)}
    decide(instance, "c", "keep-one", item=decided["one two three four"])
    decide(instance, "c", "keep-one", item=decided["five six seven eight"])
    assert take_back(instance, first).losses == Losses(documents=2, labels=0, decisions=1, whole_corpus=False)
    assert list(cleaned(instance)) == ["b0", "b2", "b3"]
    assert [item.text for item in groups(instance)] == ["nine ten eleven"]


def test_a_conflict_ends_when_one_side_has_nothing_left(instance):
    add(instance, [("a", "x all rights reserved")])
    second = add(instance, [("b", "y all rights reserved")])
    policies.set_policy(instance, "c", double_share=1)
    (item,) = passages(instance)
    for name, action in (("ada", "keep-one"), ("bo", "noise")):
        decide(instance, "c", action, item=item.id, user_id=users.add_user(instance, name).id, confirm=True)
    assert cleaned(instance)["a"] == "x all rights reserved"
    take_back(instance, second)
    assert cleaned(instance)["a"].strip() == "x"


def test_a_passage_that_only_the_import_had_is_cut_when_it_comes_again(instance, tmp_path):
    add(instance, [("a", "something else")])
    (tmp_path / "t.csv").write_text("text\nx all rights reserved\ny all rights reserved\n")
    number = import_files(instance, "c", [tmp_path / "t.csv"]).id
    decide(instance, "c", "noise", text="all rights reserved")
    before = cleaned(instance)
    assert take_back(instance, number).decisions_narrowed == 1
    assert [(past.import_id, past.removed) for past in past_reverts(instance, "c")] == [(number, 2)]
    assert import_files(instance, "c", [tmp_path / "t.csv"]).added == 2
    assert cleaned(instance) == before


def test_the_rows_of_a_sample_stay_when_the_whole_table_came_after(instance, tmp_path):
    (tmp_path / "t.jsonl").write_text("".join(json.dumps({"text": f"row {n // 2}"}) + "\n" for n in range(20)))
    sample = import_files(instance, "c", [tmp_path / "t.jsonl"], options=ReadOptions(sample=6)).id
    renamed = (tmp_path / "t.jsonl").rename(tmp_path / "u.jsonl")
    rest = import_files(instance, "c", [renamed]).id
    assert (take_back(instance, rest).documents_left, import_files(instance, "c", [renamed]).added) == (6, 14)
    assert (take_back(instance, sample).documents_shared, len(cleaned(instance))) == (6, 20)


def test_the_only_import_takes_the_corpus_with_it_and_says_so(instance):
    number = add(instance, [("a", "x all rights reserved"), ("b", "y all rights reserved")])
    decide(instance, "c", "noise", text="all rights reserved")
    resize(instance, "c", Settings(min_length=2))
    with pytest.raises(ConflictError, match="only changed the passage sizes"):
        preview_revert(instance, "c", past_imports(instance, "c")[0].id)
    said = take_back(instance, number).lines()[0]
    assert "it is deleted, with 2 documents" in said and "1 decision" in said and list_corpora(instance) == []


def test_an_import_of_another_corpus_or_one_that_is_gone_is_not_found(instance):
    other, _, gone = add(instance, [("a", "one")], "other"), add(instance, [("a", "one")]), add(instance, [("b", "x")])
    take_back(instance, gone)
    for number in (other, gone, 0, 1 << 70):
        with pytest.raises(NotFoundError, match="has no import"):
            preview_revert(instance, "c", number)


def test_nothing_goes_if_more_would_than_was_shown(instance):
    add(instance, [("a", "one")])
    number = add(instance, [("b", "two")])
    token = preview_revert(instance, "c", number).losses.token

    def label_meanwhile(share, _):
        if share == 1:
            give_label(instance, "c", "b", ["x"], asked="free")

    with pytest.raises(ConflictError, match="changed meanwhile"):
        revert_import(instance, "c", number, token, progress=label_meanwhile)
    assert everything(instance, "c")["labels"] == {"a": [], "b": ["x"]}


def test_a_label_given_during_the_rebuild_stays_with_its_document(instance):
    number = add(instance, [("a", "one")])
    add(instance, [("b", "two"), ("c", "three")])

    def label_meanwhile(share, _):
        if share == 1:
            give_label(instance, "c", "b", ["x"], asked="free")

    revert_import(instance, "c", number, preview_revert(instance, "c", number).losses.token, progress=label_meanwhile)
    assert everything(instance, "c")["labels"] == {"b": ["x"], "c": []}


def test_work_that_began_before_is_refused_and_reads_no_other_documents(instance):
    number = add(instance, [("a", "one")])
    add(instance, [("b", "two")])
    snapshot = take_snapshot(instance, "c")
    take_back(instance, number)
    with pytest.raises(ConflictError, match="taken back"):
        list(snapshot.rows("text"))


def test_a_kill_in_the_last_transaction_leaves_the_corpus_whole(instance):
    number = add(instance, [("a", "x all rights reserved")])
    add(instance, [("b", "y all rights reserved")])
    give_label(instance, "c", "b", ["x"], asked="free")
    before = everything(instance, "c")
    dying = "import os, dechaff.cli, dechaff.services.corpus.undo_import as r; r.merge_rows = lambda *_: os._exit(9); "
    command = [sys.executable, "-c", dying + "dechaff.cli.main()", "undo-import", "c", str(number), "--yes"]
    assert subprocess.run(command, env=os.environ | {"DECHAFF_INSTANCE": str(instance.folder)}).returncode == 9
    assert everything(instance, "c") == before
    take_back(instance, number)
    assert everything(instance, "c")["labels"] == {"b": ["x"]}


def test_the_command_says_first_what_would_go(instance, cli):
    add(instance, [("a", "one")])
    number = add(instance, [("b", "two"), ("c", "three")])
    give_label(instance, "c", "b", ["x"], asked="free")
    assert [past["added"] for past in json.loads(cli("imports", "c", "--json").stdout)] == [2, 1]
    asked = cli("undo-import", "c", number)
    assert (asked.returncode, get_corpus(instance, "c").size) == (1, 3)
    assert all(words in asked.stderr for words in ("2 documents, and leaves 1", "1 label", "--yes"))
    assert "Took back 2 documents" in cli("undo-import", "c", number, "--yes").stdout
    assert list(cleaned(instance)) == ["a"]  # The view that this process held has followed.


def test_runs_before_and_after_are_compared_on_the_same_documents(instance):
    rng = random.Random(0)

    def rows(part, count):
        labels = rng.choices("xy", k=count)
        return [(f"{part}{n}", " ".join([label * 3, *rng.sample(WORDS, 5)]), label) for n, label in enumerate(labels)]

    number = add(instance, rows("a", 17))
    add(instance, rows("b", 40))
    first = train(instance, "c", model="naive-bayes").id
    take_back(instance, number)
    add(instance, rows("c", 17))
    second = train(instance, "c", model="naive-bayes").id
    comparison = compare_runs(instance, "c", first, second)
    assert (comparison["documents"], comparison["not_shared"]) == (40, [17, 17])
    assert [(run.documents_since, run.documents_removed_since) for run in runs.list_runs(instance, "c")] == [
        (0, 0),
        (17, 17),
    ]


def test_a_document_keeps_its_lifetime_number_through_any_removals(instance, make_corpus):
    rng, corpus = random.Random(0), get_corpus(instance, make_corpus(["x"]))
    living = list(range(60))
    with instance.db.write() as db:
        for _ in range(6):
            removed = sorted(rng.sample(range(len(living)), rng.randint(0, 9)))
            reverts.add(db, corpus.id, None, 0, 0, np.array(removed, np.int64))
            living = [number for at, number in enumerate(living) if at not in removed]
            assert reverts.lifetime_numbers(db, corpus.id, 1, np.arange(len(living))).tolist() == living
            seen = sum(number < 40 for number in living)
            assert reverts.documents_since(db, corpus.id, 0, 40, len(living)) == (len(living) - seen, 40 - seen)
