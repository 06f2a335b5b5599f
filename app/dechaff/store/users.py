"""Who may see which corpus. An admin sees all; an annotator those that are not restricted, and those that name them."""

from sqlalchemy import ColumnElement, Connection, delete, exists

from dechaff.store.tables import leases, members, restrictions, users


def shut_out(corpus_id: ColumnElement[int], user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """The one statement of the rule."""
    named = exists().where(members.c.corpus_id == corpus_id, members.c.user_id == user_id).correlate_except(members)
    admin = exists().where(users.c.id == user_id, users.c.admin).correlate_except(users)
    return exists().where(restrictions.c.corpus_id == corpus_id).correlate_except(restrictions) & ~named & ~admin


def release_shut_out(db: Connection) -> None:
    """End the leases that people hold in corpora which they can no longer see."""
    db.execute(delete(leases).where(shut_out(leases.c.corpus_id, leases.c.user_id)))
