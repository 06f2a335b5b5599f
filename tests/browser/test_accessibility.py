import pytest

from auditing import AXE, LAPTOP, ON_A_PHONE, PHONE, check, settle
from dechaff.services.instance import Instance
from dechaff.web import create_app
from importing import write
from populated_instance import ANN, DOCUMENT, FOOTERS, furnish
from records import as_jsonl, records, sentence

pytestmark = pytest.mark.skipif(not AXE.exists(), reason="axe-core is absent: npm install --no-save axe-core")

NO_PAGES = {"static", "accounts.follow_link", "exports.export", "exports.removed", "exports.save"}
VALUES = {
    "browsing.search": {"text": FOOTERS[0]},
    "documents.show": {"id": DOCUMENT},
    "studies.file": {"run_id": 3},
    "studies.show": {"run_id": 3},
    "team.plan_undo": {"person": ANN, "since": "2020-01-01T00:00"},
}
PARTS_OF_PAGES = {"browsing.phrase", "explore.document", "explore.word"}


@pytest.fixture
def instance(tmp_path):
    opened = Instance(furnish(tmp_path / "instance"))
    yield opened
    opened.db.close()


def addresses(app):
    """Yield an address for every GET route outside the API, so that a new page is checked without being listed."""
    urls = app.url_map.bind("localhost")
    for rule in app.url_map.iter_rules():
        if (
            "GET" in rule.methods
            and not rule.rule.startswith("/api/")
            and rule.endpoint not in NO_PAGES | PARTS_OF_PAGES
        ):
            values = {name: {"corpus": "c", "suffix": "html"}.get(name, 1) for name in rule.arguments}
            yield urls.build(rule.endpoint, values | VALUES.get(rule.endpoint, {}))


def chats_and_test(folder):
    chats = as_jsonl(records("tools", footer=" Sent to you from my own little red telephone"))
    write(folder, {"chats.jsonl": chats, "test.csv": f"text\n{sentence(0)}\n"})
    return [folder / "chats.jsonl", folder / "test.csv"]


def test_every_page_passes_axe_in_light_and_dark_and_fits_a_phone(instance, sign_in, tmp_path):
    page, faults, seen = sign_in(), {}, set()

    def audit(name):
        settle(page)
        faults[name] = check(page, LAPTOP, "light") + check(page, PHONE, "dark", ON_A_PHONE)

    for address in addresses(create_app(instance)):
        answer = page.request.get(address)
        assert answer.ok, address
        if answer.body() in seen:
            continue  # A report is the same page, shown or downloaded.
        seen.add(answer.body())
        if "attachment" in answer.headers.get("content-disposition", ""):
            page.goto("about:blank")
            page.set_content(answer.text())
        elif answer.headers["content-type"].startswith("text/html"):
            page.goto(address)
        else:
            continue
        audit(address)
    page.goto("/corpora/site/review")
    settle(page)
    page.get_by_label("Kind of item").select_option("region")
    audit("a page region")
    page.goto("/import")
    page.get_by_label("Choose files").set_input_files(chats_and_test(tmp_path))
    page.get_by_role("cell", name="train", exact=True).first.wait_for(timeout=60_000)
    page.get_by_text("If the text or the labels look wrong").click()
    audit("the preview of chats and a test file")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_text("documents added").wait_for(timeout=60_000)
    audit("an import with overlap")
    for address in ("overlap", "review", "document?id=chats.jsonl:1", "search?text=telephone", "export?side=train"):
        assert page.goto(f"/corpora/chats/{address}").ok
        audit(f"{address} of chats")
    page.goto("/corpora/none")
    audit("an error")
    page.context.clear_cookies()
    page.goto("/sign-in")
    audit("signed out")
    assert len(faults) >= 28
    assert {name: found for name, found in faults.items() if found} == {}
