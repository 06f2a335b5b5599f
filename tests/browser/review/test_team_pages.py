from datetime import datetime, timedelta, timezone

from playwright.sync_api import expect

from dechaff.services.accounts.users import add_user
from dechaff.services.review.decisions import decide
from dechaff.services.review.policies import get_policy
from helpers import cleaned, passages

TEXTS = [f"{a} <b>one two three</b> {b} four five six" for a, b in ("ab", "cd")]


def test_an_admin_sets_up_double_review_settles_a_conflict_and_undoes_a_person(sign_in, instance, make_corpus):
    make_corpus(TEXTS)
    page = sign_in(timezone_id="Asia/Kolkata", locale="en-US")

    def press(name):
        page.get_by_role("button", name=name).click()

    page.goto("/corpora/c/settings")
    page.get_by_label("Guidelines").fill("Cut <tags>.\nKeep the rest.")
    press("Save guidelines")
    page.get_by_label("Items seen by two people").fill("100")
    press("Save share")
    expect(page.get_by_role("status")).to_contain_text("100% of the items")
    assert get_policy(instance, "c").guidelines == "Cut <tags>.\nKeep the rest."

    item = passages(instance)[0]
    for name, action in (("ann", "noise"), ("bob", "relevant")):
        decide(instance, "c", action, item=item.id, user_id=add_user(instance, name).id)
    page.goto("/corpora/c/team")
    expect(page.get_by_role("region", name="1 open conflict")).to_contain_text("<b>one two three</b>")
    press("Choose relevant")
    press("Undo settling")
    press("Choose noise")
    expect(page.get_by_role("heading", name="No open conflict")).to_be_visible()

    for minutes, heading in ((5, "Nothing to undo"), (-5, "Undo 1 decision?")):
        page.goto("/corpora/c/team")
        since = datetime.now(timezone(timedelta(hours=5.5))) + timedelta(minutes=minutes)
        page.get_by_label("Person").select_option("ann")
        page.get_by_label("Since").fill(f"{since:%Y-%m-%dT%H:%M}")
        press("Count them")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    press("Undo 1 decision")
    expect(page.get_by_role("status")).to_contain_text("Undid 1 decision by ann")
    assert cleaned(instance)["d0"] == TEXTS[0]
    press("Take back")
    expect(page.get_by_role("status")).to_contain_text("Put back 1 decision")

    page.goto("/corpora/c/settings")
    page.get_by_label("Fewest tokens").fill("20")
    press("Find passages again")
    expect(page.get_by_text("Passage sizes changed")).to_be_visible(timeout=60_000)
    page.goto("/corpora/c")
    expect(page.get_by_role("img", name=f"{2 * item.length} tokens removed after 1 decision")).to_be_visible()

    page.goto("/corpora/c/history")
    expect(page.get_by_role("listitem").filter(has_text="restored by ada")).to_have_count(1)
    made = page.locator("time").first
    local = datetime.fromisoformat(made.get_attribute("datetime")).astimezone(timezone(timedelta(hours=5.5)))
    expect(made).to_contain_text(f"{local.day}, {local.year}, {local.hour % 12 or 12}:{local:%M:%S}")

    annotator = sign_in("cy", admin=False)
    annotator.goto("/corpora/c/team")
    expect(annotator.get_by_role("row", name="ann")).to_contain_text("Noise 1")
    expect(annotator.get_by_role("heading", level=2)).to_have_text(["Guidelines"])
