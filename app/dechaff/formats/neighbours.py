"""The files that are imported together, which show what one alone leaves open."""

from dataclasses import dataclass, field

from dechaff.formats.archives import File

GROUP = 1000
"""Files are neighbours in runs of this many, so that a worker which reads a few is not sent the names of all."""


@dataclass
class Neighbours:
    files: dict[str, File] = field(default_factory=dict)
    """By their names in the import."""
    total: int = 1
    """The files of the whole import."""
