"""Files of records go in with no option, are cleaned on the cards, and come out as they were but for the cuts."""

import csv
import io
import json

from playwright.sync_api import expect

from reviewing import open_review, passage, press
from training_data import random_texts

FOOTER = "I hope this helps and please ask again soon"
TEXTS = random_texts(60, length=10)


def chats(footer):
    turns = ([("user", TEXTS[n]), ("assistant", f"{TEXTS[n + 30]} {footer}")] for n in range(30))
    rows = ({"messages": [{"role": role, "content": text} for role, text in own], "ok": True} for own in turns)
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def pairs(footer):
    rows = [(f"{TEXTS[n]} {footer}", f"{word} {TEXTS[n + 30]}", word) for n, word in enumerate(["yes", "no"] * 15)]
    return "".join(f"{','.join(row)}\n" for row in [("premise", "hypothesis", "label"), *rows])


def tasks(footer):
    answer = [{"result": [{"type": "choices", "from_name": "topic", "value": {"choices": ["billing"]}}]}]
    return json.dumps([{"id": n, "annotations": answer, "data": {"text": f"{TEXTS[n]} {footer}"}} for n in range(30)])


FILES = {
    "chats.jsonl": (chats, lambda text: list(map(json.loads, text.splitlines())), ["Only in assistant"]),
    "tasks.json": (tasks, json.loads, []),
    "pairs.csv": (pairs, lambda text: list(csv.reader(io.StringIO(text))), ["Only in premise"]),
}


def test_a_chat_a_label_studio_export_and_pairs_are_cleaned_and_given_back(sign_in):
    page = sign_in()
    for name, (make, load, named) in FILES.items():
        corpus = name.partition(".")[0]
        page.goto("/import")
        file = {"name": name, "mimeType": "text/plain", "buffer": make(FOOTER).encode()}
        page.get_by_label("Choose files").set_input_files(file)
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_text("30 documents added")).to_be_visible(timeout=60_000)

        assert passage(open_review(page, corpus)) == FOOTER
        assert page.locator("#fields").all_inner_texts() == named
        press(page, "n")
        page.goto(f"/corpora/{corpus}/export")
        with page.expect_download() as started:
            page.get_by_role("button", name="as imported").first.click()
        assert load(started.value.path().read_text("utf-8-sig")) == load(make(""))

    page.goto("/corpora/pairs/documents")
    page.get_by_role("link", name="pairs.csv:1", exact=True).click()
    expect(page.locator("#text .field-name")).to_have_text(["premise", "hypothesis"])

    page.goto("/corpora/pairs/reports")
    page.locator("#more summary").click()
    page.get_by_label("hypothesis").check()
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator(".latest-report")).to_contain_text("on “hypothesis” alone", timeout=90_000)
    expect(page.get_by_label("hypothesis")).to_be_checked()
