"""All that is measured for a run sheet: the odds, what each foe does first, and the dial."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.characters.variants import leader_of
from mmstats.fights.batches import fight_all, tool_trials
from mmstats.fights.first_turns import Opening, openings
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.parallel.pools import Pool
from mmstats.results import plain
from mmstats.rules.custom import MOST_RULES
from mmstats.sampling.runs import checked_seed
from mmstats.tools.steering import MeasuredMove, Steering, Way
from mmstats.tools.steering_moves import WAYS

_TURNS, _FEWEST, _MOST, _PILOT = 100_000, 300, 2000, 50
"""Each version gets about so many turns, in between so many fights, so that a browser is soon done."""
_REPLAYS = 40
"""One fight in so many is read for its openings, and at least 20."""


class Group(NamedTuple):
    """Copies of one fighter, who share a row or a card."""

    name: str
    fighter: Character
    places: tuple[int, ...]


def groups_of(encounter: Encounter) -> list[Group]:
    names, alike = encounter.names, defaultdict[Any, list[int]](list)
    for place, fighter in enumerate(encounter.fighters):
        alike[encounter._side_of(place), stem(names[place]), fighter._with(name="")].append(place)
    return [
        Group(shared if len(places) > 1 else names[places[0]], encounter.fighters[places[0]], tuple(places))
        for (_, shared, _), places in alike.items()
    ]


class RunSheet(NamedTuple):
    """
    Attributes:
        foes: Each group of villains with its opening, which is None if it never acted in the `replays`.
        dial: By "badly" and "too well"; None where the fight hardly ever goes so. It is empty if the scene
            has all the custom rules that it can, since the dial needs one.
        from_the_start: Moves that are measured as made before the first round.
    """

    fight: FightResult
    foes: tuple[tuple[Group, Opening | None], ...]
    replays: int
    dial: Mapping[str, Way | None]
    from_the_start: tuple[MeasuredMove, ...]

    def to_dict(self) -> dict[str, Any]:
        foes = [
            {"name": group.name, "count": len(group.places), "opening": opening and opening._asdict()}
            for group, opening in self.foes
        ]
        data: dict[str, Any] = plain(self._asdict() | {"foes": foes})
        return data


def run_sheet(
    encounter: Encounter, *, trials: int | None = None, seed: int | None = None, workers: int | None = None
) -> RunSheet:
    encounter, seed, pool = checked_encounter(encounter), checked_seed(seed), Pool.of(workers, None)
    if trials is None:
        (pilot,) = fight_all(pool, [encounter], _PILOT, seed, "Fighting")
        trials = min(max(round(int(_TURNS / max(pilot.mean_turns, 1)), -2), _FEWEST), _MOST)
    trials = tool_trials(trials)
    steering = Steering(encounter, trials, seed, pool)
    replays = min(max(trials // _REPLAYS, 20), trials, 200)
    groups = [each for each in groups_of(encounter) if encounter._side_of(each.places[0]) == 1]
    firsts = openings(encounter, [each.places for each in groups], replays, seed)
    foes = tuple(zip(groups, firsts, strict=True))
    leading = next(opening for group, opening in foes if leader_of(encounter) in group.places)
    ways = {way: steering.way(way) for way in WAYS if len(encounter.rules.custom) < MOST_RULES}
    return RunSheet(
        steering.base.result,
        foes,
        replays,
        ways,
        steering.from_the_start(leading.favorite if leading else None),
    )
