import random

import pytest

from dechaff import Cleaner
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.formats.document import Document
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.status import status
from dechaff.services.review.card import context
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.shapes import Choice, Filter
from dechaff.text.extents import EXTENTS
from helpers import cleaned
from mails import mails, prose


def first_by_gain(instance):
    return list_items(instance, "c", "gain", limit=1)[1][0]


def test_four_decisions_leave_the_senders_own_words_here_and_in_other_mail(instance, make_corpus, tmp_path):
    make_corpus([mail for mail, _ in mails()], min_length=8)
    for _ in range(4):
        decide(instance, "c", "noise", item=first_by_gain(instance).id)
    assert [text.strip() for text in cleaned(instance).values()] == [own for _, own in mails()]

    (tmp_path / "rules.json").write_bytes(save_rules(instance, "c"))
    others, own = zip(*mails(6, seed=1), strict=True)
    assert tuple(text.strip() for text in Cleaner.load(tmp_path / "rules.json").transform(others)) == own
    make_corpus(others, first=60, min_length=8)
    assert tuple(text.strip() for text in cleaned(instance).values())[60:] == own


@pytest.mark.parametrize("seed", range(6))
def test_previews_apply_and_loaded_rules_all_equal_the_export(instance, make_corpus, seed):
    rng, texts = random.Random(seed), [mail for mail, _ in mails(20, seed)]
    make_corpus(texts, min_length=8)
    made = []
    for _ in range(5):
        if not (items := list_items(instance, "c", "gain", Filter("pattern"))[1]):
            break
        item, extent = rng.choice(items), rng.choice([None, *EXTENTS])
        action = rng.choice(["noise", "noise", "noise", "relevant", "ignore"])
        shown, before = context(instance, "c", Choice(item.id, extent=extent)), status(instance, "c").tokens_removed
        made.append(decide(instance, "c", action, item=item.id, extent=extent).id)
        taken = status(instance, "c").tokens_removed - before
        assert taken == (shown.effects["noise"].tokens if action == "noise" else 0)
        if rng.random() < 0.2:
            undo(instance, "c", made.pop(rng.randrange(len(made))))

    data, documents = save_rules(instance, "c"), [Document(f"d{n}", text) for n, text in enumerate(texts)]
    for rules in (rules_file.loads(data), rules_file.loads(rules_file.dumps(rules_file.loads(data).hashed()))):
        assert {d.id: d.text for d in Cleaning(CompiledRules(rules)).documents(documents)} == cleaned(instance)
    load_rules(instance, make_corpus(texts, name="other", min_length=8), data)
    assert cleaned(instance, "other") == cleaned(instance)


def test_an_item_lists_the_extents_that_differ_for_it_the_likeliest_first(instance, make_corpus):
    make_corpus([mail for mail, _ in mails()], min_length=8)
    extents = {item.description: item.extents for item in list_items(instance, "c", only=Filter("pattern"))[1]}
    assert extents["Lines that hold only “--”"] == ["document", "passage", "from-start"]


def test_longest_and_frequent_serve_every_repeat_before_any_pattern(instance, make_corpus):
    make_corpus(
        [f"{mail}\n{'one two three four five six seven eight' * (n < 2)}" for n, (mail, _) in enumerate(mails())],
        min_length=8,
    )
    for order in ("longest", "frequent"):
        kinds = [item.kind for item in list_items(instance, "c", order, limit=1000)[1]]
        assert kinds == sorted(kinds) and set(kinds) == {"passage", "pattern"}


def test_ignoring_one_variant_passes_over_its_family_by_gain_until_undone(instance, make_corpus):
    rng = random.Random(0)
    notice, footer = prose(rng, 30).split(), prose(rng, 4)
    make_corpus(
        [f"{prose(rng, 9)} {' '.join(notice[: 30 - n // 2])} {prose(rng, 9)} {footer * (n < 3)}" for n in range(10)]
    )
    before = first_by_gain(instance)
    ignored = decide(instance, "c", "ignore", item=before.id)
    ada = add_user(instance, "ada").id
    decide(instance, "c", "ignore", item=(served := next_item(instance, "c", ada, "gain").item).id)
    assert (before.gain, served.text) == (260, footer)
    assert next_item(instance, "c", ada, "gain").item is None
    assert next_item(instance, "c", ada, "longest").item.length == 30
    undo(instance, "c", ignored.id)
    assert first_by_gain(instance) == before


def test_one_huge_document_does_not_fill_the_queue(instance, make_corpus):
    rng = random.Random(0)
    lines, footer = [prose(rng, 6) for _ in range(30)], prose(rng, 6)
    log = " ".join(f"{rng.choice(lines)} {prose(rng, 1)}" for _ in range(1500))
    make_corpus([log, *(f"{prose(rng, 20)} {footer}" for _ in range(10))])
    assert next_item(instance, "c", add_user(instance, "ada").id, "gain").item.text == footer
