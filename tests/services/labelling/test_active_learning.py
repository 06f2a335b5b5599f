import numpy as np
import pytest

from dechaff.learn.active import Asker
from dechaff.learn.random_sample import Draw
from dechaff.services.accounts.users import add_user
from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from dechaff.services.labelling.active_learning import labelling, next_document, refit
from dechaff.services.labelling.assign import give_label
from dechaff.services.review.decisions import decide
from dechaff.text.tokens import tokenize


def answer(instance, user, label_of, count):
    """Answer as a simulated annotator, and return the questions."""
    questions = []
    while len(questions) < count and (question := next_document(instance, "c", user).question):
        give_label(instance, "c", question.id, label_of(question), asked=question.asked, user_id=user)
        questions.append(question)
    return questions


def test_only_remaining_unlabelled_texts_are_asked_and_copies_once(instance, make_corpus):
    texts = ["known text", "known text", "twin text", "twin text", "gone text", "only noise", "", "lone text"]
    make_corpus(texts, ["a", *[None] * 7])
    decide(instance, "c", "remove", text="gone")
    decide(instance, "c", "noise", text="only noise")
    ann, bob = (add_user(instance, name).id for name in ("ann", "bob"))
    held = [next_document(instance, "c", user).question.id for user in (ann, bob, ann, bob)]
    assert (sorted(held[:2]), held[:2]) == (["d2", "d7"], held[2:])
    assert len(answer(instance, ann, lambda _: [], 9) + answer(instance, bob, lambda _: ["b"], 9)) == 2
    now = labelling(instance, "c")
    assert (now.labels, now.answered, now.waiting) == ({"a": 1, "b": 1}, 2, 0)


def test_the_worker_ranks_doubtful_documents_first_and_one_in_five_stays_random(instance, make_corpus):
    clear = [f"{'good fine' if n % 2 else 'bad awful'} {'x' * (n + 1)}" for n in range(120)]
    make_corpus([*clear, *(f"{'y' * (n + 1)} {'z' * (n + 1)}" for n in range(12))], ["neg", "pos"] * 10 + [None] * 112)
    user = add_user(instance, "ann").id
    assert next_document(instance, "c", user).labelling.fitted_on is None
    assert jobs.unfinished_jobs(instance) == []
    (job,) = jobs.unfinished_jobs(instance, background=True)
    run_job(instance, job)
    questions = answer(instance, user, lambda question: ["pos" if "good" in question.text else "neg"], 11)
    assert [n for n, question in enumerate(questions) if question.asked == "random"] == [0, 5, 10]
    assert all(question.text.startswith("y") for question in questions if question.asked == "chosen")
    assert (labelling(instance, "c").fitted_on, len(jobs.unfinished_jobs(instance, background=True))) == (20, 1)


@pytest.mark.parametrize(("telling", "least", "most"), [(True, 1, 1), (False, 0, 0.75)])
def test_accuracy_comes_from_documents_that_the_model_has_not_seen(instance, make_corpus, telling, least, most):
    """A word of its own in each document lets a model that had seen them get all of them right."""
    labels = np.random.default_rng(0).choice(["pos", "neg"], 60).tolist()
    make_corpus([f"{'x' * (n + 1)} {label * telling}" for n, label in enumerate(labels)])
    answer(instance, add_user(instance, "ann").id, lambda question: [labels[int(question.id[1:])]], 40)
    found = refit(instance, "c").accuracy
    assert (found.documents, least <= found.accuracy <= most) == (40, True)


def test_the_random_share_is_the_start_of_the_draw_whatever_was_chosen():
    draw, generator = Draw(np.arange(200)), np.random.default_rng(0)
    answered, drawn = generator.random(200) < 0.4, np.zeros(200, bool)
    for _ in range(20):
        at = draw.waiting(~np.zeros(200, bool), answered)[0]
        answered[at] = drawn[at] = True
    sample = draw.sample(answered, drawn, draw.waiting(~np.zeros(200, bool), answered))
    assert (len(sample) > 20, sample.tolist()) == (True, draw.order[: len(sample)].tolist())
    assert [at for at in Draw(np.arange(300)).order if at < 200] == draw.order.tolist()


def test_every_document_is_as_likely_to_be_drawn():
    times = np.bincount(np.concatenate([Draw(np.arange(50), seed).order[:10] for seed in range(1000)]))
    assert 150 < times.min() <= times.max() < 250


def test_the_choice_does_not_depend_on_the_labels_of_the_random_share():
    generator = np.random.default_rng(0)
    text = tokenize([" ".join(generator.choice(list("abcdefghijklmnop"), 5)) for _ in range(60)])

    def ranked(of_drawn):
        asker = Asker(text, np.arange(60), [["a"], ["b"]] * 5 + [[of_drawn]] * 50, multi=False)
        return asker.rank(np.arange(20), np.arange(20, 60), np.arange(10, 20))

    assert ranked("a") == ranked("b") != ranked("new")
