"""Synthetic mail in an invented language, so that no list of header names could find its shapes."""

import random

SYLLABLES = ["ka", "lo", "mi", "ne", "su", "ta", "vo", "ri", "pe", "du"]


def prose(rng, words):
    return " ".join("".join(rng.choices(SYLLABLES, k=3)) for _ in range(words))


def mails(count=60, seed=0):
    """Return each mail, and its sender's own words."""
    rng, made = random.Random(seed), []
    for number in range(count):
        header = f"Od: {prose(rng, 2)}\nKomu: {prose(rng, 2)}\nVec: {prose(rng, 4)}\n  {prose(rng, 2)}"
        own = "\n".join(prose(rng, 10) for _ in range(rng.randint(5, 8))) + "."
        quoted = "\n".join(f"{rng.choice(['>', '>', '>>', '> >'])} {prose(rng, 8)}" for _ in range(rng.randint(2, 6)))
        reply = [f"Dne {number}.5.2020 {prose(rng, 1)} napsal:\n{quoted}"] * (number % 3 > 0)
        signature = [f"--\n{prose(rng, 2)}\n{prose(rng, 3)}"] * (number % 2)
        made.append(("\n\n".join([header, *reply, own, *signature]), own))
    return made
