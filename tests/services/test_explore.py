import random

import pytest

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.learn.explore import fit
from dechaff.services import explore
from dechaff.services.accounts import users
from dechaff.services.corpus.admin import delete_corpus
from dechaff.services.labelling.assign import give_label
from dechaff.services.review import decisions
from dechaff.services.review.policies import set_policy

SUBJECTS = ["goal match striker keeper league pitch referee corner", "bank shares profit market trader bond yield loan"]
FOOTER = "subscribe today dear reader"


@pytest.fixture
def corpus(instance, make_corpus):
    rng = random.Random(0)
    texts = [" ".join(rng.sample(SUBJECTS[at % 2].split(), 5)) + f" {FOOTER}" * (at < 6) for at in range(24)]
    explore.build(instance, make_corpus([*texts, ""]))
    return "c"


def numbers(found):
    return [int(shown.id[1:]) for shown, _ in found.neighbours]


def test_documents_words_and_pasted_texts_lie_near_their_subject(instance, corpus):
    found = explore.near_document(instance, corpus, "d10")
    assert 10 not in numbers(found)
    assert {at % 2 for at in numbers(found)[:4]} == {0}
    drawn = explore.get_map(instance, corpus)
    assert (len(drawn.ids), drawn.coloured) == (24, [])
    assert found.point == pytest.approx(drawn.points[10], abs=1e-3)
    assert explore.near_word(instance, corpus, "Bank").words[0][0] in SUBJECTS[1].split()
    pasted = explore.near_text(instance, corpus, "Shares, bond, yield and loan")
    assert {at % 2 for at in numbers(pasted)[:4]} == {1}
    assert {each.word for each in pasted.dipped if each.own} == {"shares", "bond", "yield", "loan"}
    assert set() < {each.word for each in pasted.dipped if not each.own} & set(SUBJECTS[1].split())


def test_what_has_no_known_word_lies_nowhere(instance, corpus):
    for found in explore.near_text(instance, corpus, "zebra"), explore.near_document(instance, corpus, "d24"):
        assert (found.point, found.neighbours) == (None, [])
    with pytest.raises(NotFoundError):
        explore.near_document(instance, corpus, "d99")


def test_decisions_are_counted_until_the_space_is_built_from_the_cleaned_text(instance, corpus):
    decisions.decide(instance, corpus, "noise", text=FOOTER)
    give_label(instance, corpus, "d0", ["other"], asked="free")
    assert explore.overview(instance, corpus).decisions_since == 1
    assert "subscribe" not in explore.near_document(instance, corpus, "d0").document.opening
    assert explore.near_word(instance, corpus, "subscribe").words
    explore.build(instance, corpus)
    assert explore.overview(instance, corpus).decisions_since == 0
    assert not explore.near_word(instance, corpus, "subscribe").words


def test_removed_documents_leave_the_map_at_once(instance, corpus):
    decisions.decide(instance, corpus, "remove", text=FOOTER, confirm=True)
    assert explore.get_map(instance, corpus).ids[0] == "d6"
    assert min(numbers(explore.near_document(instance, corpus, "d0"))) >= 6


def test_a_document_outside_the_sample_is_folded_in(instance, corpus, monkeypatch):
    monkeypatch.setattr(fit, "MAX_DOCUMENTS", 12)
    explore.build(instance, corpus)
    outside = min(set(range(6, 24)) - {int(name[1:]) for name in explore.get_map(instance, corpus).ids})
    assert numbers(explore.near_document(instance, corpus, f"d{outside}"))[0] % 2 == outside % 2


def test_the_space_goes_with_an_import_damage_or_the_corpus(instance, corpus, make_corpus):
    make_corpus(["one more goal"], first=30)
    with pytest.raises(ConflictError, match="no map"):
        explore.get_map(instance, corpus)
    explore.build(instance, corpus)
    [stored] = instance.folder.rglob("space.npz")
    stored.write_bytes(stored.read_bytes()[:500])
    assert explore.overview(instance, corpus) is None
    delete_corpus(instance, corpus)
    assert not stored.exists()


@pytest.mark.parametrize("texts", [["a b", "b c"], ["same words"] * 5, ["?", "!", "..."], ["word", "", " "]])
def test_too_little_text_is_refused(instance, make_corpus, texts):
    make_corpus(texts)
    with pytest.raises(InputError, match="three documents"):
        explore.build(instance, "c")


def test_the_map_has_the_current_labels_but_gives_no_first_opinion_away(instance, corpus):
    ada, bob = (users.add_user(instance, name, False).id for name in ("ada", "bob"))
    set_policy(instance, corpus, double_share=1)
    for label in ("sprot", "sport"):
        give_label(instance, corpus, "d0", [label], asked="free")
    give_label(instance, corpus, "d1", ["money"], asked="random", user_id=ada)
    assert explore.get_map(instance, corpus, ada).labels[:3] == ["sport", "money", ""]
    assert explore.get_map(instance, corpus, bob).coloured == ["sport"]
    assert explore.near_document(instance, corpus, "d0", bob).document.labels == ["sport"]
