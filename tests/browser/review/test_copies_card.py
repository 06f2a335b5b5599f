from playwright.sync_api import expect

from helpers import cleaned
from reviewing import open_review, press

STORY = (
    "The council agreed on Tuesday to rebuild the old bridge over the river, after years in which <b>lorries</b> had "
    "to drive round by the coast. Work will begin in spring and should take two summers, the mayor told reporters."
)


def test_differences_are_marked_and_the_keeper_is_chosen_by_keyboard(instance, make_corpus, sign_in):
    make_corpus([STORY, STORY.replace("Tuesday", "Monday"), STORY.replace(" old", "")], ["news", "sport", "news"])
    page = open_review(sign_in())
    assert page.locator("#item-title").inner_text().split()[:3] == ["3", "near", "copies"]
    assert page.locator("#conflict").inner_text().split()[3:8] == ["2", "news", "against", "1", "sport"]
    assert page.locator("mark.kept").all_inner_texts() == ["Tuesday", "old"]
    assert page.locator("mark.own").all_inner_texts() == ["Monday"]

    press(page, "ArrowDown")
    page.keyboard.press("k")
    expect(page.get_by_role("dialog")).to_contain_text("Labels conflict: d1 is sport, and d0 is news.")
    press(page, "y")
    assert list(cleaned(instance)) == ["d1"]


def test_one_key_keeps_one_of_every_safe_group_and_one_undoes_it(instance, make_corpus, sign_in):
    texts = [STORY] * 29 + [STORY.replace(" old", "")] + ["see you soon"] * 2 + ["call me"] * 2
    make_corpus(texts, ["x"] * 33 + ["y"])
    page = open_review(sign_in())
    assert " ".join(page.locator("#item-title").inner_text().split()) == "2 groups of copies in 32 documents"
    expect(page.locator("#action-keep-one")).to_contain_text("drops 30 documents")
    press(page, "k")
    expect(page.locator("#note")).to_contain_text("takes out 30 documents")
    assert list(cleaned(instance)) == ["d0", "d30", "d32", "d33"]
    expect(page.locator("#conflict")).to_be_visible()

    press(page, "u")
    assert len(cleaned(instance)) == 34
    page.get_by_role("link", name="Compare the copies of group 1").click()
    expect(page.locator(".copies")).to_contain_text("and 18 more documents")


def test_the_card_shows_each_side_and_suggests_the_test_one(make_corpus, sign_in):
    make_corpus([STORY] * 2, folds=["train", "test"])
    names = open_review(sign_in()).locator(".copy-name label").all_inner_texts()
    assert [name.split()[:3] for name in names] == [["d1", "test", "side"], ["d0", "train", "side"]]
