from playwright.sync_api import expect

import dechaff
from dechaff.services.review.decisions import decide
from dechaff.services.training.runs import train
from reviews import FOOTER, reviews


def test_a_text_is_pasted_a_file_is_labelled_and_the_model_is_downloaded(sign_in, make_corpus, instance):
    make_corpus(*reviews())
    page = sign_in()
    page.goto("/corpora/c/predict")
    expect(page.get_by_role("heading", name="Retrain first")).to_be_visible()
    decide(instance, "c", "noise", text=FOOTER)
    train(instance, "c")
    page.reload()

    text = f"\n😀 <b>Superb</b>, moving, a bit clumsy\n{FOOTER}"
    page.get_by_label("Paste a text").fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".verdict strong")).to_have_text("good", timeout=60_000)
    assert page.locator("#marked").text_content() == page.get_by_label("Paste a text").input_value() == text
    expect(page.locator("#marked mark.for")).to_have_text(["Superb", "moving"])
    expect(page.locator("#marked mark.against")).to_have_text(["clumsy"])
    expect(page.locator("#marked del")).to_have_text([FOOTER])
    page.locator("#paste").get_by_label("Minimum confidence").fill("1")
    page.get_by_role("button", name="Predict", exact=True).click()
    expect(page.locator(".verdict")).to_contain_text("is below the minimum")

    table = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"id,text\na,superb film\nb,awful film\n"}
    page.get_by_label("Files").set_input_files(table)
    page.get_by_role("button", name="Label the file").click()
    expect(page.get_by_role("row", name="good")).to_contain_text("50.0%", timeout=60_000)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download predictions").click()
    assert [line[:5] for line in saved.value.path().read_text().splitlines()[1:]] == ["a,goo", "b,bad"]
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download the model").click()
    assert dechaff.Model.load(saved.value.path()).predict(["tedious"]) == ["bad"]
