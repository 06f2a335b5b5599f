"""Small PDFs, written by hand."""

import zlib


def pdf(*pages, trailer=b""):
    """Each page is a list of lines."""
    kids = b" ".join(b"%d 0 R" % (3 + 2 * n) for n in range(len(pages)))
    font = b"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>"
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)]
    for lines in pages:
        drawn = zlib.compress(
            b"BT /F 10 Tf 12 TL 50 800 Td %s ET" % "".join(map("({})'".format, lines)).encode("cp1252")
        )
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]%s/Contents %d 0 R>>" % (font, len(objects) + 2)
        )
        objects.append(b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(drawn), drawn))
    body, places = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for each in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % each
    size = len(objects) + 1
    ending = b"xref\n0 %d\n%strailer<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n"
    return body + ending % (size, places, size, trailer, len(body))
