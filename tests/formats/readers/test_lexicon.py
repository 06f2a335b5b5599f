import io

import pytest
import xlsxwriter

from dechaff.errors import InputError
from dechaff.formats.readers.lexicon import read_lexicon

EXPECTED = {"joy": ["café", "glad"], "fear": ["dread"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "word,category\ncafé,joy\nglad,joy\ndread,fear\n",
        "café,joy\rglad,Joy\r\r dread , fear",
        'My list;\r\n\r\nCategory;Word\r\njoy;Café\r\njoy;"GLAD"\r\n;\r\nfear;dread\r\n',
        "café\tjoy\t1\ncafé\tfear\t0\nglad\tjoy\t1\ndread\tfear\t1\n",
        "word,category,note\ncafé,joy,a place\nglad,joy,\ndread,fear,\n",
        "word,joy,fear,unused\ncafé,1,0,0\nglad,x,,0\ndread,0,1,0\n",
        "Entry,Source,joy,fear,Defined\nCAFÉ,H4,joy,,a place\nGLAD#1,H4,joy,,|\nGLAD#2,H4,joy,,|\nDREAD,Lvd,,fear,|\n",
    ],
)
def test_every_layout_gives_the_same_lexicon(text, encoding):
    assert read_lexicon(text.encode(encoding), "words.csv") == EXPECTED


def test_a_western_code_page_is_read():
    words = ["agréable", "bien-être", "félicité", "gaieté", "réjoui", "plaît"]
    text = "".join(f"{word};joie\n" for word in words)
    assert read_lexicon(text.encode("cp1252"), "mots.csv") == {"joie": words}


def test_a_workbook_is_read():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["Word", "joy", "fear"], ["café", 1, 0], ["glad", 1, 0], ["dread", 0, 1]]):
            sheet.write_row(at + 1, 1, row)
    assert read_lexicon(file.getvalue(), "words.xlsx") == EXPECTED


@pytest.mark.parametrize(
    "data", [b"", b"glad\ndread\n", b"word,category\n", b'a,"b\nc,d', b"a,b,c\nd,e,f", b"word,score\nglad,2.5\nsad,-1"]
)
@pytest.mark.parametrize("name", ["words.csv", "words.xlsx"])
def test_what_is_no_lexicon_is_refused_by_name(data, name):
    with pytest.raises(InputError, match=name):
        read_lexicon(data, name)
