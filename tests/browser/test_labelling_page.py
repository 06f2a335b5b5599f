from playwright.sync_api import expect

from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.labelling.assign import give_label
from dechaff.services.review.decisions import decide
from dechaff.services.review.history import list_decisions
from dechaff.services.review.policies import set_policy

TEXTS = [f"<b>{word}</b> story. Sent from my phone" for word in ("red", "green", "blue", "pink", "grey")]


def ready(page):
    page.locator("#labelling[aria-busy=false]").wait_for()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        ready(page)


def shown(page):
    return page.locator("#document a").text_content()


def given(instance):
    return {f"d{at}": one.labels for at, one in take_snapshot(instance, "c").assigned.items()}


def test_a_corpus_with_no_labels_is_labelled_by_keyboard(instance, make_corpus, sign_in):
    set_policy(instance, make_corpus(TEXTS), guidelines="Go by the colour.")
    decide(instance, "c", "noise", text="Sent from my phone")
    page = sign_in()
    page.goto("/corpora/c/label")
    ready(page)
    first = shown(page)
    assert page.locator("#text").text_content() == TEXTS[int(first[1:])].partition(" Sent")[0]
    expect(page.locator(".review-line")).to_contain_text("Go by the colour.")
    page.keyboard.type("/warm <i>")
    press(page, "Enter")
    second = shown(page)
    page.keyboard.press("/")
    page.keyboard.type("war")
    press(page, "Enter")
    assert given(instance) == {first: ["warm <i>"], second: ["war"]}

    # The second press comes the moment the next document does.
    third = shown(page)
    page.evaluate("""() => new MutationObserver((_, observer) => {
        observer.disconnect();
        setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true })));
    }).observe(document.getElementById("item"), { childList: true })""")
    press(page, "1")
    assert (len(given(instance)), given(instance)[third]) == (3, ["warm <i>"])
    press(page, "u")
    assert (shown(page), len(given(instance))) == (third, 2)

    page.route("**/labels", lambda route: route.abort())
    press(page, "2")
    expect(page.locator("#problem")).to_contain_text("Not saved.")
    page.unroute("**/labels")
    press(page, "Enter")
    fourth = shown(page)
    press(page, "m", "1", "2", "Enter")
    fifth = shown(page)
    press(page, "s")
    assert [given(instance)[name] for name in (third, fourth, fifth)] == [["war"], ["war", "warm <i>"], []]
    expect(page.locator("h2[data-announce]")).to_have_text("Nothing left to label")

    page.goto(f"/corpora/c/document?id={fifth}")
    page.get_by_text("Label this document").click()
    page.get_by_label("war", exact=True).check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".facts")).to_contain_text("war by decision")
    expect(page.locator(".facts")).to_contain_text("As importedNone")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#outcome")).to_contain_text("Undone.")
    assert list_decisions(instance, "c", newest_first=True)[1][0].state == "undone"


def test_digits_give_their_own_label_and_given_labels_count_on_the_overview(instance, make_corpus, sign_in):
    make_corpus(TEXTS)
    for at, name in enumerate("01"):
        give_label(instance, "c", f"d{at}", [name], asked="free")
    page = sign_in()
    expect(page.locator(".corpus")).to_contain_text("2 labels")
    page.goto("/corpora/c/label")
    ready(page)
    first = shown(page)
    press(page, "1")
    assert given(instance)[first] == ["1"]
    page.goto("/corpora/c")
    expect(page.locator(".shares li")).to_have_text(["12", "01"])
    expect(page.get_by_role("button", name="Retrain")).to_be_visible()


def test_enter_gives_the_name_that_was_typed_and_an_arrow_chooses_a_longer_one(instance, make_corpus, sign_in):
    make_corpus(TEXTS, ["not spam", None, None, None, None])
    page = sign_in()
    page.goto("/corpora/c/label")
    for typed, keys, label in [("spam", [], "spam"), ("not", ["ArrowDown"], "not spam"), ("SPAM", [], "spam")]:
        ready(page)
        document = shown(page)
        page.keyboard.type(f"/{typed}")
        press(page, *keys, "Enter")
        assert given(instance)[document] == [label]
