from playwright.sync_api import expect

from dechaff.services.corpora import list_corpora
from dechaff.services.status import status


def test_a_folder_of_over_a_thousand_files_is_imported_with_its_labels(sign_in, instance, tmp_path):
    for label in ("спам", "ham"):
        (tmp_path / "почта" / label).mkdir(parents=True)
        for number in range(520):
            (tmp_path / "почта" / label / f"{number}.txt").write_text(f"{label} {number}", encoding="utf-8")
    page = sign_in()
    page.goto("/import")
    page.get_by_label("Choose a folder").set_input_files(tmp_path / "почта")
    expect(page.get_by_label("Chosen files")).to_contain_text("1,040 files")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("1,040 documents added")).to_be_visible(timeout=60_000)
    assert status(instance, "почта").labels == {"спам": 520, "ham": 520}


def test_a_refusal_names_the_line_and_a_dropped_file_then_goes_in(sign_in, instance):
    page = sign_in()
    page.goto("/import")
    cut = {"name": "cut.jsonl", "mimeType": "text/plain", "buffer": b'{"text": "one"}\n{"text": "tw'}
    page.get_by_label("Choose files").set_input_files(cut)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("line 2", timeout=60_000)
    assert list_corpora(instance) == []

    page.get_by_role("button", name="Remove cut.jsonl").click()
    dropped = page.evaluate_handle("""() => {
        const data = new DataTransfer();
        data.items.add(new File(['{"text": "a one two three"}\\n{"text": "b one two three"}'], "whole.jsonl"));
        return data;
    }""")
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    expect(page.get_by_label("Corpus name")).to_have_value("whole")
    page.get_by_text("More options").click()
    page.get_by_label("Shortest passage").fill("3")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="Start reviewing")).to_be_visible(timeout=60_000)
    assert status(instance, "whole").open_items == 1
