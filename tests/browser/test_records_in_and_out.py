import json

from playwright.sync_api import expect

from dechaff.services.review.decisions import decide
from records import as_jsonl, records

FOOTER = "Sent from my own little telephone"


def test_a_chat_is_previewed_by_speaker_and_comes_back_as_imported(sign_in, instance):
    page = sign_in()
    page.goto("/import")
    content = as_jsonl(records("tools", footer=f" {FOOTER}"))
    page.get_by_label("Choose files").set_input_files({"name": "c.jsonl", "mimeType": "", "buffer": content.encode()})
    expect(page.get_by_role("checkbox", name="messages.content", exact=True)).to_be_checked(timeout=60_000)
    expect(page.locator("th.role-text")).to_have_text(["textuser", "textassistant"])
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("24 documents added")).to_be_visible(timeout=60_000)
    decide(instance, "c", "noise", text=FOOTER, confirm=True)
    page.goto("/corpora/c/export")
    with page.expect_download() as download:
        page.get_by_role("button", name="JSONL as imported").click()
    assert list(map(json.loads, download.value.path().read_text().splitlines())) == records("tools", footer=" ")
