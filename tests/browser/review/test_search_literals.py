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
