import json

import pytest
from click.testing import CliRunner

from dechaff.cli.common import cli
from dechaff.errors import NotFoundError
from dechaff.services import backup
from dechaff.services.accounts import permissions, users
from dechaff.services.corpus.admin import delete_corpus, rename_corpus
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.review import history, queue
from dechaff.services.review.decisions import decide
from routes import routes

TEXTS = ["a one two three b", "c one two three d"]
SECRET = "hushed"


def names(instance, corpus):
    named = permissions.named_people(instance, corpus)
    return named and [person.name for person in named]


def test_every_route_answers_as_if_the_corpus_did_not_exist(app, instance, make_corpus, signed_in):
    make_corpus(TEXTS, name="open")
    client = signed_in("bob")
    headers = {"X-CSRFToken": client.csrf()}

    def answers():
        """Each route for the corpus, and for an open one with the ids that the corpus uses."""
        walk = {*routes(app, ["accounts.sign_out", "accounts.new_token"], corpus=SECRET)}
        walk |= {route for route in routes(app, corpus="open") if "/1" in route[2]}
        for _, method, path in sorted(walk):
            answer = client.open(path, method=method, headers=headers)
            yield method, path, answer.status_code, answer.text.replace(headers["X-CSRFToken"], "")

    before = list(answers())
    make_corpus([f"{SECRET} {text}" for text in TEXTS], name=SECRET)
    decide(instance, SECRET, "noise", text="one two three")
    jobs.enqueue(instance, "import", SECRET, {}, None)
    assert SECRET in client.get("/").text
    permissions.restrict(instance, SECRET, [users.add_user(instance, "ann").id])
    assert len(before) > 100
    for absent, hidden in zip(before, answers(), strict=True):
        assert absent[:3] == hidden[:3]
        if SECRET in hidden[1]:
            assert absent == hidden and hidden[2] in (403, 404)
        else:
            assert SECRET not in hidden[3], hidden[1]


def test_an_admin_names_people_on_the_settings_page(instance, make_corpus, signed_in):
    make_corpus(TEXTS)
    admin, ann, bob = signed_in(admin=True), signed_in("ann"), signed_in("bob")

    def after(**form):
        status = admin.submit("/corpora/c/settings/access", **form).status_code
        return status, [client.user.name for client in (admin, ann, bob) if client.get("/api/corpora").json]

    assert after(who="named", person=ann.user.id) == (303, ["ada", "ann"])
    assert ann.get("/corpora/c").status_code == 200
    assert f'value="{ann.user.id}" checked' in admin.get("/corpora/c/settings").text
    assert after(who="named", person=[bob.user.id, 99]) == (404, ["ada", "ann"])
    assert after(who="named", person="bob") == after() == (400, ["ada", "ann"])
    assert after(who="named") == (303, ["ada"])
    assert after(who="everyone", person=ann.user.id) == (303, ["ada", "ann", "bob"])


def test_removing_the_last_named_person_opens_it_to_nobody(instance, make_corpus, with_token):
    ann, bob = users.add_user(instance, "ann"), with_token("bob")
    permissions.restrict(instance, make_corpus(TEXTS), [ann.id])
    users.remove_user(instance, ann)
    assert (names(instance, "c"), bob.get("/api/corpora").json) == ([], [])
    assert permissions.hidden_from(instance, users.add_user(instance, "ann", confirmed=True)) == {"c"}


def test_it_survives_rename_and_backup_but_not_deletion(instance, make_corpus, tmp_path):
    ann, bob = (users.add_user(instance, name) for name in ("ann", "bob"))
    permissions.restrict(instance, make_corpus(TEXTS), [ann.id])
    rename_corpus(instance, "c", "d")
    make_corpus(["more text"], name="d", first=2)
    backup.back_up(instance, tmp_path / "team.zip")
    backup.restore(tmp_path / "restored", tmp_path / "team.zip")
    restored = Instance(tmp_path / "restored")
    assert names(restored, "d") == ["ann"]
    with pytest.raises(NotFoundError):
        permissions.require_visible(restored, "d", bob)
    restored.db.close()
    delete_corpus(instance, "d")
    assert names(instance, make_corpus(TEXTS, name="d")) is None


@pytest.mark.parametrize("was_admin", [False, True])
def test_whoever_is_shut_out_holds_no_item_and_their_decisions_stay(instance, make_corpus, was_admin):
    users.add_user(instance, "ada", True)
    ann, bob = users.add_user(instance, "ann"), users.add_user(instance, "bob", was_admin)
    for name in ("c", "open"):
        make_corpus([*TEXTS, "e four five six", "f four five six"], name=name)
        decide(instance, name, "noise", text="four five six", user_id=bob.id)
        held = queue.next_item(instance, name, bob.id).item
    permissions.restrict(instance, "c", [ann.id])
    if was_admin:
        assert queue.next_item(instance, "c", ann.id).item is None
        users.set_admin(instance, bob, False)
    assert [queue.next_item(instance, name, ann.id).item for name in ("c", "open")] == [held, None]
    assert [(one.user, one.active) for one in history.list_decisions(instance, "c")[1]] == [("bob", True)]


def test_the_command_shows_and_changes_it(instance, make_corpus):
    def access(*arguments):
        done = CliRunner().invoke(cli, ["--instance", str(instance.folder), "access", "c", *arguments, "--json"])
        return json.loads(done.stdout)["people"] if done.exit_code == 0 else "refused"

    make_corpus(TEXTS)
    for name in ("Ann", "bob"):
        users.add_user(instance, name)
    assert access() is None
    assert access("--remove", "bob") == access("--add", "nobody") == access("--everyone", "--add", "bob") == "refused"
    assert access("--add", "ann") == ["Ann"]
    assert access("--add", "bob") == access() == ["Ann", "bob"]
    assert access("--remove", "ann", "--remove", "bob") == []
    assert access("--everyone") is None
    assert access("--admins-only") == []
