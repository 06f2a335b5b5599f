import pytest

from auditing import AXE, LAPTOP, ON_A_PHONE, PHONE, check, settle
from dechaff.services.instance import Instance
from dechaff.web import create_app
from populated_instance import ANN, DOCUMENT, FOOTERS, furnish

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


def test_every_page_passes_axe_in_light_and_dark_and_fits_a_phone(instance, sign_in):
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
    page.goto("/corpora/none")
    audit("an error")
    page.context.clear_cookies()
    page.goto("/sign-in")
    audit("signed out")
    assert len(faults) >= 28
    assert {name: found for name, found in faults.items() if found} == {}
