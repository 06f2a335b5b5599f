import json
from pathlib import Path

import pytest
from interface import interface


@pytest.mark.parametrize("version", ["0.2.0", "0.3.0"])
def test_every_released_command_address_call_and_python_name_is_still_there(instance, version):
    pinned = Path(__file__).parent / version / "interface.json"
    released, today = json.loads(pinned.read_text("utf-8")), interface(instance)
    assert [name for name in released if name not in today] == []
    assert {name: lost for name, parts in released.items() if (lost := set(parts) - today[name])} == {}
