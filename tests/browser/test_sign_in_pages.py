from playwright.sync_api import expect

from dechaff.services.accounts import users
from dechaff.services.corpus.status import status
from reviewing import PASSAGES, TEXTS, open_review, passage, press


def test_an_admin_invites_a_person_who_sets_a_password_and_is_later_removed(sign_in):
    admin, guest = sign_in(), sign_in("spare", admin=False)
    admin.goto("/people")
    admin.get_by_label("Name").fill("<i>Zoë</i>")
    admin.get_by_role("button", name="Add and get a link").click()
    guest.goto(admin.get_by_label("Sign-in link").input_value())
    guest.get_by_role("button", name="Sign in as <i>Zoë</i>").click()
    guest.get_by_label("New password").fill("plough over barley")
    guest.get_by_role("button", name="Set password").click()
    guest.get_by_role("button", name="Menu").click()
    guest.get_by_role("button", name="Sign out").click()

    guest.goto("/account")
    guest.get_by_label("Name").fill("<i>zoë</i>")
    guest.get_by_label("Password").fill("plough over barley")
    guest.keyboard.press("Enter")
    guest.get_by_role("button", name="New token").click()
    guest.get_by_role("button", name="Copy").click()
    expect(guest.get_by_role("button", name="Copied")).to_be_visible()
    guest.reload()
    expect(guest.get_by_role("button", name="Revoke")).to_have_count(1)

    admin.get_by_role("row", name="Zoë").get_by_role("button", name="Remove").click()
    admin.get_by_role("button", name="Yes, remove").click()
    expect(admin.get_by_role("status")).to_contain_text("<i>Zoë</i> is removed")
    guest.reload()
    expect(guest.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_old_tab_cannot_save_under_the_name_of_whoever_signed_in_since(sign_in, instance, make_corpus):
    make_corpus(TEXTS)
    old = open_review(sign_in())
    new = old.context.new_page()
    new.goto(f"/sign-in/{users.sign_in_secret(instance, users.add_user(instance, 'bo'))}")
    new.get_by_role("button", name="Sign in as bo").click()
    expect(new.get_by_role("heading", name="Choose a password")).to_be_visible()
    press(old, "n")
    expect(old.get_by_role("alert")).to_contain_text("now signed in as bo")
    press(old, "Enter")
    assert (passage(old), status(instance, "c").decisions) == (PASSAGES[0], 0)


def test_signing_out_without_a_password_asks_for_one(sign_in):
    page = sign_in()
    page.goto("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Sign out").click()
    page.get_by_label("New password").fill("plough over barley")
    page.get_by_role("button", name="Set password and sign out").click()
    page.get_by_label("Name").fill("ada")
    page.get_by_label("Password").fill("plough over barley")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Corpora")).to_be_visible()
