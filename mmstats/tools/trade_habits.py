"""The trades that each fighter makes in an encounter, under its tactics and orders."""

from collections import defaultdict
from statistics import median_low

from mmstats.characters.encounters import Encounter
from mmstats.combat.setup.layouts import Layout
from mmstats.exact.best_attacks import Trades
from mmstats.fights.decoding import events_of

WATCHED, _MOST_EVENTS = 40, 30_000
"""So many fights are watched; or fewer, if they reach so many events in all."""


def trades_of(encounter: Encounter, seed: int) -> list[Trades]:
    """By place. The limits are those that the fight is set up with."""
    layout = Layout(encounter)
    profiles = [layout.profiles[kind] for kind in layout.kind_of[: len(encounter.fighters)]]
    watch = any(each.all_out_attack or each.defensive_attack for each in profiles)
    stances = _stances(layout, seed) if watch else {}
    return [
        Trades(int(each.power_attack), int(each.accurate_attack), stances.get(kind, 0))
        for kind, each in zip(layout.kind_of, profiles, strict=False)
    ]


def _stances(layout: Layout, seed: int) -> dict[int, int]:
    """For each kind of fighter, the median of what its attack checks gain from its Dodge and Parry.

    That turns on the danger that it is in, which no pairing shows, so fights are watched for it.
    """
    kinds = dict(zip(layout.names, layout.kind_of, strict=True))
    seen, read = defaultdict[int, list[int]](list), 0
    for number in range(WATCHED):
        stances: dict[str | None, int] = {}
        for each in (events := events_of(layout, seed, number)):
            if each.event == "round":
                stances = {}
            elif each.event == "trade":
                stances[each.fighter] = (each.bonus or 0) + (each.amount or 0)
            elif each.event == "attack" and each.roll is not None:
                seen[kinds[str(each.fighter)]].append(stances.get(each.fighter, 0))
        if (read := read + len(events)) > _MOST_EVENTS:
            break
    return {kind: median_low(made) for kind, made in seen.items()}
