"""Commands that run the server."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from dechaff.cli.accounts import DEFAULT_PORT, sign_in_link
from dechaff.cli.common import answer, command, open_instance, tell

if TYPE_CHECKING:
    from dechaff.services.instance import Instance

port_option = click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, help="0 takes any free one.")


def _run(instance: "Instance", host: str, port: int, hosts: Sequence[str], ready: Callable[[str], None]) -> None:
    from dechaff.services.worker import working
    from dechaff.web.server import serve

    with working(instance):
        serve(instance, host=host, port=port, hosts=hosts, ready=ready)


@command("serve")
@click.option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets other machines in.")
@port_option
@click.option("--allow-host", multiple=True, help="Another name by which people reach this server. May be repeated.")
def serve(host: str, port: int, allow_host: tuple[str, ...]) -> None:
    """Run the server and its worker."""
    from dechaff.services.accounts import list_users

    instance = open_instance()

    def ready(url: str) -> None:
        answer({"url": url}, f"Serving on {url}")
        if not list_users(instance):
            tell(f"Nobody can sign in yet. In another terminal: dechaff user add NAME --admin --url {url}")

    _run(instance, host, port, allow_host, ready)


@command("demo")
@port_option
def demo(port: int) -> None:
    """Import the bundled example, serve it, and print a link that signs you in."""
    from dechaff.services import demo

    instance = open_instance()
    user = demo.set_up(instance)

    def ready(url: str) -> None:
        link = f"{sign_in_link(instance, user, url)}?next=/corpora/{demo.CORPUS}/review"
        tell("The example is ready. Open this link to review it; Ctrl-C stops the server.")
        answer({"url": url, "link": link}, link)

    _run(instance, "127.0.0.1", port, (), ready)
