import re

import pytest
from flask.testing import FlaskClient

from dechaff.services.accounts import users
from dechaff.web import create_app
from populated_instance import furnish


class Visitor(FlaskClient):
    def csrf(self):
        """The token that a page would hold."""
        return re.search('name="csrf-token" content="(.*?)"', self.get("/sign-in", follow_redirects=True).text)[1]

    def submit(self, path, **fields):
        return self.post(path, data={"csrf_token": self.csrf(), **fields})


@pytest.fixture
def furnished(tmp_path):
    """Fill the folder that `instance` then opens."""
    furnish(tmp_path / "instance")


@pytest.fixture
def app(instance):
    app = create_app(instance)
    app.test_client_class = Visitor
    return app


@pytest.fixture
def signed_in(app, instance):
    """Give a client with the cookie of a new person."""

    def sign_in(name="ada", admin=False):
        client = app.test_client()
        client.user = users.add_user(instance, name, admin)
        client.get(f"/sign-in/{users.sign_in_secret(instance, client.user)}")
        return client

    return sign_in


@pytest.fixture
def with_token(app, instance):
    """Give a client that sends the API token of a new person."""

    def make(name="ada", admin=False):
        client = app.test_client()
        client.user = users.add_user(instance, name, admin)
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {users.new_token(instance, client.user)}"
        return client

    return make
