import json
import random

import pytest
from playwright.sync_api import expect

from auditing import AXE, LAPTOP, ON_A_PHONE, PHONE, check
from dechaff.services.corpus.importing import import_files
from dechaff.services.overlap.corpus import INSTANT_TOKENS
from helpers import cleaned

QUESTION = "Which <b>river</b> flows through the city of Prague?"


@pytest.mark.parametrize("names", [("chats", "test"), ("chats", "questions")])
def test_two_files_are_uploaded_and_their_overlap_removed_and_brought_back(sign_in, instance, tmp_path, names):
    sides = [f"Please tell me. {QUESTION} The Vltava.", "Rain is due in the north."], [QUESTION, "We won the cup."]
    paths = [tmp_path / f"{name}.jsonl" for name in names]
    for path, texts in zip(paths, sides, strict=True):
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    page = sign_in()
    page.goto("/import?corpus=c")
    page.locator("input[type=file]").first.set_input_files(paths)
    expect(page.get_by_label("Test file")).to_contain_text(f"Automatic: {'test.jsonl' if 'test' in names else 'none'}")
    if names[1] != "test":
        page.get_by_label("Test file").select_option(paths[1].name)
    expect(page.get_by_role("cell", name="train", exact=True)).to_have_count(2)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("4 documents added.")).to_be_visible(timeout=60_000)

    expect(page.get_by_text("1 of 2 test documents")).to_be_visible()
    page.goto("/corpora/c")
    page.get_by_role("link", name="1 of 2 test documents occurs in 1 training document.").click()
    expect(page.get_by_role("cell").filter(has_text=QUESTION)).to_have_count(2)
    if AXE.exists() and names[1] == "test":
        assert check(page, PHONE, "dark", ON_A_PHONE) + check(page, LAPTOP, "light") == []
    page.get_by_role("button", name="Remove 1 training document").click()
    expect(page.get_by_role("heading", name="No test document occurs in the training side.")).to_be_visible()
    assert sorted(cleaned(instance).values()) == sorted([*sides[0][1:], *sides[1]])
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Remove 1 training document")).to_be_visible()
    assert len(cleaned(instance)) == 4

    page.get_by_role("button", name="Remove 1 training document").click()
    page.get_by_role("link", name="Export the training side").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="JSONL as imported").click()
    assert json.loads(download.value.path().read_text()) == {"text": sides[0][1]}
    expect(page.get_by_text("Downloaded")).to_have_text("Downloaded c-train-cleaned.jsonl.")


def test_a_test_file_is_added_to_a_corpus_that_has_no_split(sign_in, instance, tmp_path):
    for name, text in {"chats": f"Please tell me. {QUESTION}", "quiz": QUESTION}.items():
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"messages": [{"role": "user", "content": text}]}))
    import_files(instance, "c", [tmp_path / "chats.jsonl"])
    page = sign_in()
    page.goto("/import?corpus=c")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "quiz.jsonl")
    page.get_by_label("Test file").select_option("quiz.jsonl")
    expect(page.get_by_role("cell", name="test", exact=True)).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("1 of 1 test document occurs")).to_be_visible(timeout=60_000)


def test_the_overview_of_a_large_corpus_comes_before_its_overlap(sign_in, make_corpus):
    words = random.Random(0).choices([a + b for a in "bcdfghklmnpr" for b in "aeiou"], k=INSTANT_TOKENS)
    texts = [" ".join(words), f"Please tell me. {QUESTION}", QUESTION, "We won the cup."]
    make_corpus(texts, folds=["train", "train", "test", "test"], min_length=8)
    page, sentence = sign_in(), "1 of 2 test documents occurs in 1 training document."
    assert sentence not in page.goto("/corpora/c").text()
    expect(page.get_by_role("link", name=sentence)).to_be_visible()
    expect(page.get_by_text("A model can get it right from memory.")).to_be_visible()
    assert sentence in page.reload().text()
