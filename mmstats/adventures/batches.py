"""Adventures as tasks for a pool, and what the tools that play several share."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from mmstats.adventures.outcomes import AdventureResult, checked_adventure, played
from mmstats.adventures.verdicts import share
from mmstats.characters.adventures import Adventure
from mmstats.combat.kernel_file import engine_digest
from mmstats.display import Table
from mmstats.fights.batches import check_engine
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool

THROUGH = "Got through"


class AdventureTask(NamedTuple):
    """All that decides a result, as a `FightTask` is."""

    adventure: Adventure
    trials: int
    seed: int
    engine: str
    listing: bool = False
    """Whether the result keeps which adventures were got through."""

    @classmethod
    def of(cls, adventure: Adventure, trials: int, seed: int, listing: bool = False) -> "AdventureTask":
        return cls(checked_adventure(adventure), trials, seed, engine_digest(), listing)

    def result(self, workers: int | None) -> AdventureResult:
        check_engine(self.engine)
        return played(self.adventure, self.trials, self.seed, workers, self.listing)


def play_adventures(
    pool: Pool, adventures: Sequence[Adventure], trials: int, seed: int, label: str, listing: bool = False
) -> list[AdventureResult]:
    tasks = [AdventureTask.of(each, trials, seed, listing) for each in adventures]
    return pool.map(AdventureTask.result, tasks, label)


def ends_of(result: AdventureResult) -> dict[str, float]:
    """The chance of ending in each scene that must be won."""
    scenes = zip(result.adventure.names, result.adventure.scenes, result._ended, strict=True)
    return {name: count / result.trials for name, scene, count in scenes if scene.must_win}


def ends_table(
    header: Sequence[str], labels: Iterable[Sequence[str]], ends: Sequence[dict[str, float]]
) -> Table:
    names = list(dict.fromkeys(name for each in ends for name in each))
    rows = [
        [*words, *(share(each[name]) if name in each else "" for name in names)]
        for words, each in zip(labels, ends, strict=True)
    ]
    return Table([*header, *names], rows, len(header))


def versions_frame(column: str, versions: Iterable[tuple[dict[str, Any], AdventureResult]]) -> Frame:
    """A row for each version: its own columns, the chance of getting through, and where it ends."""
    given = list(versions)
    ends = [ends_of(each) for _, each in given]
    names = dict.fromkeys(name for each in ends for name in each)
    rows = (
        {column: own[column]}
        | each.completed.to_dict()
        | own
        | {"every_scene_won": float(each.win), "verdict": each.verdict}
        | {f"ends in: {name}": ended.get(name, 0.0) for name in names}
        for (own, each), ended in zip(given, ends, strict=True)
    )
    return Frame.of_records(rows, index=[column], floats=["exact"])
