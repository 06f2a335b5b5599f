"""Each page offers the step that a job needs next, and its numbers are those of that step."""

from selectolax.lexbor import LexborHTMLParser

from dechaff.services.corpus.importing import import_files
from dechaff.services.labelling.renaming import rename_labels
from dechaff.services.review.decisions import decide
from dechaff.services.training import runs
from importing import write
from records import as_jsonl, records
from training_data import random_texts

FOOTER = "sent from my pocket telephone today"


def page(client, address):
    return LexborHTMLParser(client.get(address).text)


def words(node):
    return " ".join(node.text().split())


def test_export_leads_with_a_chats_own_shape_and_counts_the_chosen_side(signed_in, instance, tmp_path):
    write(tmp_path, {"chats.jsonl": as_jsonl(records("tools")), "test.csv": "text\nWho wrote Hamlet?\n"})
    import_files(instance, "c", [tmp_path / "chats.jsonl", tmp_path / "test.csv"])
    client = signed_in(admin=True)
    for side, count, button in ("train", "24 records", "JSONL as imported"), ("test", "1 record", "CSV as imported"):
        shown = page(client, f"/corpora/c/export?side={side}")
        assert [words(each) for each in shown.css("button.primary")] == [button]
        assert count in words(shown.css_first("form[data-export]"))
        assert [each.attributes["value"] for each in shown.css("input[name=side]")] == [side, side]


def test_export_of_plain_files_offers_no_shape_and_counts_the_emptied(signed_in, instance, tmp_path):
    folder = write(tmp_path / "texts", {"a.txt": FOOTER, "b.txt": f"Rain. {FOOTER}"})
    import_files(instance, "c", [folder])
    decide(instance, "c", "noise", text=FOOTER, confirm=True)
    said = words(page(signed_in(admin=True), "/corpora/c/export").body)
    assert "leave 1 document with no text" in said and "shape" not in said


def test_a_corpus_with_no_split_is_told_how_to_check_a_test_set(signed_in, make_corpus):
    make_corpus(["Rain.", "Snow."])
    client = signed_in(admin=True)
    assert words(page(client, "/corpora/c").css_first("a[href$=overlap]")) == "Check against a test set"
    assert words(page(client, "/corpora/c/overlap").css_first("main a[href='/import']")) == "Import both files"


def test_a_report_says_that_labels_changed_and_comes_with_its_cuts_while_they_stand(signed_in, make_corpus, instance):
    make_corpus([f"{text} {FOOTER}" for text in random_texts(30)], ["a", "b", "bb"] * 10)
    rename_labels(instance, "c", {"bb": "b"})
    decide(instance, "c", "noise", text="sent from")
    run, client = runs.train(instance, "c", model="naive-bayes"), signed_in(admin=True)
    assert "labels changed" in words(page(client, f"/corpora/c/reports/{run.id}").css_first("header"))
    assert page(client, "/corpora/c/reports").css("a[href$='appendix.html']")
    decide(instance, "c", "noise", text="pocket telephone")
    assert not page(client, "/corpora/c/reports").css("a[href$='appendix.html']")
