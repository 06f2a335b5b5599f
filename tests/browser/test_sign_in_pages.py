from playwright.sync_api import expect


def test_an_admin_invites_a_person_who_sets_a_password_and_is_later_removed(sign_in):
    admin, guest = sign_in(), sign_in("spare", admin=False)
    admin.goto("/people")
    admin.get_by_label("Name").fill("<i>Zoë</i>")
    admin.get_by_role("button", name="Add and get a link").click()
    guest.goto(admin.get_by_label("Sign-in link").input_value())
    guest.get_by_role("link", name="<i>Zoë</i>").click()
    guest.get_by_label("New password").fill("plough over barley")
    guest.get_by_role("button", name="Set password").click()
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
