"""Where templates, static files and migrations are: inside the package in a wheel, beside `app/` in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]
