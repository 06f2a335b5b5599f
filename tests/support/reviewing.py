"""Driving the review page."""

# Three items, longest first, in documents that are not copies of each other.
PASSAGES = ["sent from my pocket telephone today", "all rights are hereby reserved", "click here to leave"]
TEXTS = [f"{word} {passage} {word}s" for word, passage in zip("abcdef", PASSAGES * 2, strict=True)]


def ready(page):
    page.locator("#review[aria-busy=false]").wait_for()


def open_review(page, corpus="c"):
    page.goto(f"/corpora/{corpus}/review")
    ready(page)
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        ready(page)


def passage(page):
    return page.locator("#passage").text_content()
