from playwright.sync_api import expect

from dechaff.services.review.decisions import decide
from helpers import cleaned


def test_an_import_is_taken_back_from_its_summary_while_a_colleague_reviews(sign_in, instance, make_corpus, tmp_path):
    make_corpus(["a sent from my phone", "b sent from my phone", "c all rights reserved"])
    (tmp_path / "more.csv").write_text("text,label\nd all rights reserved,x\ne all rights reserved,y\n")
    admin = sign_in()
    admin.goto("/import?corpus=c")
    admin.locator("input[type=file]").first.set_input_files(tmp_path / "more.csv")
    admin.get_by_role("button", name="Import", exact=True).click()
    expect(admin.get_by_text("2 documents added.")).to_be_visible(timeout=60_000)
    decide(instance, "c", "noise", text="all rights reserved")
    colleague = sign_in("bo", admin=False)
    colleague.goto("/corpora/c/review")

    admin.get_by_role("link", name="Take back").click()
    expect(admin.get_by_text("This removes 2 documents, and leaves 3.")).to_be_visible()
    admin.get_by_role("button", name="Take back this import").click()
    expect(admin.get_by_text("Import 2 was taken back, with 2 documents")).to_be_visible(timeout=60_000)
    assert [text.strip() for text in cleaned(instance).values()][2:] == ["c"]

    colleague.keyboard.press("n")
    expect(colleague.get_by_text("your last step was not saved")).to_be_visible()
    assert cleaned(instance)["d0"] == "a sent from my phone"
