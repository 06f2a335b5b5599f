"""Runs an encoder's network over texts, in pieces. The one module that imports PyTorch and transformers."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
import orjson
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel, AutoModelForTextEncoding, AutoTokenizer
from transformers.utils import logging

from dechaff.errors import InputError
from dechaff.learn.encoders.catalog import Source
from dechaff.util.progress import Progress

PIECE = 128
"""Tokens read at once. Sentence encoders are trained on about this many, and attention costs little at this length."""
_BATCH_TOKENS = {"cpu": 2048, "mps": 8192, "cuda": 32768}


class Network:
    """Loads from a folder and never from the network; runs no code of the model's, and reads no pickle."""

    def __init__(self, source: Source) -> None:
        name, folder = source.name, source.folder
        self.device, dtype = _hardware()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        try:
            config = AutoConfig.from_pretrained(folder, **safely)
            kind: Any = AutoModelForTextEncoding if config.is_encoder_decoder else AutoModel
            self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, **safely)
            model, found = kind.from_pretrained(
                folder, use_safetensors=True, dtype=dtype, output_loading_info=True, **safely
            )
            self.width = int(config.hidden_size)
            self._first_token = _speaks_by_first_token(source.pooling, config.architectures or [])
        except (OSError, ValueError, KeyError, AttributeError, ImportError, RuntimeError, SafetensorError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"{name} cannot be loaded as a text encoder: {cause}") from error
        # Left to itself, transformers would fill these gaps with random weights and an empty vocabulary.
        if any("pooler" not in key for key in found["missing_keys"]):
            raise InputError(f"The weights of {name} do not fit its config.json.")
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise InputError(f"{name} has no tokenizer files, so it cannot read text.")
        self._model = model.to(self.device).eval()
        probe = self._tokenizer("a", return_special_tokens_mask=True)
        ids, special = probe["input_ids"], probe["special_tokens_mask"]
        self._before = ids[: special.index(0)] + self._tokens([source.prefix])[0]
        self._after = ids[len(ids) - special[::-1].index(0) :]
        self._room = min(PIECE, self._tokenizer.model_max_length) - len(self._before) - len(self._after)

    def encode(self, texts: Sequence[str], progress: Progress, message: str) -> list[NDArray[np.float16]]:
        """Return each text's pieces as vectors, shape (n_pieces, width)."""
        cut = [cut_evenly(tokens, self._room) for tokens in self._tokens(texts)]
        pieces = [self._before + piece + self._after for parts in cut for piece in parts]
        order = sorted(range(len(pieces)), key=lambda at: -len(pieces[at]))
        vectors = np.zeros((len(pieces), self.width), np.float16)
        done = 0
        while done < len(order):
            progress(done / len(order), message)
            batch = order[done : done + _BATCH_TOKENS[self.device] // len(pieces[order[done]])]
            vectors[batch] = self._run([pieces[at] for at in batch])
            done += len(batch)
        return np.split(vectors, np.cumsum([len(parts) for parts in cut])[:-1])

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        whole = [text.encode("utf-8", "replace").decode() for text in texts]  # Half a surrogate pair is refused.
        # A text that spells out "[SEP]" stays text.
        return self._tokenizer(whole, add_special_tokens=False, split_special_tokens=True)["input_ids"]

    def _run(self, pieces: list[list[int]]) -> NDArray[np.float32]:
        """`pieces` has the longest first."""
        padding = [len(pieces[0]) - len(piece) for piece in pieces]
        pad = self._tokenizer.pad_token_id or 0
        ids = torch.tensor([piece + [pad] * n for piece, n in zip(pieces, padding, strict=True)], device=self.device)
        mask = torch.tensor([[1] * (len(pieces[0]) - n) + [0] * n for n in padding], device=self.device)
        with torch.inference_mode():
            states = self._model(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        pooled = states[:, 0] if self._first_token else (states * mask[..., None]).sum(dim=1)
        return torch.nn.functional.normalize(pooled, dim=1).cpu().numpy()


def cut_evenly(tokens: list[int], room: int) -> list[list[int]]:
    """Cut into the fewest pieces that fit, all of about one length, so that none is a scrap."""
    count = ceil(len(tokens) / room)
    return [tokens[len(tokens) * at // count : len(tokens) * (at + 1) // count] for at in range(count)]


def _hardware() -> tuple[str, torch.dtype]:
    """Choose the device, and bfloat16 only where it has instructions for it: emulated, it is slower than float32."""
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    if torch.backends.mps.is_available():
        return "mps", torch.float32
    return "cpu", torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def _speaks_by_first_token(pooling: bytes, architectures: Sequence[str]) -> bool:
    """Whether the model was trained to sum a text up in its first token. If not, the tokens are averaged."""
    if pooling:
        said = orjson.loads(pooling)
        return bool(said.get("pooling_mode_cls_token")) or said.get("pooling_mode") == "cls"
    return any(re.search("berta?(v2)?ForSequenceClassification", name, re.IGNORECASE) for name in architectures)
