import random

import pytest

from dechaff.text.html import readable_text, simplified, text_and_blocks


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>a</p><p>b</p>", "a\n\nb"),
        ("un<b>believ</b>able <i> really </i>\n so", "unbelievable really so"),
        ("a<br>b<br><br><br>c", "a\nb\n\nc"),
        ("<title>t</title><style>p{}</style>a<script>x</script><!-- c --><template>t</template>b", "ab"),
        ("<ul><li>a<li>b</ul><table><tr><td>c<td>d<tr><td>e</table>", "a\nb\n\nc d\ne"),
        ("<pre>\n a  b\n\n<b>c</b>\n  d\n</pre>e", " a  b\n\nc\n  d\n\ne"),
        ("a &amp; b &lt;c&gt; caf&eacute;<p>&nbsp;</p>", "a & b <c> café"),
        ("<p>a</html> after <b><i>x</b></i>", "a after x"),
        ("<frameset><frame><noframes><p>No frames</p></noframes></frameset>", "No frames"),
        ("<frameset></frameset>", ""),
        ('<head><script src="a"/><title/></head><p>a<script src="b"/>x()</script>', "a"),
        ("<title>Never closed<body><p>a", "Never closed\n\na"),
        ("<body><noscript><p>a</p></noscript>", "a"),
        ("", ""),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(html, text):
    assert readable_text(html) == text


@pytest.mark.parametrize("reduce", [readable_text, simplified])
def test_a_deeply_nested_page_is_kept_whole(reduce):
    assert reduce("<div>word " * 3000).split() == ["word"] * 3000


def test_each_block_spans_exactly_its_own_text():
    rng = random.Random(0)
    pieces = ["<div>", "</div>", "<p>", "</p>", "<li>", "<b>", "</b>", "<br>", "<table><td>", " ", "\n", "é😀", "word"]
    for _ in range(200):
        text, blocks = text_and_blocks("word" + "".join(rng.choices(pieces, k=30)))
        assert (blocks[0].node.tag, blocks[0].start, blocks[0].end) == ("body", 0, len(text))
        assert [block.start for block in blocks] == sorted(block.start for block in blocks)
        for block in blocks:
            span = text[block.start : block.end]
            assert span == span.strip() != ""
            assert "".join(span.split()) == "".join(block.node.text().split())


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<P class=x><B>a</B> <font>b</font><a href="u">c</a><br/><hr>', "<p><b>a</b> b<a>c</a><br></p>\n\n<hr>"),
        ("<head><title>t</title><body><pre>a\n b</pre><script>x</script><!-- c -->", "<pre>a\n b</pre>"),
        ("<div><em>a</em></div><div>b &amp; c</div>", "<i>a</i>\n\nb & c"),
    ],
)
def test_simplified_html_keeps_only_the_few_tags(html, text):
    assert simplified(html) == text
