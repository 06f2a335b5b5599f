import random
import re
from itertools import pairwise

import numpy as np
import pytest

from dechaff.detect.regions.detect import find_regions
from dechaff.detect.regions.layout import join_layouts, layout_of
from dechaff.detect.regions.selectors import describe_selector, select
from dechaff.errors import InputError
from dechaff.text.html import readable_text, simplified
from dechaff.text.tokens import tokenize
from sites import flat, links, modern, sentence, story


class Site:
    def __init__(self, pages):
        self.pages = list(pages)
        self.text = tokenize([readable_text(page) for page in self.pages])
        self.layout = layout_of(self.pages, self.text)

    def regions(self):
        return find_regions(self.layout, self.text, 2)

    def spans(self, selectors):
        return list(zip(*(part.tolist() for part in select(self.layout, self.text.bounds, selectors)), strict=True))

    def tokens(self, selectors):
        return {token for _, start, stop in self.spans(selectors) for token in range(start, stop)}

    def stems(self, tokens):
        words = (self.text.words[self.text.tokens[token]] for token in tokens)
        return {word[:4] for word in words} & {"real", "link", "said", "name", "adve"}

    def noise(self):
        return [selector for selector in self.regions() if "real" not in self.stems(self.tokens([selector]))]

    def left_by(self, selectors):
        return self.stems(set(range(len(self.text.tokens))) - self.tokens(selectors))


@pytest.mark.parametrize("makers", [[modern], [flat], [modern, flat]])
def test_regions_part_real_text_from_the_rest_on_pages_seen_or_not(makers):
    site = Site(make(number) for number in range(8) for make in makers)
    new = Site(make(number) for number in range(100, 104) for make in makers)
    noise = site.noise()
    assert site.left_by(noise) == new.left_by(noise) == {"real"}
    assert "real" not in new.stems(new.tokens(noise))


def test_one_region_takes_the_surroundings_and_the_links_inside_the_article():
    site = Site(map(modern, range(6)))
    widest = max(site.noise(), key=lambda selector: "link" not in site.left_by([selector]))
    assert describe_selector(widest).endswith("with links and fixed text in 2 more places")
    assert site.left_by([widest]) == {"real", "name", "said"}


def test_a_selector_of_several_parts_finds_what_they_find_together():
    site, rest = Site(map(modern, range(3))), " article div.entry on pages with nav#owl-menu"
    parts = ["everything outside", "div.also, h2 amid", "span.byline opening"]
    assert site.tokens([" and ".join(parts) + rest]) == site.tokens([part + rest for part in parts])
    with pytest.raises(InputError):
        describe_selector("h2 amid and everything inside" + rest)


def test_comments_longer_than_the_article_are_a_region_of_their_own():
    site = Site(modern(number, comments=15) for number in range(6))
    everything, *others = site.regions()
    assert everything.startswith("everything outside article div.entry ")
    assert site.stems(site.tokens([everything])) == {"link"}
    assert {"said"} in [site.stems(site.tokens([selector])) for selector in others]


@pytest.mark.parametrize(("known", "other"), [(modern, flat), (flat, modern)])
def test_nothing_is_selected_on_another_template(known, other):
    assert Site(map(other, range(5))).spans(Site(map(known, range(5))).regions()) == []


def test_plain_templates_with_the_same_tags_are_told_apart():
    other = Site(flat(number).replace("The Gazette", "Evening Star") for number in range(5))
    assert other.spans(Site(map(flat, range(5))).regions()) == []


def test_running_text_in_a_place_that_nobody_saw_stays_with_its_subheadings():
    rng = random.Random(0)
    more = f"<div class=more><p>{sentence(rng, 'real', 40)}<h3>realheading</h3><p>{sentence(rng, 'real', 40)}</div>"
    new = Site([modern(50).replace("</article>", "</article>" + more)])
    assert new.stems(new.tokens(Site(map(modern, range(6))).noise())) == {"link", "said", "name"}


def test_a_page_without_the_article_body_is_left_alone():
    assert Site([modern(50).replace('"entry"', '"gallery"')]).spans(Site(map(modern, range(6))).regions()) == []


def test_a_body_named_after_its_page_is_found():
    def page(number):
        return modern(number).replace('class="entry"', f'id="about-{"abcdefghijkl"[number]}"')

    assert Site(map(page, range(8, 12))).left_by(Site(map(page, range(8))).noise()) == {"real"}


def test_a_chinese_headline_is_part_of_the_article():
    def page(number):
        title, *lines = ("".join(chr(0x4E00 + number * 300 + n * 40 + at) for at in range(20)) for n in range(5))
        body = "".join(f"<p>{line}。</p>" for line in lines)
        return f"<title>{title}_新闻</title><div id=m>首页</div><div id=t>{title}</div><div id=b>{body}</div><p>版权"

    site = Site(map(page, range(4)))
    assert {site.text.words[site.text.tokens[token]] for token in site.tokens(site.regions()[:1])} == set("首页版权")


def test_many_sites_of_one_page_share_a_region_of_links():
    def page(number):
        rng = random.Random(number)
        title, paragraphs = story(rng)
        menu, body = sentence(rng, "x", 2)[:-1].split()
        return f"<ul id={menu}>{links(rng, 3)}</ul><h1>{title}</h1><div id={body}><p>{'<p>'.join(paragraphs)}</div>"

    site = Site(map(page, range(60)))
    shared = site.regions()[0]
    assert describe_selector(shared) == "Lines of links, outside the article, on pages of any site"
    assert site.left_by([shared]) == {"real"}
    assert "real" not in site.stems(site.tokens([shared]))


def test_what_is_selected_on_a_page_depends_on_that_page_alone():
    rng = random.Random(0)
    tags = ["<div>", "<div class='a b'>", "<div id='x, > y'>", "</div>", "<p>", "<b>", "</b>", "<br>", "<h1>", "</h1>"]
    tags += ["<a href=u>", "</a>", "<table><td width=1>", "<td>", "</table>", "<x:y>", "<font size=2>", "é😀", " "]

    def soup():
        pieces = rng.choices([*tags, *(sentence(rng, "real", n) for n in (2, 9, 30, 70))], k=rng.randrange(60))
        return "".join(pieces)

    site = Site(soup() for _ in range(80))
    selectors = site.regions()
    spans = site.spans(selectors)
    assert len(selectors) > 20
    assert {which for which, _, _ in spans} == set(range(len(selectors)))
    assert all(start < stop for _, start, stop in spans)
    assert all(a[0] < b[0] or (a[0] == b[0] and a[2] <= b[1]) for a, b in pairwise(spans))
    alone = [Site([page]) for page in site.pages]
    origins = site.text.bounds.tolist()
    assert spans == sorted(
        (which, start + origin, stop + origin)
        for one, origin in zip(alone, origins, strict=False)
        for which, start, stop in one.spans(selectors)
    )
    assert find_regions(join_layouts([one.layout for one in alone]), site.text, 2) == selectors


def test_other_documents_and_simplified_pages_have_no_layout():
    text = tokenize(["plain words", simplified(modern(0)), ""])
    layout = layout_of([None, modern(0), "<p>"], text)
    assert np.array_equal(layout.sizes, [0, 0, 0])
    assert find_regions(layout, text, 2) == []


def test_a_deeply_nested_page_has_its_regions():
    site = Site(modern(number).replace("<nav", "<div><font>" * 1500 + "<nav") for number in range(2))
    assert "link" in site.stems(site.tokens(site.regions()[:1]))


@pytest.mark.parametrize("selector", ["", "div.share", "everything inside article p on pages with p", "p > , p"])
def test_a_malformed_selector_is_refused_with_an_example(selector):
    with pytest.raises(InputError, match=re.escape("is no page region. One reads like")):
        describe_selector(selector)
