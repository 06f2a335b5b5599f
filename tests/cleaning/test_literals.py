import json
import random
from io import BytesIO

import pytest

import dechaff
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.detect.passages.maximal import item_ids
from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.model.io import load as load_model
from dechaff.services.apply import apply_rules
from dechaff.services.instance import Instance
from dechaff.services.review.card import context
from dechaff.services.review.decisions import decide
from dechaff.services.review.history import get_decision
from dechaff.services.review.queue import list_items
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.shapes import Choice, Filter
from dechaff.services.training import models
from dechaff.services.training.runs import train
from dechaff.store import decisions
from dechaff.text.hashing import hash_passages
from helpers import cleaned, passages
from training_data import random_texts

TEXTS = [
    "visit http://a.example now",
    "Visit HTTP://A.EXAMPLE, or not",
    "visit http://a.example/more, http://b.example",
    "ann@a.example, bob@a.example on 2024-05-03",
    "bob@a.example, ann@a.example on 3 May 2024",
    "call 0800 123 456 on 2024-05-04",
    "call 0900 123 456 on 4 May 2023",
    "Sent from my phone on 3 May",
    "Sent from my phone on 12 May",
]


def removed(instance, count, corpus="c"):
    return [n for n in range(count) if f"d{n}" not in cleaned(instance, corpus)]


def applied(rules, texts):
    documents = (Document(f"d{n}", text) for n, text in enumerate(texts))
    return {document.id: document.text for document in Cleaning(CompiledRules(rules)).documents(documents)}


def written(*rules, version=rules_file.VERSION):
    return json.dumps(
        {"format": rules_file.FORMAT, "version": version, "tokenizer": "standard", "rules": rules}
    ).encode()


@pytest.mark.parametrize("tokenizer", ["standard", "thesis"])
def test_a_number_or_address_with_few_words_matches_itself_and_a_footer_any_date(instance, make_corpus, tokenizer):
    make_corpus(TEXTS, tokenizer=tokenizer)
    for text, holders in {
        "http://a.example": [0, 1],
        "visit http://a.example": [0, 1],
        "visit http://a.example now": [0],
        "ann@a.example, bob@a.example": [3],
        "0800": [5],
        "0800 123 456": [5],
        "call 0900": [6],
        "2024-05-03": [3],
        "3 May 2024": [4],
        "sent from my phone on 99 May": [7, 8],
        "sent from my phone on <number> May": [7, 8],
        "visit <url>": [0, 1, 2],
        "<number> May 2023": [6],
    }.items():
        assert context(instance, "c", Choice(text=text)).item.documents == len(holders), text
        made = decide(instance, "c", "remove", text=text, confirm=True)
        assert removed(instance, len(TEXTS)) == holders, text
        assert applied(rules_file.loads(save_rules(instance, "c")), TEXTS) == cleaned(instance), text
        undo(instance, "c", made.id)
    assert removed(instance, len(TEXTS)) == []
    with pytest.raises(InputError, match="does not occur"):
        decide(instance, "c", "remove", text="http://c.example")


def test_the_path_of_a_url_keeps_its_case(instance, make_corpus):
    make_corpus(texts := ["http://bit.ly/aBc", "http://bit.ly/AbC"])
    decide(instance, "c", "remove", text=texts[0])
    assert cleaned(instance) == applied(rules_file.loads(save_rules(instance, "c")), texts) == {"d1": texts[1]}


def test_the_record_shows_a_placeholder_where_any_number_matches(instance, make_corpus):
    make_corpus(TEXTS)
    made = decide(instance, "c", "noise", text="call <number> 123")
    assert get_decision(instance, "c", made.id).text == "call <number> 123"
    made = decide(instance, "c", "noise", text="sent from my phone on 3 May")
    assert get_decision(instance, "c", made.id).text.lower() == "sent from my phone on <number> may"


def test_a_chinese_date_matches_itself_in_either_width(instance, make_corpus):
    make_corpus(["于2024年3月5日", "于２０２４年３月５日", "于2023年3月5日"])
    decide(instance, "c", "noise", text="2024年3月5日")
    assert list(cleaned(instance).values()) == ["于", "于", "于2023年3月5日"]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [((4, 5), ["a see our site  b", "c see our site http://b.example d"]), ((1, 5), ["a  b", "c  d"])],
)
@pytest.mark.parametrize("from_item", [False, True])
def test_a_selection_matches_any_address_until_trimmed_down_to_one(instance, make_corpus, tokens, expected, from_item):
    make_corpus(["a see our site http://a.example b", "c see our site http://b.example d"])
    decide(instance, "c", "noise", tokens=tokens, item=passages(instance)[0].id if from_item else None)
    assert list(cleaned(instance).values()) == expected


def test_an_item_of_few_words_keeps_its_placeholders_but_typing_it_does_not(instance, make_corpus):
    make_corpus(["Rain. Posted 2024-05-03", "Sun. Posted 2023-01-09"])
    item = passages(instance)[0]
    assert context(instance, "c", Choice(text=item.text)).item.documents == 1
    assert context(instance, "c", Choice(item.id, tokens=(1, 8))).item.id == item.id
    decide(instance, "c", "noise", item=item.id, tokens=(2, 8))
    assert list(cleaned(instance).values()) == ["Rain. ", "Sun. "]


def test_the_queue_filtered_by_an_address_has_the_items_that_hold_it_anywhere(instance, make_corpus):
    make_corpus([f"{words} http://{site}.example" for words, sites in [("a b", "xy"), ("c d", "zx")] for site in sites])
    for text, count in [("http://x.example", 2), ("http://y.example", 1), ("d http://y.example", 0), ("<url>", 2)]:
        assert list_items(instance, "c", "longest", Filter("passage", contains=text))[0] == count, text


def test_a_placeholder_that_stands_in_the_corpus_as_text_matches_that_text(instance, make_corpus):
    make_corpus(texts := ["see <url> now", "see http://a.example now"])
    decide(instance, "c", "noise", text="<url>")
    assert list(cleaned(instance).values()) == ["see  now", texts[1]]
    assert applied(rules_file.loads(save_rules(instance, "c")), texts) == cleaned(instance)


def test_a_decision_stored_without_literals_still_matches_any_address(instance, make_corpus):
    make_corpus(TEXTS)
    item_id = int(item_ids(hash_passages([["<url>"]]))[0])
    with instance.db.write() as db:
        decisions.append(
            db, 1, None, [decisions.NewDecision("remove", "passage", item_id, 1, "http://a.example", "<url>")]
        )
    assert removed(instance, len(TEXTS)) == [0, 1, 2]
    assert json.loads(save_rules(instance, "c"))["rules"] == [{"action": "remove", "text": "<url>"}]


@pytest.mark.parametrize(("version", "holders"), [(1, [0, 1, 2]), (2, [0, 1])])
def test_a_rules_file_keeps_the_meaning_of_its_version(instance, make_corpus, version, holders):
    data = written({"action": "remove", "text": "http://a.example"}, version=version)
    load_rules(instance, make_corpus(TEXTS), data)
    assert removed(instance, len(TEXTS)) == holders
    assert (
        applied(rules_file.loads(data), TEXTS)
        == applied(rules_file.loads(save_rules(instance, "c")), TEXTS)
        == cleaned(instance)
    )


def test_a_long_list_of_addresses_does_not_pair_every_rule_with_every_address():
    rules = [{"action": "remove", "text": f"http://a.example/{n}"} for n in range(0, 40_000, 2)]
    left = applied(rules_file.loads(written(*rules)), [f"see http://a.example/{n}" for n in range(40_000)])
    assert list(left) == [f"d{n}" for n in range(1, 40_000, 2)]


KINDS = {
    "1": "<number>",
    "22": "<number>",
    "www.a.example": "<url>",
    "www.b.example": "<url>",
    "a@b.example": "<email>",
}


def holds(text, passage):
    """Say naively whether a passage, of words with spaces between, matches somewhere in a text."""
    words, wanted = text.lower().split(), passage.split()
    beside = sum(word.isalpha() for word in wanted)

    def matches(word, typed):
        general = typed in KINDS and beside >= (2 if typed.isdigit() else 3)
        return word == typed or KINDS.get(word) == (KINDS[typed] if general else typed)

    return any(all(map(matches, words[at:], wanted)) for at in range(len(words) - len(wanted) + 1))


@pytest.mark.parametrize("seed", range(8))
def test_every_way_of_cleaning_takes_what_a_naive_match_does(instance, make_corpus, tmp_path, seed):
    rng = random.Random(seed)
    words, tokenizer = [*KINDS, "WWW.A.example", "red", "green", "red", "green", "/"], ["standard", "thesis"][seed % 2]
    texts = [" ".join(rng.choices(words, k=rng.randint(6, 16))) for _ in range(60)]
    make_corpus(texts[:30], tokenizer=tokenizer)
    typed = []
    for _ in range(rng.choice([4, 14])):
        some = rng.choice(texts[:30]).lower().split()[rng.randrange(4) :][: rng.randint(1, 7)]
        passage = " ".join(KINDS.get(word, word) if rng.random() < 0.2 else word for word in some)
        made = decide(instance, "c", "remove", text=passage, confirm=True)
        assert removed(instance, 30) == [n for n in range(30) if holds(texts[n], passage)], passage
        undo(instance, "c", made.id)
        typed.append(passage)
    for passage in typed:
        action = "remove" if len(passage.split()) > 4 else "noise"
        decide(instance, "c", action, text=passage, extent=rng.choice(["passage"] * 3 + ["line"]), confirm=True)
    make_corpus(texts[30:], first=30)
    exported, reopened = cleaned(instance), Instance(instance.folder)
    assert cleaned(reopened) == exported
    reopened.db.close()
    touched = [n for n, text in enumerate(texts) if exported.get(f"d{n}") != text]
    assert touched == [n for n, text in enumerate(texts) if any(holds(text, passage) for passage in typed)]

    (rules := tmp_path / "rules.json").write_bytes(save_rules(instance, "c"))
    (source := tmp_path / "in.jsonl").write_text(
        "".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts))
    )
    apply_rules(rules, [source], out := tmp_path / "out.jsonl")
    assert {row["id"]: row["text"] for row in map(json.loads, out.read_text().splitlines())} == exported
    assert dechaff.Cleaner.load(rules).transform(texts) == [exported.get(f"d{n}", "") for n in range(len(texts))]
    assert applied(rules_file.loads(rules_file.dumps(rules_file.loads(rules.read_bytes()).hashed())), texts) == exported
    load_rules(instance, make_corpus(texts, name="other", tokenizer=tokenizer), rules.read_bytes())
    assert cleaned(instance, "other") == exported


def test_a_saved_model_cuts_and_removes_only_the_address_that_was_decided(instance, make_corpus):
    make_corpus([*random_texts(40), *TEXTS], ["a", "b"] * 20 + [None] * len(TEXTS))
    decide(instance, "c", "remove", text="http://a.example")
    decide(instance, "c", "noise", text="0800")
    saved = load_model(BytesIO(models.model_file(instance, train(instance, "c").id)))
    made = dechaff.Model(saved).explain(["http://a.example", "http://b.example", "call 0800", "call 0900"])
    assert [(each.abstained == "removed", each.cuts) for each in made] == [
        (True, []),
        (False, []),
        (False, [(5, 9)]),
        (False, []),
    ]
