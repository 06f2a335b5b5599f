from playwright.sync_api import expect

from auditing import AXE, LAPTOP, PHONE, check
from dechaff.services.labelling.assign import label_counts

FOLDERS = ["easy_ham", "easy_ham_2", "hard_ham", "spam", "spam_2"]


def test_five_folders_become_ham_and_spam_in_one_step_that_can_be_undone(sign_in, instance, make_corpus):
    labels = [*FOLDERS * 2, "<b>__proto__</b>", None]
    make_corpus([letter * 3 for letter in "abcdefghijkl"], labels)
    colleague, page = sign_in("bo", admin=False), sign_in()
    colleague.goto("/corpora/c/label")
    expect(colleague.get_by_role("button", name="hard_ham")).to_be_visible()
    page.goto("/corpora/c")
    page.get_by_role("link", name="Rename, merge or drop").click()
    button = page.get_by_role("button", name="Change the labels")
    expect(button).to_be_disabled()

    page.get_by_label("New name for all below").fill("ham")
    for name in FOLDERS[3:]:
        page.get_by_label(f"New name for {name}", exact=True).fill("spam")
    page.get_by_label("Drop <b>__proto__</b>").check()
    said = "the labels of 9 documents, and leave 2 labels. 1 of them stays in the corpus, unlabelled."
    expect(page.get_by_role("status").filter(has_text=said)).to_be_visible()
    expect(page.locator("#after > *")).to_have_text(["ham", "6", "spam", "4"])
    assert len(label_counts(instance, "c")) == 6
    assert not AXE.exists() or check(page, PHONE, "dark") + check(page, LAPTOP, "light") == []
    button.click()
    expect(page.get_by_text("Saved. That changed the labels of 9 documents")).to_be_visible()
    assert label_counts(instance, "c") == {"ham": 6, "spam": 4}

    colleague.get_by_role("button", name="hard_ham").click()
    expect(colleague.get_by_role("button", name="hard_ham")).to_be_hidden()
    assert label_counts(instance, "c") == {"ham": 6, "spam": 4}

    page.get_by_role("button", name="Undo decision 1").click()
    expect(page.get_by_label("New name for hard_ham")).to_be_visible()
    page.goto("/corpora/c/history")
    expect(page.get_by_role("link", name="easy_ham, easy_ham_2, hard_ham → ham; spam, spam_2 → spam")).to_be_visible()
    page.get_by_role("button", name="Redo decision 1").click()
    expect(page.get_by_text("Redone. That changed the labels of 9 documents.")).to_be_visible()
