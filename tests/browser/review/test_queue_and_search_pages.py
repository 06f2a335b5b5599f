import re

from playwright.sync_api import expect

from dechaff.services.accounts import users
from dechaff.services.corpus.documents import PART_TOKENS
from dechaff.services.review import decisions, policies
from helpers import cleaned, passages
from reviewing import PASSAGES, TEXTS, open_review, passage, press, ready

MAIL = ["Hi Al. Sent from my phone at home\nBye", "Yes. Sent from my phone in a cab\r\nSee you", "sent from my phone!"]


def texts(instance):
    return list(cleaned(instance, "c").values())


def saved(page, text="Saved"):
    expect(page.locator("#outcome")).to_contain_text(text)


def test_a_passage_is_trimmed_stretched_and_cut_with_its_sentence(instance, make_corpus, sign_in):
    make_corpus(MAIL)
    page = open_review(sign_in())
    press(page, "1")
    assert passage(page) == ". Sent from my phone"
    press(page, "t")
    expect(page.locator("#item-title")).to_have_text("4 tokens in 3 documents")
    # Quick presses add up, and stop at the document's start.
    for key in ["Shift+ArrowLeft"] * 5 + ["ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator("#passage")).to_have_text("Hi Al. Sent from my phone at")
    press(page, "0", "Shift+ArrowRight", "ArrowLeft", "e")
    assert {"Sent from my phone at home", "Sent from my phone in a cab"} < {*page.locator("mark").all_inner_texts()}
    expect(page.locator("#action-noise")).to_contain_text("cuts 18 tokens")
    press(page, "n")
    assert texts(instance) == ["Hi Al. \nBye", "Yes. \r\nSee you", ""]
    expect(page.locator("#last-decision")).to_have_text("Noise Sent from my, with its sentence")
    press(page, "u")
    assert (texts(instance), passage(page)) == (MAIL, ". Sent from my phone")

    decisions.decide(instance, "c", "noise", text="at", extent="document")
    page.goto("/corpora/c/history")
    expect(page.locator("#decision-2")).to_contain_text("Passage of 1 token, to the end of its text")


def test_orders_kinds_guidelines_and_the_guard_on_copies(instance, make_corpus, sign_in):
    make_corpus([*TEXTS, *["call me"] * 3], labels=list("xyxyxyxyx"))
    policies.set_policy(instance, "c", guidelines="Footers are <b>noise</b>.")
    page = open_review(sign_in())
    press(page, "g")
    expect(page.get_by_role("dialog")).to_contain_text("Footers are <b>noise</b>.")
    press(page, "Escape")
    expect(page.get_by_role("button", name="Most gain")).to_have_attribute("aria-pressed", "true")
    assert not policies.get_policy(instance, "c").leak_used
    press(page, "o")
    expect(page.get_by_role("button", name="Label leaks")).to_have_attribute("aria-pressed", "true")
    ready(page)
    assert policies.get_policy(instance, "c").leak_used

    press(page, "1", "f", "f")
    page.keyboard.press("n")
    expect(page.get_by_role("dialog")).to_contain_text("all 3 copies in the corpus with no text")
    press(page, "Escape")
    page.locator("input[name=keeper][value=d8]").check()
    page.keyboard.press("k")
    expect(page.get_by_role("dialog")).to_contain_text("Labels conflict")
    press(page, "y")
    assert list(cleaned(instance, "c").items())[6:] == [("d8", "call me")]
    page.get_by_role("button", name="Show all kinds").click()
    expect(page.locator("#passage")).to_have_text(PASSAGES[0])


def test_a_second_opinion_is_blind_in_its_documents_too(instance, make_corpus, sign_in):
    make_corpus(TEXTS)
    policies.set_policy(instance, "c", double_share=1)
    decisions.decide(instance, "c", "noise", item=passages(instance)[0].id, user_id=users.add_user(instance, "bo").id)
    page = open_review(sign_in())
    press(page, "ArrowLeft")
    assert (passage(page), page.locator("del, .adjust").count()) == (PASSAGES[0], 0)
    page.goto(page.locator(".excerpts a").first.get_attribute("href"))
    assert (page.locator("#text").text_content(), page.locator("del, .takings").count()) == (TEXTS[0], 0)
    press(open_review(page), "r")
    page.goto("/corpora/c/history")
    expect(page.locator(".decision .disputed")).to_have_count(2)
    page.get_by_role("button", name="Undo decision 2").click()
    expect(page.locator(".decision .disputed")).to_have_count(0)


def test_text_selected_in_a_document_is_cut_everywhere_and_one_document_spared(instance, make_corpus, sign_in):
    original = ["😀😀\r\n\0 one red fox ran", "a red fox", "word " * PART_TOKENS + "far away now"]
    make_corpus(original)
    page = sign_in()
    page.goto("/corpora/c/document?id=d0")
    red, fox = (page.locator("#text").get_by_text(word, exact=True).bounding_box() for word in ("red", "fox"))
    page.mouse.move(red["x"] + red["width"] / 2, red["y"] + 8)
    page.mouse.down()
    page.mouse.move(fox["x"] + fox["width"] / 2, fox["y"] + 8)
    page.mouse.up()
    expect(page.locator("#phrase[aria-busy=false] h2")).to_have_text("2 tokens in 2 documents")
    page.keyboard.press("n")
    saved(page, "Noise takes out 4 tokens")
    assert texts(instance)[:2] == ["😀😀\r\n\0 one  ran", "a "]
    page.get_by_role("button", name="Spare this document").click()
    saved(page, "Spare brings back 2 tokens")
    assert texts(instance)[:2] == [original[0], "a "]
    page.get_by_role("button", name="Stop sparing").click()
    expect(page.locator("#text del")).to_have_text("red fox")
    page.goto("/corpora/c/history?action=spare")
    expect(page.locator(".decision .hint")).to_contain_text("Undone · d0 is spared from decision 1")

    page.goto("/corpora/c/document?id=d2&page=2")
    page.locator("#text").focus()
    for key in ("ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#phrase[aria-busy=false] blockquote")).to_have_text("away")
    page.keyboard.press("x")
    page.keyboard.press("y")
    saved(page, "Remove takes out 1 document")
    assert len(texts(instance)) == 2
    page.keyboard.press("u")
    saved(page, "Undone")
    assert texts(instance)[2] == original[2]


def test_the_queue_filters_and_decides_in_bulk_and_search_finds_the_rest(instance, make_corpus, sign_in):
    original = [*TEXTS, "ok", "ok", "fine", "fine"]
    make_corpus(original)
    page = sign_in()
    page.goto("/corpora/c/queue")
    page.get_by_role("button", name="Keep one of every exact group").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 exact groups would take out 2 documents and 2 tokens")
    page.keyboard.press("y")
    saved(page, "Keep one for 2 exact groups takes out 2 documents")
    page.get_by_label("Fewest tokens").fill("5")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".queue-row .opening")).to_have_text(PASSAGES[:2])
    page.get_by_label("All on this page").check()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 items would take out 4 documents and 30 tokens")
    page.keyboard.press("y")
    saved(page)
    assert texts(instance) == [TEXTS[2], TEXTS[5], "ok", "fine"]
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name=PASSAGES[1]).click()
    expect(page.locator("#passage")).to_have_text(PASSAGES[1])

    page.goto("/corpora/c/queue")
    for phrase, found in (("no such thing", []), ("HEREBY", ["hereby"] * 2)):
        page.get_by_role("searchbox").fill(phrase)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert page.locator(".concordance mark").all_inner_texts() == found
    with page.expect_navigation():
        page.get_by_role("button", name="To end of line").click()
    page.locator("#action-noise").click()
    saved(page, "takes out 6 tokens")
    assert texts(instance)[1] == "b all rights are "
    expect(page.locator("#applying")).to_contain_text("decision 5 (Noise)")
    page.locator("#action-noise").click()
    saved(page, "Noise changes no text. Decision 5 (Noise) still applies.")
    page.locator("#outcome-undo").click()
    expect(page.locator("#outcome")).to_contain_text(re.compile(r"Undone.*Decision 5 \(Noise\) still applies"))
