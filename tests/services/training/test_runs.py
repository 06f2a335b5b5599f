import random

import pytest

from dechaff import reports
from dechaff.errors import InputError, NotFoundError
from dechaff.reports.page import as_html
from dechaff.reports.table import as_csv
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.importing import import_files
from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from dechaff.services.review import queue
from dechaff.services.review.decisions import decide, keep_one_of_exact_copies, spare
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import appendix
from dechaff.services.training import runs
from dechaff.services.training.runs import train
from training_data import FOOTERS, random_texts


@pytest.fixture
def with_footers(make_corpus):
    labels = random.Random(1).choices("ab", k=300)
    make_corpus([f"{text}\n{FOOTERS[label]}" for text, label in zip(random_texts(300), labels, strict=True)], labels)


def test_a_footer_for_each_label_is_shown_to_be_the_whole_accuracy(instance, with_footers):
    ann = add_user(instance, "ann")
    decide(instance, "c", "noise", text=FOOTERS["a"], user_id=ann.id)
    decide(instance, "c", "noise", text=FOOTERS["b"])
    run = train(instance, "c")

    assert run.scores["imported"] > 0.97
    assert run.scores["cleaned"] == pytest.approx(0.5, abs=0.1)
    assert run.finding.endswith("the truer figure if that was not real text.")
    assert {tied.label: tied.text for tied in run.report.tied_passages} == FOOTERS
    before, after = (run.report.conditions[name].top_words["a"] for name in ("imported", "cleaned"))
    assert before[0].word in FOOTERS["a"].split()
    assert not {top.word for top in after} & set(FOOTERS["a"].split())
    people = {person.user: person.tokens for person in run.report.removed.by_user}
    assert people.keys() == {"ann", "command line"}
    assert sum(people.values()) == run.report.removed.tokens_removed


def test_texts_that_occur_three_times_are_shown_to_be_the_whole_accuracy(instance, make_corpus):
    make_corpus(random_texts(200) * 3, random.Random(1).choices("ab", k=200) * 3)
    run = train(instance, "c")
    assert run.scores["imported"] > 0.95
    assert run.scores["deduplicated"] == pytest.approx(0.5, abs=0.1)
    assert "Without copies it falls to" in run.finding and run.finding.endswith(", the truer figure.")
    assert run.report.comparisons[0].units == 200


def test_near_copies_are_left_out_and_so_are_those_that_cleaning_uncovers(instance, make_corpus):
    texts, labels = random_texts(150, length=40), random.Random(1).choices("ab", k=150)
    reposts = [f"{text} again" for text in texts]
    footer = " ".join(FOOTERS.values())
    make_corpus(texts + reposts, labels * 2, name="plain")
    make_corpus(texts + [f"{text}\n{footer}" for text in reposts], labels * 2)
    decide(instance, "c", "noise", text=footer)
    plain, hidden = train(instance, "plain").scores, train(instance, "c").scores
    assert min(plain["imported"], hidden["deduplicated"]) > 0.85
    assert max(plain["deduplicated"], hidden["cleaned"]) < 0.65


def test_once_a_decision_cuts_the_report_says_that_the_labels_could_be_seen(instance, with_footers):
    queue.next_item(instance, "c", add_user(instance, "ann").id, "leak")
    report = train(instance, "c").report
    assert report.leak_used and "not a held-out one" not in as_html(report).decode()
    decide(instance, "c", "noise", text=FOOTERS["a"])
    assert "not a held-out one" in as_html(train(instance, "c").report).decode()


def test_the_report_names_decisions_on_copies_and_spared_documents(instance, make_corpus):
    texts = random_texts(40)
    make_corpus(texts + texts[:1] * 2, "ab" * 20 + "aa")
    spare(instance, "c", keep_one_of_exact_copies(instance, "c").id, "d41")
    report = train(instance, "c").report
    assert [(made.action, made.kind, made.tokens) for made in report.decisions] == [
        ("keep-one", "copies", 25),
        ("spare", "document", 0),
    ]
    assert "Copies:" in as_html(report).decode()
    assert b"d41, from decision 1" in as_csv(report)
    assert b"d41, from decision 1" in appendix(instance, "c")


def test_removing_what_the_model_gets_wrong_is_not_credited_to_cleaning(instance, make_corpus):
    labels = "ab" * 50
    misleading = [f"{FOOTERS[other]} this one is hard" for other in "ba" * 10]
    endings = misleading + [FOOTERS[label] for label in labels[20:]]
    make_corpus([f"{text} {ending}" for text, ending in zip(random_texts(100, length=2), endings, strict=True)], labels)
    decide(instance, "c", "remove", text="this one is hard")
    run = train(instance, "c")

    assert run.scores["imported"] < 0.97
    assert run.scores["cleaned"] == 1
    overall = run.report.comparisons[-1]
    assert (overall.documents, overall.removed, overall.difference) == (80, 20, 0)
    assert "or 100.0% on the documents that were not removed" in run.finding
    assert "no clear change" in run.finding


def test_keep_one_counts_the_copies_that_went(instance, make_corpus):
    texts = random_texts(40)
    make_corpus(texts + texts[:1] * 2, "ab" * 20 + "aa")
    decide(instance, "c", "keep-one", text=texts[0])
    report = train(instance, "c").report
    assert report.conditions["cleaned"].documents == 40
    assert report.decisions[0].tokens == report.removed.tokens_removed == 50


def test_one_label_left_after_removals_is_refused(instance, with_footers):
    decide(instance, "c", "remove", text=FOOTERS["b"])
    with pytest.raises(InputError, match="only the label 'a' is left"):
        train(instance, "c")
    assert runs.list_runs(instance, "c") == []


def test_retrain_pressed_twice_is_one_job_and_one_run(instance, with_footers):
    admin = add_user(instance, "ada", admin=True)
    job = runs.start(instance, "c", model="thesis", user_id=admin.id)
    assert runs.start(instance, "c", model="thesis", user_id=admin.id).id == job.id
    run_job(instance, job)
    (run,) = runs.list_runs(instance, "c")
    assert jobs.get_job(instance, job.id).result == {"run": run.id}
    assert (run.model, run.user) == ("thesis", "ada")
    for format in reports.FORMATS:
        assert b"ada" in runs.render(runs.get_run(instance, "c", run.id), format)


def test_a_run_keeps_its_figures_and_knows_what_came_after_it(instance, with_footers, make_corpus):
    first = train(instance, "c")
    decision = decide(instance, "c", "noise", text=FOOTERS["a"])
    second = train(instance, "c")
    assert [(run.id, run.decisions, run.decisions_since) for run in runs.list_runs(instance, "c")] == [
        (second.id, 1, 0),
        (first.id, 0, 1),
    ]
    undo(instance, "c", decision.id)
    assert train(instance, "c").report.conditions == first.report.conditions
    make_corpus(["one more"], "a", first=300)
    again = runs.get_run(instance, "c", second.id)
    assert (again.decisions_since, again.documents_since, again.report) == (1, 1, second.report)


def test_a_decision_made_during_training_is_not_seen_by_it(instance, with_footers):
    def progress(share, message):
        if message == "Comparing the conditions":
            decide(instance, "c", "noise", text=FOOTERS["a"])

    run = train(instance, "c", progress=progress)
    assert (run.decisions, run.decisions_since, run.report.removed.tokens_removed) == (0, 1, 0)


def test_unknown_names_are_refused(instance, with_footers):
    with pytest.raises(InputError, match="default, thesis"):
        runs.start(instance, "c", model="oracle")
    with pytest.raises(NotFoundError):
        runs.start(instance, "other")
    with pytest.raises(NotFoundError):
        runs.get_run(instance, "c", 10**30)


def test_polarity_scores_as_in_the_thesis(instance, prepared):
    import_files(instance, "polarity", [prepared("polarity")])
    run = train(instance, "polarity", model="thesis")
    assert (run.report.split, run.report.folds) == ("own", 10)
    assert 0.85 <= run.scores["imported"] <= 0.88


def test_a_report_downloads_when_cleaning_leaves_nothing_but_copies(instance, make_corpus):
    make_corpus([f"the same words only{n % 2}" for n in range(24)], ["a", "b"] * 12)
    for word in ("only0", "only1"):
        decide(instance, "c", "noise", text=word)
    run = train(instance, "c")
    assert all(runs.render(run, format) for format in reports.FORMATS)


def test_a_job_announces_each_condition_as_the_report_gives_it(instance, with_footers):
    job = runs.start(instance, "c")
    run_job(instance, job)
    (run,) = runs.list_runs(instance, "c")
    announced = {found["title"].lower(): found["value"] for found in jobs.get_job(instance, job.id).findings}
    assert announced == {name: f"{score:.1%}" for name, score in run.scores.items()}
