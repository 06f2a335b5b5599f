"""The log of the server and its worker. People share logs freely, so it holds no text of a corpus and no secret."""

import logging
import re
import time
import traceback
from typing import Any

_SECRET = re.compile("[0-9a-f]{48}")


class _Discreet(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own version here.
        # Flask and waitress name the path of a request that crashed, and it may be a sign-in link.
        return _SECRET.sub("SECRET", super().format(record))

    def formatException(self, ei: Any) -> str:
        """Say where each exception arose and of what kind it is. Its message may quote a text, and is left out."""
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join("".join(traceback.format_tb(each.__traceback__)) + _kind(each) for each in reversed(chain))


def _kind(error: BaseException) -> str:
    """The system's and SQLite's own names for a fault are safe to show."""
    cause = error.strerror if isinstance(error, OSError) else getattr(error, "sqlite_errorname", None)
    return type(error).__name__ + (f": {cause}" if cause else "")


def start() -> None:
    """Log to standard error, unless this process has set up logging of its own."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("dechaff").setLevel(logging.INFO)
    # A request that waits a moment for a thread is normal here, and waitress would warn of each.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
