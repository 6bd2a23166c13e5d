"""A Dask cluster as an executor, for the command line's `--scheduler`."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

import mmstats
from mmstats.errors import InputError, quoted

PATIENCE = 3.0
"""Seconds to wait for the scheduler's answer, and again for its first worker."""
_RECONNECT = 10


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    try:
        dask: Any = import_module("distributed")
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In your clone of mmstats, run: pip install ".[cluster]"'
        ) from None
    _check_scheduler(dask, address)
    # Dask would log a traceback for a lost scheduler, which is reported below in a sentence.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    with dask.Client(address, timeout=_RECONNECT, set_as_default=False) as client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise InputError(
                f"the scheduler at {address} has no workers. Start one with: dask worker {address}"
            ) from None
        _check_versions(client)
        try:
            yield client.get_executor(pure=False)
        except dask.KilledWorker:
            raise InputError(f"workers of {address} keep dying on one task. See their logs.") from None
        except CancelledError:
            raise InputError(f"the scheduler at {address} was lost, or cancelled the work.") from None


def _check_scheduler(dask: Any, address: str) -> None:
    """Dask's own timeout would wait for ever on a port that accepts the call and then says nothing."""
    import asyncio

    async def identity() -> Any:
        security = dask.Security().get_connection_args("client")
        async with dask.rpc(address, connection_args=security) as remote:
            return await remote.identity()

    host, _, port = address.rpartition("://")[2].rpartition(":")
    if not (host and port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536):
        raise InputError(f"--scheduler takes an address such as tcp://127.0.0.1:8786, not {quoted(address)}.")
    try:
        found = asyncio.run(asyncio.wait_for(identity(), PATIENCE))
    except (OSError, MemoryError):  # Another service's greeting reads as the length of a huge message.
        raise InputError(
            f"no Dask scheduler answered at {address}. Check the address, and that it is running."
        ) from None
    except (ValueError, RuntimeError, TypeError) as error:  # An unknown scheme, or TLS without its keys.
        raise InputError(f"cannot use the scheduler at {quoted(address)}: {error}") from None
    if "workers" not in found:
        raise InputError(f"{address} is part of a Dask cluster, but not its scheduler.")


def _check_versions(client: Any) -> None:
    """The scheduler reads the tasks too, so it needs mmstats as the workers do."""
    ask, advice = (
        (resolve_name, "mmstats:__version__"),
        f"Install version {mmstats.__version__} on every machine.",
    )
    try:
        versions = {client.run_on_scheduler(*ask), *client.run(*ask).values()}
    except ImportError:
        raise InputError(f"the scheduler or a worker cannot import mmstats. {advice}") from None
    if others := versions - {mmstats.__version__}:
        raise InputError(f"the cluster has mmstats {', '.join(sorted(others))}. {advice}")
