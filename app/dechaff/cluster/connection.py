"""A connection to a Dask scheduler. Dask places the tasks, and runs again those of a worker that dies."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

import cloudpickle
from distributed import Client, KilledWorker, as_completed
from distributed.comm import CommClosedError

from dechaff.cluster.tasks import ClusterError, other_version, own_version, run
from dechaff.errors import DechaffError, InputError, how_to_install

Task = TypeVar("Task")
Result = TypeVar("Result")

CONNECT_SECONDS = 10.0
WORKER_SECONDS = 60.0
MIN_DASK_YEAR = 2025


class Cluster:
    def __init__(self, client: Client) -> None:
        self._client = client

    def on_each_worker(self, function: Callable[..., Result], *arguments: Any) -> dict[str, Result | Exception]:
        """Return what a quick function gives or raises on each worker, by the worker's address."""
        return self._client.run(function, *arguments, on_error="return")

    def run_all(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], on_done: Callable[[int], None]
    ) -> list[Result]:
        """Return `[work(task) for task in tasks]`, telling `on_done`, in the caller's thread, how many are done.

        `work` goes once to each worker, with whatever data it holds.
        """
        if not tasks:
            return []
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # A task and not scattered data, so that it outlives the workers that hold it.
            shared = self._client.submit(pickle.loads, cloudpickle.dumps(work), pure=False)
            # Packed, or Dask would search each task for keys of its own.
            packed = [partial(pickle.loads, cloudpickle.dumps(task)) for task in tasks]
            futures = self._client.map(run, [shared] * len(tasks), packed, wanted=own_version(), pure=False)
        numbers = {future.key: number for number, future in enumerate(futures)}
        results: dict[int, Result] = {}
        try:
            for future in as_completed(futures, loop=self._client.loop):
                results[numbers[future.key]] = future.result()
                future.release()
                on_done(len(results))
        except KilledWorker:
            raise ClusterError(
                "One task ended every worker that tried it, most likely for want of memory. "
                "Start fewer workers on each machine, or raise their --memory-limit."
            ) from None
        except (CancelledError, CommClosedError):
            raise ClusterError("The scheduler was lost, or cancelled the work. Run the command again.") from None
        finally:
            for future in (shared, *futures):
                future.release()
        return [results[number] for number in range(len(tasks))]


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    if not address.strip():
        raise InputError("--scheduler needs an address, such as tcp://10.0.0.1:8786.")
    if int((own := version("distributed")).partition(".")[0]) < MIN_DASK_YEAR:
        raise InputError(f"--scheduler needs Dask {MIN_DASK_YEAR}.1 or later, not {own}. {how_to_install('cluster')}")
    with _greeting(address):
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise ClusterError(
                f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give the address "
                "that it prints, such as tcp://10.0.0.1:8786."
            ) from None
    # Dask logs tracebacks for a lost scheduler, which `run_all` tells in one sentence.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with closing(client):
            with _greeting(address):
                _check(client, address)
            yield Cluster(client)
    finally:
        log.setLevel(level)


@contextmanager
def _greeting(address: str) -> Iterator[None]:
    """Dask's protocol changes between releases, so another one can fail in any way before it has said which it is."""
    try:
        yield
    except DechaffError:
        raise
    except Exception as error:
        raise ClusterError(
            f"The scheduler at {address} was not understood ({type(error).__name__}: {error}). "
            f"Install Dask {version('distributed')}, which this command has, on every machine."
        ) from error


def _releases(report: dict[str, Any]) -> dict[str, str]:
    """From Dask's report on one process, take what must agree for it to unpack another's messages."""
    packages = report["packages"]
    return {"Dask": packages["distributed"], "Python": ".".join(packages["python"].split(".")[:2])}


def _check_releases(client: Client) -> None:
    reports = client.get_versions()
    others = {"The scheduler": reports["scheduler"]} | {f"The worker {at}": r for at, r in reports["workers"].items()}
    for who, report in others.items():
        for package, ours in _releases(reports["client"]).items():
            if (theirs := _releases(report)[package]) != ours:
                raise other_version(who, theirs, ours, package)


def _check(client: Client, address: str) -> None:
    _check_releases(client)  # Before waiting, since a worker of another release may never manage to join.
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise ClusterError(
            f"The scheduler at {address} has no workers. Start some with: dask worker {address} --nthreads 1"
        ) from None
    _check_releases(client)
    found = {f"The worker {at}": has for at, has in client.run(version, "dechaff", on_error="return").items()}
    try:
        found["The scheduler"] = client.run_on_scheduler(version, "dechaff")  # It unpacks the tasks, too.
    except ImportError:
        found["The scheduler"] = None
    for who, has in found.items():
        if has != own_version():
            raise other_version(who, has, own_version())
