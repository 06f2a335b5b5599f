from playwright.sync_api import expect

from dechaff.services import demo


def test_a_refused_recipe_stays_in_the_form_and_a_mended_one_runs(instance, sign_in):
    demo.set_up(instance)
    page = sign_in()
    page.goto("/corpora/example/reports")
    page.get_by_text("Features and cost").click()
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
