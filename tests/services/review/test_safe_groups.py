import pytest

from dechaff.errors import NeedsConfirmationError
from dechaff.services.accounts.users import add_user
from dechaff.services.review.copy_diff import safe_groups
from dechaff.services.review.decisions import decide, decide_many
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.shapes import Filter
from helpers import cleaned

TEXTS = ["one red fox ran by", "two owls sat up", "six cats slept", "ten bees", "hello"]


def groups(instance):
    return [item.id for item in list_items(instance, "c", "gain", Filter("copies"))[1]]


def test_safe_groups_leave_out_one_whose_labels_conflict_and_preview_truly(instance, make_corpus):
    make_corpus(TEXTS * 2, ["x"] * 6 + ["y"] + ["x"] * 3)
    ann, (first, doubtful, *others) = add_user(instance, "ann").id, groups(instance)
    assert safe_groups(instance, "c", ann, doubtful) is None
    safe = safe_groups(instance, "c", ann, first)
    assert (safe.ids, safe.exact, safe.documents) == ([first, *others], 4, 8)
    assert decide_many(instance, "c", "keep-one", safe.ids).effect == safe.effects["keep-one"]
    assert list(cleaned(instance)) == ["d0", "d1", "d2", "d3", "d4", "d6"]


def test_safe_groups_leave_out_those_that_are_skipped_decided_or_held_by_another(instance, make_corpus):
    make_corpus(TEXTS * 2)
    ann, bob = (add_user(instance, name).id for name in ("ann", "bob"))
    held, skipped, ignored, *rest = groups(instance)
    next_item(instance, "c", bob, prefer=held)
    decide(instance, "c", "skip", item=skipped, user_id=ann)
    decide(instance, "c", "ignore", item=ignored, user_id=bob)
    assert safe_groups(instance, "c", ann, rest[0]).ids == rest


@pytest.mark.parametrize("answer", ["Yes indeed\n", ""])
def test_a_message_is_no_safe_copy_of_the_reply_whose_quotation_was_cut(instance, make_corpus, answer):
    lines = [" ".join(f"{one}{two}" for two in "abcdefghij") for one in "klmnop"]
    message, reply = "\n".join(lines), answer + "\n".join(f"> {line}" for line in lines)
    make_corpus([reply, message, *TEXTS * 2])
    ann, (pair, other, *_) = add_user(instance, "ann").id, groups(instance)
    assert pair in safe_groups(instance, "c", ann, other).ids
    decide(instance, "c", "noise", text=">", extent="line")
    assert pair not in safe_groups(instance, "c", ann, other).ids
    with pytest.raises(NeedsConfirmationError, match="100% of the words left in d1 are not in d0"):
        decide(instance, "c", "keep-one", item=pair)
