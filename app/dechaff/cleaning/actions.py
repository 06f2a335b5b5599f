"""What a decision can do. Code asks an action for its effects, and pages get the table as data."""

from enum import Flag, StrEnum, auto


class Does(Flag):
    NOTHING = 0
    CUT_TEXT = auto()
    KEEP_TEXT = auto()
    """The text counts as seen, so that the items inside it are settled."""
    REMOVE_DOCUMENTS = auto()
    KEEP_ONE = auto()
    """Of the documents, all leave but a keeper."""
    PASS_OVER = auto()
    """The text adds nothing to the gain of other items, so that variants of one are not asked about again."""
    HIDE_ITEMS = auto()
    """From one person. Such a decision settles nothing, and is no rule."""


class Action(StrEnum):
    NOISE = "noise", "n", Does.CUT_TEXT, "Cut the text from every document that holds it."
    RELEVANT = "relevant", "r", Does.KEEP_TEXT, "It is real text: keep it, and settle the passages inside it."
    REMOVE = "remove", "x", Does.REMOVE_DOCUMENTS, "Take out every document that holds it."
    KEEP_ONE = "keep-one", "k", Does.KEEP_ONE, "These documents are copies: keep one, take out the rest."
    IGNORE = "ignore", "i", Does.PASS_OVER, "Change nothing, and do not show it or its variants again."
    SKIP = "skip", "s", Does.HIDE_ITEMS, "Show me no more passages of this length, or not this item."
    SPARE = "spare", "", Does.NOTHING, "Leave one document out of a decision."
    LABEL = "label", "", Does.NOTHING, "Give a document its labels."
    RENAME = "rename", "", Does.NOTHING, "Rename, merge or drop labels in all documents."

    key: str
    """On the review page. An action with none is not about an item."""
    does: Does
    help: str
    on_text: bool
    """Whether it has an extent."""
    drops_documents: bool
    takes: bool
    """Whether it takes anything out of the cleaned corpus."""

    def __new__(cls, value: str, key: str = "", does: Does = Does.NOTHING, help: str = "") -> "Action":
        action = str.__new__(cls, value)
        action._value_, action.key, action.does, action.help = value, key, does, help
        action.on_text = bool(does & (Does.CUT_TEXT | Does.KEEP_TEXT))
        action.drops_documents = bool(does & (Does.REMOVE_DOCUMENTS | Does.KEEP_ONE))
        action.takes = action.drops_documents or Does.CUT_TEXT in does
        return action

    @property
    def caption(self) -> str:
        return self.replace("-", " ").capitalize()


ACTIONS = tuple(action for action in Action if action.key)
"""Those that decide an item."""
RULE_ACTIONS = tuple(action for action in ACTIONS if Does.HIDE_ITEMS not in action.does)
ON_LABELS = (Action.LABEL, Action.RENAME)
TAKING = tuple(action for action in ACTIONS if action.takes)
