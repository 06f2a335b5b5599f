"""The model file: a zip of JSON and NumPy arrays, with nothing in it that runs.

model.json          the format, version, labels, how words are counted, the calibration, and the encoder's name
rules.json          a rules file of hashes, which names the tokeniser
words.json          the words, and details in braces; pairs.npy has pairs of their numbers, and idf.npy the idf
weights.npy         with intercepts.npy and thresholds.npy, the linear model; two exclusive labels have one score
learnt.npy          the labels that it could learn; constant.npy has the fixed scores of the rest
answers.npy         counts of out-of-fold answers by true label, from which a batch's shares are corrected
head_weights.npy    with head_intercepts.npy, the encoder's head, if there is one
"""

from dataclasses import asdict
from io import BytesIO
from math import prod
from tokenize import TokenError
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
import orjson
from numpy.lib import format as npy

from dechaff.cleaning import rules_file
from dechaff.errors import InputError
from dechaff.learn.recipe import WEIGHTINGS
from dechaff.learn.scores import Calibration, Head
from dechaff.model.bundle import LINKS, MARKS, Counting, Encoding, ModelBundle, Scorer, Vocabulary
from dechaff.util.files import ZIP_DAMAGE

FORMAT, VERSION = "dechaff model", 2
MAX_BYTES = 2_000_000_000
"""Unpacked. No model that dechaff writes comes near it."""

_NOT_A_MODEL = "This is not a dechaff model, or not all of one. `dechaff model CORPUS OUT.zip` makes one."
_LARGE = ("weights.npy", "pairs.npy", "idf.npy")
"""Left unpacked: they shrink little, and slowly. But weights of 16 bits have been rounded, and are mostly zero."""


def dumps(bundle: ModelBundle) -> bytes:
    """The same model gives the same bytes. Its rules go in as hashes, since their text is what was cut."""
    vocabulary, scorer, encoding = bundle.vocabulary, bundle.scorer, bundle.encoding
    header = {
        "format": FORMAT,
        "version": VERSION,
        "about": bundle.about,
        "classes": bundle.classes,
        "multilabel": bundle.multilabel,
        "fields": bundle.fields,
        "counting": asdict(vocabulary.counting),
        "link": scorer.link,
        "slope": bundle.calibration.slope,
        "encoder": encoding and {"name": encoding.name, "revision": encoding.revision, "mix": encoding.head.mix},
    }
    texts = {
        "model.json": orjson.dumps(header, option=orjson.OPT_INDENT_2),
        "rules.json": rules_file.dumps(bundle.rules.hashed()),
        "words.json": orjson.dumps(vocabulary.words),
    }
    arrays = {"pairs": vocabulary.pairs, "idf": vocabulary.idf, "answers": bundle.answers}
    arrays |= {name: value for name, value in vars(scorer).items() if name != "link"}
    if encoding:
        arrays |= {"head_weights": encoding.head.weights, "head_intercepts": encoding.head.intercepts}
    with BytesIO() as out:
        with ZipFile(out, "w") as archive:
            for name, text in texts.items():
                archive.writestr(_entry(name), text)
            for name, array in arrays.items():
                with archive.open(_entry(f"{name}.npy", array.dtype == np.float16), "w") as member:
                    np.save(member, np.ascontiguousarray(array), allow_pickle=False)
        return out.getvalue()


def _entry(name: str, rounded: bool = False) -> ZipInfo:
    entry = ZipInfo(name)  # Dated 1980, whenever it is written.
    entry.create_system, entry.external_attr = 3, 0o644 << 16
    entry.compress_type = ZIP_STORED if name in _LARGE and not rounded else ZIP_DEFLATED
    return entry


def load(file: IO[bytes]) -> ModelBundle:
    try:
        archive = ZipFile(file)
    except ZIP_DAMAGE:
        raise InputError(_NOT_A_MODEL) from None
    with archive:
        if "model.json" not in archive.namelist():
            raise InputError(_NOT_A_MODEL)
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise InputError(f"The model file unpacks to more than {MAX_BYTES // 10**9} GB, which is the limit.")
        try:
            return _read(archive)
        except InputError:
            raise
        except (*ZIP_DAMAGE, OSError, TypeError, SyntaxError, TokenError) as error:
            raise _damaged(str(error).strip('"')) from None


def upgraded(data: bytes) -> bytes:
    """Rewrite a stored model of version 1, whose rules spell out the text that was cut."""
    with ZipFile(BytesIO(data)) as archive:
        version = orjson.loads(archive.read("model.json"))["version"]
    return data if version == VERSION else dumps(load(BytesIO(data)))


def _damaged(why: str) -> InputError:
    return InputError(f"The model file is damaged ({why}). Download it again.")


def _require(what: str, holds: object) -> None:
    if not holds:
        raise _damaged(f"{what} is not valid")


def _field(fields: Any, name: str, kind: type) -> Any:
    _require(repr(name), isinstance(fields, dict) and type(fields.get(name)) is kind)
    return fields[name]


def _names(what: str, values: Any) -> list[str]:
    _require(what, isinstance(values, list) and set(map(type, values)) <= {str} and len(set(values)) == len(values))
    return values


def _array(archive: ZipFile, name: str, kind: str, *shape: int | None) -> Any:
    """Read finite numbers of a kind, `f` or `i`. The header is checked first, since it says how much to allocate."""
    name += ".npy"
    with archive.open(name) as member:
        _require(name, npy.read_magic(member) == (1, 0))
        found, _, dtype = npy.read_array_header_1_0(member)
        _require(name, dtype.kind == kind and prod(found) * dtype.itemsize <= archive.getinfo(name).file_size)
        _require(name, len(found) == len(shape) and all(b in (None, a) for a, b in zip(found, shape, strict=True)))
        member.seek(0)
        array = npy.read_array(member, allow_pickle=False)
    array = array.astype(f"{kind}{4 if dtype.itemsize <= 4 else 8}", copy=False)  # SciPy takes no other sizes.
    _require(name, np.isfinite(array).all() if kind == "f" else (array >= 0).all())
    return array


def _read(archive: ZipFile) -> ModelBundle:
    header = orjson.loads(archive.read("model.json"))
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(_NOT_A_MODEL)
    if header.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"The model file has version {header.get('version')!r}, and this dechaff reads up to {VERSION}. "
            "Upgrade dechaff."
        )
    classes, multilabel = _names("'classes'", header.get("classes")), _field(header, "multilabel", bool)
    count, vocabulary = len(classes), _vocabulary(archive, header.get("counting"))
    _require("'classes'", count >= 2)
    about = _field(header, "about", dict)
    _field(about, "model", str)
    _names("'notes'", about.get("notes"))
    encoding = None
    if (encoder := header.get("encoder")) is not None:
        arrays = _array(archive, "head_weights", "f", count, None), _array(archive, "head_intercepts", "f", count)
        head = Head(*arrays, _field(encoder, "mix", float))
        encoding = Encoding(_field(encoder, "name", str), _field(encoder, "revision", str), head)
    return ModelBundle(
        about,
        classes,
        rules_file.loads(archive.read("rules.json")),
        vocabulary,
        _scorer(archive, _field(header, "link", str), len(vocabulary.idf), count, multilabel),
        Calibration(_field(header, "slope", float), multilabel),
        _array(archive, "answers", "i", *((count, 2, 2) if multilabel else (count, count))),
        encoding,
        tuple(_names("'fields'", header.get("fields", []))),
    )


def _vocabulary(archive: ZipFile, fields: Any) -> Vocabulary:
    counting = Counting(**{name: _field(fields, name, kind) for name, kind in Counting.__annotations__.items()})
    _require("'weighting'", counting.weighting in WEIGHTINGS)
    words, pairs = (
        _names("words.json", orjson.loads(archive.read("words.json"))),
        _array(archive, "pairs", "i", None, 2),
    )
    _require("pairs.npy", (pairs < [len(words), len(words) + len(MARKS)]).all())
    vocabulary = Vocabulary(counting, words, pairs, _array(archive, "idf", "f", len(words) + len(pairs)))
    _require("pairs.npy", (np.diff(vocabulary.codes) > 0).all())
    _require("idf.npy", (vocabulary.idf > 0).all())
    return vocabulary


def _scorer(archive: ZipFile, link: str, features: int, classes: int, multilabel: bool) -> Scorer:
    learnt, weights = _array(archive, "learnt", "i", None), _array(archive, "weights", "f", features, None)
    _require("learnt.npy", (learnt < classes).all())
    scores, outputs = 1 if len(learnt) == 2 and not multilabel else len(learnt), weights.shape[1]
    _require("'link'", link == "plain" or (link in LINKS and scores))
    _require("weights.npy", outputs >= max(scores, 2) if link == "bayes" else outputs == scores)
    intercepts, thresholds = _array(archive, "intercepts", "f", outputs), _array(archive, "thresholds", "f", scores)
    return Scorer(weights, intercepts, link, thresholds, learnt, _array(archive, "constant", "f", classes))
