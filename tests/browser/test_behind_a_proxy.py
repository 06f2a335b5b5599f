"""The server behind real nginx, set up as the manual says, with HTTPS and a path prefix."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import quote, urlencode, urlsplit

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from dechaff.cli.common import cli
from dechaff.paths import ROOT
from dechaff.services.accounts import users
from dechaff.services.accounts.sign_in import choose_password
from dechaff.services.instance import Instance
from dechaff.web import create_app
from populated_instance import ADMIN, ANN, COLUMN, DOCUMENT, INJECTED, TABLE, furnish, table

NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
NAME, PREFIX, PASSWORD = "lab.localhost", "/tools/dechaff", "plough over barley"
MANUAL = (ROOT / "docs" / "deploying.md").read_text("utf-8")

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def configure(folder, port, behind):
    key, certificate = folder / "key", folder / "certificate"
    request = f"openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={NAME}"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    server = re.search("```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8000": f":{behind}",
        "/etc/ssl/lab.example.crt": str(certificate),
        "/etc/ssl/private/lab.example.key": str(key),
        "lab.example": NAME,
    }.items():
        assert theirs in server
        server = server.replace(theirs, ours)
    own = "".join(f"{kind}_temp_path {folder / kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder / 'pid'}; error_log stderr; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log {folder / 'access.log'}; {own} {server} }}")
    return folder / "nginx.conf"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    instance, url = Instance(furnish(folder / "instance")), f"https://{NAME}:{port}{PREFIX}"
    options = (
        re.search("^dechaff .* (serve .*)", MANUAL, re.MULTILINE)[1].replace("lab.example", f"{NAME}:{port}").split()
    )
    serve = [sys.executable, "-m", "dechaff", "--instance", instance.folder, *options, "--port", 0, "--json"]
    with (folder / "log").open("w") as log, running(*serve, stdout=subprocess.PIPE, stderr=log) as server:
        said = json.loads(server.stdout.readline())
        assert said["url"] == url
        behind = urlsplit(said["listening"]).port
        with running(NGINX, "-p", folder, "-c", configure(folder, port, behind)) as nginx:
            while not (folder / "pid").exists():
                assert nginx.poll() is None
                time.sleep(0.02)
            yield SimpleNamespace(instance=instance, url=url, port=port, behind=behind, folder=folder)
    instance.db.close()


def ask(site, path, form=None, client="127.0.0.1", **headers):
    trusting = ssl.create_default_context(cafile=site.folder / "certificate")
    trusting.check_hostname = False
    headers |= {"Host": f"{NAME}:{site.port}", "Referer": site.url, "Content-Type": "application/x-www-form-urlencoded"}
    with closing(
        http.client.HTTPSConnection("127.0.0.1", site.port, source_address=(client, 0), context=trusting)
    ) as to:
        to.request("POST" if form else "GET", PREFIX + path, form and urlencode(form), headers)
        answer = to.getresponse()
        return SimpleNamespace(status=answer.status, headers=answer.headers, text=answer.read().decode())


def test_every_page_works_and_asks_only_for_addresses_under_the_prefix(site, browser, tmp_path):
    context = browser.new_context(ignore_https_errors=True)
    page, faults, visited = context.new_page(), [], set()
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith((site.url + "/", "blob:", "file:")) or faults.append(sent.url))
    page.on("response", lambda answer: answer.status < 400 or faults.append((answer.status, answer.url)))
    routes = create_app(site.instance).url_map.bind(NAME)

    def look(ready="h1, h2"):
        page.locator(ready).first.wait_for(state="attached")
        expect(page.locator("main [aria-busy=true]")).to_have_count(0)
        assert page.locator(INJECTED).count() == 0, page.url
        links = page.evaluate("[...document.querySelectorAll('a[href], form[action]')].map(e => e.href ?? e.action)")
        assert [link for link in links if isinstance(link, str) and not link.startswith(site.url + "/")] == []
        visited.add(routes.match(urlsplit(page.url).path.removeprefix(PREFIX))[0])

    def visit(path, *ready):
        page.goto(site.url + path)
        look(*ready)

    def press(key, call):
        with page.expect_response(lambda answer: answer.url.endswith(call) and answer.status == 201):
            page.keyboard.press(key)
        look()

    visit("/people")
    printed = CliRunner().invoke(cli, ["--instance", str(site.instance.folder), "user", "link", ADMIN]).stdout
    page.goto(printed.strip())
    look()
    (cookie,) = context.cookies()
    assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == (PREFIX, True, True)
    visit("/")
    visit("/account")
    visit("/people")
    page.get_by_role("button", name="New sign-in link").last.click()
    expect(page.locator("input[readonly]")).to_have_value(re.compile(f"^{site.url}/sign-in/"))

    plain = "|/documents|/queue|/search?text=apple|/history/1|/team|/reports|/reports/1|/comparison|/predict|/studies"
    plain += f"|/studies/3|/settings|/document?id={quote(DOCUMENT)}|/team/undo?since=2000-01-01&person={quote(ANN)}"
    plain += "|/settings/imports/1/undo|/labels|/overlap"
    for path in plain.split("|"):
        visit(f"/corpora/c{path}")
    visit("/corpora/c/explore", ".dots circle")
    page.locator(".dots circle").first.click(force=True)
    look("#found a")
    visit("/corpora/c/suspects", "#document a")
    visit("/corpora/c/label", "#document a")
    press("1", "/labels")
    visit("/corpora/site/review", "[data-action]")
    press("n", "/decisions")
    visit("/corpora/site/history")
    page.get_by_role("button", name="Undo decision").first.click()
    look("button[aria-label^='Redo']")

    visit("/import")
    page.get_by_label("Choose files").set_input_files({"name": TABLE, "mimeType": "text/csv", "buffer": table()})
    expect(page.locator("#rows")).to_contain_text(COLUMN, timeout=30_000)
    look()
    page.locator("#corpus").fill("new")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("47 documents added")).to_be_visible(timeout=60_000)
    look()
    visit("/corpora/new/export")
    with page.expect_download() as export:
        page.get_by_role("button", name="Download").first.click()
    assert "planted" in export.value.path().read_text("utf-8")

    # Downloaded reports have no policy to stop a request, and are read with no network.
    for number, path in enumerate(("reports/1.html", "studies/3.html", "appendix.html")):
        html = ask(site, f"/corpora/c/{path}", Cookie=f"{cookie['name']}={cookie['value']}").text
        (tmp_path / f"{number}.html").write_text(html, "utf-8")
        context.set_offline(True)
        page.goto((tmp_path / f"{number}.html").as_uri())
        assert "<planted>" in page.locator("body").text_content() and page.locator(INJECTED).count() == 0
    context.close()

    assert faults == []
    views = [rule.endpoint for rule in routes.map.iter_rules() if "GET" in rule.methods and "/api/" not in rule.rule]
    no_pages = {"static", "api.health", "accounts.follow_link", "browsing.phrase", "suspects.job", "exports.save"}
    no_pages |= {"exports.appendix", "exports.export", "exports.removed", "reports.file", "studies.file"}
    no_pages.add("corpora.overlap_line")
    assert set(views) - visited == no_pages | {f"explore.{name}" for name in ("job", "points", "document", "word")}
    for file in site.instance.folder.glob("dechaff.db*"):
        assert PREFIX.encode() not in file.read_bytes() and NAME.encode() not in file.read_bytes()
    assert "(import, new) started" in (site.folder / "log").read_text()


@pytest.mark.skipif(sys.platform == "darwin", reason="has one loopback address")
def test_wrong_passwords_hold_up_their_sender_alone_and_the_log_keeps_secrets(site):
    choose_password(site.instance, users.add_user(site.instance, "cy"), PASSWORD)
    page = ask(site, "/sign-in")
    token, cookie = re.search('"csrf-token" content="(.*?)"', page.text)[1], page.headers["Set-Cookie"].split(";")[0]

    def sign_in(client, name, claims="192.0.2.1"):
        form = {"csrf_token": token, "name": name, "password": PASSWORD}
        return ask(site, "/sign-in", form, client, Cookie=cookie, **{"X-Forwarded-For": claims}).status

    assert [sign_in("127.0.0.2", "nobody", f"192.0.2.{n}") for n in range(30)] == [400] * 5 + [429] * 25
    assert [sign_in(client, "cy") for client in ("127.0.0.2", "127.0.0.3")] == [429, 303]
    assert ask(site, f"/sign-in/{'a' * 48}?text=private").status == 400
    assert ask(site, "/sign-in", {"over nginx's own limit": "x" * 2**21}).status == 400
    assert ask(site, "").headers["Location"] == site.url + "/"

    log = (site.folder / "log").read_text()
    assert "429 POST /sign-in from 127.0.0.2\n" in log and "400 GET /sign-in/<secret> from 127.0.0.1\n" in log
    log += (site.folder / "access.log").read_text()
    assert [word for word in (PASSWORD, "a" * 48, "private", "192.0.2", "nobody", "planted") if word in log] == []


def test_a_proxy_may_strip_the_path_and_the_name_but_no_other_peer_is_believed(site):
    def direct(path, client="127.0.0.1", **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", site.behind, source_address=(client, 0))) as connection:
            connection.request("GET", path, headers=headers)
            answer = connection.getresponse()
            return answer.status, answer.read()

    token = users.new_token(site.instance, users.get_user(site.instance, ANN))
    described = json.loads(direct("/api/openapi.json", Authorization=f"Bearer {token}")[1])
    assert described["servers"] == [{"url": site.url}]
    assert direct("/health", Host="other.example")[0] == 400
    if sys.platform != "darwin":
        assert direct("/api/corpora", "127.0.0.4", **{"X-Forwarded-For": "192.0.2.9"})[0] == 401
        assert "401 GET /api/corpora from 127.0.0.4\n" in (site.folder / "log").read_text()
