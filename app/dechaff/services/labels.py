"""Numbers the labels of documents as they are imported."""

from dechaff.formats.document import Label, Scalar, label_names
from dechaff.store.index import Labels
from dechaff.text.standard import fold


class LabelCoder:
    """Labels that differ only in case or Unicode form are one label, spelt as it was first met."""

    def __init__(self, known: Labels | None = None) -> None:
        self.sets: list[list[str]] = list(known.sets) if known else []
        self.codes: list[int] = known.codes.tolist() if known else []
        self.multi = bool(known and known.multi)
        self._spellings = {fold(name): name for names in self.sets for name in names}
        self._code_of = {tuple(names): code for code, names in enumerate(self.sets)}
        self._plain: dict[str | None, tuple[Label, int]] = {}

    def add(self, label: Label) -> Label:
        """Note the next document's label, and return it as the corpus spells it."""
        if isinstance(label, str | None):
            label, code = self._plain.get(label) or self._plain.setdefault(label, self._code(label))
        else:
            label, code = self._code(label)
        self.codes.append(code)
        return label

    def _respell(self, value: Scalar) -> Scalar:
        (name,) = label_names(value)
        spelling = self._spellings.setdefault(fold(name), name)
        return value if spelling == name else spelling

    def _code(self, label: Label) -> tuple[Label, int]:
        if isinstance(label, list):
            self.multi = True
            label = [self._respell(value) for value in label]
        elif label is not None:
            label = self._respell(label)
        names = sorted(set(label_names(label)))
        code = self._code_of.setdefault(tuple(names), len(self.sets))
        if code == len(self.sets):
            self.sets.append(names)
        return label, code
