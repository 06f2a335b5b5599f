"""The real loading code, with a small real model."""

import os
import shutil
import stat
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.encoders import catalog, encoder
from dechaff.learn.encoders.catalog import find
from dechaff.learn.encoders.encoder import Cache, encode, key_of

SMALL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["The cat sat on the mat.", "A kitten lay on the rug.", "Interest rates rose again in March."]


@pytest.fixture(scope="module")
def source():
    if not catalog.installed():
        pytest.skip("needs the encoder extra")
    return find(SMALL)


@pytest.fixture
def folder(source, tmp_path):
    return shutil.copytree(source.folder, tmp_path / "mine", copy_function=lambda a, b: type(tmp_path)(b).symlink_to(a))


@pytest.fixture
def encoded(source, monkeypatch):
    """Lists the texts that reach the network."""
    network, seen = encoder._network(source), []
    real = network.encode
    monkeypatch.setattr(network, "encode", lambda texts, *rest: seen.extend(texts) or real(texts, *rest))
    return seen


def test_vectors_are_those_of_the_models_own_recipe(source):
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(source.folder), AutoModel.from_pretrained(source.folder)
    with torch.inference_mode():
        plain = np.array([model(**tokenizer(t, return_tensors="pt"))[0][0].mean(0).numpy() for t in TEXTS])
    ours = encode(source, TEXTS)[:, :384]
    assert ((ours * plain).sum(axis=1) / np.linalg.norm(plain, axis=1)).min() > 0.999
    assert ours[0] @ ours[1] > ours[0] @ ours[2] + 0.3


def test_the_end_of_a_long_document_counts(source):
    opening = "The committee met and went through the minutes. " * 70
    cats, rates, cat, rate = encode(source, [opening + TEXTS[0] * 20, opening + TEXTS[2] * 20, TEXTS[0], TEXTS[2]])
    assert (cats - rates) @ (cat - rate) > 0.1


def test_pieces_hold_every_token_and_none_is_a_scrap(source):
    from dechaff.learn.encoders.network import cut_evenly

    for length in range(1, 60):
        pieces = cut_evenly(list(range(length)), 7)
        sizes = [len(piece) for piece in pieces]
        assert [token for piece in pieces for token in piece] == list(range(length))
        assert (len(pieces), max(sizes) <= 7, max(sizes) - min(sizes) <= 1) == (-(-length // 7), True, True)


def test_odd_texts(source):
    vectors = encode(source, ["", " \n", "[SEP]", "很快，好吃", "a\0b", "half \ud83d a pair"])
    assert np.isfinite(vectors).all()
    assert vectors.any(axis=1).tolist() == [False, False, True, True, True, True]
    assert encode(source, []).shape == (0, vectors.shape[1])


def test_only_changed_texts_are_encoded_again(source, encoded, tmp_path):
    first = encode(source, TEXTS + TEXTS, tmp_path / "cache")
    again = encode(source, ["New.", *TEXTS[::-1]], tmp_path / "cache")
    assert sorted(encoded) == sorted([*TEXTS, "New."])
    assert np.array_equal(again[1:], first[2::-1])
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o600, 0o700}


def test_a_stopped_run_resumes(source, encoded, tmp_path, monkeypatch):
    def stop(share, message):
        if message == "Encoding text 3 of 3":
            raise KeyboardInterrupt

    monkeypatch.setattr(encoder, "_LOT", 1)
    with pytest.raises(KeyboardInterrupt):
        encode(source, TEXTS, tmp_path, stop)
    encoded.clear()
    encode(source, TEXTS, tmp_path)
    assert len(encoded) == 1


def test_a_damaged_cache_is_made_anew(source, tmp_path):
    first = encode(source, TEXTS, tmp_path)
    (file,) = tmp_path.rglob("*.npz")
    file.write_bytes(file.read_bytes()[:300])
    assert np.array_equal(encode(source, TEXTS, tmp_path), first)


def test_a_deleted_cache_does_not_come_back(tmp_path):
    cache = Cache(tmp_path / "cache")
    (tmp_path / "cache").rmdir()
    cache.add({key_of("private"): np.ones(4, np.float16)})
    assert not list(tmp_path.iterdir())


def test_a_folder_is_known_by_its_files(source, folder, tmp_path):
    mine = find(str(folder))
    assert "s2orc" in mine.trained_on()
    before = encode(mine, TEXTS, tmp_path / "cache")
    assert np.allclose(before, encode(source, TEXTS), atol=0.01)
    for name in ("README.md", "1_Pooling/config.json"):
        (folder / name).unlink()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    assert find(str(folder)).trained_on() == "Its model card does not tell."
    assert not np.allclose(before, encode(find(str(folder)), TEXTS, tmp_path / "cache"), atol=0.01)
    with pytest.raises(InputError, match="have changed"):
        find(str(folder), mine.revision)


@pytest.mark.parametrize(
    ("files", "content", "message"),
    [
        ("model.safetensors", None, "has no model.safetensors"),
        ("model.safetensors", "cut short", "cannot be loaded"),
        ("config.json", None, "has no config.json"),
        ("config.json", '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}', "cannot be loaded"),
        ("tokenizer.json vocab.txt", None, "tokenizer"),
    ],
)
def test_a_folder_that_is_no_encoder_is_refused(folder, files, content, message):
    for name in files.split():
        (folder / name).unlink()
        if content:
            (folder / name).write_text(content)
    with pytest.raises(InputError, match=message):
        encode(find(str(folder)), TEXTS)


@pytest.fixture
def hub(source):
    """Stands in for the hub: call it with the status of every answer, or None for no connection."""
    from huggingface_hub import set_client_factory
    from huggingface_hub.utils import _http

    http = sys.modules[type(_http.get_session()).__module__.partition(".")[0]]

    def answer(status):
        def handle(request):
            if status is None:
                raise http.ConnectError("no route")
            return http.Response(status, headers={"X-Error-Code": "RepoNotFound"})

        set_client_factory(lambda: http.Client(transport=http.MockTransport(handle)))

    yield answer
    set_client_factory(_http.default_client_factory)


def test_an_unknown_id_and_no_network_are_told_apart(source, hub):
    with pytest.raises(InputError, match="neither a folder nor a hub id"):
        find("./no/such folder")
    hub(404)
    with pytest.raises(InputError, match="no model of that name"):
        find("nobody/nothing")
    hub(None)
    with pytest.raises(InputError, match="cannot be reached"):
        find("nobody/nothing")
    assert find(SMALL) == find(SMALL, source.revision) == source


@pytest.mark.parametrize(
    "missing",
    [["config.json"], ["tokenizer.json", "vocab.txt"], ["1_Pooling"], ["README.md", "modules.json", "1_Pooling"]],
)
def test_a_model_half_in_the_cache_is_completed(source, hub, tmp_path, monkeypatch, missing):
    import huggingface_hub

    def link(files):
        shutil.copytree(source.folder, snapshot, copy_function=os.symlink, ignore=lambda *_: files)

    snapshot = tmp_path / f"models--{SMALL.replace('/', '--')}" / "snapshots" / source.revision
    link(missing)
    fetch = partial(huggingface_hub.snapshot_download, cache_dir=tmp_path)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", fetch)
    hub(None)
    if "README.md" not in missing:
        with pytest.raises(InputError, match="missing on this machine"):
            find(SMALL, source.revision)

    def completing(name, **options):
        if not options["local_files_only"]:
            shutil.rmtree(snapshot)
            link([])
        return fetch(name, **options | {"local_files_only": True})

    monkeypatch.setattr(huggingface_hub, "model_info", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", completing)
    found = find(SMALL, source.revision)
    assert found.folder == snapshot and all((snapshot / name).exists() for name in missing)


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match=r"pip install '\.\[encoder\]'"):
        find(SMALL)


def test_nothing_heavy_is_imported_until_there_is_text_to_encode():
    code = "import sys, dechaff.learn.encoders.encoder; assert not {'torch', 'huggingface_hub'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_request_chooses_from_a_list_that_an_admin_can_extend(monkeypatch):
    with pytest.raises(InputError, match="There is no encoder"):
        catalog.check_offered("/srv/mine")
    monkeypatch.setenv(catalog.VARIABLE, "/srv/mine")
    catalog.check_offered("/srv/mine")
    assert list(catalog.offered()) == ["/srv/mine", *catalog.KNOWN]
