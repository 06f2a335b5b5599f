from playwright.sync_api import expect

from dechaff.learn.encoders.catalog import installed
from dechaff.services import demo


def test_a_refused_recipe_stays_in_the_form_and_a_mended_one_runs(instance, sign_in):
    demo.set_up(instance)
    page = sign_in()
    page.goto("/corpora/example/reports")
    page.locator("#more summary").click()
    page.get_by_label("Model", exact=True).select_option("naive-bayes")
    page.get_by_label("Scaling").select_option("centre")
    page.get_by_label("Transductive").select_option("yes")
    page.get_by_label("Fewest documents").fill("3")
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("alert")).to_contain_text("never negative")

    page.get_by_label("Model", exact=True).select_option("llsf")
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator(".latest-report")).to_contain_text(
        "llsf (min df 3, scaling centre, transductive)", timeout=90_000
    )
    expect(page.get_by_label("Transductive")).to_have_value("yes")


def test_the_encoder_is_chosen_from_a_list_that_a_request_cannot_leave(instance, sign_in, make_corpus, tmp_path):
    make_corpus([f"{thing} number {n}" for n in range(15) for thing in ("dog", "town")], ["animal", "place"] * 15)
    page = sign_in()
    page.goto("/corpora/c/reports")
    choice, retrain = page.get_by_label("Encoder", exact=True), page.get_by_role("button", name="Retrain")
    page.locator("#more summary").click()
    expect(choice).to_be_hidden()
    page.get_by_label("Model", exact=True).select_option("encoder")
    choice.evaluate("(list, folder) => list.add(new Option(folder, folder, true, true))", str(tmp_path))
    retrain.click()
    expect(page.get_by_role("alert")).to_contain_text("There is no encoder")

    choice.select_option("sentence-transformers/all-MiniLM-L6-v2")
    retrain.click()
    if installed():
        expect(page.locator(".latest-report")).to_contain_text("encoder (sentence-transformers/", timeout=120_000)
    else:
        expect(page.get_by_role("alert")).to_contain_text("pip install")
