import json

from playwright.sync_api import expect

from dechaff.services import studies
from training_data import random_texts


def start(page, title):
    study = page.get_by_role("article", name=title)
    study.get_by_role("button", name="Run").click()
    return study


def test_an_admin_runs_reads_and_downloads_a_study(sign_in, make_corpus):
    make_corpus(random_texts(24), ["a", "b"] * 12, name="film-reviews-2010")
    page = sign_in("margaret")
    page.goto("/corpora/film-reviews-2010/studies")
    assert page.locator(".corpus-name").evaluate("name => name.scrollWidth <= name.clientWidth")
    study = start(page, "Cleaning, step by step")
    expect(study).to_contain_text("there is one point", timeout=60_000)
    with page.expect_download() as saved:
        study.get_by_role("link", name="as JSON").click()
    assert json.loads(saved.value.path().read_text())["run"]["user"] == "margaret"
    study.get_by_role("link", name="Read the report").click()
    expect(page.get_by_role("img", name="Accuracy as the decisions add up")).to_be_visible()


def test_a_study_that_cannot_apply_says_why_and_a_lexicon_is_uploaded(sign_in, make_corpus, instance):
    make_corpus(random_texts(12))
    page = sign_in()
    page.goto("/corpora/c/studies")
    expect(start(page, "Features")).to_contain_text("No document has a label", timeout=60_000)
    page.get_by_text("Seed words and lexicon").click()
    page.get_by_label("Positive words").fill("good, fine")
    page.get_by_label("Lexicon").set_input_files({"name": "l.csv", "mimeType": "text/csv", "buffer": b"\0\0"})
    expect(start(page, "Semantic orientation").get_by_role("status")).to_be_visible(timeout=60_000)
    job = studies.list_jobs(instance, "c")[-1]
    assert job.arguments["positive"] == "good, fine" and job.arguments["upload"] and not job.unfinished
