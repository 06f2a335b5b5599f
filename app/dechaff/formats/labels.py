"""The one place where the values in a file become labels, and are checked for sense."""

from collections.abc import Mapping

from dechaff.counting import counted

LABEL_CHARACTERS = 200
_LISTED = 20


def label_counts_sentence(counts: Mapping[str, int], unlabelled: int = 0) -> str:
    """List labels with their documents, the commonest first."""
    if not counts:
        return "No labels were found."
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    listed = ", ".join(f"“{name}” {count:,}" for name, count in ranked[:_LISTED])
    rest = f" and {len(ranked) - _LISTED:,} more" * (len(ranked) > _LISTED)
    without = f"; {counted(unlabelled, 'document')} with none" * bool(unlabelled)
    return f"Found {counted(len(ranked), 'label')}: {listed}{rest}{without}."
