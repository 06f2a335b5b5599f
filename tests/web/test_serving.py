import http.client
import json
import logging
import subprocess
import sys
import urllib.request
from contextlib import closing

import pytest

from dechaff.errors import InputError
from dechaff.services.accounts import users
from dechaff.services.address import Address
from dechaff.util import logs
from dechaff.web.server import Proxying


def test_an_address_is_read_as_a_browser_writes_it():
    assert str(Address.parse("HTTPS://Lab.example:443/Tools/dechaff/")) == "https://lab.example/Tools/dechaff"
    assert Address.parse("http://lab.example:8000/") == Address("http", "lab.example", "lab.example:8000", "")


@pytest.mark.parametrize(
    "url", ["lab.example", "ftp://lab", "https://a@lab", "https://lab/a?b", "https://lab/../a", ""]
)
def test_any_other_address_is_refused(url):
    with pytest.raises(InputError, match="cannot be the server's address"):
        Address.parse(url)


def test_a_proxy_must_be_named_and_by_its_ip_address():
    for proxy in (None, "localhost", "*"):
        with pytest.raises(InputError, match="--proxy"):
            Proxying(Address.parse("https://lab.example"), proxy)


def test_forwarded_headers_count_for_nothing_unless_asked_for(server):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "other.example", "X-Forwarded-Prefix": "/other"}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", "/sign-in", headers=headers)
        answer = connection.getresponse()
        assert (answer.status, b"/other" in answer.read()) == (200, False)
        assert "Secure" not in answer.headers["Set-Cookie"]


def test_a_printed_link_has_the_port_of_the_running_server(server, cli):
    assert cli("user", "add", "ada").stdout.startswith(f"{server.url}/sign-in/")


def test_the_demos_link_opens_the_overview_at_once(instance):
    command = [sys.executable, "-m", "dechaff", "--instance", instance.folder, "demo", "--port", "0", "--json"]
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    with subprocess.Popen(command, stdout=subprocess.PIPE) as demo:
        try:
            with browser.open(json.loads(demo.stdout.readline())["link"]) as page:
                assert page.url.endswith("/corpora/example")
        finally:
            demo.terminate()


def test_a_crash_is_logged_without_its_message_or_the_link(app, instance, monkeypatch, capsys):
    secret, text = users.sign_in_secret(instance, users.add_user(instance, "ada")), "a private text"

    def crash(*_):
        try:
            raise OSError(28, "No space left on device", text)
        except OSError as error:
            raise KeyError(text) from error

    monkeypatch.setattr("dechaff.web.pages.accounts.redeem_link", crash)
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.start()
    assert app.test_client().get(f"/sign-in/{secret}").status_code == 500
    log = capsys.readouterr().err
    assert "in crash" in log and "KeyError\n" in log and "OSError: No space left on device\n" in log
    assert "ERROR 500 GET /sign-in/<secret> from 127.0.0.1\n" in log
    assert secret not in log and text not in log
