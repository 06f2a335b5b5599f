"""Groups pages by template, without being told their sites."""

from collections import Counter, defaultdict
from itertools import chain

import numpy as np

from dechaff.regions.articles import Pages
from dechaff.regions.names import END_LINES, LINE_KINDS, is_telling
from dechaff.text.tokenized import Ints

_ALIKE = 0.3
_MOST_TEMPLATES_OF_A_NAME = 16
"""A name that so many templates share tells them apart no more. The limit keeps the cost linear."""
_MARKS = 4
_NEARLY_ALL = 0.85
"""High enough for some page to have all the marks, the two for its first and last words included."""
_PLAIN = 16
"""With fewer names than this, a template could be mistaken for another, so all its tags count too,
and its first and last words."""


def group_pages(pages: Pages) -> list[Ints]:
    """Each page joins the group whose first page has the names most like its own, or starts one."""
    telling = {code for code, name in enumerate(pages.layout.names) if is_telling(name)}
    groups: list[list[int]] = []
    leaders: list[set[int]] = []
    led: dict[int, list[int]] = defaultdict(list)
    for page in np.flatnonzero(pages.layout.sizes).tolist():
        every = pages.codes_of(page)
        own = every & telling or every
        near = Counter(chain.from_iterable(led.get(code, ()) for code in own)).most_common(3)
        likeness, group = max(((len(own & leaders[g]) / len(own | leaders[g]), g) for g, _ in near), default=(0, 0))
        if likeness >= _ALIKE:
            groups[group].append(page)
            continue
        for code in own:
            if len(led[code]) < _MOST_TEMPLATES_OF_A_NAME:
                led[code].append(len(groups))
        groups.append([page])
        leaders.append(own)
    return [np.array(group) for group in groups]


def marks_of(pages: Pages, documents: Ints) -> tuple[str, ...]:
    """Choose names that nearly all these pages have, and few others; the longest, as least likely by chance."""
    names = pages.layout.names
    counts = Counter(chain.from_iterable(map(pages.codes_of, documents.tolist())))
    common = [c for c, count in counts.items() if count >= _NEARLY_ALL * len(documents) and names[c] not in LINE_KINDS]
    common.sort(key=lambda c: (-(counts[c] ** 2) / pages.frequencies[c], -len(names[c]), names[c]))
    telling = [names[code] for code in common if is_telling(names[code])]
    marks = sorted(telling[:_MARKS])
    if len(telling) < _PLAIN:
        ends = [names[code] for code in common if names[code].startswith(END_LINES)]
        others = [names[c] for c in common if counts[c] == len(documents) and names[c] not in marks + ends]
        marks += sorted(others[:_PLAIN]) + sorted(ends)
    return tuple(marks)
