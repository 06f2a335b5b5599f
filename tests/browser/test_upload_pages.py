import time

from playwright.sync_api import expect

from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.indexing import build_lock
from dechaff.services.corpus.status import status
from helpers import cleaned


def choose(page, name, text, encoding="utf-8"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    page.get_by_label("Choose files").set_input_files(file)


def no_uploads_stay(page, instance):
    deadline = time.monotonic() + 15
    while any(instance.subfolder("uploads").iterdir()) and time.monotonic() < deadline:
        page.wait_for_timeout(20)
    return not any(instance.subfolder("uploads").iterdir())


def test_a_dropped_folder_of_over_a_thousand_files_is_imported_with_its_labels(sign_in, instance, tmp_path):
    for label in ("спам", "ham"):
        (tmp_path / "почта" / label).mkdir(parents=True)
        for number in range(520):
            (tmp_path / "почта" / label / f"{number}.txt").write_text(f"{label} {number}", encoding="utf-8")
    page = sign_in()
    page.goto("/import")
    (tmp_path / "почта" / "README").write_text("About the mail")
    # Only a drop that the browser itself makes has folders to walk.
    chromium = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "почта")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        chromium.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 250, "data": data})
    expect(page.get_by_label("Chosen files")).to_contain_text("1,041 files")
    expect(page.get_by_role("cell", name="ham/0.txt")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("1,040 documents added")).to_be_visible(timeout=60_000)
    expect(page.get_by_label("Documents by label")).to_contain_text("спам520")
    expect(page.get_by_role("main")).to_contain_text("README")
    assert status(instance, "почта").labels == {"спам": 520, "ham": 520}


def test_a_refusal_names_the_line_and_a_dropped_file_then_goes_in(sign_in, instance):
    page = sign_in()
    page.goto("/import")
    choose(page, "cut.jsonl", '{"text": "one", "label": "a"}\n' * 1200 + '{"text": "tw')
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#refusal")).to_contain_text("line 1201", timeout=60_000)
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


def test_the_preview_follows_the_lists_and_the_import_follows_the_preview(sign_in, instance):
    page = sign_in()
    page.goto("/import")
    rows = "".join(f"{n},Czy <b>żółć</b> ma {n} lat?,Tak ma już {n} lat,{'ab'[n % 2]}\n" for n in range(12))
    choose(page, "faq.csv", f"id,question,answer,topic\n{rows}", "cp1250")
    expect(page.get_by_role("checkbox", name="answer")).to_be_checked(timeout=60_000)
    expect(page.get_by_role("columnheader")).to_have_text(["id", "textquestion", "textanswer", "labeltopic"])
    page.get_by_role("checkbox", name="answer").uncheck()
    page.get_by_text("If the text or the labels look wrong").click()
    page.get_by_label("Encoding").select_option("cp1250")
    expect(page.get_by_role("cell", name="Czy <b>żółć</b> ma 0 lat?")).to_be_visible()
    expect(page.get_by_label("Label column")).to_contain_text("Automatic: topic")
    page.get_by_label("Label column").select_option(label="None")
    expect(page.get_by_role("columnheader")).to_have_text(["id", "textquestion", "answer", "topic"])
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("12 documents added")).to_be_visible(timeout=60_000)
    assert (cleaned(instance, "faq")["3"], status(instance, "faq").labels) == ("Czy <b>żółć</b> ma 3 lat?", {})


def test_cancelling_or_leaving_keeps_nothing_and_the_files_can_then_be_added(sign_in, instance, make_corpus, tmp_path):
    make_corpus(["a one two three"])
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "b.txt").write_text("b one two three")
    page = sign_in()
    page.goto("/import?corpus=c")
    page.route("**/import/uploads/*", lambda route: route.request.method == "POST" or route.continue_())
    choose(page, "stalled.txt", "never arrives")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_label("Chosen files")).to_be_empty()
    assert no_uploads_stay(page, instance)
    page.unroute_all()

    choose(page, "left.txt", "left behind")
    expect(page.get_by_role("cell", name="left behind")).to_be_visible()
    page.reload()
    assert no_uploads_stay(page, instance)

    page.get_by_label("Choose a folder").set_input_files(tmp_path / "more")
    with build_lock(instance, "c"):
        page.get_by_role("button", name="Import").click()
        page.locator("#job").get_by_role("button", name="Cancel").click()
        expect(page.get_by_role("alert")).to_contain_text("cancelled")
    assert no_uploads_stay(page, instance) and status(instance, "c").documents == 1
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("1 document added")).to_be_visible(timeout=60_000)
    assert status(instance, "c").open_items == 1


def test_questions_about_labels_are_answered_in_the_preview(sign_in, instance):
    page = sign_in()
    page.goto("/import")
    kinds = ("billing#card", "billing#login", "card#login", "NA")
    choose(page, "t.csv", "text,label\n" + "".join(f"Ticket {n} is open,{kinds[n % 4]}\n" for n in range(12)))
    expect(page.get_by_role("alert")).to_contain_text("Set “Label separator” to “#”", timeout=60_000)
    expect(page.get_by_role("cell", name="billing#login")).to_be_visible()
    page.get_by_label("Label separator").select_option("#")
    expect(page.locator("#notes")).to_contain_text("add it to “Means no label”")
    page.get_by_label("Means no label").fill("NA")
    page.keyboard.press("Enter")
    expect(page.locator("#notes")).to_contain_text("” 6; 3 documents with none.")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("12 documents added")).to_be_visible(timeout=60_000)
    assert status(instance, "t").labels == {"billing": 6, "card": 6, "login": 6}


def test_the_preview_chooses_the_level_of_folders(sign_in, instance, tmp_path):
    for path in ("pos/2020", "pos/2021", "neg/2020"):
        (tmp_path / "films" / path).mkdir(parents=True)
        (tmp_path / "films" / path / "1.txt").write_text(f"A film of {path}")
    page = sign_in()
    page.goto("/import")
    page.get_by_label("Choose a folder").set_input_files(tmp_path / "films")
    expect(page.get_by_label("Label folders")).to_contain_text("Automatic: 1: neg, pos", timeout=60_000)
    page.get_by_label("Label folders").select_option("2")
    expect(page.locator("#notes")).to_contain_text("“2020” 2, “2021” 1")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("3 documents added")).to_be_visible(timeout=60_000)
    assert status(instance, "films").labels == {"2020": 2, "2021": 1}


def test_a_name_taken_meanwhile_is_refused_and_the_upload_stays(sign_in, instance, tmp_path):
    page = sign_in()
    page.goto("/import")
    choose(page, "t.csv", "text\nThe first one\nThe second one\n")
    expect(page.get_by_role("cell", name="The first one")).to_be_visible(timeout=60_000)
    (tmp_path / "other.txt").write_text("A colleague's document")
    import_files(instance, "t", [tmp_path / "other.txt"])
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#refusal")).to_be_visible()
    page.get_by_label("Corpus name").fill("mine")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("2 documents added")).to_be_visible(timeout=60_000)
    assert status(instance, "t").documents == 1
