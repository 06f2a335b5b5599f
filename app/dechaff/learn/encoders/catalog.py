"""The encoders that dechaff knows, and finding one's files by hub id or folder. Light to import."""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from dechaff.errors import InputError, check_choice, how_to_install
from dechaff.util.files import digest_of
from dechaff.util.progress import Progress, silent

VARIABLE = "DECHAFF_ENCODER"
"""Names an encoder to use in place of the default. It is how an admin gives the server one of their own."""


@dataclass(frozen=True)
class Known:
    suits: str
    trained_on: str
    prefix: str = ""
    """What its makers put before every text."""


KNOWN = {
    "intfloat/e5-small-v2": Known(
        "English, any topic",
        "English text pairs, with weak supervision. Its model card leaves the sources to arXiv:2212.03533.",
        "query: ",
    ),
    "sentence-transformers/all-MiniLM-L6-v2": Known(
        "English, the fastest",
        "A billion English sentence pairs, mostly from Reddit comments, scientific papers and question sites.",
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": Known(
        "about 50 languages", "Its model card lists about 50 languages, but does not tell on which texts."
    ),
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english": Known(
        "English sentiment",
        "English text, and then the sentiment labels of SST-2, whose sentences come from film reviews.",
    ),
}
DEFAULT = next(iter(KNOWN))


def default_encoder() -> str:
    return os.environ.get(VARIABLE, "").strip() or DEFAULT


def offered() -> dict[str, str]:
    """Return what a page or the API may choose, the default first, each with what it suits."""
    return {default_encoder(): "set on this server"} | {name: known.suits for name, known in KNOWN.items()}


def check_offered(name: object) -> None:
    """Refuse any other name: a request must not make the server read a folder, or download, as it pleases."""
    check_choice("encoder", name, offered())


def installed() -> bool:
    return all(find_spec(module) for module in ("torch", "transformers"))


def check_installed() -> None:
    if not installed():
        raise InputError(
            "The encoder model needs PyTorch and transformers, which are an optional extra. "
            + how_to_install("encoder")
        )


_POOLING = "1_Pooling/config.json"
_SETTINGS = ("*.json", "*.txt", "*.model", _POOLING)
_SHARDS = "model-*.safetensors"
_WEIGHTS = ("model.safetensors", _SHARDS)
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_CARD = "README.md"
_MAX_DATASETS = 12
_HUB_SECONDS = 10


@dataclass(frozen=True)
class Source:
    name: str
    """A hub id, or a folder's full path."""
    revision: str
    """The hub's commit, or a digest of the folder's files."""
    folder: Path

    @property
    def prefix(self) -> str:
        return KNOWN[self.name].prefix if self.name in KNOWN else ""

    @property
    def pooling(self) -> bytes:
        """The file in which a sentence encoder says how to sum up tokens, if there is one."""
        return path.read_bytes() if (path := self.folder / _POOLING).is_file() else b""

    def trained_on(self) -> str:
        if self.name in KNOWN:
            return KNOWN[self.name].trained_on
        if not (datasets := _datasets(self.folder / _CARD)):
            return "Its model card does not tell."
        more = f" and {len(datasets) - _MAX_DATASETS} more" * (len(datasets) > _MAX_DATASETS)
        return f"Its model card lists {', '.join(datasets[:_MAX_DATASETS])}{more}."


def find(name: str, revision: str | None = None, progress: Progress = silent) -> Source:
    """With a `revision`, return exactly that one or refuse. The hub is asked only for what is not on this machine."""
    check_installed()
    if (folder := Path(name).expanduser()).is_dir():
        _check_files(name, folder)
        files = sorted({file for pattern in (*_SETTINGS, *_WEIGHTS) for file in folder.glob(pattern) if file.is_file()})
        digest = sha256("".join(map(digest_of, files)).encode()).hexdigest()[:40]
        if revision not in (None, digest):
            raise InputError(f"The files in {name} have changed since the model was trained. Train it again.")
        return Source(str(folder.resolve()), digest, folder)
    if not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name, re.ASCII):
        raise InputError(f"The encoder {name!r} is neither a folder nor a hub id, such as {next(iter(KNOWN))}.")
    cached = _cached(name, revision)
    # Transformers fetches neither the card nor the pooling. What it or a broken download has left is completed.
    if cached and ((_is_whole(cached) and (cached / _CARD).is_file()) or not _hub_has(name, cached.name)):
        folder = cached
    else:
        folder = _download(name, cached.name if cached else revision, progress)
    if cached and not _is_whole(folder):
        raise InputError(
            f"Files of {name} are missing on this machine, and the Hugging Face hub did not give them. Connect and "
            "try again. A model needs config.json, a tokenizer, and its weights as model.safetensors."
        )
    _check_files(name, folder)
    return Source(name, folder.name, folder)


def _has_weights(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _WEIGHTS)


def _is_whole(folder: Path) -> bool:
    """Whether a snapshot has a tokenizer, its weights, and each file that its own lists name."""
    needed = {"config.json"}
    for listing in folder.glob("model.safetensors.index.json"):
        needed.update(re.findall(r"model-[\w-]+\.safetensors", listing.read_text("utf-8")))
    if any(folder.glob(_SHARDS)):
        needed.add("model.safetensors.index.json")
    if any(b"1_Pooling" in listing.read_bytes() for listing in folder.glob("modules.json")):
        needed.add(_POOLING)
    has_tokenizer = any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)
    return has_tokenizer and _has_weights(folder) and all((folder / name).is_file() for name in needed)


def _check_files(name: str, folder: Path) -> None:
    if not (folder / "config.json").is_file():
        raise InputError(f"{name} has no config.json, so it is not a model that transformers saved.")
    if not _has_weights(folder):
        raise InputError(f"{name} has no model.safetensors. Weights in other formats can run code, and are not read.")


def _snapshot(name: str, revision: str | None, *, local: bool) -> Path:
    from huggingface_hub import snapshot_download

    wanted, exports = [*_SETTINGS, *_WEIGHTS, _CARD], ["onnx/*", "openvino/*"]
    return Path(
        snapshot_download(
            name, revision=revision, allow_patterns=wanted, ignore_patterns=exports, local_files_only=local
        )
    )


def _cached(name: str, revision: str | None) -> Path | None:
    try:
        return _snapshot(name, revision, local=True)
    except (OSError, ValueError):
        return None


def _hub_has(name: str, revision: str) -> bool:
    """Ask once. With no network, a download would go on trying for most of a minute."""
    from huggingface_hub import model_info

    try:
        model_info(name, revision=revision, timeout=_HUB_SECONDS)
    except Exception:  # Whatever the hub's transport of the day raises.
        return False
    return True


def _download(name: str, revision: str | None, progress: Progress) -> Path:
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError

    progress(0, f"Downloading {name}")
    try:
        return _snapshot(name, revision, local=False)
    except (HfHubHTTPError, HFValidationError, LocalEntryNotFoundError) as error:
        answer = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        if isinstance(error, HFValidationError) or (answer is not None and answer.status_code in (401, 403, 404)):
            raise InputError(
                f"There is no folder {name!r}, and the Hugging Face hub gives no model of that name. "
                "Check the spelling. For a private or gated model, set HF_TOKEN."
            ) from error
        raise InputError(
            f"The encoder {name} is not whole on this machine, and the Hugging Face hub cannot be reached. "
            "Connect and try again, or copy the model here and name its folder."
        ) from error
    except Exception as error:  # A transfer that breaks off raises whatever the hub's transport of the day does.
        raise InputError(f"The download of {name} broke off ({error}). Try again.") from error


def _datasets(card: Path) -> list[str]:
    from huggingface_hub import metadata_load

    try:
        listed = (metadata_load(card) or {}).get("datasets") or []
    except Exception:  # A card that is missing or malformed tells nothing, and is no reason to lose a report.
        return []
    return [str(name) for name in (listed if isinstance(listed, list) else [listed])]
