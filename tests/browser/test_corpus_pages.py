import json

from playwright.sync_api import expect

from dechaff.formats.document import Document
from dechaff.services import demo
from dechaff.services.corpus.importing import import_documents
from dechaff.services.jobs import jobs
from dechaff.services.review import decisions
from dechaff.store import tables
from dechaff.web.filters import percent
from reviewing import PASSAGES, TEXTS, open_review, passage, press, ready


def tab(page, name):
    if name == "History":
        page.get_by_role("button", name="Menu").click()
    page.get_by_role("banner").get_by_role("link", name=name).click()


def download(page, link):
    with page.expect_download() as started:
        link.click()
    return started.value.suggested_filename, started.value.path().read_text(encoding="utf-8")


def test_the_whole_job_from_sign_in_to_the_report(instance, sign_in):
    demo.set_up(instance)
    page = sign_in()
    page.goto("/")
    page.get_by_role("link", name="example", exact=True).click()
    page.get_by_role("link", name="Start reviewing").click()
    ready(page)
    press(page, "o")
    first = passage(page)
    press(page, "r", "u")
    assert passage(page) == first
    press(page, "n", "n")

    tab(page, "History")
    expect(page.locator(".decision .badge")).to_have_text(["Noise", "Noise", "Relevant"])
    tab(page, "Documents")
    page.get_by_role("link", name="With cuts").click()
    page.locator(".document-row a").first.click()
    page.locator("article del a").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Decision")

    tab(page, "Report")
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("heading", name="Report 1")).to_be_visible(timeout=90_000)
    name, text = download(page, page.get_by_role("link", name="as JSON"))
    assert name == "example-report-1.json"
    accuracy = json.loads(text)["conditions"]["imported"]["accuracy"]
    expect(page.locator(".stats dd").first).to_contain_text(percent(accuracy))
    assert download(page, page.get_by_role("link", name="as HTML"))[1].lower().startswith("<!doctype html>")
    assert "deduplicated" in download(page, page.get_by_role("link", name="as CSV"))[1]
    finding = page.locator(".finding").inner_text()
    page.get_by_role("link", name="Read the report").click()
    expect(page.locator("body")).to_contain_text(finding)

    press(open_review(page, "example"), "n")
    tab(page, "Overview")
    expect(page.get_by_text("1 decision since this report")).to_be_visible()
    tab(page, "Export")
    name, text = download(page, page.get_by_role("button", name="Download JSONL"))
    assert name == "example-cleaned.jsonl"
    assert text and all(first not in json.loads(line)["text"] for line in text.splitlines())


def test_history_names_the_keeper_and_undoes_and_redoes_in_place(instance, make_corpus, sign_in):
    make_corpus(["one and the same text"] * 10)
    for _ in range(55):
        decisions.decide(instance, "c", "keep-one", text="one and the same text")
    page = sign_in()
    page.goto("/corpora/c/history")
    page.get_by_role("link", name="Next").click()
    row = page.locator("#decision-1")
    assert len(set(row.locator(".hint a").all_inner_texts())) == 10
    row.get_by_role("button", name="Undo").click()
    expect(row).to_contain_text("Undone")
    row.get_by_role("button", name="Redo").click()
    expect(row).not_to_contain_text("Undone")
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()


def test_text_ids_and_labels_are_never_markup(instance, sign_in):
    markup = "<img src=x onerror=alert(1)> </div><b>bold & brash</b>"
    ids = ["../a/b?c=1#<b>d</b> é", "<i>2</i>"]
    texts = [f"{own}\n\n{markup}" for own in ("an opening of its very own", "quite other words stand here")]
    documents = [Document(id=id, text=text, label="<b>l</b>") for id, text in zip(ids, texts, strict=True)]
    import_documents(instance, "mes données", lambda *_: documents)
    page = open_review(sign_in(), "mes données")
    injected = page.locator("main :is(img, b, i)")
    assert (passage(page), injected.count()) == (markup, 0)
    press(page, "n")
    for name in ("Overview", "History", "Documents"):
        tab(page, name)
        expect(page.locator("main")).to_contain_text(markup)
        assert injected.count() == 0
    page.get_by_role("link", name=ids[0]).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(ids[0])
    assert page.locator("article .text").text_content() == documents[0].text
    assert (page.locator("article del").text_content(), injected.count()) == (markup, 0)


def test_annotators_can_neither_retrain_nor_export(instance, make_corpus, sign_in):
    make_corpus(TEXTS, labels=list("xyxyxy"))
    page = sign_in(admin=False)
    for name in ("", "/reports"):
        page.goto(f"/corpora/c{name}")
        expect(page.get_by_role("button", name="Retrain")).to_have_count(0)
        expect(page.get_by_role("link", name="Export")).to_have_count(0)
    token = page.locator("meta[name=csrf-token]").get_attribute("content")
    assert page.request.post("/corpora/c/reports", form={"csrf_token": token}).status == 403
    assert page.request.get("/corpora/c/export.jsonl").status == 403
    assert jobs.latest_job(instance, "train", "c") is None
    assert passage(open_review(page)) == PASSAGES[0]


def test_a_failed_retrain_shows_its_cause(instance, make_corpus, sign_in):
    make_corpus(TEXTS, labels=["x"] * 6)
    page = sign_in()
    page.goto("/corpora/c/reports")
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_role("alert")).to_contain_text("Retraining failed.", timeout=90_000)
    expect(page.get_by_role("alert")).to_contain_text(jobs.latest_job(instance, "train", "c").message)


def test_a_running_retrain_shows_progress_and_can_be_cancelled(instance, make_corpus, sign_in):
    make_corpus(TEXTS, labels=list("xyxyxy"))
    page = sign_in()
    # Marked as running before the worker can take it, so that it stays as the test sets it.
    with instance.db.write() as db:
        row = {"kind": "train", "corpus": "c", "arguments": {}, "state": "running", "message": ""}
        db.execute(tables.jobs.insert().values(row))
    page.goto("/corpora/c/reports")
    jobs.advance(instance, 1, progress=0.4, message="Fold 4 of 10")
    expect(page.get_by_text("Fold 4 of 10")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Retraining was cancelled.")).to_be_visible()


def test_an_empty_instance_invites_an_import_and_bad_addresses_are_refused(make_corpus, sign_in):
    page = sign_in()
    page.goto("/")
    expect(page.get_by_role("heading", name="No corpus yet")).to_be_visible()
    make_corpus(TEXTS)
    for path in (
        "no",
        "no/review",
        "no/export.jsonl",
        "c/document?id=no",
        "c/history/9",
        "c/reports/9",
        "c/reports/1.exe",
    ):
        assert page.request.get(f"/corpora/{path}").status == 404, path
    for path in ("history?action=no", "documents?only=no"):
        assert page.request.get(f"/corpora/c/{path}").status == 400, path
    for path in ("history?page=-1", "documents?page=" + "9" * 30, "documents?page=x"):
        assert page.request.get(f"/corpora/c/{path}").status == 200, path


def test_a_long_list_goes_to_any_page_and_keeps_its_filters(make_corpus, sign_in):
    make_corpus([f"story {at}" for at in range(300)])
    page = sign_in()
    page.goto("/corpora/c/search?text=story")
    page.get_by_role("spinbutton", name="Page").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Page 4 of 6")).to_be_visible()
