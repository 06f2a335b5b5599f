"""The names of the studies, for commands and pages that must start quickly.

A study is the module of its name, with `run(inputs: StudyInputs, progress: Progress) -> StudyReport`. Where it cannot
apply, it raises an `InputError` that says why.
"""

from dataclasses import dataclass

from dechaff.errors import check_choice


@dataclass(frozen=True)
class Study:
    title: str
    question: str
    source: str
    takes_words: bool = False
    """Whether it uses seed words and a lexicon."""


_THESIS = "Berendsen (2010), "

STUDIES = {
    "cost": Study("The cost of errors", "Does a search for the SVM's C beat the default?", _THESIS + "5.3"),
    "features": Study("Features", "Is it better to count words, or only to note that they occur?", _THESIS + "5.4"),
    "vocabulary": Study("Vocabulary", "How many of the rare words can go?", _THESIS + "5.5"),
    "cleaning": Study("Cleaning, step by step", "How does accuracy move as the decisions add up?", _THESIS + "5.6"),
    "lsa": Study("The concept space", "Which topics does LSA find, and do they part the classes?", _THESIS + "5.7"),
    "projection": Study(
        "Projections", "How few dimensions do LSA, PCA and a random projection need?", _THESIS + "5.8 and 6.1.2"
    ),
    "learning-curve": Study(
        "Learning curve", "What do more labels bring, and does unlabelled text make up for them?", _THESIS + "5.9"
    ),
    "added-components": Study("Added components", "Do LSA's components add anything to the words?", _THESIS + "5.10"),
    "orientation": Study(
        "Semantic orientation",
        "How far do a few positive and negative seed words go, without labels?",
        _THESIS + "3, 5.11 and 6.2.2",
        takes_words=True,
    ),
    "models": Study("Models side by side", "Which classifier is best, and is its lead real?", "Yang and Liu (1999)"),
}


def check_study(name: str) -> None:
    """Refuse a name that is not in `STUDIES`."""
    check_choice("study", name, STUDIES)
