import json

from playwright.sync_api import expect

from dechaff.services.review.decisions import decide

STORY = "the quick brown fox jumps over a lazy dog"


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.suggested_filename, started.value.path().read_text("utf-8-sig").splitlines()


def test_an_admin_downloads_with_options_and_is_told_of_marks_and_refusals(instance, make_corpus, sign_in):
    make_corpus(["=1+1 click here now", "x" * 40_000, STORY, STORY])
    decide(instance, "c", "noise", text="click here now")
    decide(instance, "c", "keep-one", text=STORY)
    page = sign_in()
    page.goto("/corpora/c/export")
    outcome = page.get_by_role("form", name="Cleaned corpus").get_by_role("status")

    name, lines = download(page, "Download CSV")
    assert (name, lines[1]) == ("c-cleaned.csv", "d0,'=1+1 ,")
    expect(outcome).to_contain_text("Marked 1 cell as text")
    page.get_by_label("Exact CSV").check()
    assert download(page, "Download CSV")[1][1] == "d0,=1+1 ,"
    expect(outcome).to_have_text("Downloaded c-cleaned.csv.")

    page.get_by_role("button", name="Download Excel").click()
    expect(outcome).to_contain_text("“d1” has 40,000 characters")

    page.get_by_label("Add each cut's offsets").check()
    name, lines = download(page, "Download JSONL")
    assert (name, json.loads(lines[0])["cuts"]) == ("c-cleaned.jsonl", [{"start": 5, "end": 19, "decisions": [1]}])
    assert download(page, "List as CSV") == ("c-removed.csv", ["id,label,action,decisions,kept", "d3,,keep-one,[2],d2"])

    annotator = sign_in("bob", admin=False)
    for address in ("export", "export.csv", "removed.csv"):
        assert annotator.request.get(f"/corpora/c/{address}").status == 403
