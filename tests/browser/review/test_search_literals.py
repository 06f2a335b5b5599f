import pytest
from playwright.sync_api import expect

from helpers import cleaned

TEXTS = ["visit http://a.example today", "visit http://b.example soon"]


@pytest.mark.parametrize(
    ("typed", "found", "left"),
    [("visit http://a.example", 1, [" today", TEXTS[1]]), ("visit <url>", 2, [" today", " soon"])],
)
def test_search_decides_on_just_the_occurrences_that_it_lists(instance, make_corpus, sign_in, typed, found, left):
    make_corpus(TEXTS)
    page = sign_in()
    page.goto("/corpora/c/search")
    page.get_by_role("searchbox").fill(typed)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Occurrences").get_by_role("listitem")).to_have_count(found)
    page.keyboard.press("n")
    page.get_by_text("Saved").wait_for()
    assert list(cleaned(instance).values()) == left


def search(page, typed, how):
    page.get_by_role("searchbox").fill(typed)
    page.get_by_label("How to match").select_option(label=how)
    with page.expect_navigation():
        page.get_by_role("button", name="Search").click()


def test_anchors_and_expressions_are_previewed_decided_and_undone(instance, make_corpus, sign_in):
    make_corpus(["> hi there\nSo 3 > 2, see ticket <AB-12> now", "fine"])
    page = sign_in()
    page.goto("/corpora/c/search")
    search(page, "(", "Regular expression")
    expect(page.locator(".empty")).to_contain_text("missing )")
    search(page, "so 3 > 2, see", "Words anywhere")
    expect(page.locator("#wording")).to_have_text("Matches as So <number> > <number>, see")

    search(page, ">", "At a line’s start")
    expect(page.locator("#item-title")).to_contain_text("Lines that start with “>”")
    expect(page.locator(".concordance mark")).to_have_text(["> hi there"])
    page.locator("#action-noise").click()
    expect(page.locator("#outcome")).to_contain_text("takes out 3 tokens")

    search(page, r"<[A-Z]+-\d+>", "Regular expression")
    with page.expect_navigation():
        page.locator("[data-extent=line]").click()
    expect(page.locator(".concordance mark")).to_have_text(["<AB-12> now"])
    page.locator("#action-noise").click()
    expect(page.locator("#applying")).to_contain_text("decision 2")
    assert cleaned(instance)["d0"] == "\nSo 3 > 2, see ticket "
    page.locator("#outcome-undo").click()
    expect(page.locator("#outcome")).to_contain_text("Undone")
    assert cleaned(instance)["d0"].endswith("<AB-12> now")


def test_search_shows_the_damage_of_a_far_cut_first(make_corpus, sign_in):
    make_corpus(["Hi\n--\nall that I had to say", "A long and useful letter\n--\nAl"])
    page = sign_in()
    page.goto("/corpora/c/search?text=--&match=line&extent=document")
    expect(page.locator("#damage")).to_contain_text("1 document would lose over half")
    expect(page.locator("#hardest-hit mark").first).to_contain_text("all that I had to say")
