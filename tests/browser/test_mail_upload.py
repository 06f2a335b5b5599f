from playwright.sync_api import expect

from helpers import cleaned

MAILBOX = "".join(f"From - Mon Jan  1 00:00:00 2001\nFrom: p{n}\nSubject: Topic {n}\n\nBody {n}\n\n" for n in range(3))


def test_mail_keeps_its_headers_in_the_text_until_the_box_is_ticked(sign_in, instance):
    page = sign_in()
    page.goto("/import")
    file = {"name": "inbox", "mimeType": "text/plain", "buffer": MAILBOX.encode()}
    page.get_by_label("Choose files").set_input_files(file)
    whole, box = page.get_by_role("cell", name="From: p0"), page.get_by_label("Read mail as subject and body")
    expect(whole).to_be_visible()
    box.check()
    expect(page.get_by_role("cell", name="p0", exact=True)).to_be_visible()
    box.uncheck()
    expect(whole).to_be_visible()
    box.check()
    expect(whole).to_be_hidden()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("3 documents added")).to_be_visible(timeout=60_000)
    assert list(cleaned(instance, "inbox").values()) == [f"Topic {n}\n\nBody {n}\n" for n in range(3)]
