import shutil

import pytest
from playwright.sync_api import sync_playwright

from dechaff.services.accounts import users


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


@pytest.fixture
def sign_in(browser, instance, server):
    """Give a page signed in as a new person, on a small laptop's screen.

    The test fails if a script throws, the content security policy is broken, or a request leaves the server.
    """
    contexts, faults = [], []

    def sign_in(name="ada", admin=True, **options):
        options = {"viewport": {"width": 1280, "height": 720}, "base_url": server.url} | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.goto(f"/sign-in/{users.sign_in_secret(instance, users.add_user(instance, name, admin))}?next=/")
        return page

    yield sign_in
    for context in contexts:
        context.close()
    assert faults == []
