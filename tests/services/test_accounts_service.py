import subprocess
import sys
import time

import pytest

from dechaff.errors import ConflictError, InputError, NeedsConfirmationError, NotFoundError
from dechaff.services import accounts, passwords, sessions
from dechaff.store.tables import users


@pytest.mark.parametrize(
    "name",
    ["", "  ", "x" * 81, "a\0b", "\udc80", "Command Line", "\u200b", "\u200d\u3164", "\u0301", "command\u200b line"],
)
def test_an_unusable_name_is_refused(instance, name):
    with pytest.raises(InputError):
        accounts.add_user(instance, name)


def test_names_that_differ_in_case_or_spacing_are_one_person(instance):
    user = accounts.add_user(instance, "Zoë Ли")
    assert accounts.get_user(instance, " zoe\u0308  ли") == user
    with pytest.raises(ConflictError):
        accounts.add_user(instance, "ZOË ЛИ")


@pytest.mark.parametrize("invisible", "\u200b\u200d\u2060\ufeff\u00ad\u202e\u3164\ufe0f")
def test_an_invisible_character_makes_no_second_person(instance, invisible):
    accounts.add_user(instance, "ada")
    with pytest.raises(ConflictError):
        accounts.add_user(instance, f"a{invisible}da")


def test_a_name_loses_what_was_pasted_along_and_keeps_its_spelling(instance):
    assert accounts.add_user(instance, "\u202aada\u200b\u202c").name == "ada"
    for name in ("علی\u200cرضا", "हिन्दी", "👩\u200d🔬"):
        assert accounts.add_user(instance, name).name == name


def test_stored_names_that_differ_invisibly_stay_two_people(instance):
    names = ["ada\u200b", "ada"]
    with instance.db.write() as db:
        db.execute(users.insert(), [{"name": name, "admin": False} for name in names])
    assert [accounts.get_user(instance, name).name for name in names] == names


def test_a_new_link_voids_that_persons_earlier_one(instance):
    ada, bo = (accounts.add_user(instance, name) for name in ("ada", "bo"))
    links = [accounts.sign_in_secret(instance, user) for user in (ada, bo, ada)]
    assert [sessions.redeem_link(instance, link) is not None for link in links] == [False, True, True]


def test_the_last_admin_stays(instance):
    first, second = (accounts.add_user(instance, name, admin=True) for name in ("ada", "bo"))
    accounts.remove_user(instance, second)
    with pytest.raises(ConflictError, match="only admin"):
        accounts.remove_user(instance, first)
    with pytest.raises(ConflictError, match="only admin"):
        accounts.set_admin(instance, first, False)


def test_someone_added_again_has_none_of_their_old_secrets(instance):
    user = accounts.add_user(instance, "ada")
    passwords.set_password(instance, user, "plough over barley")
    token, link = accounts.new_token(instance, user), accounts.sign_in_secret(instance, user)
    accounts.remove_user(instance, user)
    with pytest.raises(NotFoundError):
        accounts.get_user(instance, "ada")
    with pytest.raises(NeedsConfirmationError, match="was removed"):
        accounts.add_user(instance, "Ada")
    again = accounts.add_user(instance, "ada", confirmed=True)
    assert (again.id, again.has_password) == (user.id, False)
    assert sessions.identify(instance, "token", token) is sessions.redeem_link(instance, link) is None


def test_links_and_then_sessions_expire_but_tokens_do_not(instance, monkeypatch):
    user, now = accounts.add_user(instance, "ada"), time.time()
    session = sessions.redeem_link(instance, accounts.sign_in_secret(instance, user))
    token, link = accounts.new_token(instance, user), accounts.sign_in_secret(instance, user)
    monkeypatch.setattr(time, "time", lambda: now + 8 * 86400)
    assert sessions.redeem_link(instance, link) is None
    assert sessions.identify(instance, "session", session) == user
    monkeypatch.setattr(time, "time", lambda: now + 31 * 86400)
    assert sessions.identify(instance, "session", session) is None
    assert sessions.identify(instance, "token", token) == user


def test_no_secret_is_stored(instance):
    user, password = accounts.add_user(instance, "ada"), "plough over barley"
    session = passwords.set_password(instance, user, password)
    secrets = [password, session, accounts.new_token(instance, user), accounts.sign_in_secret(instance, user)]
    with instance.db.read() as db:
        stored = "".join(db.connection.driver_connection.iterdump())
    assert "'ada'" in stored
    assert [secret for secret in secrets if secret in stored] == []


def test_accounts_load_without_the_web_libraries():
    code = "import sys, dechaff.services.accounts; print({'flask', 'werkzeug'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
