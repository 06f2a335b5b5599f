import pytest
from playwright.sync_api import expect

from auditing import AXE, LAPTOP, ON_A_PHONE, PHONE, check
from dechaff.services.corpus.status import status
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Filter
from helpers import cleaned
from mails import mails
from reviewing import open_review, press, ready

MAILS = [mail for mail, _ in mails()]
EARLY = "Ahoj\n\n--\n" + mails(1, seed=1)[0][1]


@pytest.fixture
def page(instance, make_corpus, sign_in):
    """On the card of the signatures' separator, which one mail has before its text."""
    make_corpus([*MAILS, EARLY], min_length=8)
    (item,) = (i for i in list_items(instance, "c", only=Filter("pattern"))[1] if "“--”" in i.description)
    page = sign_in()
    page.goto(f"/corpora/c/review?item={item.id}")
    ready(page)
    return page


def test_a_far_cut_shows_its_damage_takes_one_key_and_is_named_in_history(instance, page):
    expect(page.locator("#item-title")).to_have_text("Lines that hold only “--”, in 31 documents")
    expect(page.locator(".extents [aria-pressed=true]")).to_have_text("To end of text")
    expect(page.locator("#damage")).to_have_text("1 document would lose over half of what is left of it.")
    expect(page.locator("#hardest-hit a").first).to_have_text("d60")
    shown = page.locator("#action-noise small").text_content()
    press(page, "n")
    assert shown == f"cuts {status(instance, 'c').tokens_removed} tokens"
    assert cleaned(instance)["d60"].strip() == "Ahoj"
    page.goto("/corpora/c/history")
    expect(page.locator("#decision-1")).to_contain_text("Pattern, to the end of its text")
    page.goto("/corpora/c/documents")
    page.get_by_role("link", name="By share cut").click()
    expect(page.locator(".document-row a").first).to_have_text("d60")


def test_e_steps_through_the_extents_and_noise_takes_the_one_shown(instance, page):
    names, chosen = page.locator(".extents button").all_text_contents(), page.locator(".extents [aria-pressed=true]")
    for name in [*names[1:], names[0], "Just this"]:
        press(page, "e", "ArrowLeft")
        expect(chosen).to_have_text(name)
    assert set(page.locator(".excerpts mark").all_text_contents()) == {"--"}
    expect(page.locator("#damage")).to_have_count(0)
    press(page, "n")
    assert [text.split() for text in cleaned(instance).values()] == [
        text.replace("--", "").split() for text in [*MAILS, EARLY]
    ]


def test_the_page_opens_in_gain(page):
    expect(open_review(page).get_by_role("button", name="Most gain")).to_have_attribute("aria-pressed", "true")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is absent")
def test_the_card_passes_axe_in_light_and_dark_and_fits_a_phone(page):
    assert check(page, LAPTOP, "light") + check(page, PHONE, "dark", ON_A_PHONE) == []
