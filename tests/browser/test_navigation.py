from playwright.sync_api import expect

from auditing import settle
from dechaff.services.accounts import permissions, users
from dechaff.services.corpus.status import status
from reviewing import TEXTS, open_review, press

FIVE = ["Overview", "Review", "Documents", "Report", "Export"]


def links(page, name):
    return page.get_by_role("navigation", name=name, exact=True).get_by_role("link")


def test_five_tabs_lead_to_every_page_and_two_more_appear_where_they_apply(instance, make_corpus, sign_in):
    make_corpus(TEXTS, labels=list("xyxyxy"))
    make_corpus(TEXTS, name="bare")
    page = sign_in()
    page.goto("/corpora/c/queue")
    expect(links(page, "Corpus")).to_have_text(FIVE)
    expect(page.locator("header [aria-current]")).to_have_text(["Review", "List"])
    links(page, "Corpus").get_by_text("Report").click()
    expect(links(page, "Report pages")).to_have_text(["Latest", "Predict", "Suspects", "Studies", "Explore"])
    expect(page.get_by_label("Model", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    expect(links(page, "Menu")).to_contain_text(["History", "Settings", "Label", "Team", "All corpora", "People"])

    users.add_user(instance, "bo")
    page.goto("/corpora/bare")
    expect(links(page, "Corpus")).to_have_text([*FIVE, "Label", "Team"])
    permissions.restrict(instance, "bare", [])
    page.reload()
    expect(links(page, "Corpus")).to_have_text([*FIVE, "Label"])


def test_search_is_one_key_away_and_what_is_typed_there_decides_nothing(instance, make_corpus, sign_in):
    make_corpus(TEXTS)
    page = open_review(sign_in())
    press(page, "/", "n", "Escape")
    assert status(instance, "c").decisions == 0
    press(page, "n")
    assert status(instance, "c").decisions == 1
    for address, key in (("documents", "/"), ("search?text=click", "/"), ("label", "Control+k")):
        page.goto(f"/corpora/c/{address}")
        settle(page)
        page.keyboard.press(key)
        page.keyboard.type("hereby\n")
        expect(page.locator(".concordance mark")).to_have_text(["hereby"] * 2)
