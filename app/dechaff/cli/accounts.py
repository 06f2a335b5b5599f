"""Commands for accounts."""

from typing import TYPE_CHECKING

import click

from dechaff.cli.common import answer, cli, command, open_instance

if TYPE_CHECKING:
    from dechaff.services.accounts import User
    from dechaff.services.instance import Instance

DEFAULT_PORT = 8000

url_option = click.option("--url", default=f"http://127.0.0.1:{DEFAULT_PORT}", help="Where people reach the server.")


def sign_in_link(instance: "Instance", user: "User", url: str) -> str:
    from dechaff.services.accounts import sign_in_secret

    return f"{url.rstrip('/')}/sign-in/{sign_in_secret(instance, user)}"


def _print_link(instance: "Instance", user: "User", url: str) -> None:
    link = sign_in_link(instance, user, url)
    answer({"name": user.name, "admin": user.admin, "link": link}, link)


@cli.group("user")
def user_group() -> None:
    """Manage people."""


@command("add", user_group)
@click.argument("name")
@click.option("--admin", is_flag=True, help="May import, retrain, export and manage people.")
@url_option
def add(name: str, admin: bool, url: str) -> None:
    """Make an account, and print its sign-in link."""
    from dechaff.services.accounts import add_user

    instance = open_instance()
    _print_link(instance, add_user(instance, name, admin), url)


@command("link", user_group)
@click.argument("name")
@url_option
def link(name: str, url: str) -> None:
    """Print a new sign-in link for an account."""
    from dechaff.services.accounts import get_user

    instance = open_instance()
    _print_link(instance, get_user(instance, name), url)


@command("token")
@click.argument("name")
def token(name: str) -> None:
    """Print a new API token for an account."""
    from dechaff.services.accounts import get_user, new_token

    instance = open_instance()
    secret = new_token(instance, get_user(instance, name))
    answer(secret, secret)
