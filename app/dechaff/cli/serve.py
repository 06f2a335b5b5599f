"""Commands that run the server."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from dechaff.cli.accounts import DEFAULT_PORT, sign_in_link
from dechaff.cli.common import answer, command, open_instance, tell

if TYPE_CHECKING:
    from dechaff.services.instance import Instance


port_option = click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, help="0 takes any free one.")


def _run(instance: "Instance", ready: Callable[[str], None], **how: Any) -> None:
    from dechaff.services.jobs.worker import working
    from dechaff.web.server import serve

    with working(instance):
        serve(instance, ready=ready, **how)


@command("serve")
@click.option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets other machines in.")
@port_option
@click.option("--allow-host", multiple=True, help="Another name by which people reach this server. May be repeated.")
@click.option("--url", help="Where people reach it, if not where it listens: https://lab.example/tools/dechaff.")
@click.option("--proxy", metavar="IP", help="The address of a reverse proxy, whose X-Forwarded-For is then believed.")
def serve(host: str, port: int, allow_host: tuple[str, ...], url: str | None, proxy: str | None) -> None:
    """Run the server and its worker."""
    from dechaff.services.accounts.users import list_users
    from dechaff.services.address import Address, remember
    from dechaff.web.server import Proxying

    proxying = Proxying(None if url is None else Address.parse(url), proxy)
    instance = open_instance()

    def ready(listening: str) -> None:
        reached = str(proxying.public or listening)
        remember(instance, reached)
        answer({"url": reached, "listening": listening}, f"Serving on {listening}" + (f", as {reached}" if url else ""))
        if not list_users(instance):
            tell("Nobody can sign in yet. In another terminal: dechaff user add NAME --admin")

    _run(instance, ready, host=host, port=port, hosts=allow_host, proxying=proxying)


@command("demo")
@port_option
def demo(port: int) -> None:
    """Import the bundled example, serve it, and print a link that signs you in."""
    from dechaff.services import address
    from dechaff.services.demo import CORPUS, set_up

    instance = open_instance()
    user = set_up(instance)

    def ready(url: str) -> None:
        address.remember(instance, url)
        link = f"{sign_in_link(instance, user, url)}?next=/corpora/{CORPUS}"
        tell("The example is ready. Open this link to see what dechaff found; Ctrl-C stops the server.")
        answer({"url": url, "link": link}, link)

    _run(instance, ready, host="127.0.0.1", port=port, hosts=())
