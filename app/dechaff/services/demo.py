"""Puts the bundled example into an instance."""

from dechaff import example
from dechaff.errors import NotFoundError
from dechaff.services.accounts import User, add_user, get_user
from dechaff.services.importing import import_documents
from dechaff.services.instance import Instance

CORPUS = "example"
USER = "demo"


def set_up(instance: Instance) -> User:
    """Import the example and return the admin who reviews it. A second call adds nothing, and keeps decisions."""
    import_documents(instance, CORPUS, lambda *_: example.documents())
    try:
        return get_user(instance, USER)
    except NotFoundError:
        return add_user(instance, USER, admin=True)
