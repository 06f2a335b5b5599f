import json
import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from dechaff import Cleaner
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.cleaning.kinds import expression
from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.services.corpus.status import status
from dechaff.services.review.card import concordance, context
from dechaff.services.review.decisions import decide, wording_of
from dechaff.services.review.history import list_decisions
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.shapes import Choice
from dechaff.text.extents import EXTENTS
from dechaff.text.tokens import tokenize
from helpers import cleaned

WORDS = ["Re:", "re:", "red", "Red", "café", "😀", "7", "42", ">", "--", "wrote:", "fox.", "www.a.example", "中文"]
TYPED = {
    "line-start": [">", "re:", "7 red", "café"],
    "line-end": ["wrote:", "fox.", "<number>"],
    "line": ["--", "red"],
    "exact": ["Red", "42", "Re: red", "7  7", "😀", "red\nred", "re", "文"],
    "regex": [r"^>.*", r"\d+$", r"(?i)RE:?", r"af|😀", r"(?s)--.*?wrote", r"red\n", r"\.exam"],
}


def texts_of(rng, count):
    gaps = [" "] * 8 + ["  ", "\n", "\n", "\r\n", "\n\n", "\n  ", "\r\n\r\n"]
    return ["".join(rng.choice(WORDS) + rng.choice(gaps) for _ in range(rng.randrange(1, 25))) for _ in range(count)]


def found(instance, match, text):
    excerpts = concordance(instance, "c", Choice(text=text, match=match), 10_000)[1]
    return ["".join(piece.text for piece in excerpt.passage) for excerpt in excerpts]


def rules_with(**fields):
    rules = [{"action": "noise", **fields}]
    return json.dumps({"format": "dechaff rules", "version": 2, "tokenizer": "standard", "rules": rules}).encode()


@pytest.mark.parametrize("extent", [None, *EXTENTS])
def test_previews_apply_and_loaded_rules_equal_the_export_with_documents_added_later(instance, make_corpus, extent):
    rng = random.Random(str(extent))
    texts = texts_of(rng, 60)
    make_corpus(texts[:40], min_length=8)
    for match, typed in TYPED.items():
        choice = Choice(text=rng.choice(typed), match=match, extent=extent)
        try:
            shown, before = context(instance, "c", choice), status(instance, "c").tokens_removed
        except InputError as error:
            assert "has none" in str(error)
            continue
        action = rng.choice(["noise"] * 5 + ["remove"])
        decide(instance, "c", action, **vars(choice))
        assert status(instance, "c").tokens_removed - before == shown.effects[action].tokens
    make_corpus(texts[40:], first=40, min_length=8)

    data, documents = save_rules(instance, "c"), [Document(f"d{n}", text) for n, text in enumerate(texts)]
    assert len(rules_file.loads(data).rules) >= 3
    for rules in (rules_file.loads(data), rules_file.loads(rules_file.dumps(rules_file.loads(data).hashed()))):
        compiled = pickle.loads(pickle.dumps(CompiledRules(rules)))
        assert {d.id: d.text for d in Cleaning(compiled).documents(documents)} == cleaned(instance)
    load_rules(instance, make_corpus(texts, name="other", min_length=8), data)
    assert cleaned(instance, "other") == cleaned(instance)


@pytest.mark.parametrize("match", ["exact", "regex"])
def test_expressions_take_the_tokens_that_a_naive_search_does(instance, make_corpus, monkeypatch, match):
    monkeypatch.setattr(expression, "_BATCH_TOKENS", 100)
    make_corpus(texts := texts_of(random.Random(0), 200), min_length=8)
    for typed in TYPED[match]:
        taken = 0
        for text in (text.replace("\r\n", "\n") for text in texts):
            located = tokenize([text])
            if match == "regex":
                spans = [one.span() for one in re.finditer(typed, text, re.M)]
            else:
                spans = [(at, at + len(typed)) for at in located.starts if text.startswith(typed, at)]
                spans = [(a, b) for a, b in spans if b in located.ends]
            tokens = zip(located.starts, located.ends, strict=True)
            taken += sum(any(a < end and start < b for a, b in spans) for start, end in tokens)
        if taken:
            assert context(instance, "c", Choice(text=typed, match=match)).effects["noise"].tokens == taken, typed
        else:
            with pytest.raises(InputError, match="has none"):
                found(instance, match, typed)


@pytest.mark.parametrize(
    ("match", "text", "expected"),
    [
        ("line-start", "RE:", ["Re: call 12"]),
        ("line-start", "[<number>]", ["[3] Al wrote:"]),
        ("line-end", "wrote:", ["[3] Al wrote:"]),
        ("line", "--", ["--"]),
        ("exact", "call 12", ["call 12"]),
        ("exact", "cat", ["cat"]),
        ("regex", r"^--$", ["--"]),
        ("regex", r"caf|tego", ["café", "category"]),
    ],
)
def test_each_way_to_match_finds_just_its_own(instance, make_corpus, match, text, expected):
    make_corpus(["Re: call 12\r\n[3] Al wrote:\r\n--\r\n😀 café cat", "I wrote: re: Call 12 -- call  12 category"])
    assert found(instance, match, text) == expected


def test_a_typed_rule_is_named_in_history_and_undone(instance, make_corpus):
    make_corpus(["Ticket AB-12 is open"])
    made = decide(instance, "c", "noise", text=r"[A-Z]+-\d+", match="regex")
    assert cleaned(instance) == {"d0": "Ticket  is open"}
    (listed,) = list_decisions(instance, "c")[1]
    assert (listed.kind, listed.text) == ("expression", r"Text that matches “[A-Z]+-\d+”")
    undo(instance, "c", made.id)
    assert cleaned(instance) == {"d0": "Ticket AB-12 is open"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(a", r"missing \): \(a$"),
        (r"(a)\1", "invalid escape"),
        ("(?<=a)b", "RE2's syntax"),
        ("a*", "empty text"),
        ("a|^", "empty text"),
        ("a" * 1001, "1,000 characters"),
        (r"\pL{100}", "too large"),
        ("\ud800", "Unicode"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(instance, make_corpus, text, cause):
    make_corpus(["a b"])
    with pytest.raises(InputError, match=cause):
        decide(instance, "c", "noise", text=text, match="regex")
    with pytest.raises(InputError, match=cause):
        rules_file.loads(rules_with(expression=f"regex: {text}".replace("\ud800", "(?P<Unicode")))


def test_an_expression_that_backtracks_elsewhere_is_answered(instance, make_corpus):
    make_corpus(["a" * 5000 + "!", "aaa"])
    assert found(instance, "regex", "^(a+)+$") == ["aaa"]


def test_a_costly_expression_is_refused_when_new_and_never_once_decided(instance, make_corpus, monkeypatch):
    make_corpus(["a b"])
    decide(instance, "c", "noise", text="a", match="regex")
    monkeypatch.setattr(expression, "SECONDS", -1)
    with pytest.raises(InputError, match="takes too long"):
        decide(instance, "c", "noise", text="b", match="regex")
    with pytest.raises(InputError, match="takes too long"):
        load_rules(instance, "c", rules_with(expression="regex: b"))
    instance.views.clear()
    assert cleaned(instance) == {"d0": " b"}


def test_others_can_decide_while_an_expression_reads_the_corpus_once(instance, make_corpus, monkeypatch):
    make_corpus(["a b c"])
    scan, meanwhile = expression._match, []

    def scan_in_company(*arguments):
        meanwhile.append(other.submit(decide, instance, "c", "noise", text="c").result(timeout=20))
        return scan(*arguments)

    monkeypatch.setattr(expression, "_match", scan_in_company)
    with ThreadPoolExecutor(1) as other:
        decide(instance, "c", "noise", text="a", match="regex")
    assert (len(meanwhile), cleaned(instance)) == (1, {"d0": " b "})


def test_a_saved_model_hides_an_exact_text_and_keeps_a_regular_expression():
    exact, regex = (rules_file.loads(rules_with(expression=e)).hashed() for e in ("exact: Ada 555", r"regex: Ada \d+"))
    assert b"Ada" not in rules_file.dumps(exact) and b"Ada" in rules_file.dumps(regex)
    for rules in (exact, regex):
        assert Cleaner(rules).transform(["\ud800 Ada 555!", "ada 555", ""]) == ["\ud800 !", "ada 555", ""]


def test_the_wording_has_a_placeholder_only_where_any_number_matches(instance, make_corpus):
    make_corpus(["Sent from my phone 12 call 7"])
    wordings = [wording_of(instance, "c", Choice(text=text)) for text in ("my phone 12", "call 7")]
    assert wordings == ["my phone <number>", "call 7"]


def test_a_view_that_is_loaded_again_reads_no_text_for_its_expressions(instance, make_corpus, monkeypatch):
    make_corpus(["one 12 two", "three 345 Four", "five"])
    decide(instance, "c", "noise", text=r"\d+", match="regex")
    decide(instance, "c", "noise", text="Four", match="exact")
    with monkeypatch.context() as patch:
        patch.delattr(expression, "_Batch")
        instance.views.clear()
        assert status(instance, "c").tokens_removed == 3
    make_corpus(["six 78"], first=3)
    assert status(instance, "c").tokens_removed == 4
