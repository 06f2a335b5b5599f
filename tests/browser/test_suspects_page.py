from playwright.sync_api import expect

from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.labelling.suspects import find
from suspects_data import CUES, plain_corpus


def test_suspects_are_reviewed_by_keyboard(instance, make_corpus, sign_in):
    texts, labels, true = plain_corpus()
    make_corpus([f"😀 <b>{text}</b>" for text in texts], labels)
    page = sign_in(admin=False)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            page.locator("#suspects[aria-busy=false]").wait_for()

    def shown():
        return int(page.locator("#document a").text_content()[1:])

    def given():
        return {at: one.labels for at, one in take_snapshot(instance, "c").assigned.items()}

    page.goto("/corpora/c/suspects")
    page.locator("#suspects[aria-busy=false] #document").wait_for(timeout=60_000)
    first = shown()
    assert page.locator("#text").text_content() == f"😀 <b>{texts[first]}</b>"
    assert set(CUES[true[first]]) & set(" ".join(page.locator("#text mark").all_text_contents()).split())
    press("s")
    second = shown()
    press("u")
    assert (shown(), given()) == (first, {})
    press("Enter", "=")
    third = shown()
    assert given() == {first: [true[first]], second: [labels[second]]}
    press("u")
    assert (shown(), given()) == (second, {first: [true[first]]})
    page.keyboard.type("/other")
    press("Enter", "s")
    assert given()[second] == ["other"]
    page.get_by_role("button", name="Bring them back").click()
    page.locator("#suspects[aria-busy=false] #document").wait_for()

    page.get_by_role("button", name="Find them again").click()
    expect(page.locator("#note")).to_contain_text("up to date", timeout=30_000)
    page.locator("#suspects[aria-busy=false]").wait_for()
    assert shown() == third
    press("Enter")
    expect(page.locator("h2[data-announce]")).to_have_text("No suspect is left")


def test_the_page_says_so_when_no_label_was_ever_doubted(instance, make_corpus, sign_in):
    make_corpus(*plain_corpus(30, wrong=())[:2])
    find(instance, "c")
    page = sign_in()
    page.goto("/corpora/c/suspects")
    expect(page.locator("h2[data-announce]")).to_have_text("No label looks wrong")
