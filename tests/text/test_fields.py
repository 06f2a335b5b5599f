import numpy as np

from dechaff.formats.document import Document
from dechaff.text.fields import join_fields
from dechaff.text.spans import Cuts
from dechaff.text.tokens import tokenize


def test_cuts_fall_in_their_own_fields_whatever_those_hold():
    texts = [" one two\n\nthree ", "", "four five"]
    text, fields = join_fields((f"f{at}", ("turns", at), own) for at, own in enumerate(texts))
    document = Document("a", text, fields=fields)
    assert document.texts == texts
    cuts = Cuts(tokenize([text]), np.array([2, 3]), np.array([3, 4]))
    cleaned = document.with_texts(cuts.texts(0, text, fields))
    assert cleaned.texts == [" one two\n\n ", "", " five"]
    assert cleaned.text == cuts.apply(0, text)
    assert [field.path for field in cleaned.fields] == [("turns", 0), ("turns", 1), ("turns", 2)]
