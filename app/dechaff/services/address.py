"""The address at which people reach a server, and the names that it answers to."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from dechaff.errors import InputError

if TYPE_CHECKING:
    from dechaff.services.instance import Instance


_URL = re.compile(r"(https?)://([a-z0-9._-]+)(?::([0-9]{1,5}))?((?:/[\w~-][\w.~-]*)*)/?", re.ASCII | re.IGNORECASE)
# A file, so that neither the database nor a backup is tied to one address.
_FILE = "address"


@dataclass(frozen=True)
class Address:
    scheme: str
    name: str
    host: str
    """The name with any port, as a browser writes it."""
    prefix: str

    @classmethod
    def parse(cls, url: str) -> Self:
        if not (parts := _URL.fullmatch(url.strip())):
            raise InputError(
                f"{url!r} cannot be the server's address. Write it as https://lab.example/tools/dechaff, "
                "with only ASCII letters, digits, dots and dashes in the name and the path."
            )
        scheme, name, port = parts[1].lower(), parts[2].lower(), parts[3]
        usual = port in (None, "443" if scheme == "https" else "80")
        return cls(scheme, name, name if usual else f"{name}:{port}", parts[4])

    @property
    def needs_proxy(self) -> bool:
        return self.scheme == "https" or bool(self.prefix)

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}{self.prefix}"


def host_name(host: str) -> str | None:
    """Return a host in the one spelling by which hosts are compared, or None if it is none. A port does not count."""
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    with suppress(ValueError):
        name = urlsplit(host if "://" in host else f"//{host}").hostname or ""
        if ":" in name:
            return str(ipaddress.ip_address(name))
        if re.fullmatch(r"[\w.-]+", name := name.removesuffix(".").encode("idna").decode()):
            return name
    return None


def remember(instance: "Instance", url: str) -> None:
    """Keep a server's address for the commands that print links. A full disk must not stop the server for this."""
    with suppress(OSError):
        if remembered(instance) != url:
            (instance.folder / _FILE).write_text(url, "utf-8")


def remembered(instance: "Instance") -> str | None:
    """Return the address of the latest server, if one has run."""
    with suppress(FileNotFoundError):
        return (instance.folder / _FILE).read_text("utf-8") or None
    return None
