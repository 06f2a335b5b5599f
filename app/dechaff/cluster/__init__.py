"""Work on many machines, through a Dask scheduler. Dask is an optional extra, loaded only when one is named."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.util import find_spec
from typing import TYPE_CHECKING

from dechaff.errors import InputError, how_to_install

if TYPE_CHECKING:
    from dechaff.cluster.connection import Cluster


_current: ContextVar["Cluster | None"] = ContextVar("cluster", default=None)


def current() -> "Cluster | None":
    """Return the cluster of the `on_cluster` block that this thread is in."""
    return _current.get()


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Send the block's independent tasks to the scheduler at `address`. With None, they stay on this machine."""
    if address is None:
        yield
        return
    if not find_spec("distributed"):
        raise InputError(f"--scheduler needs Dask, which is an optional extra. {how_to_install('cluster')}")
    try:
        from dechaff.cluster.connection import connect
    except Exception as error:  # Dask raises whatever its parts do when their versions do not fit each other.
        raise InputError(f"The Dask installed here cannot be used ({error}). {how_to_install('cluster')}") from error

    with connect(address) as cluster:
        token = _current.set(cluster)
        try:
            yield
        finally:
            _current.reset(token)
