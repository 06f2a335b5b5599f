import mmap
import sys

import numpy as np
import psutil
import pytest

from dechaff.util.memory import drop_pages


@pytest.mark.skipif(sys.platform != "linux", reason="counts mapped pages as Linux does")
@pytest.mark.parametrize("by_buffer", [False, True])
def test_a_mapped_array_gives_up_its_pages_and_keeps_its_values(tmp_path, by_buffer):
    np.ones(40_000_000, np.uint8).tofile(path := tmp_path / "ones")
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    array = (np.frombuffer(mapped, np.uint8) if by_buffer else np.asarray(np.memmap(path, mode="r")))[1:]
    assert array.all()
    before = psutil.Process().memory_info().shared
    drop_pages(array)
    assert before - psutil.Process().memory_info().shared > 30_000_000
    assert array.all()
