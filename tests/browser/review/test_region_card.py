from playwright.sync_api import expect

from dechaff.services.review import history
from reviewing import open_review, press, ready
from sites import modern, save


def test_a_region_is_named_shown_on_several_pages_and_decided_by_key(cli, instance, sign_in, tmp_path):
    assert cli("import", "c", save(tmp_path / "owl", [modern(n, comments=0) for n in range(6)])).returncode == 0
    page = open_review(sign_in())
    page.locator("#kind").select_option("region")
    ready(page)
    title = page.locator("#item-title")
    expect(title).to_contain_text("Page region")
    expect(page.locator(".item-main")).to_contain_text("on 6 pages")
    assert len(set(page.locator(".excerpts figcaption a").all_text_contents())) == 4
    assert len(set(page.locator(".excerpts mark").all_text_contents())) > 1

    named = title.locator("strong").text_content()
    assert "outside the article" in named
    page.locator("#kind").blur()
    press(page, "n")
    assert [(d.action, d.kind, d.text) for d in history.list_decisions(instance, "c")[1]] == [
        ("noise", "region", named)
    ]
    press(page, "u")
    expect(title).to_contain_text(named)
