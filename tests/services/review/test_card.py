import random

import pytest

from dechaff.errors import InputError
from dechaff.services.corpus.documents import list_documents
from dechaff.services.review.card import context
from dechaff.services.review.decisions import decide, preview_many
from dechaff.services.review.queue import list_items
from dechaff.services.review.turn import turn
from dechaff.services.shapes import Choice, Filter
from mails import prose


def test_damage_is_a_share_of_what_earlier_decisions_left(instance, make_corpus):
    make_corpus(["a b c d stop e", "f stop g h i j", "junk junk junk junk k stop l", "m n stop o"])
    far = Choice(text="stop", extent="document")
    assert context(instance, "c", far).effects["noise"].halved == 1
    decide(instance, "c", "noise", text="junk")
    shown = context(instance, "c", far)
    assert shown.effects["noise"].halved == 2
    assert [(loss.excerpt.document, loss.share) for loss in shown.hardest_hit] == [("d1", 5 / 6), ("d2", 2 / 3)]
    assert context(instance, "c", Choice(text="stop")).hardest_hit == []
    assert "cuts over half of 2 documents" in decide(instance, "c", "noise", text="stop", extent="document").message
    assert [row.id for row in list_documents(instance, "c", sort="cut", limit=3)[1]] == ["d2", "d1", "d3"]
    with pytest.raises(InputError):
        list_documents(instance, "c", sort="size")


def test_a_batchs_preview_counts_the_damage_too(instance, make_corpus):
    make_corpus(["a one two three four b", "c d e f g one two three four h i"])
    (item,) = list_items(instance, "c", only=Filter("passage"))[1]
    assert preview_many(instance, "c", "noise", [item.id]).effect.halved == 1


def test_the_least_usual_occurrence_is_the_second_example(instance, make_corpus):
    rng = random.Random(0)
    texts = [f"{prose(rng, 20)}\nkind regards\nthe team at {prose(rng, 1)}" for _ in range(50)]
    texts[17] = f"give my kind regards to {prose(rng, 20)}"
    make_corpus(texts)
    assert context(instance, "c", Choice(text="kind regards")).excerpts[1].document == "d17"


def test_a_field_opens_with_its_value(instance, make_corpus):
    make_corpus([f"{own} says\nyour order is {value}\nbye {own}" for own, value in (("a", "late"), ("b", "here now"))])
    (item,) = list_items(instance, "c", only=Filter("passage"))[1]
    field = Choice(item.id, tokens=(2, 5))
    assert (turn(instance, "c", field).context.extent, context(instance, "c", field).extent) == ("line", "passage")


def test_a_long_cut_shows_the_end_of_what_is_not_cut_yet(instance, make_corpus):
    rng = random.Random(0)
    make_corpus([f"hello stop {prose(rng, 300)} last\nquote {prose(rng, 99)}"])
    decide(instance, "c", "noise", text="quote", extent="document")
    (loss,) = context(instance, "c", Choice(text="stop", extent="document")).hardest_hit
    head, gap, tail, rest = loss.excerpt.passage
    assert (head.text.split()[0], tail.text.split()[-1], rest.cut, rest.omitted) == ("stop", "last", True, 100)
    assert len(head.text.split()) + gap.omitted + len(tail.text.split()) == 302
