import random

import pytest

from dechaff.errors import NeedsConfirmationError
from dechaff.services.review.decisions import decide
from dechaff.services.view.session import viewing
from several_texts import cleaned_fields, import_records

WORDS = [a + b + c for a in "bdfgklmn" for b in "aeiou" for c in "prstvz"]
LONG, OTHER = (" ".join(random.Random(seed).choices(WORDS, k=400)) for seed in (1, 2))
EDITED = LONG.replace(" ", " zebra ", 1)


def groups(instance):
    with viewing(instance, "c") as (view, _):
        copies = view.text_copies
        members = [copies.members[a:b].tolist() for a, b in zip(copies.bounds, copies.bounds[1:], strict=False)]
        return members, copies.same.tolist(), copies.links.size


def test_records_are_copies_only_if_every_field_is(instance):
    records = [
        {"premise": LONG, "hypothesis": "A man is sleeping."},
        {"premise": LONG, "hypothesis": "A man is not sleeping."},
        {"premise": LONG, "hypothesis": "A  man is sleeping. "},
        {"premise": EDITED, "hypothesis": "a man is sleeping"},
        {"premise": "A man is sleeping.", "hypothesis": LONG},
        {"premise": f"{LONG}\n\nA man", "hypothesis": "is sleeping."},
        {"premise": "", "hypothesis": OTHER},
        {"premise": OTHER, "hypothesis": ""},
        {"premise": "", "hypothesis": ""},
        {"premise": "", "hypothesis": ""},
        OTHER,
        {"data.text": OTHER},
    ]
    import_records(instance, records, [None, None, "yes"] + [None] * 9)
    assert groups(instance) == ([[2, 0, 3], [10, 11]], [0, 1, 0, 3, 4, 5, 6, 7, 8, 9, 10, 10], 0)


def test_chats_that_share_a_prompt_are_no_copies_and_keeping_one_needs_a_second_yes(instance):
    import_records(instance, [[("system", LONG), ("user", f"Is it {word}?"), ("assistant", "Yes.")] for word in WORDS])
    assert groups(instance) == ([], list(range(len(WORDS))), 0)
    with pytest.raises(NeedsConfirmationError, match="of the field “user” of d1 are not in the field “user” of d0"):
        decide(instance, "c", "keep-one", text=LONG)


def test_keeping_one_of_true_copies_needs_no_second_yes(instance):
    import_records(instance, [[("user", text), ("assistant", "Yes."), ("user", "Why?")] for text in (LONG, EDITED)])
    decide(instance, "c", "keep-one", text="why?")
    assert len(cleaned_fields(instance)) == 1
