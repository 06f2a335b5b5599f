import re
import time

import pytest

from dechaff.services.accounts import sign_in, users
from dechaff.services.review import decisions, history

PASSWORD = "plough over barley"


def is_in(client):
    return client.get("/api/corpora").status_code == 200


def shown_secret(answer):
    return re.search('readonly autofocus value="(.*?)"', answer.text)[1]


def test_a_link_works_once_and_a_head_request_does_not_use_it(app, instance):
    link = f"/sign-in/{users.sign_in_secret(instance, users.add_user(instance, 'ada'))}"
    first, second = app.test_client(), app.test_client()
    second.head(link)
    assert first.get(link + "?next=/account").location == "/account"
    assert "has been used" in second.get(link).text
    assert (is_in(first), is_in(second)) == (True, False)
    assert first.get(link).location == "/"


def link_for(instance, name):
    return f"/sign-in/{users.sign_in_secret(instance, users.add_user(instance, name))}"


def test_someone_elses_link_asks_first_and_stays_unused(app, signed_in, instance):
    admin, guest, link = signed_in(admin=True), app.test_client(), link_for(instance, "bo")
    assert "This link is for <bdi>bo" in admin.get(link).text
    assert admin.post(link).status_code == 400
    assert admin.get("/people").status_code == 200
    guest.get(link)
    assert is_in(guest)


def test_a_page_left_open_saves_only_under_the_name_it_was_opened_with(signed_in, instance):
    client = signed_in()
    old_page = {"csrf_token": client.csrf()}
    client.get(f"/sign-in/{users.sign_in_secret(instance, client.user)}")
    assert client.post("/account/tokens", data=old_page).status_code == 200
    client.submit(link_for(instance, "bo"))
    refused = client.post("/account/tokens", data=old_page)
    assert refused.status_code == 400 and "now signed in as bo" in refused.text


def test_a_link_leads_to_setting_a_first_password(app, instance):
    client = app.test_client()
    assert client.get(link_for(instance, "bo")).location == "/welcome"
    assert client.submit("/welcome", password="short").status_code == 400
    assert client.submit("/welcome", password=PASSWORD).location == "/"
    client.submit("/welcome", password="not asked for the current one")
    client.submit("/sign-out")
    assert client.submit("/sign-in", name="bo", password=PASSWORD).status_code == 303


def test_a_removed_persons_name_asks_before_bringing_them_back(signed_in, instance):
    admin, bo = signed_in(admin=True), users.add_user(instance, "bo")
    users.remove_user(instance, bo)
    asked = admin.submit("/people", name="bo")
    assert asked.status_code == 409 and "Bring them back" in asked.text
    assert admin.submit("/people", name="bo", bring_back="another").status_code == 409
    admin.submit("/people", name="bo", bring_back="bo")
    assert users.get_user(instance, "bo").id == bo.id


def test_only_a_program_is_told_of_api_tokens(app):
    client = app.test_client()
    assert "Bearer" in client.get("/api/corpora").json["error"]
    for headers in ({"X-CSRFToken": "old"}, {"Accept": "text/html,*/*;q=0.8"}):
        assert client.get("/api/corpora", headers=headers).json["error"].startswith("You are not signed in.")


@pytest.mark.parametrize("target", ["//other.example", "https://other.example", "/\\other.example", "/\t/x", "/a\nb"])
def test_next_never_leads_to_another_site(signed_in, target):
    assert signed_in().get("/sign-in", query_string={"next": target}).location == "/"


def test_a_password_signs_in_and_changing_it_ends_other_sessions(app, signed_in):
    first, second = signed_in("Ada"), app.test_client()
    assert second.submit("/sign-in", name="Ada", password="").status_code == 400
    assert first.submit("/account/password", password="short").status_code == 400
    first.submit("/account/password", password=PASSWORD)
    assert second.submit("/sign-in", name=" ada", password=PASSWORD).status_code == 303
    assert second.submit("/account/password", current="wrong", password="another password").status_code == 400
    assert is_in(first)
    second.submit("/account/password", current=PASSWORD, password="another password")
    assert (is_in(first), is_in(second)) == (False, True)


def test_a_link_replaces_a_forgotten_password(signed_in, instance):
    client = signed_in()
    sign_in.choose_password(instance, client.user, PASSWORD)
    client.get(f"/sign-in/{users.sign_in_secret(instance, client.user)}")
    assert client.submit("/account/password", password="another password").status_code == 303


def test_wrong_passwords_make_a_name_wait(app, instance, monkeypatch):
    sign_in.choose_password(instance, users.add_user(instance, "ada"), PASSWORD)
    client = app.test_client()
    tries = ["wrong"] * 5 + [PASSWORD]
    assert [client.submit("/sign-in", name="ada", password=word).status_code for word in tries] == [400] * 5 + [429]
    monkeypatch.setattr(sign_in, "monotonic", lambda: time.monotonic() + 301)
    assert client.submit("/sign-in", name="ada", password=PASSWORD).status_code == 303


def test_signing_out_ends_the_session_even_for_a_copy_of_the_cookie(app, signed_in):
    client, copy, name = signed_in(), app.test_client(), app.config["SESSION_COOKIE_NAME"]
    copy.set_cookie(name, client.get_cookie(name).value)
    assert is_in(copy)
    client.submit("/sign-out")
    assert not is_in(copy)


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(app, signed_in, instance):
    client, script = signed_in(), app.test_client()
    token = shown_secret(client.submit("/account/tokens"))
    script.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    assert token not in client.get("/account").text
    revoke = f"/account/tokens/{users.list_tokens(instance, client.user)[0].id}/revoke"
    assert signed_in("bo").submit(revoke).status_code == 404
    assert is_in(script)
    client.submit(revoke)
    assert not is_in(script)


def test_removing_a_person_ends_their_sign_in_and_keeps_their_decisions(app, signed_in, instance, make_corpus):
    make_corpus(["a one two three b", "c one two three d"])
    admin, guest = signed_in(admin=True), app.test_client()
    page = admin.submit("/people", name="<b>bo</b>")
    assert "<b>bo" not in page.text
    guest.get(shown_secret(page))
    assert is_in(guest)
    person = users.get_user(instance, "<b>bo</b>")
    decisions.decide(instance, "c", "noise", text="one two three", user_id=person.id)
    admin.submit(f"/people/{person.id}/remove")
    assert not is_in(guest)
    assert history.list_decisions(instance, "c", limit=1, offset=0)[1][0].user == "<b>bo</b>"


def test_a_change_of_role_holds_at_once(signed_in):
    admin, other = signed_in(admin=True), signed_in("bo")
    admin.submit(f"/people/{other.user.id}/role", role="admin")
    other.submit(f"/people/{admin.user.id}/role", role="annotator")
    assert (admin.get("/people").status_code, other.get("/people").status_code) == (403, 200)
