"""What a cycle of references holds stays until Python looks for cycles, and large arrays do not make it look sooner."""

import gc

import pytest

from dechaff.services.backup import back_up, restore
from routes import routes

HOLDING_ARRAYS = ("dechaff.text.", "dechaff.detect.", "dechaff.cleaning.queue.", "dechaff.services.view.")


@pytest.fixture
def left_in_cycles():
    """Give a function that names the classes whose objects only the collector could free."""

    def names():
        gc.collect()
        return {type(each).__qualname__ for each in gc.garbage if type(each).__module__.startswith(HOLDING_ARRAYS)}

    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    yield names
    gc.set_debug(0)
    gc.garbage.clear()


def test_what_a_corpus_needed_is_freed_before_the_next(furnished, app, signed_in, instance, tmp_path, left_in_cycles):
    client = signed_in("zed", admin=True)
    for _, method, path in routes(app, ["static"]):
        if method == "GET":
            client.get(path, buffered=True)
    client.post("/api/corpora/c/next", json={}, headers={"X-CSRFToken": client.csrf()})
    instance.views.clear()
    back_up(instance, tmp_path / "backup.zip")
    restore(tmp_path / "restored", tmp_path / "backup.zip")
    assert left_in_cycles() == set()
