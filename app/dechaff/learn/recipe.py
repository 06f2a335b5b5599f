"""What to train: a model and its features. Light to import, so that a page or command can check one at once."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from dechaff.errors import InputError, check_choice
from dechaff.learn.encoders.catalog import default_encoder, find
from dechaff.learn.registry import ENCODER, MODELS, ModelSpec, check_model
from dechaff.util.plural import with_and

WEIGHTINGS = {
    "binary": "presence",
    "counts": "counts",
    "log": "log(1 + count)",
    "tfidf": "tf-idf, (1 + log count) x idf,",
}
SCALINGS = {"none": "", "centre": "centred", "z-score": "as z-scores", "whiten": "whitened"}
PROJECTIONS = {"none": "", "lsa": "LSA components", "pca": "principal components", "random": "random directions"}
COSTS = {
    "default": "C = 1 / (mean length of the training vectors)²",
    "hard": "hard margin",
    "search": "C chosen by cross-validation inside each training part",
}
DIMENSIONS = 100
MAX_DIMENSIONS = 5000

# These models' own descriptions name features, which a recipe may change.
_SVMS_SAID = {"thesis": MODELS["svm"].description, "tsvm": "A transductive linear SVM (Joachims 1999)."}
_OFF: dict[str, Any] = dict.fromkeys(("pairs", "negation", "keep_words", "transductive"), False)
_OFF |= {"scaling": "none", "projection": "none"}


@dataclass(frozen=True)
class Recipe:
    """None leaves a choice to the model; `resolved` fills those in. A recipe that cannot work is refused when made."""

    model: str = "default"
    weighting: str | None = None
    min_df: int | None = None
    """A word is a feature if at least this many documents hold it."""
    pairs: bool | None = None
    negation: bool | None = None
    scaling: str | None = None
    """Of the components if there are any, else of the words."""
    unit_length: bool | None = None
    projection: str | None = None
    dimensions: int | None = None
    keep_words: bool | None = None
    """The components are added to the words, and do not replace them."""
    cost: str | float | None = None
    transductive: bool | None = None
    """The feature steps may see the test documents' text."""
    encoder: str | None = None
    """A hub id or a folder, for the model `encoder`."""
    fields: tuple[str, ...] | None = None
    """Where records have several texts: the names or speakers of those that it reads, if not all."""

    def __post_init__(self) -> None:
        check_model(self.model)
        for name, choices in (("weighting", WEIGHTINGS), ("scaling", SCALINGS), ("projection", PROJECTIONS)):
            if getattr(self, name) is not None:
                check_choice(name, getattr(self, name), choices)
        for name in ("pairs", "negation", "unit_length", "keep_words", "transductive"):
            if not isinstance(getattr(self, name), bool | None):
                raise InputError(f"The option {name} is either true or false.")
        _check_count("The minimum document frequency", self.min_df, 10**9)
        _check_count("The number of dimensions", self.dimensions, MAX_DIMENSIONS)
        if not isinstance(self.fields, tuple | None) or not all(isinstance(name, str) for name in self.fields or ()):
            raise InputError("The option fields is a list of names.")
        self._check_encoder()
        self._check_cost()
        self._check_combination()

    @classmethod
    def from_options(cls, model: str = "default", options: Mapping[str, Any] | None = None) -> "Recipe":
        """Read JSON values, or text as a form or command gives it. An empty value leaves the choice to the model."""
        for name in options or {}:
            check_choice("option", name, OPTIONS)
        return cls(model, **{name: _read(name, value) for name, value in (options or {}).items()})

    def options(self) -> dict[str, Any]:
        """Return what was chosen besides the model, as `from_options` takes it."""
        return {name: value for name, value in asdict(self).items() if name != "model" and value is not None}

    def resolved(self) -> "Recipe":
        """Make the model's own choices. None remains only for a cost, or dimensions, that do not apply."""
        if self.model == "default" and not self.is_nb_svm:
            return replace(self, model="thesis").resolved()
        own = {**_OFF, **self.spec.features, "projection": "pca" if self.scaling == "whiten" else "none"}
        if self.model == ENCODER:
            own["encoder"] = default_encoder()
        if self._projected:
            own["dimensions"] = DIMENSIONS
        elif self.scaling not in (None, "none"):
            own["unit_length"] = False  # Centred words of unit length cannot be kept sparse.
        if self.spec.has_cost and not self.is_nb_svm:
            # A kernel on words separates any text, and at the default C it leaves rare classes unlearnt.
            own["cost"] = "hard" if self.spec.has_kernel and not self._projected else "default"
        return replace(self, **own | self.options())

    @property
    def spec(self) -> ModelSpec:
        return MODELS[self.model]

    @property
    def is_nb_svm(self) -> bool:
        """The default model has no setting. An option that would change it is applied to `thesis` instead."""
        own = {**_OFF, **self.spec.features, "encoder": self.encoder, "fields": self.fields}
        return self.model in ("default", ENCODER) and self.options().items() <= own.items()

    @property
    def sees_test_text(self) -> bool:
        return self.model == "tsvm" or bool(self.transductive)

    def describe(self) -> str:
        """Name the model and whatever was chosen for it: `svm (weighting log, pairs)`."""
        if self.fields:
            return f"{replace(self, fields=None).describe()}, {self.describe_fields()}"
        if self.model == ENCODER:
            return f"{ENCODER} ({self.resolved().encoder})"
        chosen = [
            {"True": name, "False": f"no {name}"}.get(str(value), f"{name} {value}").replace("_", " ")
            for name, value in self.options().items()
        ]
        return f"{self.model} ({', '.join(chosen)})" if chosen else self.model

    def describe_fields(self) -> str:
        """`on “title” alone`, or nothing if it reads all."""
        return f"on {with_and(f'“{name}”' for name in self.fields)} alone" if self.fields else ""

    def settings(self) -> dict[str, str]:
        """Spell out every choice, for a report's reader."""
        full = self.resolved()
        steps = [f"{WEIGHTINGS[str(full.weighting)]} of each word" + " and pair of words" * bool(full.pairs)]
        if full.min_df != 1:
            steps[0] += f" that {full.min_df:,} documents or more hold"
        if self.is_nb_svm:
            steps.append("words of the opening and the closing counted again; rare ones left out of a large corpus")
        if full.negation:
            steps.append("negation marked")
        if self._projected:
            verb = "with" if full.keep_words else "projected on"
            steps.append(f"{verb} up to {full.dimensions:,} {PROJECTIONS[str(full.projection)]}")
        steps += [SCALINGS[str(full.scaling)], "at unit length" * bool(full.unit_length)]
        settings = {
            "features": "; ".join(filter(None, steps)),
            "classifier": _SVMS_SAID.get(full.model, full.spec.description),
        }
        if full.fields:
            settings["fields"] = ", ".join(full.fields)
        if full.encoder:
            source = find(full.encoder)
            settings["encoder"] = f"{source.name}, revision {source.revision[:12]}"
            settings["encoder trained on"] = source.trained_on()
        if full.cost is not None:
            settings["cost"] = COSTS[full.cost] if isinstance(full.cost, str) else f"C = {full.cost:g}"
        seeing = ["the feature steps"] * bool(full.transductive) + ["the SVM"] * (self.model == "tsvm")
        if seeing:
            settings["transductive"] = f"{' and '.join(seeing)} saw the test documents' text, but not their labels"
        return settings

    @property
    def _projected(self) -> bool:
        return self.projection != "none" and (self.projection is not None or self.scaling == "whiten")

    def _check_encoder(self) -> None:
        if self.encoder is not None and self.model != ENCODER:
            raise InputError(f"The model {self.model} uses no encoder. Choose the model {ENCODER}.")
        if not isinstance(self.encoder, str | None) or self.encoder == "":
            raise InputError(f"An encoder is named by a hub id or a folder, not by {self.encoder!r}.")
        if self.model == ENCODER and not self.is_nb_svm:
            raise InputError(f"The model {ENCODER} chooses its own features and cost. Leave those options out.")

    def _check_cost(self) -> None:
        if self.cost is None:
            return
        if not self.spec.has_cost:
            others = ", ".join(name for name, spec in MODELS.items() if spec.has_cost)
            raise InputError(f"The model {self.model} has no cost. These have one: {others}.")
        cost: Any = self.cost
        if not ((type(self.cost) in (int, float) and 1e-12 <= cost <= 1e12) or cost in tuple(COSTS)):
            raise InputError(f"The cost is {', '.join(COSTS)} or a number from 1e-12 to 1e12, not {self.cost!r}.")

    def _check_combination(self) -> None:
        if not self._projected:
            if self.scaling == "whiten":
                raise InputError("Whitening works on components. Choose a projection, such as pca.")
            if self.dimensions is not None or self.keep_words:
                raise InputError("Dimensions and keeping the words need a projection: lsa, pca or random.")
        if self.model == "naive-bayes" and (self._projected or self.scaling not in (None, "none")):
            raise InputError(
                "Naive Bayes needs features that are never negative, so it takes no scaling or projection. "
                "Leave those out, or choose another model."
            )


OPTIONS = tuple(field.name for field in fields(Recipe))[1:]


def _check_count(what: str, value: object, most: int) -> None:
    if value is not None and not (type(value) is int and 1 <= value <= most):
        raise InputError(f"{what} is a whole number from 1 to {most:,}, not {value!r}.")


def _read(name: str, value: object) -> Any:
    if name == "fields" and isinstance(value, str | list | tuple):
        return tuple(filter(None, [value] if isinstance(value, str) else value)) or None
    if isinstance(value, Path):
        value = str(value)
    if not isinstance(value, str):
        return value
    if name == "encoder":
        return value.strip() or None
    text = value.strip().lower()
    try:
        number = float(text)
    except ValueError:
        return {"": None, "yes": True, "true": True, "no": False, "false": False}.get(text, text)
    return text if not math.isfinite(number) else int(number) if number.is_integer() else number
