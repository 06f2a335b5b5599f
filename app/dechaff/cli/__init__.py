"""The `dechaff` command. Each command imports its service when it runs, so that all of them start quickly."""

import atexit
import gc
import io
import sys
from importlib import import_module

from dechaff.cli.common import cli
from dechaff.errors import DechaffError, NeedsConfirmationError, explain

# Each of these adds its commands to the group.
for _module in ("accounts", "corpus", "labelling", "overlap", "predict", "review", "rules", "serve", "training"):
    import_module(f"dechaff.cli.{_module}")


def main() -> None:
    # Libraries make many objects as they load, and all stay. Looking them over for garbage, again and again and once
    # more at the end, would take a fifth of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # Windows gives a pipe or a file its code page, which lacks most scripts.
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    try:
        cli(prog_name="dechaff")
    except NeedsConfirmationError as refusal:
        sys.exit(f"Error: {refusal} Add --yes to confirm.")
    except DechaffError as refusal:
        sys.exit(f"Error: {refusal}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {explain(error)}" if error.filename else f"Error: {explain(error)}")
