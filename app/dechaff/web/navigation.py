"""Where each page of a corpus is found: in a tab, in the row under a tab, or in the menu."""

from dataclasses import dataclass, field

from flask import request

from dechaff.errors import NotFoundError
from dechaff.services.accounts.permissions import is_shared
from dechaff.services.corpus.status import has_unlabelled
from dechaff.web.security import current_instance, current_user

_ELSEWHERE = {"browsing.search": None, "labelling.names": "corpora"}
"""The pages that belong with another blueprint than their own, or with none."""


@dataclass(frozen=True)
class Link:
    name: str
    endpoint: str
    views: list["Link"] = field(default_factory=list)
    """The row under a tab."""

    @property
    def current(self) -> bool:
        """A link stands for the pages of its blueprint, and for its views."""
        own = self.endpoint.partition(".")[0] == _ELSEWHERE.get(request.endpoint or "", request.blueprint)
        return own or any(view.current for view in self.views)


@dataclass(frozen=True)
class Navigation:
    tabs: list[Link]
    menu: list[Link]


_REVIEW = [Link("Cards", "review.page"), Link("List", "browsing.index")]
_REPORT = [
    Link("Latest", "reports.index"),
    Link("Predict", "predicting.page"),
    Link("Suspects", "suspects.page"),
    Link("Studies", "studies.index"),
    Link("Explore", "explore.index"),
]


def navigation(corpus: str) -> Navigation:
    """Label and Team are tabs where they apply, and while they are open. Otherwise the menu has them."""
    instance, admin = current_instance(), current_user().admin
    tabs = [
        Link("Overview", "corpora.overview"),
        Link("Review", "review.page", _REVIEW),
        Link("Documents", "documents.index"),
        Link("Report", "reports.index", _REPORT),
        *[Link("Export", "exports.index")] * admin,
    ]
    menu = [Link("History", "history.index"), *[Link("Settings", "settings.index")] * admin]
    try:
        with instance.db.sharing():
            label, team = has_unlabelled(instance, corpus), is_shared(instance, corpus)
    except NotFoundError:  # Renamed or deleted while the page was made.
        label = team = False
    for link, applies in (Link("Label", "labelling.page"), label), (Link("Team", "team.index"), team):
        (tabs if applies or link.current else menu).append(link)
    return Navigation(tabs, menu)
