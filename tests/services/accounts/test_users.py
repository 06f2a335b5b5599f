import subprocess
import sys
import time

import pytest

from dechaff.errors import ConflictError, InputError, NeedsConfirmationError, NotFoundError
from dechaff.services.accounts import sign_in
from dechaff.services.accounts.users import add_user, get_user, new_token, remove_user, set_admin, sign_in_secret
from dechaff.store.tables import users


@pytest.mark.parametrize(
    "name",
    ["", "  ", "x" * 81, "a\0b", "\udc80", "Command Line", "\u200b", "\u200d\u3164", "\u0301", "command\u200b line"],
)
def test_an_unusable_name_is_refused(instance, name):
    with pytest.raises(InputError):
        add_user(instance, name)


def test_names_that_differ_in_case_or_spacing_are_one_person(instance):
    user = add_user(instance, "Zoë Ли")
    assert get_user(instance, " zoe\u0308  ли") == user
    with pytest.raises(ConflictError):
        add_user(instance, "ZOË ЛИ")


@pytest.mark.parametrize("invisible", "\u200b\u200d\u2060\ufeff\u00ad\u202e\u3164\ufe0f")
def test_an_invisible_character_makes_no_second_person(instance, invisible):
    add_user(instance, "ada")
    with pytest.raises(ConflictError):
        add_user(instance, f"a{invisible}da")


def test_a_name_loses_what_was_pasted_along_and_keeps_its_spelling(instance):
    assert add_user(instance, "\u202aada\u200b\u202c").name == "ada"
    for name in ("علی\u200cرضا", "हिन्दी", "👩\u200d🔬"):
        assert add_user(instance, name).name == name


def test_stored_names_that_differ_invisibly_stay_two_people(instance):
    names = ["ada\u200b", "ada"]
    with instance.db.write() as db:
        db.execute(users.insert(), [{"name": name, "admin": False} for name in names])
    assert [get_user(instance, name).name for name in names] == names


def test_a_new_link_voids_that_persons_earlier_one(instance):
    ada, bo = (add_user(instance, name) for name in ("ada", "bo"))
    links = [sign_in_secret(instance, user) for user in (ada, bo, ada)]
    assert [sign_in.redeem_link(instance, link) is not None for link in links] == [False, True, True]


def test_the_last_admin_stays(instance):
    first, second = (add_user(instance, name, admin=True) for name in ("ada", "bo"))
    remove_user(instance, second)
    with pytest.raises(ConflictError, match="only admin"):
        remove_user(instance, first)
    with pytest.raises(ConflictError, match="only admin"):
        set_admin(instance, first, False)


def test_someone_added_again_has_none_of_their_old_secrets(instance):
    user = add_user(instance, "ada")
    sign_in.choose_password(instance, user, "plough over barley")
    token, link = new_token(instance, user), sign_in_secret(instance, user)
    remove_user(instance, user)
    with pytest.raises(NotFoundError):
        get_user(instance, "ada")
    with pytest.raises(NeedsConfirmationError, match="was removed"):
        add_user(instance, "Ada")
    again = add_user(instance, "ada", confirmed=True)
    assert (again.id, again.has_password) == (user.id, False)
    assert sign_in.identify(instance, "token", token) is sign_in.redeem_link(instance, link) is None


def test_links_and_then_sessions_expire_but_tokens_do_not(instance, monkeypatch):
    user, now = add_user(instance, "ada"), time.time()
    session = sign_in.redeem_link(instance, sign_in_secret(instance, user))
    token, link = new_token(instance, user), sign_in_secret(instance, user)
    monkeypatch.setattr(time, "time", lambda: now + 8 * 86400)
    assert sign_in.redeem_link(instance, link) is None
    assert sign_in.identify(instance, "session", session) == user
    monkeypatch.setattr(time, "time", lambda: now + 31 * 86400)
    assert sign_in.identify(instance, "session", session) is None
    assert sign_in.identify(instance, "token", token) == user


def test_no_secret_is_stored(instance):
    user, password = add_user(instance, "ada"), "plough over barley"
    session = sign_in.choose_password(instance, user, password)
    secrets = [password, session, new_token(instance, user), sign_in_secret(instance, user)]
    with instance.db.read() as db:
        stored = "".join(db.connection.driver_connection.iterdump())
    assert "'ada'" in stored
    assert [secret for secret in secrets if secret in stored] == []


def test_accounts_load_without_the_web_libraries():
    code = "import sys, dechaff.services.accounts; print({'flask', 'werkzeug'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
