"""What must hold on any field, checked from the replays of seeded random ones and without the kernel."""

import math
from collections import defaultdict
from functools import cache
from random import Random

import numpy as np
import pytest
from fighting import error_of
from scenery import on_some_field

import mmstats as mm
from mmstats.characters.field import field_of
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of

FEET = {-5: 1, -4: 1, -3: 3, -2: 6, -1: 15, 0: 30, 1: 60, 2: 120, 3: 250, 4: 500, 12: 84_480}
BANDS = {-3: 10, -1: 50, 0: 100, 1: 200}
ROUNDING = 0.25


def spot(event):
    return np.array([event.x, event.y, event.height])


@cache
def fights(seed):
    met = on_some_field(Random(seed))
    layout = Layout(met)
    return met, [events_of(layout, seed, number) for number in range(4)]


def walk(met, events):
    """Each event, with where everyone is and who stands as it happens."""
    where = dict(zip(met.names, map(np.array, field_of(met).starts), strict=True))
    up = {name for name, each in zip(met.names, met.fighters, strict=True) if each.arrives is None}
    for at, event in enumerate(events):
        if event.event in ("move", "plummet"):
            where[event.fighter] = spot(event)
        up = up | {event.fighter} if event.event in ("arrive", "rise") else up
        up = up - {event.fighter} if event.event in ("fall", "flee") else up
        yield at, event, where, up


def attack_of(met, event):
    owner = met.fighters[met.names.index(event.fighter)]
    named = [each for each in owner.attacks if each.name == event.attack]
    return owner, named[0] if len(named) == 1 else None


@pytest.mark.parametrize("seed", range(120))
def test_nobody_goes_or_strikes_further_than_the_rules_allow(seed):
    met, replays = fights(seed)
    ground, sheets = field_of(met), dict(zip(met.names, met.fighters, strict=True))
    for events in replays:
        gone, crowds = defaultdict(float), defaultdict(set)
        effort = {
            (each.round, each.fighter)
            for each in events
            if each.event in ("extra effort", "takedown", "rule")
        }
        for _, event, where, _ in walk(met, events):
            if event.event == "move":
                assert 0 <= event.height <= ground.ceiling + ROUNDING
                assert event.detail == "flee" or math.hypot(event.x, event.y) <= ground.room + 11
                sheet, turn = sheets[event.fighter], (event.round, event.fighter)
                ranks = [sheet.speed, *filter(None, (sheet.flight or sheet.aloft, sheet.teleport))]
                step = max(FEET[rank] for rank in ranks + [sheet.leaping - 2] * bool(sheet.leaping))
                gone[turn] += (event.amount - 0.5) * (event.detail not in ("land", "shield"))
                assert turn in effort or gone[turn] <= 2 * step
                assert event.height == 0 or sheet.flight or sheet.aloft or event.detail in ("jump", "charge")
            if event.event == "attack" and event.dc is not None and (found := attack_of(met, event))[1]:
                sheet, attack = found
                feet = np.linalg.norm(where[event.fighter] - where[event.target]) - ROUNDING
                if attack.range == "close":
                    assert feet <= 5 + sheet.reach + attack.reach
                    crowds[event.round, event.target].add(event.fighter)
                else:
                    assert feet <= BANDS[attack.extended_range] * max(attack.rank, 1)
        assert max(map(len, crowds.values()), default=0) <= 8


def depth_in(area, point):
    """How far inside the shape a point is; negative outside. Only level cones and lines are asked about."""
    offset = point - spot(area)
    if area.detail == "cylinder":
        base = max(area.height - area.amount, 0)
        above = min(point[2] - base + 1, base + area.amount - point[2])
        return min(area.amount - math.hypot(*offset[:2]), above)
    if area.to_x is None:
        return math.inf if area.amount is None else area.amount - np.linalg.norm(offset)
    turn = math.atan2(offset[1], offset[0]) - math.atan2(area.to_y - area.y, area.to_x - area.x)
    along, aside = np.hypot(*offset[:2]) * math.cos(turn), np.hypot(*offset[:2]) * math.sin(turn)
    half = along / 2 if area.detail == "cone" else 3
    return min(along, area.amount - along, half - math.hypot(aside, offset[2]))


@pytest.mark.thorough
def test_an_area_catches_whoever_is_in_it():
    shapes = set()
    for seed in range(250):
        met, replays = fights(seed)
        for events in replays:
            for at, area, where, up in walk(met, events):
                if area.event != "area" or not (attack := attack_of(met, area)[1]):
                    continue
                if (
                    area.to_x is not None
                    and math.hypot(area.to_x - area.x, area.to_y - area.y) < area.amount - 0.1
                ):
                    continue
                caught = set()
                for each in events[at + 1 :]:
                    if each.event in ("area", "move", "round", "readied", "end", "extra effort"):
                        break
                    if each.event == "attack" and (each.fighter, each.attack) == (area.fighter, area.attack):
                        caught.add(each.target)
                depths = {name: depth_in(area, where[name]) for name in up}
                assert all(depths[name] > -ROUNDING for name in caught)
                assert attack.range != "close" or area.fighter not in caught
                sides = dict(zip(met.names, map(met._side_of, range(len(met.names))), strict=True))
                sparing = attack.selective or attack.shape == "shapeable"
                # One who obeys a foe picks out its own side.
                obeys = any(event[:3] == (area.round, "obey", area.fighter) for event in events)
                assert not sparing or {sides[name] == sides[area.fighter] for name in caught} <= {obeys}
                limited = sparing or "targets" in attack._given or attack.range == "perception"
                if caught and not limited and each.event not in ("end", "readied"):
                    inside = {name for name in up if depths[name] > ROUNDING}
                    assert inside - {area.fighter} <= caught
                    shapes.add(attack.shape)
    assert shapes == {"burst", "cloud", "cone", "cylinder", "line", "perception"}


@pytest.mark.parametrize("seed", range(24))
def test_a_field_mirrored_or_turned_gives_the_same_odds(seed):
    met, trials = on_some_field(Random(500 + seed)), 1500
    # In fives, so that turning by a 3-4-5 triangle leaves whole numbers.
    starts = [(5 * round(x / 5), 5 * round(y / 5)) for x, y, _ in field_of(met).starts]

    def chance(turned):
        fighters = [each.replace(at=turned(*start)) for each, start in zip(met.fighters, starts, strict=True)]
        tasks = [task.replace(at=task.at and turned(*task.at)) for task in met.tasks]
        return mm.fight(
            met._with_fighters(fighters).replace(tasks=tasks), trials=trials, seed=1
        ).win.simulated

    usual = chance(lambda x, y: (x, y))
    for turned in (lambda x, y: (x, -y), lambda x, y: ((3 * x - 4 * y) // 5, (4 * x + 3 * y) // 5)):
        assert abs(chance(turned) - usual) < 4 * math.sqrt(2) * error_of(usual, trials)
