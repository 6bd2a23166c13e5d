"""How many trials, from which seed, and where they are played."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmstats.cli import values
from mmstats.errors import InputError
from mmstats.parallel.clusters import cluster


class Settings(NamedTuple):
    """These options as they were typed."""

    trials: str | None
    seed: str | None
    workers: str | None
    scheduler: str | None

    def call(self, function: Callable[..., Any], /, *subject: Any, **arguments: Any) -> Any:
        """Call a function that takes an executor, on threads or on the cluster."""
        arguments |= {"trials": values.count(self.trials), "seed": values.count(self.seed)}
        if self.scheduler is None:
            return function(*subject, **arguments, workers=values.count(self.workers))
        if self.workers is not None:
            raise InputError("give --workers or --scheduler, not both: a cluster has its own workers.")
        with cluster(self.scheduler) as executor:
            return function(*subject, **arguments, executor=executor)
