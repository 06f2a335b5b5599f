import json
import pickle
import random
from contextlib import suppress
from hashlib import sha256

import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

import dechaff
import naive
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.errors import ConflictError, InputError
from dechaff.formats.document import Document
from dechaff.services.review.decisions import decide, spare
from dechaff.services.review.history import list_decisions
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import appendix, load_rules, save_rules
from helpers import cleaned, passages

STORY = "a private story about a fox"
TEXTS = [STORY, STORY, "Rain due. Sent on 3 May <b>", "Buy cheap pills now", "We won. Sent on 12 May <b>"]


@pytest.fixture
def saved(instance, make_corpus, tmp_path):
    make_corpus(TEXTS)
    for action, text in [("keep-one", STORY), ("noise", "sent on 1 may <b>"), ("remove", "cheap pills")]:
        decide(instance, "c", action, text=text)
    (tmp_path / "rules.json").write_bytes(save_rules(instance, "c"))
    return tmp_path / "rules.json"


def test_the_file_is_readable_and_does_not_hold_the_copies(saved):
    content = json.loads(saved.read_text())
    assert (content["version"], content["tokenizer"]) == (2, "standard")
    assert content["rules"][1] == {"action": "noise", "text": "Sent on <number> May <b>"}
    assert "private" not in saved.read_text()


@pytest.mark.parametrize("seed", range(10))
def test_applying_and_loading_rules_give_what_export_gives(instance, make_corpus, seed):
    rng = random.Random(seed)
    texts = [" ".join(words) for words in naive.random_documents(rng, 20)]
    make_corpus(texts), make_corpus(texts, name="other")
    for _ in range(4):
        if items := passages(instance):
            action = rng.choice(["noise", "noise", "relevant", "remove", "keep-one", "ignore"])
            decide(instance, "c", action, item=rng.choice(items).id, confirm=True)
    data = save_rules(instance, "c")
    applied = Cleaning(CompiledRules(rules_file.loads(data))).documents(
        Document(f"d{n}", t) for n, t in enumerate(texts)
    )
    load_rules(instance, "other", data)
    assert {d.id: d.text for d in applied} == cleaned(instance) == cleaned(instance, "other")
    assert passages(instance, "other") == passages(instance)


@pytest.mark.parametrize("seed", range(6))
def test_rules_name_the_keepers_that_stand_after_removals_choices_and_spares(instance, make_corpus, seed):
    rng, words = random.Random(seed), ["ant", "bee", "cat", "dog", "elk", "fox"]
    texts = [f"{' '.join(rng.sample(words, 2))} only{'x' * n}" for n in range(14)]
    make_corpus(texts), make_corpus(texts, name="other")
    for _ in range(9):
        document = rng.choice(list(cleaned(instance)))
        *shared, own = texts[int(document[1:])].split()
        with suppress(ConflictError):
            if rng.random() < 0.25:
                decide(instance, "c", "remove", text=own, confirm=True)
            else:
                keeper = rng.choice([document, None])
                made = decide(instance, "c", "keep-one", text=rng.choice(shared), keeper=keeper, confirm=True)
                spare(instance, "c", made.id, f"d{rng.randrange(len(texts))}")
        if not cleaned(instance):
            break
    data = save_rules(instance, "c")
    applied = Cleaning(CompiledRules(rules_file.loads(data))).documents(
        Document(f"d{n}", t) for n, t in enumerate(texts)
    )
    load_rules(instance, "other", data)
    assert {d.id: d.text for d in applied} == cleaned(instance) == cleaned(instance, "other")
    assert load_rules(instance, "c", data).decision is None


def test_apply_needs_no_instance_and_keep_one_touches_only_its_own_documents(saved, cli, tmp_path):
    (tmp_path / "in.csv").write_text(f"id,text\nd1,{STORY}\nnew,{STORY}\nx,Hello. SENT ON 9 MAY <b>\ny,cheap pills\n")
    done = cli("--instance", tmp_path / "none", "apply", saved, tmp_path / "in.csv", tmp_path / "out.jsonl", "--json")
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [(row["id"], row["text"]) for row in rows] == [("new", STORY), ("x", "Hello. ")]
    assert (json.loads(done.stdout)["documents_removed"], (tmp_path / "none").exists()) == (2, False)
    assert "somewhere else" in cli("apply", saved, tmp_path / "in.csv", tmp_path / "in.csv").stderr


def test_loaded_rules_reach_later_documents_and_undo_as_one(instance, make_corpus, saved):
    make_corpus(["Hi. Sent on 4 May <b>", STORY], name="other")
    loaded = load_rules(instance, "other", saved.read_bytes())
    assert (loaded.added, loaded.elsewhere, load_rules(instance, "other", saved.read_bytes()).added) == (2, 1, 0)
    make_corpus(["cheap pills"], name="other", first=2)
    assert cleaned(instance, "other") == {"d0": "Hi. ", "d1": STORY}
    undo(instance, "other", loaded.decision + 1, alone=True)
    assert list(cleaned(instance, "other").values()) == ["Hi. ", STORY, "cheap pills"]
    undo(instance, "other", loaded.decision + 1)
    assert cleaned(instance, "other")["d0"] == "Hi. Sent on 4 May <b>"


def active(instance, corpus):
    return [decision.action for decision in list_decisions(instance, corpus)[1] if decision.active]


@pytest.fixture
def with_spare(instance, make_corpus):
    make_corpus(TEXTS), make_corpus(TEXTS, name="other")
    spare(instance, "c", decide(instance, "c", "noise", text="sent on 1 may <b>").id, "d2")
    return save_rules(instance, "c")


def test_loaded_spares_are_undone_with_their_rule(instance, with_spare):
    loaded = load_rules(instance, "other", with_spare)
    assert (cleaned(instance, "other"), active(instance, "other")) == (cleaned(instance), ["noise", "spare"])
    undo(instance, "other", loaded.decision)
    assert active(instance, "other") == []


def test_spares_reach_a_rule_that_the_corpus_already_has(instance, with_spare):
    decide(instance, "other", "noise", text="sent on 1 may <b>")
    loaded = load_rules(instance, "other", with_spare)
    assert loaded.sentence() == "Added 0 rules; spared 1 document; 1 were already there."
    assert cleaned(instance, "other") == cleaned(instance)
    assert load_rules(instance, "other", with_spare).decision is None
    undo(instance, "other", loaded.decision)
    assert active(instance, "other") == ["noise"]


def test_a_rule_stated_twice_spares_only_what_both_spare(instance, with_spare):
    content = json.loads(with_spare)
    content["rules"].insert(0, {"action": "noise", "text": "sent on 1 may <b>"})
    load_rules(instance, "other", json.dumps(content).encode())
    assert cleaned(instance, "other")["d2"] == "Rain due. "


def test_a_keep_one_loads_once_into_a_corpus_with_some_of_its_copies(instance, make_corpus):
    make_corpus([STORY] * 3), make_corpus([STORY] * 2, name="other")
    decide(instance, "c", "keep-one", text=STORY)
    assert [load_rules(instance, "other", save_rules(instance, "c")).added for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a dechaff rules file"),
        ({"version": 99}, "Upgrade"),
        ({"tokenizer": "thesis"}, "with the thesis tokeniser"),
        ({"tokenizer": None}, "tokeniser"),
        ({"rules": [{"action": "noise", "text": " "}]}, "Rule 1 needs a text"),
        ({"rules": [{"action": "noise", "text": 3}]}, "Rule 1: Its 'text'"),
        ({"rules": [{"action": "noise", "hash": "2 a b c 2"}]}, "Rule 1: Its 'hash'"),
        ({"rules": [{"action": "noise", "txt": "a"}]}, "no field 'txt'"),
        ({"rules": [{"action": "burn", "text": "a"}]}, "no action 'burn'"),
    ],
)
def test_a_wrong_rules_file_is_refused_with_its_cause(instance, saved, change, cause):
    with pytest.raises(InputError, match=cause):
        load_rules(instance, "c", json.dumps(json.loads(saved.read_text()) | change).encode())


def test_the_cleaner_works_in_a_pipeline(saved):
    cleaner = dechaff.Cleaner.load(saved)
    expected = [STORY, STORY, "Rain due. ", "", "We won. "]
    assert cleaner.transform(TEXTS) == pickle.loads(pickle.dumps(cleaner)).transform(TEXTS) == expected
    assert "sent" not in clone(make_pipeline(cleaner, CountVectorizer())).fit(TEXTS)[-1].vocabulary_
    for wrong in ("one string", ["fine", None]):
        with pytest.raises(TypeError):
            cleaner.transform(wrong)


def test_find_repeats_gives_the_queue_of_a_new_corpus(instance, make_corpus):
    texts = [" ".join(words) for words in naive.random_documents(random.Random(5), 30)]
    make_corpus(texts)
    assert (
        dechaff.find_repeats(texts, min_length=3)
        == [dict(list(vars(item).items())[:6]) for item in passages(instance)]
        != []
    )
    assert dechaff.find_repeats([]) == []


def test_the_appendix_lists_every_rule_as_text_and_names_the_rules_file(instance, saved):
    page = appendix(instance, "c").decode()
    for expected in (
        "Sent on &lt;number&gt; May &lt;b&gt;",
        "cheap pills",
        "Kept <bdi>d0",
        sha256(saved.read_bytes()).hexdigest(),
    ):
        assert expected in page


def test_rules_clean_the_column_that_held_the_corpus_text_and_the_appendix_names_them(instance, cli, tmp_path):
    (tmp_path / "a.csv").write_text("stars,review\n1,cold soup and sent from my phone\n5,a lovely meal all in all\n")
    (tmp_path / "b.csv").write_text("review,reply\nfine sent from my phone,We are glad that you took the time\n")
    cli("import", "c", tmp_path / "a.csv")
    cli("decide", "c", "noise", "--text", "sent from my phone")
    cli("rules", "c", tmp_path / "rules.json")
    assert sha256((tmp_path / "rules.json").read_bytes()).hexdigest() in appendix(instance, "c").decode()
    cli("apply", tmp_path / "rules.json", tmp_path / "b.csv", tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.jsonl").read_text())["text"].strip() == "fine"
