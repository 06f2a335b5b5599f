"""What scripts/fuzz.py has found."""

from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.model import io
from dechaff.model.model import Model
from dechaff.services.training import models
from dechaff.services.training.runs import train


def with_member(original, changes):
    out = BytesIO()
    with ZipFile(BytesIO(original)) as old, ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, bytes)(old.read(name)))
    return out


def halved(member):
    np.save(out := BytesIO(), np.load(BytesIO(member)).astype(np.float16))
    return out.getvalue()


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_model_file_with_odd_arrays_is_refused_or_works(instance, make_corpus):
    labels = ["good", "bad", "dull"] * 10
    make_corpus([f"{label} film {'x' * n}" for n, label in enumerate(labels)], labels)
    saved = models.model_file(instance, train(instance, "c").id)
    for spoil in (lambda npy: npy[:10] + npy[11:], lambda npy: npy[:64] + bytes(3) + npy[67:]):
        with pytest.raises(InputError, match="damaged"):
            io.load(with_member(saved, {"pairs.npy": spoil}))
    small = with_member(saved, dict.fromkeys(("weights.npy", "constant.npy", "intercepts.npy"), halved))
    assert Model(io.load(small)).predict(["good film"]) == ["good"]
