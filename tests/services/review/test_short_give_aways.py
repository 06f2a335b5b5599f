import random
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from dechaff.detect.patterns.pattern import match_patterns, parse_pattern
from dechaff.errors import InputError
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.status import status
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.turn import turn
from dechaff.services.shapes import Choice, Filter
from dechaff.services.training import models, predict
from dechaff.services.training.runs import train
from dechaff.text.structure import Structure
from dechaff.text.tokens import tokenize
from helpers import cleaned
from training_data import random_texts

VERDICTS = ("awful", "poor", "fair", "good", "excellent")
FORMS = {
    "stars": lambda n: "*" * n,
    "spaced stars": lambda n: " ".join("*" * n),
    "stars out of five": lambda n: "★" * n + "☆" * (5 - n),
    "rating": lambda n: f"{2 * n}/10",
    "tag": lambda n: f"[{VERDICTS[n - 1]}]",
    "field": lambda n: f"verdict: {VERDICTS[n - 1]}",
}


def planted(form, count=150, at=None):
    """Give texts that are noise but for one thing that tells the label, and their labels."""
    rng, texts, labels = random.Random(0), [], []
    for words in map(str.split, random_texts(count, length=30, words=500)):
        labels.append(str(label := rng.randint(1, 5)))
        words.insert(rng.randrange(1, len(words)) if at is None else at, form(label))
        texts.append(" ".join(words))
    return texts, labels


def leaks(instance, only=Filter()):
    return list_items(instance, "c", "leak", only)[1]


@pytest.mark.parametrize("form", ["stars", "rating"])
def test_the_model_reads_a_short_give_away_until_one_decision_cuts_it(instance, make_corpus, form):
    make_corpus(*planted(FORMS[form], 600), min_length=5)
    assert train(instance, "c").scores["imported"] >= 0.95
    model, texts = predict.load(instance, models.get_model(instance, "c")), [f"so {FORMS[form](n)}" for n in (2, 4)]
    known = model.bundle.vocabulary.words[0]
    answers = model.explain([f"{known} {text}" for text in texts])
    assert [answer.label for answer in answers] == ["2", "4"]
    assert answers[1].words[0].word == {"stars": "****", "rating": "8"}[form]

    decide(instance, "c", "noise", item=leaks(instance)[0].id)
    assert train(instance, "c").scores["cleaned"] < 0.3
    model = predict.load(instance, models.get_model(instance, "c"))
    assert not model.bundle.vocabulary.has_details
    assert model.explain([f"{known} {texts[0]}"])[0].cuts


def test_a_saved_model_names_no_rare_number_or_address(instance, make_corpus):
    texts, labels = planted(FORMS["rating"])
    texts[0] += " pin 7731 www.rare.example"
    texts = [text + " 07700900123 ann@shop.example" * (label == "1") for text, label in zip(texts, labels, strict=True)]
    make_corpus(texts, labels)
    with ZipFile(BytesIO(models.model_file(instance, train(instance, "c").id))) as archive:
        words = archive.read("words.json").decode()
    assert "{shop.example}" in words and not re.search(r"7731|rare|07700|ann@", words)


@pytest.mark.parametrize(("form", "at"), [*((form, None) for form in FORMS.values()), (lambda n: VERDICTS[n - 1], 0)])
def test_the_first_leak_is_the_whole_give_away_and_nothing_else(instance, make_corpus, form, at):
    make_corpus(*planted(form, at=at), min_length=12)
    decide(instance, "c", "noise", item=leaks(instance)[0].id)
    assert [text.split() for text in cleaned(instance).values()] == [
        text.split() for text in random_texts(150, length=30, words=500)
    ]


def test_a_link_opens_a_give_away_in_any_order_and_its_card_ties_spellings_to_labels(instance, make_corpus):
    texts, labels = planted(FORMS["stars"])
    make_corpus(texts, labels, min_length=12)
    (item,) = leaks(instance)
    assert next_item(instance, "c", add_user(instance, "ann").id, "gain", prefer=item.id).item.id == item.id
    assert [(s.text, s.label, s.with_label, s.documents) for s in turn(instance, "c", Choice(item.id)).spellings] == [
        ("*" * int(label), label, labels.count(label), labels.count(label)) for label in "12345"
    ]


def test_an_honest_word_is_no_leak_however_well_it_tells(instance, make_corpus):
    make_corpus(*planted(lambda n: VERDICTS[n - 1]), min_length=12)
    assert not leaks(instance)


def test_a_rating_that_tells_nothing_is_not_offered(instance, make_corpus):
    texts, labels = planted(FORMS["rating"])
    make_corpus(texts, labels[::-1], min_length=12)
    assert not leaks(instance)


def test_short_items_are_in_no_other_order_and_are_not_stripped(instance, make_corpus):
    make_corpus(*planted(FORMS["rating"]), min_length=12)
    assert leaks(instance) and leaks(instance, Filter(kind="pattern"))
    assert [list_items(instance, "c", order)[0] for order in ("gain", "longest", "frequent")] == [0, 0, 0]
    assert (status(instance, "c").items, status(instance, "c").open_items) == (0, 0)
    scores = train(instance, "c").scores
    assert scores["stripped"] == scores["imported"]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("selector", "expression"),
    [
        ("anywhere: <number> / <word>", r"(?=(7 / [ab]))"),
        ("marks: * /", r"([*/])"),
        ("document-start: <word> /", r"^([ab] /)"),
        ("document-end: <number>", r"(7)$"),
    ],
)
def test_short_patterns_match_as_their_expressions_do_hashed_or_not(selector, expression, seed):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices("ab7/*", k=rng.randrange(6))) for _ in range(60)]
    text = tokenize(texts)
    expected = [
        (text.bounds[at] + found.start(1) // 2, text.bounds[at] + (found.end(1) + 1) // 2)
        for at, own in enumerate(texts)
        for found in re.finditer(expression, own)
    ]
    patterns = [parse_pattern(selector), parse_pattern(str(parse_pattern(selector).hashed()))]
    assert [list(zip(*spans, strict=True)) for spans in match_patterns(patterns, Structure(text))] == [expected] * 2


def test_a_pattern_of_any_word_alone_is_refused():
    with pytest.raises(InputError, match="needs a token besides"):
        parse_pattern("anywhere: <word>")


def test_a_mark_that_no_pattern_can_spell_does_not_stop_an_import(instance, make_corpus):
    make_corpus([f"{text} \N{SMALL TILDE} {text[::-1]}" for text in random_texts(40)])
    assert status(instance, "c").documents == 40
