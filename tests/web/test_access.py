import mimetypes
import os
import socket
from pathlib import Path

import pytest
from flask import request, url_for

from dechaff.errors import DechaffError
from dechaff.services.accounts import users
from dechaff.services.instance import Instance
from dechaff.web import create_app
from dechaff.web.server import serve
from routes import routes

PUBLIC = {"static", "api.health", "accounts.sign_in", "accounts.follow_link"}
ADMIN = ("people.", "imports.", "api.job", "api.cancel_job", "exports.", "settings.", "rules.", "reports.retrain")
ADMIN += ("team.settle", "team.reopen", "team.plan_undo", "team.undo", "team.take_back", "studies.start")
ADMIN += ("predicting.batch_", "predicting.model_file")


def test_every_route_refuses_a_stranger(app):
    client = app.test_client()
    assert len(list(routes(app, PUBLIC))) > 30
    for _, method, path in routes(app, PUBLIC):
        for headers in ({"Accept": "application/json"}, {"Authorization": "Bearer unknown"}):
            answer = client.open(path, method=method, headers=headers)
            assert (answer.status_code, list(answer.json)) == (401, ["error"]), path
        answer = client.open(path, method=method)
        assert answer.status_code == 401 if path.startswith("/api/") else answer.location.startswith("/sign-in"), path
    assert client.get("/health").status_code == 200


def test_an_annotator_is_refused_exactly_the_admins_routes(app, signed_in, make_corpus):
    make_corpus(["a one two three b", "c one two three d"])
    client = signed_in()
    headers = {"X-CSRFToken": client.csrf()}
    for endpoint, method, path in routes(app, PUBLIC):
        if endpoint != "accounts.sign_out":
            status = client.open(path, method=method, headers=headers).status_code
            assert (status == 403) == endpoint.startswith(ADMIN), path
            assert status not in (401, 500), path


def test_every_change_by_cookie_needs_the_csrf_token(app, signed_in):
    client = signed_in(admin=True)
    for _, method, path in routes(app, PUBLIC):
        if method != "GET":
            answer = client.open(path, method=method)
            assert answer.status_code == 400 and "out of date" in answer.text, path


def test_a_token_cannot_make_tokens_or_people(with_token):
    client = with_token(admin=True)
    assert [client.post(path).status_code for path in ("/account/tokens", "/people", "/people/1/link")] == [401] * 3


def test_one_kind_of_secret_does_not_pass_for_another(app, instance):
    user, client = users.add_user(instance, "ada"), app.test_client()
    link = users.sign_in_secret(instance, user)
    assert client.get("/api/corpora", headers={"Authorization": f"Bearer {link}"}).status_code == 401
    assert client.get(f"/sign-in/{users.new_token(instance, user)}").status_code == 400


def test_only_loopback_and_named_hosts_are_answered(instance):
    client = create_app(instance, hosts=["Lab.example"]).test_client()
    hosts = {"localhost:81": 200, "127.0.0.1": 200, "lab.example": 200, "other.example": 400}
    assert {host: client.get("/sign-in", headers={"Host": host}).status_code for host in hosts} == hosts


@pytest.mark.parametrize(
    ("allowed", "host"),
    [
        ("lab.example", "LAB.Example:8000"),
        ("Lab_PC", "lab_pc:8000"),
        ("lab.example:8000", "lab.example."),
        ("http://bücher.example/", "xn--bcher-kva.example"),
        ("2001:DB8:0::1", "[2001:db8::1]:8000"),
    ],
)
def test_an_allowed_host_is_known_in_any_spelling_and_stands_in_links(instance, allowed, host):
    with create_app(instance, hosts=[allowed]).test_request_context(environ_overrides={"HTTP_HOST": host}):
        assert request.routing_exception is None
        assert url_for("accounts.sign_in", _external=True) == f"http://{host.lower()}/sign-in"


@pytest.mark.parametrize("host", ["lab-pc", "x.lab_pc", "other.example@lab_pc", "lab_pc/x", "lab_pc:x", ""])
def test_a_host_that_only_resembles_an_allowed_one_is_refused(instance, host):
    client = create_app(instance, hosts=["lab_pc"]).test_client()
    assert client.get("/health", environ_overrides={"HTTP_HOST": host}).status_code == 400


def test_a_pattern_for_a_host_is_refused_at_the_start(instance):
    with pytest.raises(DechaffError, match="--allow-host takes one whole name"):
        serve(instance, host="127.0.0.1", port=0, hosts=["*.example"], ready=print)


def test_static_files_have_their_types_whatever_the_system_says(app, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
    for path in Path(app.static_folder).rglob("*.*"):
        with app.test_client().get(f"/static/{path.relative_to(app.static_folder).as_posix()}") as answer:
            assert answer.mimetype == types[path.suffix[1:]]


def test_pages_forbid_inline_script_and_are_not_cached(signed_in):
    client = signed_in()
    for headers in (client.get("/").headers, client.get("/nowhere").headers):
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Cache-Control"] == "no-store"


def test_the_key_is_private_and_lasts_and_each_instance_has_its_own_cookie(app, instance, tmp_path):
    other = create_app(Instance(tmp_path / "other"))
    assert create_app(instance).secret_key == app.secret_key != other.secret_key
    assert app.config["SESSION_COOKIE_NAME"] != other.config["SESSION_COOKIE_NAME"]
    assert os.name != "posix" or (instance.folder / "secret-key").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="has no modes")
def test_only_the_owner_reads_an_instance_even_in_a_folder_that_others_can(tmp_path):
    for name, mode in (("empty", 0o700), ("shared", 0o755)):
        (folder := tmp_path / name).mkdir()
        folder.chmod(0o755)
        if name == "shared":
            (folder / "notes").touch(mode=0o600)
        create_app(instance := Instance(folder))
        users.add_user(instance, "ada")
        assert folder.stat().st_mode & 0o777 == mode
        assert [path.name for path in folder.iterdir() if path.stat().st_mode & 0o077] == []
        instance.db.close()


def test_redirects_and_the_cookie_carry_a_path_prefix(app, instance):
    client, site = app.test_client(), "https://localhost/tools/dechaff"
    assert client.get("/people", base_url=site).location == "/tools/dechaff/sign-in?next=/people"
    secret = users.sign_in_secret(instance, users.add_user(instance, "ada"))
    answer = client.get(f"/sign-in/{secret}?next=/account", base_url=site)
    assert answer.location == "/tools/dechaff/account"
    assert {"Path=/tools/dechaff", "Secure", "HttpOnly"} <= set(answer.headers["Set-Cookie"].split("; "))


def test_a_port_in_use_is_a_plain_refusal(instance):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(DechaffError, match="is in use"):
        serve(instance, host="127.0.0.1", port=taken.getsockname()[1], hosts=[], ready=print)
