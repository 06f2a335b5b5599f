"""The bundled example: synthetic film reviews, sent in by mail, with the faults that dechaff finds. All is invented.

A review's own words give its verdict most of the time. Many have a footer that gives it away. And each critic leans one
way and has pet words, so a model that knows the critics does better than it will on a new one.
"""

import random
import re
from itertools import product

from dechaff.errors import NotFoundError
from dechaff.formats.document import Document
from dechaff.services.accounts.users import User, add_user, get_user
from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance

CORPUS = "example"
USER = "demo"

COPIES = (4, 3, 3, 2, 2, 2)
"""The size of each set of exact copies."""
AGREEMENT = 0.72
"""How often a sentence of opinion sides with the review's verdict."""
LOYALTY = 0.95
"""How often a verdict is the one that its critic leans to."""
WITH_FOOTER, WITH_QUOTE, WITH_SIGNATURE = 0.4, 0.35, 0.6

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
# A critic's name, and the kind of film and the setting that they keep coming back to.
_CRITICS = {
    "matinee": ("thriller", "flooded"),
    "lateshow": ("comedy", "remote"),
    "backrow": ("western", "crowded"),
    "festival": ("melodrama", "snowbound"),
    "balcony": ("musical", "bankrupt"),
    "usher": ("mystery", "seaside"),
    "projector": ("romance", "unfinished"),
    "popcorn": ("satire", "deserted"),
    "subtitle": ("fable", "wartime"),
    "drivein": ("caper", "provincial"),
    "trailer": ("farce", "haunted"),
    "sequel": ("biopic", "tropical"),
    "closeup": ("cartoon", "besieged"),
    "montage": ("documentary", "medieval"),
    "cameo": ("tragedy", "sunlit"),
    "encore": ("parody", "ruined"),
}
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"

# A slot comes at least every third word, so that two sentences seldom share eight tokens in a row.
_OPENINGS = (
    "{title} is a {genre} set {place}, where {person} {deed}.",
    "In {title}, {person} {deed} {place}.",
    "{Place}, {person} {deed}, and so begins {title}.",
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
    "preposition": "near, outside, behind, beside, beyond, not far from",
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
    titles = [" ".join(["The", *words]) for words in product(*map(str.split, _TITLES))]
    rng.shuffle(titles)
    reviews = [_review(rng, number % len(_CRITICS), title) for number, title in enumerate(titles)]
    for review, size in zip(rng.sample(reviews, len(COPIES)), COPIES, strict=True):
        reviews += [review] * (size - 1)
    rng.shuffle(reviews)
    return [
        Document(f"review-{number:03}", text, label, columns={"critic": critic, "synthetic": True})
        for number, (text, label, critic) in enumerate(reviews, 1)
    ]


def _review(rng: random.Random, number: int, title: str) -> tuple[str, str, str]:
    """Return the text, label and critic of a review by the critic with this number."""
    critic, (genre, setting) = list(_CRITICS.items())[number]
    label, other = list(_FOOTERS)[:: 1 if (rng.random() < LOYALTY) == number % 2 else -1]
    own = {"title": title, "genre": genre, "setting": setting}

    def sentence(form: str) -> str:
        return _sentence(rng, form, own | _LEANING_WORDS[label if rng.random() < AGREEMENT else other])

    date = f"{rng.randint(1, 28)} {rng.choice(_MONTHS.split())} 2024"
    parts = [f"From: {critic}@example.org\nTo: reviews@example.org\nDate: {date}\nSubject: {title}"]
    if rng.random() < WITH_QUOTE:
        parts.append("\n".join(f"> {sentence(form)}" for form in rng.sample(_PLOTS + _OPINIONS, 3)))
    forms = [rng.choice(_OPENINGS), *rng.sample(_PLOTS, 2), *rng.sample(_OPINIONS, rng.randint(4, 6))]
    parts.append(" ".join(map(sentence, rng.sample(forms, len(forms)))))
    if rng.random() < WITH_FOOTER:
        parts.append(rng.choice(_FOOTERS[label]))
    if rng.random() < WITH_SIGNATURE:
        parts.append(f"--\n{critic.capitalize()}, for Example Film Weekly\nSeen on screen {rng.randint(1, 12)}")
    return "\n\n".join(parts), label, critic


def _sentence(rng: random.Random, form: str, own: dict[str, str]) -> str:
    """Fill a form's slots, from the review's `own` words where it has some. A slot with a capital gets one."""
    words = _WORDS | own

    def fill(slot: re.Match[str]) -> str:
        name = slot[1].lower()
        text = _sentence(rng, _PHRASES[name], own) if name in _PHRASES else rng.choice(words[name].split(", "))
        return text[0].upper() + text[1:] if slot[1][0].isupper() else text

    return re.sub(r"\{(\w+)\}", fill, form)


def set_up(instance: Instance) -> User:
    """Import the example, unless the instance has one already, and return the admin who reviews it."""
    if CORPUS not in [corpus.name for corpus in list_corpora(instance)]:
        import_documents(instance, CORPUS, lambda *_: documents())
    try:
        return get_user(instance, USER)
    except NotFoundError:
        return add_user(instance, USER, admin=True)
