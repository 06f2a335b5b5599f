"""Commands for accounts, and for who may see a corpus."""

from typing import TYPE_CHECKING

import click

from dechaff.cli.common import answer, cli, command, open_instance
from dechaff.errors import InputError

if TYPE_CHECKING:
    from dechaff.services.accounts.users import User
    from dechaff.services.instance import Instance


DEFAULT_PORT = 8000
_DEFAULT_URL = f"http://127.0.0.1:{DEFAULT_PORT}"

url_option = click.option("--url", help="Where people reach the server, if not where it last ran.")


def sign_in_link(instance: "Instance", user: "User", url: str) -> str:
    from dechaff.services.accounts.users import sign_in_secret

    return f"{url.rstrip('/')}/sign-in/{sign_in_secret(instance, user)}"


def _print_link(instance: "Instance", user: "User", url: str | None) -> None:
    from dechaff.services.address import remembered

    link = sign_in_link(instance, user, url or remembered(instance) or _DEFAULT_URL)
    answer({"name": user.name, "admin": user.admin, "link": link}, link)


@cli.group("user")
def user_group() -> None:
    """Manage people."""


@command("add", user_group)
@click.argument("name")
@click.option("--admin", is_flag=True, help="May import, retrain, export and manage people.")
@click.option("--yes", is_flag=True, help="Bring back a removed person of this name, with their decisions.")
@url_option
def add(name: str, admin: bool, yes: bool, url: str | None) -> None:
    """Make an account, and print its sign-in link."""
    from dechaff.services.accounts.users import add_user

    instance = open_instance()
    _print_link(instance, add_user(instance, name, admin, confirmed=yes), url)


@command("link", user_group)
@click.argument("name")
@url_option
def link(name: str, url: str | None) -> None:
    """Print a new sign-in link for an account."""
    from dechaff.services.accounts.users import get_user

    instance = open_instance()
    _print_link(instance, get_user(instance, name), url)


@command("token")
@click.argument("name")
def token(name: str) -> None:
    """Print a new API token for an account."""
    from dechaff.services.accounts.users import get_user, new_token

    instance = open_instance()
    secret = new_token(instance, get_user(instance, name))
    answer(secret, secret)


@command("access")
@click.argument("corpus")
@click.option("--add", metavar="NAME", multiple=True, help="Name a person; this restricts it. May be repeated.")
@click.option("--remove", metavar="NAME", multiple=True, help="Take a named person off. May be repeated.")
@click.option("--admins-only", is_flag=True, help="Restrict it, and take everyone off who was named.")
@click.option("--everyone", is_flag=True, help="Open it to everyone with an account.")
def access(corpus: str, add: tuple[str, ...], remove: tuple[str, ...], admins_only: bool, everyone: bool) -> None:
    """Show or change who may see a corpus. Admins always may."""
    from dechaff.services.accounts import permissions
    from dechaff.services.accounts.users import get_user

    if sum([bool(add or remove), admins_only, everyone]) > 1:
        raise click.UsageError("Give --everyone or --admins-only alone.")
    instance = open_instance()
    named = permissions.named_people(instance, corpus)
    if add or remove:
        if named is None and not add:
            raise InputError(f"{corpus} is open to everyone. Restrict it by naming those who stay, with --add.")
        added, removed = ({get_user(instance, name).id for name in names} for names in (add, remove))
        permissions.restrict(instance, corpus, ({person.id for person in named or ()} | added) - removed)
    elif admins_only or everyone:
        permissions.restrict(instance, corpus, [] if admins_only else None)
    named = permissions.named_people(instance, corpus)
    names = None if named is None else [person.name for person in named]
    answer({"people": names}, permissions.in_words(corpus, named), *(f"  {name}" for name in names or ()))
