"""Texts, labels, ids, file and column names, guidelines and people's names all hold markup here."""

import csv
import io
import re
import zipfile
from urllib.parse import parse_qs, quote, urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from dechaff.cleaning.kinds import KINDS
from dechaff.services.accounts import users
from dechaff.services.review import queue
from dechaff.services.shapes import Filter
from mails import mails
from populated_instance import ADMIN, ANN, COLUMN, DOCUMENT, INJECTED, TABLE, marked
from routes import routes

C = "/corpora/c"

pytestmark = pytest.mark.usefixtures("furnished")


@pytest.fixture
def admin(app, instance):
    client = app.test_client()
    client.get(f"/sign-in/{users.sign_in_secret(instance, users.get_user(instance, ADMIN))}")
    return client


def shown(html, where):
    """Return what a reader sees, having checked that none of it became markup, and that it loads nothing foreign."""
    tree = LexborHTMLParser(html)
    assert [node.html[:200] for node in tree.css(INJECTED)] == [], where
    assert not re.search(r"""(src|action|<link[^>]*href)=["']?(\w+:)?//|@import|url\((?!["']?(#|data:))""", html), where
    return tree.text()


def check_download(answer, where):
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert answer.is_json or answer.headers["Content-Disposition"].startswith("attachment"), where
    if answer.mimetype == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(answer.data.decode("utf-8-sig"))) for cell in row]
        assert any("planted" in cell for cell in cells), where
        assert [cell for cell in cells if cell.startswith("=")] == [], where
    elif "spreadsheet" in answer.mimetype:
        with zipfile.ZipFile(io.BytesIO(answer.data)) as book:
            xml = "".join(book.read(name).decode() for name in book.namelist())
        assert "&lt;planted&gt;" in xml and not re.search("<planted|<f[ >]", xml), where


def test_on_every_page_and_in_every_download(app, admin, instance):
    """Follows links, two of each kind, and fails if that misses a route."""
    typed = quote(marked("typed"))
    waiting = [path for _, method, path in routes(app, ["static", "accounts.follow_link"]) if method == "GET"]
    waiting += [f"{C}/{name}.{end}" for name in ("export", "removed") for end in ("jsonl", "xlsx", "parquet")]
    waiting += [f"{C}/export.zip", f"{C}/export.csv?cuts=1", "/import/2", f"/import?corpus={typed}", "/corpora/site"]
    waiting += [f"{C}/{end}={typed}" for end in ("search?text", "queue?contains", "document?id", "explore/word?word")]
    waiting += [f"{C}/{end}={quote(marked('closing'))}" for end in ("search?text", "phrase?text")]
    waiting += [f"{C}/explore/document?id={quote(DOCUMENT)}", f"{C}/team/undo?since=2000-01-01&person={quote(ANN)}"]
    waiting += [f"{C}/history/{number}" for number in range(1, 8)] + [f"/corpora/{typed}"]
    given, kinds, reached, text = len(waiting), [], set(), {}
    for number, url in enumerate(waiting):
        parts = urlsplit(url)
        kind = re.sub(r"\d+", "1", parts.path), sorted(parse_qs(parts.query))
        if number >= given and kinds.count(kind) >= 2:
            continue
        kinds.append(kind)
        with admin.get(url) as answer:
            assert answer.status_code < 500, url
            if answer.status_code == 200:
                reached.add(app.url_map.bind("localhost").match(parts.path)[0])
            if answer.mimetype != "text/html":
                check_download(answer, url)
                for name in {"html", "panel", "dipped"} & set(answer.json if isinstance(answer.json, dict) else ()):
                    shown(answer.json[name], url)
                continue
            text[url] = shown(answer.text, url)
            links = (urljoin(url, link.attributes["href"]) for link in LexborHTMLParser(answer.text).css("a[href]"))
            waiting += sorted({link.partition("#")[0] for link in links if link.startswith("/")} - set(waiting))

    pages = {endpoint for endpoint, method, path in routes(app) if method == "GET" and not path.startswith("/api/")}
    assert pages - reached == {"static", "accounts.follow_link", "accounts.sign_in"}
    everything = "".join(text.values())
    for planted in (ANN, TABLE, COLUMN, DOCUMENT, *map(marked, ("fruit", "cell", "guidelines", "closing"))):
        assert planted in everything


def test_in_what_scripts_and_forms_ask_for(admin, instance, make_corpus):
    typed, answers = marked("typed"), []
    make_corpus([mail.replace("\n>", f"\n> {typed}") for mail, _ in mails()], name="mail", min_length=50)
    admin.environ_base["HTTP_X_CSRFTOKEN"] = admin.csrf()
    for corpus, kind in zip(("c", "c", "site", "mail"), KINDS, strict=True):
        answers.append(admin.post(f"/corpora/{corpus}/review/next", json={"kind": kind}).json["html"])
        for item in queue.list_items(instance, corpus, "longest", Filter(kind))[1]:
            html = admin.post(f"/corpora/{corpus}/review/adjust", json={"item": item.id}).json["html"]
            shown(html, kind)
    answers += [admin.post(f"{C}/{page}/next").json["html"] for page in ("label", "suspects")]
    answers += [admin.post(f"{C}/explore/text", json={"text": f"{typed} apple"}).json["panel"]]
    for match, text in (("regex", f"apple|\\Q{typed}"), ("exact", typed), ("line", typed)):
        answers.append(admin.get(f"{C}/search", query_string={"text": text, "match": match}).text)
    answers += [admin.submit(f"{C}/predict", text=f"</textarea>{typed} apple pear").text]
    answers += [admin.submit("/people", name=name).text for name in (typed, typed)]
    answers += [admin.submit(f"{C}/settings/rename", name=typed).text, admin.submit(f"{C}/reports", model=typed).text]
    answers += [admin.submit("/sign-in", name=typed, password="wrong").text]
    for path, fields in [(f"{C}/settings/access", {"who": "named", "person": 2}), ("/people/2/remove", {})]:
        answers.append(admin.get(admin.submit(path, **fields).location).text)
    for number, html in enumerate(answers):
        assert "<planted>" in shown(html, number), number
