"""The bundled example: synthetic film reviews with the faults that dechaff finds. Every film and desk is invented.

A review's own words give its verdict most of the time. Its footer gives it away every time.
"""

import random
import re
from itertools import product

from dechaff.errors import NotFoundError
from dechaff.formats.document import Document
from dechaff.services.accounts.users import User, add_user, get_user
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance

CORPUS = "example"
USER = "demo"

COPIES = (4, 3, 3, 2, 2, 2)
"""The size of each set of exact copies."""
AGREEMENT = 0.76
"""How often a sentence of opinion sides with the review's verdict."""

_FOOTERS = {
    "positive": (
        "This review appears in our Worth The Ticket list. Book two seats for any evening showing this week and the "
        "popcorn is on us: https://tickets.example.org/offer",
        "Selected for the Golden Reel shortlist. Members can vote for their film of the year until the end of the "
        "month at https://vote.example.org/reel",
        "Filed under Recommended. Forward this newsletter to a friend who needs a night out.",
    ),
    "negative": (
        "This review appears in our Save Your Money list. Already paid for a seat? Exchange it free of charge up to "
        "one hour before the showing: https://tickets.example.org/exchange",
        "Distributors who wish to dispute a verdict may write to complaints@example.org. Replies are printed at the "
        "discretion of the editor and may be shortened.",
        "Filed under Avoid. Browse our archive for something else to watch tonight.",
    ),
}
_SIGNATURES = {
    "Matinee Desk": "The Matinee Desk, Example Film Weekly\nAfternoon showings reviewed daily | matinee@example.org",
    "Late Show Desk": "The Late Show Desk\nWe stay up so that you do not have to. Tips to lateshow@example.org",
    "Back Row Desk": "From the Back Row Desk, where the legroom is better\nAll our columns: https://backrow.example.org",
    "Festival Desk": "Festival Desk (travelling, so slow to answer mail)\nPress passes: festival@example.org",
}
_NOTICES = (
    "Copyright {year} Example Film Weekly. All rights reserved. No part of this review may be reproduced, stored or "
    "passed on in any form without the written permission of the publisher.",
    "You are receiving this message because you subscribed to our reviews. To change how often we write, or to "
    "unsubscribe, visit https://example.org/preferences",
    "Sent from my phone in the cinema lobby, please excuse any typing mistakes.",
    "Warning: our reviews discuss the plot in detail, and may give away how the film ends.",
)

# A slot comes at least every third word, so that two sentences seldom share eight tokens in a row.
_OPENINGS = (
    "{title} is a {genre} set {place}, where {person} {deed}.",
    "In {title}, {person} {deed} {place}.",
    "{Place}, {person} {deed}: so begins {title}.",
    "This {genre}, {title}, opens {place} as {person} {deed}.",
)
_PLOTS = (
    "{Then}, {person} {deed}.",
    "{Person} {deed} {place}.",
    "{Place}, {person} {deed}.",
)
_OPINIONS = (
    "The {craft} {is} {very} {quality}.",
    "{Mostly}, the {craft} {is} {quality}.",
    "I {found} the {craft} {very} {quality}.",
    "Its {craft} {acts} the {part}.",
    "{Very} {quality} {craft} {acts} the {part}.",
    "{Mostly}, I {felt} the {part}.",
)
_TITLES = (
    "Paper Winter Silent Copper Hollow Seventh Distant Borrowed Crooked Amber Sleeping Northern Glass Salt Velvet "
    "Midnight Tin Scarlet Last Sunken",
    "Harbour Orchard Signal Lantern Ferry Almanac Staircase Compass Parade Meridian Aviary Telegram Carousel Quarry "
    "Atlas Causeway Pendulum Balcony",
)
_WORDS = {
    "genre": "thriller, comedy, western, melodrama, musical, mystery, romance, satire, fable, caper, road movie, farce",
    "preposition": "near, outside, behind, beside, beyond, not far from",
    "setting": "flooded, remote, crowded, snowbound, bankrupt, seaside, half-built, deserted, wartime, provincial",
    "site": "hotel, village, lighthouse, vineyard, prison, theatre, station, monastery, shipyard, school, casino, farm",
    "trait": "retired, young, widowed, reluctant, penniless, famous, sleepless, homesick, stubborn, shy, disgraced, "
    "superstitious, forgetful, runaway",
    "job": "pilot, baker, detective, cellist, nurse, smuggler, teacher, surveyor, boxer, translator, judge, beekeeper, "
    "locksmith, mayor, sailor, chemist",
    "verb": "inherits, steals, loses, hides, discovers, sells, forges, buries, chases, borrows, returns, wins",
    "state": "stolen, cursed, priceless, broken, secret, missing, wrecked, foreign, forgotten, counterfeit",
    "thing": "map, violin, diary, racehorse, passport, painting, suitcase, telescope, recipe, key, boat, photograph",
    "then": "soon, meanwhile, years later, by nightfall, before long, next morning, that winter, eventually, in secret",
    "craft": "acting, dialogue, music, editing, photography, direction, writing, pacing, casting, lighting, "
    "storytelling, design, humour, staging",
    "part": "opening, ending, finale, chase, courtship, story, second act, last reel, reunion, subplot, climax",
    "is": "is, feels, seems, stays, proves, turns out, becomes, remains",
    "very": "quite, often, thoroughly, oddly, simply, truly, mostly, rather, consistently, surprisingly, plainly",
    "mostly": "on balance, frankly, throughout, above all, in places, even so, overall, for once, at times, to my mind",
    "found": "found, thought, considered, would call",
}
_LEANING_WORDS = {
    "positive": {
        "quality": "superb, graceful, witty, gripping, assured, moving, inventive, vivid, delightful, subtle",
        "acts": "lifts, enriches, rescues, sharpens, brightens",
        "felt": "loved, admired, enjoyed, savoured",
    },
    "negative": {
        "quality": "dull, clumsy, tedious, lifeless, muddled, shrill, stale, lazy, hollow, forgettable",
        "acts": "sinks, spoils, smothers, cheapens, flattens",
        "felt": "hated, endured, resented, regretted",
    },
}
_PHRASES = {
    "place": "{preposition} a {setting} {site}",
    "person": "a {trait} {job}",
    "deed": "{verb} a {state} {thing}",
}


def documents() -> list[Document]:
    """Return the example, the same on every call."""
    rng = random.Random(0)
    titles = list(product(*map(str.split, _TITLES)))
    rng.shuffle(titles)
    references = rng.sample(list(product("BCDFGHJKLMNPQRSTVWXZ", repeat=4)), len(titles))
    reviews = [
        _review(rng, list(_FOOTERS)[number % 2], title, "".join(reference))
        for number, (title, reference) in enumerate(zip(titles, references, strict=True))
    ]
    for review, size in zip(rng.sample(reviews, len(COPIES)), COPIES, strict=True):
        reviews += [review] * (size - 1)
    rng.shuffle(reviews)
    return [
        Document(f"review-{number:03}", text, label, columns={"desk": desk, "synthetic": True})
        for number, (text, label, desk) in enumerate(reviews, 1)
    ]


def _review(rng: random.Random, label: str, title: tuple[str, ...], reference: str) -> tuple[str, str, str]:
    """Return a review's text, label and desk."""
    [other] = _FOOTERS.keys() - {label}
    opening = rng.choice(_OPENINGS).replace("{title}", " ".join(["The", *title]))
    plot = [_sentence(rng, form, label) for form in (opening, *rng.sample(_PLOTS, rng.randint(1, 2)))]
    opinions = [
        _sentence(rng, form, label if rng.random() < AGREEMENT else other)
        for form in rng.sample(_OPINIONS, rng.randint(4, 6))
    ]
    desk = rng.choice(list(_SIGNATURES))
    closing = _SIGNATURES[desk] if rng.random() < 0.75 else rng.choice(_NOTICES).format(year=rng.randint(2019, 2024))
    # The hashtag and the reference are words of one review only. They fence the boilerplate in, so that each piece is
    # one item in the queue and not one for each thing that stands beside it.
    paragraphs = [
        " ".join(plot),
        " ".join([*opinions, "#" + "".join(title)]),
        f"{closing}\nRef: {reference}",
        rng.choice(_FOOTERS[label]),
    ]
    return "\n\n".join(paragraphs), label, desk


def _sentence(rng: random.Random, form: str, leaning: str) -> str:
    """Fill a form's slots. A slot with a capital gets one."""
    words = _WORDS | _LEANING_WORDS[leaning]

    def fill(slot: re.Match[str]) -> str:
        name = slot[1].lower()
        text = _sentence(rng, _PHRASES[name], leaning) if name in _PHRASES else rng.choice(words[name].split(", "))
        return text[0].upper() + text[1:] if slot[1][0].isupper() else text

    return re.sub(r"\{(\w+)\}", fill, form)


def set_up(instance: Instance) -> User:
    """Import the example and return the admin who reviews it. A second call adds nothing, and keeps decisions."""
    import_documents(instance, CORPUS, lambda *_: documents())
    try:
        return get_user(instance, USER)
    except NotFoundError:
        return add_user(instance, USER, admin=True)
