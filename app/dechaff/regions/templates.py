"""Groups pages by template, without being told their sites."""

from collections import Counter, defaultdict
from itertools import chain

import numpy as np

from dechaff.regions.articles import Pages
from dechaff.regions.names import LINE_KINDS, is_named
from dechaff.text.tokenized import Ints

_ALIKE = 0.3
_MOST_TEMPLATES_OF_A_NAME = 16
"""A name that so many templates share tells them apart no more. The limit keeps the cost linear."""
_MARKS = 4


def group_pages(pages: Pages) -> list[Ints]:
    """Each page joins the group whose first page has the names most like its own, or starts one."""
    telling = {code for code, name in enumerate(pages.layout.names) if is_named(name) or "[" in name}
    groups: list[list[int]] = []
    leaders: list[set[int]] = []
    led: dict[int, list[int]] = defaultdict(list)
    for page in np.flatnonzero(pages.layout.sizes).tolist():
        every = pages.codes_of(page)
        own = {code for code in every & telling if pages.frequencies[code] > 1} or every
        near = Counter(chain.from_iterable(led[code] for code in own)).most_common(3)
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
    """Choose names that all these pages have: the rarest elsewhere, then the longest, as least likely by chance."""
    names = pages.layout.names
    shared = pages.codes_of(documents[0])
    for page in documents[1:].tolist():
        shared &= pages.codes_of(page)
    ranked = sorted((pages.frequencies[c], -len(names[c]), names[c]) for c in shared if names[c] not in LINE_KINDS)
    return tuple(sorted(name for _, _, name in ranked[:_MARKS]))
