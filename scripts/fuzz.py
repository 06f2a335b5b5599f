"""Feeds generated input to the tokenisers, the rules loader, the model loader and the HTML-to-text step.

Usage: python scripts/fuzz.py [SECONDS_EACH [TARGET ...]]

A target may refuse its input with an InputError. Any other error, a broken property or a slow answer is a finding,
which is printed in its smallest form. Keep it as a test in tests/faults/test_fuzz_findings.py.
"""

import json
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules, locate_batch
from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.model import io
from dechaff.model.model import Model
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance
from dechaff.services.shapes import TOKENIZERS
from dechaff.services.training import models
from dechaff.services.training.runs import train
from dechaff.text.html import BLOCK_TAGS, UNSEEN, readable_text, simplified, text_and_blocks
from dechaff.text.tokens import Tokenizer, tokenize, words_of

RULES = (Path(__file__).resolve().parents[1] / "tests/stored/0.1.0/rules.json").read_bytes()
PAGE = "<div class=entry><p>Sent from my phone, with cheap pills</p></div><footer><a href=/>Home</a></footer>"
SAMPLES = ["", "good film. Sent from my phone", "bad 1 😀", "cheap pills"]

_AWKWARD = [
    *" \t\r\n\0\x0b\x85\xa0\u00ad\u200b\u200d\u0301\ufe0f\ufeff\u2028.,'’-_*/:@<>&%$ßİǅﬁ½²٣日ก😀",
    *("http://", "www.", "a@b.cd", "1,000.5", "3/10", "***", "out of", "stars", "n't", "word", "A+"),
]
_TAGS = [*sorted(BLOCK_TAGS | UNSEEN), "a", "b", "br", "span", "html", "frameset", "math", "noscript", "font", "x-y"]
_MARKUP = ["<!--", "-->", "<![CDATA[", "]]>", "<?x", "<!doctype html>", "&#0;", "&#xd800;", "&#x110000;", "&nbsp;", "&"]


def _joined(*pieces: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    """Strings of pieces, of which some are said many times."""
    repeated = st.builds(str.__mul__, st.one_of(*pieces), st.sampled_from([1] * 12 + [2, 3, 300]))
    return st.lists(repeated, min_size=1, max_size=25).map("".join)


texts = _joined(st.sampled_from(_AWKWARD), st.text(max_size=3))
_forms = st.sampled_from(["<{}>", "<{}>", "</{}>", "<{}/>", "<{} class='a, b>' id=\n", "<{} id=x class href=#>", "<{}"])
pages = _joined(st.builds(str.format, _forms, st.sampled_from(_TAGS)), st.sampled_from(_MARKUP + _AWKWARD))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


def _parts(value: Any) -> list[tuple[Any, Any]]:
    """Return every container in some JSON with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [part for key in keys for part in [(value, key), *_parts(value[key])]]


def _edited(data: st.DataObject, original: bytes, names: tuple[str, ...] = ()) -> bytes:
    """Drop, replace or add a few values, taking them from elsewhere in the file or from nowhere."""
    content = json.loads(original)
    own = st.sampled_from([json.dumps(holder[key]) for holder, key in _parts(content)]).map(json.loads)
    for _ in range(data.draw(st.integers(1, 3))):
        if parts := _parts(content):
            holder, key = parts[data.draw(st.integers(0, len(parts) - 1))]
            how = data.draw(st.sampled_from(["drop", "replace", "replace", "add"]))
            if how == "drop":
                del holder[key]
            else:
                adds = how == "add" and names and isinstance(holder, dict)
                holder[data.draw(st.sampled_from(names)) if adds else key] = data.draw(own | values)
    return json.dumps(content).encode()


def _spoilt(data: st.DataObject, original: bytes) -> bytes:
    """Overwrite or cut out a few bytes."""
    at, new = data.draw(st.integers(0, len(original) - 1)), data.draw(st.binary(max_size=4))
    return original[:at] + new + original[at + data.draw(st.sampled_from([len(new), len(new), 1, 50])) :]


def tokenisers(data: st.DataObject) -> None:
    name, batch = data.draw(st.sampled_from(TOKENIZERS)), data.draw(st.lists(texts, min_size=1, max_size=3))
    found = tokenize(batch, name)
    for at, text in enumerate(batch):
        first, last = found.bounds[at : at + 2]
        starts, ends, words = found.starts[first:last], found.ends[first:last], found.words_at(first, last)
        assert (starts >= 0).all() and (starts < ends).all() and (ends <= len(text)).all(), "a token leaves its text"
        assert (starts[1:] >= ends[:-1]).all(), "tokens overlap"
        assert all(word and "\n" not in word for word in words), "a decision could not store this word"
        assert words == words_of(text, name), "a text's words depend on its neighbours"


def html(data: st.DataObject) -> None:
    page = data.draw(pages)
    text, blocks = text_and_blocks(page)
    text.encode()
    assert all(0 <= block.start < block.end <= len(text) for block in blocks), "a block leaves the text"
    simplified(page).encode()
    locate_batch(Tokenizer(), [Document("a", text, source=page)])


def rules(data: st.DataObject) -> None:
    names = ("text", "words", "extent", "region", "item", "keeper", "others", "spared")
    loaded = rules_file.loads(_edited(data, RULES, names) if data.draw(st.integers(0, 3)) else _spoilt(data, RULES))
    documents = [Document("page", readable_text(PAGE), source=PAGE), *(Document(text, text) for text in SAMPLES)]
    list(Cleaning(CompiledRules(loaded)).documents(documents))
    written = rules_file.dumps(loaded)
    assert rules_file.dumps(rules_file.loads(written)) == written, "rules change when they are written and read"


@cache
def _model() -> bytes:
    labels = ["good", "bad", "dull"] * 15
    documents = [Document(str(n), f"{label} film {'xyz'[n % 3] * n}", label) for n, label in enumerate(labels)]
    with TemporaryDirectory() as folder, closing((instance := Instance(Path(folder))).db):
        import_documents(instance, "c", lambda *_: documents)
        return models.model_file(instance, train(instance, "c").id)


def _other_array(data: st.DataObject, original: bytes) -> bytes:
    array, out = np.load(BytesIO(original)), BytesIO()
    kind = data.draw(st.sampled_from([array.dtype, "i1", ">i4", "i8", "f2", ">f4", "f8", "g", "u1", "?", "U1"]))
    change = data.draw(st.sampled_from([np.copy, np.zeros_like, np.flip, np.transpose, np.negative, np.ravel]))
    np.save(out, change(array)[: data.draw(st.sampled_from([None, None, None, 0, 1, -1]))].astype(kind))
    return out.getvalue()


def _repacked(data: st.DataObject) -> bytes:
    """Change one member and keep the zip sound, so that its checksums catch nothing."""
    out = BytesIO()
    with ZipFile(BytesIO(_model())) as old, ZipFile(out, "w") as new:
        chosen = data.draw(st.sampled_from([*old.namelist(), *["model.json"] * 4]))
        change = data.draw(st.sampled_from([_spoilt, _edited if chosen.endswith(".json") else _other_array]))
        for name in old.namelist():
            new.writestr(name, change(data, old.read(name)) if name == chosen else old.read(name))
    return out.getvalue()


def model(data: st.DataObject) -> None:
    content = _repacked(data) if data.draw(st.integers(0, 3)) else _spoilt(data, _model())
    loaded = Model(io.load(BytesIO(content)))
    assert all(0 <= made.confidence <= 1 for made in loaded.explain(SAMPLES)), "a confidence is no probability"
    loaded.shares(SAMPLES)


TARGETS = {target.__name__: target for target in (tokenisers, html, rules, model)}


def fuzz(target: Callable[[st.DataObject], None], seconds: float) -> bool:
    """Return whether nothing was found."""
    counts, end, clean = Counter[str](), time.monotonic() + seconds, True

    @settings(max_examples=200, deadline=3000, database=None, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def attempt(data: st.DataObject) -> None:
        counts["tried"] += 1
        try:
            target(data)
        except InputError:
            counts["refused"] += 1

    try:
        while time.monotonic() < end:
            attempt()
    except Exception:
        traceback.print_exc()
        clean = False
    print(f"{target.__name__}: {counts['tried']:,} tried, {counts['refused']:,} refused, {'ok' if clean else 'FAILED'}")
    return clean


def main(seconds: str = "40", *names: str) -> None:
    if "model" in (names := names or tuple(TARGETS)):
        _model()
    sys.exit([fuzz(TARGETS[name], float(seconds)) for name in names].count(False))


if __name__ == "__main__":
    main(*sys.argv[1:])
