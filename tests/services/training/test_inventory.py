import json

import pytest

from dechaff.errors import InputError
from dechaff.services.review.decisions import decide
from dechaff.services.training import runs
from dechaff.services.training.compare import compare_runs
from training_data import FOOTERS, random_texts


def test_a_corpus_with_no_labels_is_told_what_repeats_what_was_cut_and_what_is_left(instance, make_corpus):
    texts = [f"{text}\n{FOOTERS['a']}" for text in random_texts(40)]
    make_corpus(texts + texts[:3])
    before = runs.train(instance, "c")
    (footer,) = before.report.repeats.largest
    assert (footer.text, footer.documents) == (FOOTERS["a"], 43)
    assert before.finding.startswith("Nothing has been cut. Of the 43 documents, 3 are copies, and")
    assert all(FOOTERS["a"] in runs.render(before, format).decode() for format in ("html", "csv"))

    decide(instance, "c", "noise", text=FOOTERS["a"])
    after = runs.train(instance, "c")
    assert after.report.removed.tokens_removed == footer.tokens
    assert after.finding.endswith("no boilerplate was found.")
    assert json.loads(runs.render(after, "json"))["conditions"] == {}
    assert [run.finding for run in runs.list_runs(instance, "c")] == [after.finding, before.finding]
    with pytest.raises(InputError, match="predictions"):
        compare_runs(instance, "c", before.id, after.id)


def test_labels_that_cannot_be_trained_on_are_still_refused(instance, make_corpus):
    make_corpus(random_texts(20), ["a"] * 20)
    with pytest.raises(InputError, match="two"):
        runs.train(instance, "c")
