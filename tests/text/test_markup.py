import random

import pytest

from dechaff.text.tokens import FIRST_STANDARD, passages_of, tokenize, words_of

WRITTEN = {
    "&": ["&amp;", "&#38;", "&amp;amp;"],
    '"': ["&quot;", "&amp;quot;"],
    "'": ["&#x27;", "&apos;"],
    "é": ["&eacute;"],
    ">": ["&gt;"],
}


@pytest.mark.parametrize("seed", range(20))
def test_entities_give_the_tokens_and_lines_of_their_characters_at_their_own_offsets(seed):
    rng = random.Random(seed)
    plain = ["".join(rng.choices("xzé&\"'>  \n1", k=rng.randrange(30))) for _ in range(8)]
    pieces = [[rng.choice([each, *WRITTEN.get(each, ())]) for each in text] for text in plain]
    expected, found = tokenize(plain), tokenize(["".join(own) for own in pieces])
    for name in ("tokens", "bounds", "lines", "breaks", "skipped"):
        assert getattr(found, name).tolist() == getattr(expected, name).tolist()
    owners = [own for own, size in zip(pieces, found.bounds[1:] - found.bounds[:-1], strict=True) for _ in range(size)]
    for name in ("starts", "ends"):
        places = zip(owners, getattr(expected, name), strict=True)
        assert getattr(found, name).tolist() == [len("".join(own[:at])) for own, at in places]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a b c", "> a\n> > b\n>>>\n&gt; c"),
        ("a b c d", "a<br /><BR>b&nbsp;c&lt;br/&gt;&gt; d"),
        ("R&D; x", "R&amp;D; x"),
        ("Işıklı İzmir için", "IŞIKLI İZMİR İÇİN"),
        ("Ο καλός δάσκαλος, Μάιος", "Ο ΚΑΛΟΣ ΔΑΣΚΑΛΟΣ, ΜΑΪΟΣ"),
    ],
)
def test_variants_are_one_passage_but_not_in_the_tokens_of_the_first_standard(one, other):
    assert len(set(passages_of([one, other], "standard"))) == 1
    assert len(set(passages_of([one, other], FIRST_STANDARD))) == 2


def test_what_only_looks_like_markup_stays():
    assert passages_of(["a > b &nope; <brand>"], "standard") == [("a", ">", "b", "&", "nope", ";", "<", "brand", ">")]
    assert words_of("résumé ёж") == ["résumé", "ёж"]
