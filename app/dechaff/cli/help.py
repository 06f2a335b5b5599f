"""The list of commands in `--help`, grouped by job."""

import click

JOBS = {
    "Start here": "demo import serve train export",
    "Review": "status queue search decide keep-one-of-each spare history undo overlap remove-overlap",
    "Label": "label labels relabel suspects",
    "Measure and predict": "compare study model predict shares",
    "Use the decisions elsewhere": "rules load-rules apply appendix",
    "Work as a team": "user token access team settle undo-since take-back",
    "Look after corpora": "corpora imports undo-import configure rename delete backup restore",
}


class GroupedByJob(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left = dict(self.commands)
        width = max(map(len, left))
        for job, names in {**JOBS, "Other": " ".join(sorted(left))}.items():
            if listed := [(name, left.pop(name)) for name in names.split() if name in left]:
                with formatter.section(job):
                    formatter.write_dl([(name.ljust(width), one.get_short_help_str(200)) for name, one in listed])
