import re

import pytest
from playwright.sync_api import expect

from dechaff.services.accounts import users
from dechaff.services.review import decisions, history
from reviewing import PASSAGES, TEXTS, open_review, passage, press, ready


@pytest.fixture
def decided(instance):
    def decided():
        return [(d.action, d.text) for d in history.list_decisions(instance, "c")[1] if d.active]

    return decided


@pytest.fixture
def page(make_corpus, sign_in):
    make_corpus(TEXTS, labels=list("xyxyxy"))
    return open_review(sign_in())


def test_keys_decide_and_undo_walks_back_even_after_a_reload(page, decided):
    expect(page.locator("#action-noise")).to_contain_text("cuts 12 tokens")
    expect(page.locator("#action-remove")).to_contain_text("drops 2 documents")
    expect(page.locator("#action-keep-one")).to_contain_text("drops 1 document")
    press(page, "n", "r")
    expect(page.locator("#announcer")).to_have_text(
        f"Saved: Relevant changes no text. 4 tokens in 2 documents: {PASSAGES[2]}"
    )
    press(page, "x")
    assert decided() == list(zip(["noise", "relevant", "remove"], PASSAGES, strict=True))
    expect(page.get_by_role("heading", name="Nothing left to review")).to_be_visible()

    open_review(page)
    for expected in reversed(PASSAGES):
        press(page, "u")
        assert passage(page) == expected
    assert decided() == []
    expect(page.locator("#undo")).to_be_disabled()


def test_a_key_pressed_twice_or_held_decides_one_item(page, decided):
    # Presses made in the page itself, so that they come the moment the next item does, however busy the machine is.
    page.evaluate("""() => {
        const press = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "n", bubbles: true}));
        new MutationObserver((_, observer) => (observer.disconnect(), press()))
            .observe(document.getElementById("item"), {childList: true});
        press();
        press();
    }""")
    ready(page)
    assert decided() == [("noise", PASSAGES[0])]
    for _ in range(3):
        page.keyboard.down("i")
        ready(page)
    assert decided() == [("noise", PASSAGES[0]), ("ignore", PASSAGES[1])]


def test_whichever_answer_is_lost_an_item_gets_one_decision(page, decided):
    page.route("**/decisions", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "n")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert passage(page) == PASSAGES[0]
    press(page, "Enter")
    expect(page.get_by_text("Not saved")).to_have_count(0)
    assert passage(page) == PASSAGES[1]
    assert decided() == [("noise", PASSAGES[0])]

    page.route("**/decisions", lambda route: route.fulfill(json=route.fetch().json() | {"next": None}), times=1)
    page.route("**/review/next", lambda route: route.abort(), times=1)
    press(page, "r", "x")
    expect(page.get_by_role("alert")).to_contain_text("no text. The next item could not be loaded.")
    press(page, "Enter")
    assert (passage(page), decided()[1:]) == (PASSAGES[2], [("relevant", PASSAGES[1])])


def test_with_the_server_down_the_page_stays_on_the_item(page, server, decided):
    server.stop()
    press(page, "n")
    expect(page.get_by_role("alert")).to_have_text("Not saved. The server did not answer.")
    assert passage(page) == PASSAGES[0]
    server.start()
    press(page, "Enter")
    assert (passage(page), decided()) == (PASSAGES[1], [("noise", PASSAGES[0])])


def test_after_sign_in_has_ended_the_decision_waits_for_a_new_one(page, instance, decided):
    page.context.clear_cookies()
    press(page, "n")
    expect(page.get_by_role("alert")).to_have_text("Not saved. You are no longer signed in.")
    assert (passage(page), decided()) == (PASSAGES[0], [])

    page.context.new_page().goto(f"/sign-in/{users.sign_in_secret(instance, users.get_user(instance, 'ada'))}")
    page.get_by_role("button", name="Try again").click()
    ready(page)
    assert (passage(page), decided()) == (PASSAGES[1], [("noise", PASSAGES[0])])


def test_an_item_settled_by_someone_else_says_so_and_moves_on(page, instance):
    decisions.decide(instance, "c", "relevant", text=PASSAGES[0])
    press(page, "n")
    expect(page.locator("#note")).to_contain_text("Not saved. Another decision has already settled")
    assert passage(page) == PASSAGES[1]


def test_keep_one_of_different_documents_needs_a_second_yes(page, decided):
    dialog = page.locator("#confirm")
    page.keyboard.press("k")
    expect(dialog).to_be_visible()
    page.keyboard.press("n")
    press(page, "Enter")
    assert (passage(page), decided()) == (PASSAGES[0], [])
    page.keyboard.press("k")
    expect(dialog).to_be_visible()
    press(page, "y")
    assert decided() == [("keep-one", PASSAGES[0])]


def test_skipped_items_can_be_brought_back(page):
    press(page, "s", "s", "n")
    expect(page.get_by_role("heading", name="Only skipped items are left")).to_be_visible()
    page.get_by_role("button", name="Bring back skipped items").click()
    ready(page)
    assert passage(page) == PASSAGES[0]


def test_the_third_person_waits_for_a_held_item_and_gets_it_unasked(make_corpus, sign_in):
    make_corpus(TEXTS[:2] + TEXTS[3:5])
    first, second, third = (open_review(sign_in(name, admin=False)) for name in ("ada", "bo", "cy"))
    assert [passage(first), passage(second)] == PASSAGES[:2]
    expect(third.get_by_role("heading", name="Others hold the remaining items")).to_be_visible()
    press(second, "s")
    expect(third.locator("#passage")).to_have_text(PASSAGES[1], timeout=15_000)


def test_the_order_is_remembered_and_progress_says_when_nothing_is_left(make_corpus, sign_in):
    long = "one two three four five six seven"
    make_corpus([f"a {long} b", f"c {long} d", "e one two three f", "g one two three h"])
    page = open_review(sign_in())
    press(page, "o", "o")
    assert passage(open_review(page)) == "one two three"
    expect(page.get_by_role("button", name="Most frequent")).to_have_attribute("aria-pressed", "true")
    press(page, "1")
    assert passage(page) == long
    press(page, "x")
    while page.locator("#passage").count():
        press(page, "n")
    expect(page.locator("#progress")).to_contain_text("Nothing left to gain")


def test_help_holds_the_keys_and_can_switch_them_off(page, decided):
    press(page, "?", "n")
    page.get_by_label("Use single-key shortcuts").uncheck()
    press(page, "Escape", "n")
    assert decided() == []
    page.locator("#action-noise").focus()
    press(page, "Enter")
    assert decided() == [("noise", PASSAGES[0])]
    expect(page.locator("#action-noise")).to_be_focused()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (375, 667)])
def test_a_long_passage_and_every_action_fit_the_screen(make_corpus, sign_in, width, height):
    long = "\n".join(f"{a}{b} {'w' * 90}{b}{a}" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop")
    make_corpus([f"{'first ' * 200}{long}", f"{'second ' * 200}{long}"])
    page = open_review(sign_in(viewport={"width": width, "height": height}))
    expect(page.locator("#passage")).to_contain_text(re.compile(r"^aa .* tokens not shown.*wpp$", re.DOTALL))
    expect(page.locator("#passage")).to_be_in_viewport()
    for button in page.locator("#actions button, #undo").all():
        expect(button).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_marks_cover_exactly_the_passage_in_any_script(make_corpus, sign_in):
    hebrew = "כל הזכויות שמורות למערכת"
    make_corpus(["😀😀 click here now A", "B click here now", f"אחד {hebrew}", f"שניים {hebrew}"])
    page = open_review(sign_in())
    assert page.locator("mark").all_text_contents() == [hebrew] * 2
    expect(page.locator("#passage")).to_have_css("direction", "rtl")
    press(page, "n")
    assert page.locator("mark").all_text_contents() == ["click here now"] * 2
    assert page.locator(".excerpts .text").all_text_contents() == ["😀😀 click here now A", "B click here now"]
