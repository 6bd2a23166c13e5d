"""What experts keep for later, found by playing the adventure each way."""

from collections.abc import Sequence

from mmstats.adventures.playing import Evening
from mmstats.characters.adventures import Adventure
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.fights.batches import other_seed

THRIFT = {
    "best": "",
    "knockout": "spend hero points and Luck only against a knockout, and use no extra effort",
    "none": "keep their hero points and Luck, and use no extra effort",
}
"""From the most lavish: how experts may spend in a scene, and that in words."""
_TRIALS = 3000
"""Whatever the run's own trials, which must change how precise an answer is and not how experts play."""
_TOLERANCE = 0.002


def _is_expert(encounter: Encounter, place: int) -> bool:
    return encounter._tactics_of(place).hero_points == "best"


def thrifty(encounter: Encounter, spending: str) -> Encounter:
    def sparing(place: int, hero: Character) -> Character:
        if not _is_expert(encounter, place):
            return hero
        own = hero.tactics or encounter._tactics_of(place)._without_orders()
        never = [*own.never, *["Extra effort"] * ("Extra effort" not in own.never)]
        return hero.replace(tactics=own.replace(hero_points=spending, never=never))

    if spending == "best":
        return encounter
    return encounter._version(heroes=[sparing(*each) for each in enumerate(encounter.heroes)])


def best_thrift(adventure: Adventure, seed: int, workers: int | None) -> list[str]:
    """For each scene, a key of THRIFT. Each is settled in turn, on other dice than are reported."""
    staged, chosen = adventure._staged, ["best"] * len(adventure.scenes)

    def chance(spending: Sequence[str]) -> float:
        evening = Evening(adventure, list(map(thrifty, staged, spending)), other_seed(seed))
        totals = evening.totals(_TRIALS, workers, "Weighing what to keep for later")
        return (totals.completed + totals.won / 2) / _TRIALS

    open_to_choice = [
        place
        for place, each in enumerate(staged[:-1])
        if any(_is_expert(each, hero) for hero in range(len(each.heroes)))
    ]
    best = chance(chosen) if open_to_choice else 0.0
    for place in open_to_choice:
        for spending in list(THRIFT)[1:]:
            tried = [*chosen[:place], spending, *chosen[place + 1 :]]
            if (found := chance(tried)) > best + _TOLERANCE:
                best, chosen = found, tried
    return chosen
