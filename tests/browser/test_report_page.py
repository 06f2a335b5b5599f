import pytest
from playwright.sync_api import expect

from auditing import check
from training_data import FOOTERS, random_texts


@pytest.mark.parametrize("labelled", [True, False])
def test_a_report_leads_from_retrain_to_a_card_and_back(make_corpus, sign_in, labelled):
    labels = list("ab") * 40
    texts = [f"{text}\n{FOOTERS[label]}" for text, label in zip(random_texts(80), labels, strict=True)]
    make_corpus(texts, labels if labelled else None)
    page = sign_in()
    page.goto("/corpora/c/reports")
    page.get_by_role("button", name="Retrain").click()
    page.get_by_role("link", name="Read the report").click(timeout=90_000)
    page.locator(".items a", has_text=FOOTERS["a"]).click()
    expect(page.locator("main")).to_contain_text(FOOTERS["a"])
    assert "/review" in page.url
    page.go_back()
    for fold in page.locator(".fold > summary").all():
        fold.click()
    assert not check(page, {"width": 375, "height": 800}, "dark")
    if labelled:
        word = page.locator(".word a").first
        shown = word.inner_text()
        word.click()
        expect(page.locator("main mark").first).to_have_text(shown)
        page.go_back()
    page.get_by_role("link", name="← Report").click()
    expect(page.get_by_role("heading", name="Report 1")).to_be_visible()
