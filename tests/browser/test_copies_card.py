from reviewing import open_review, press, ready

from helpers import cleaned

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
    assert page.locator("#keep-one-of-each").count() == 0

    page.locator("input[name=keeper]:checked").focus()
    press(page, "ArrowDown", "k")
    assert list(cleaned(instance)) == ["d1"]


def test_one_button_keeps_one_of_every_exact_group(instance, make_corpus, sign_in):
    make_corpus([STORY] * 30 + ["see you soon"] * 2 + ["something else"])
    page = open_review(sign_in())
    assert "and 18 more documents" in page.locator(".copies").inner_text()
    assert page.locator("#exact-groups").inner_text().startswith("2 groups of 32 documents")
    page.locator("#keep-one-of-each").click()
    ready(page)
    assert list(cleaned(instance)) == ["d0", "d30", "d32"]
