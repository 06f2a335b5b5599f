import random

from playwright.sync_api import expect

SUBJECTS = {"<b>sport": "goal match striker keeper league pitch", "money": "bank shares profit market trader bond"}
MARKUP = "<img src=x onerror=alert(1)>"


def test_an_annotator_opens_the_map_and_explores_by_keyboard_and_mouse(sign_in, make_corpus):
    rng, labels = random.Random(0), [*SUBJECTS] * 10
    make_corpus([f"{MARKUP} {' '.join(rng.sample(SUBJECTS[label].split(), 4))}" for label in labels], labels)
    page = sign_in(admin=False)
    page.goto("/corpora/c/explore")
    expect(page.locator(".dots circle")).to_have_count(20, timeout=60_000)
    found = page.locator("#found")

    page.locator("#map").press("ArrowRight")
    name = page.locator("#pointed").inner_text().split(" · ")[0]
    page.keyboard.press("Enter")
    expect(found.get_by_role("link", name=name, exact=True)).to_be_visible()
    expect(found).to_contain_text(MARKUP)
    expect(page.locator("#dipped")).to_contain_text("Gained")
    assert page.locator("main img, main b").count() == 0
    page.reload()
    expect(found.get_by_role("link", name=name, exact=True)).to_be_visible()

    page.locator(".topics").get_by_role("button", name="bank").first.click()
    expect(found).to_contain_text("Similar words")
    expect(page.locator("#dipped")).to_be_hidden()
    page.get_by_role("button", name="money 10").click()
    expect(page.locator(".faded")).to_have_count(10)
    page.locator(".dots circle:not(.faded)").first.click(force=True)
    expect(found.get_by_role("heading").first).to_contain_text("money")

    page.get_by_text("Paste a text").click()
    page.get_by_label("Text", exact=True).fill("The striker beat the keeper: goal!")
    page.get_by_role("button", name="Fold in").click()
    expect(found).to_contain_text("Your text")
    expect(found.locator("li").first).to_contain_text("<b>sport")
    expect(page.locator(".chosen")).to_be_visible()
