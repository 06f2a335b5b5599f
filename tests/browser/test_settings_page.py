from playwright.sync_api import expect

from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.importing import import_files


def test_a_corpus_shows_its_imports_and_is_renamed_and_deleted(sign_in, instance, tmp_path):
    (tmp_path / "t.csv").write_text("text,label\nhello there,a\ngood day,b\n")
    for name in ("c", "taken"):
        import_files(instance, name, [tmp_path / "t.csv"])
    page = sign_in()
    page.goto("/corpora/c/settings")
    expect(page.get_by_text("t.csv: 2 rows")).to_be_visible()

    def submit(label, text):
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")

    submit("Name", "taken")
    expect(page.get_by_role("alert")).to_contain_text("already a corpus")
    submit("Name", "почта 2")
    submit("Type почта 2 to confirm", "c")
    expect(page.get_by_role("alert")).to_contain_text("nothing was deleted")
    submit("Type почта 2 to confirm", "почта 2")
    expect(page.get_by_role("status")).to_contain_text("почта 2 is deleted")
    assert [corpus.name for corpus in list_corpora(instance)] == ["taken"]
