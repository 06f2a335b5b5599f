"""A page speaks in the page's terms, and every dead end has a way on."""

import ast
import re

from dechaff.formats.document import Document
from dechaff.paths import PACKAGE
from dechaff.services.accounts import permissions, users
from dechaff.services.corpus.importing import import_documents
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items
from dechaff.services.shapes import Filter
from dechaff.web.filters import in_page_words

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]+")
COMMAND = re.compile("“dechaff [^”]*”")


def messages(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]


def test_every_option_that_reading_or_writing_a_corpus_names_has_a_name_on_the_page():
    paths = [*(PACKAGE / "formats").rglob("*.py"), *(PACKAGE / "services" / "corpus").glob("*.py")]
    named = [message for path in paths for message in messages(path) if OPTION.search(message)]
    assert len(named) > 20
    assert [message for message in named if OPTION.search(COMMAND.sub("", in_page_words(message)))] == []


def test_an_option_becomes_its_field_but_quoted_text_stays():
    assert (
        in_page_words("“--no-label” is odd. Add it to --no-label.")
        == "“--no-label” is odd. Add it to “Means no label”."
    )
    assert in_page_words('Give --id-column "" or --delimiter file.') == (
        "Give “Id column” set to None or “Delimiter” set to File."
    )


def test_a_study_keeps_its_words_for_another_try(signed_in, make_corpus):
    make_corpus(["good fine text", "bad poor text"])
    client = signed_in(admin=True)
    refused = client.submit("/corpora/c/studies", name="models", positive="good")
    assert refused.status_code == 400 and "The study was not started." in refused.text
    client.submit("/corpora/c/studies", name="orientation", positive="good fine")
    assert 'value="good fine"' in client.get("/corpora/c/studies").text


def test_an_error_page_leads_back_but_never_to_another_site(signed_in):
    client = signed_in()
    for came_from, offered in (("http://localhost/account", True), ("http://localhost.example/", False)):
        assert (f'href="{came_from}"' in client.get("/corpora/no", headers={"Referer": came_from}).text) == offered


def test_nested_columns_are_json_and_hits_show_their_line_breaks(signed_in, instance):
    document = Document("d", "<b>one\ntwo three", columns={"meta": {"tags": ["é", None], "ok": True}})
    import_documents(instance, "c", lambda *_: [document])
    client = signed_in()
    shown = client.get("/corpora/c/document?id=d").text.replace("&#34;", '"')
    assert '{"tags": ["é", null], "ok": true}' in shown
    assert '&lt;b&gt;one<span class="line-break">' in client.get("/corpora/c/search?text=two").text


def test_the_team_of_a_restricted_corpus_is_those_who_can_see_it(signed_in, instance, make_corpus):
    make_corpus(["one two three"])
    inside, _ = (users.add_user(instance, name) for name in ("Insa", "Otto"))
    permissions.restrict(instance, "c", [inside.id])
    page = signed_in(admin=True).get("/corpora/c/team").text
    assert "Insa" in page and "Otto" not in page


def test_history_tells_regions_apart_by_their_pages(furnished, signed_in, instance):
    (region,) = list_items(instance, "site", "gain", Filter("region"), limit=1)[1]
    decide(instance, "site", "noise", item=region.id, confirm=True)
    assert "Region on 6 pages, such as <a" in signed_in().get("/corpora/site/history").text
