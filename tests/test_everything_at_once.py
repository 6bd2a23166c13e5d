"""Random encounters and adventures that use every feature together, held to all the invariants.

For a longer run: python tests/test_everything_at_once.py FIRST END [NAME...]
"""

import json
import math
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest
from fighting import assert_same_alone_as_in_a_run, tallies
from scenery import some_adventure, with_everything
from test_field_invariants import BANDS, ROUNDING, spot
from test_scene_invariants import Stage

import mmstats as mm
from mmstats.adventures.playing import Evening
from mmstats.adventures.replays import replay_of
from mmstats.characters.field import field_of
from mmstats.characters.scenes import arrival_formula
from mmstats.combat.arenas import Arena
from mmstats.combat.machines import Interpreted
from mmstats.combat.setup.casts import cast_of, names_of
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of
from mmstats.fights.events import HERO_POINT
from mmstats.fights.replays import Replay

OWN_WILL = {
    "healing",
    "recover",
    "defend",
    "aid",
    "join team",
    "inspire",
    "extra effort",
    "interpose",
    "feint",
}
OWN_WILL |= {
    "demoralize",
    "escape",
    "wake",
    "task",
    "flee",
    "summon",
    "deflect",
    "cover",
    "daze",
    "leadership",
}
OWN_WILL |= {"ready", "readied", "disarm", "activate", "force reroll", "break out"}
SUFFERED = {"damage", "affliction", "weaken", "resistance", "area dodge", "mend", "move", "plummet", "fall"}


class Watcher(Stage):
    """A stage that also knows of creatures, control, places and what is spent."""

    def __init__(self, met):
        super().__init__(met)
        cast = cast_of(met)
        self.cast = dict(zip(names := names_of(met, cast), cast, strict=True))
        self.masters = {name: names[each.master] for name, each in self.cast.items() if each.summoned}
        self.companions = {
            name
            for name, master in self.masters.items()
            if all(each.present for each in self.fighters[master].summons)
        }
        self.waiting |= {
            name
            for name, master in self.masters.items()
            if name not in self.companions or master in self.waiting
        }
        self.points = Counter({name: met._hero_points_of(place) for place, name in enumerate(met.names)})
        self.ground = None if met.distance is None else field_of(met)
        self.where = (
            dict(zip(met.names, map(np.array, self.ground.starts), strict=True)) if self.ground else {}
        )
        self.puppet, self.uses = None, Counter()

    def is_here(self, name):
        return name not in self.waiting | self.fled

    def follow(self, event):
        name = event.fighter
        super().follow(event)
        if event.event == "enter":
            self.bruises[name], self.points[name] = event.amount, event.total
            self.staggered = self.staggered - {name} | (
                {name} if "staggered" in (event.result or "") else set()
            )
        if event.event == "arrive":
            self.waiting -= {each for each in self.companions if self.masters[each] == name}
        if event.event == "summoned":
            self.waiting -= {name}
        if event.event == "vanish":
            self.waiting |= {name}
        if event.event in ("move", "plummet", "summoned") and self.ground:
            self.where[name] = spot(event)
        if event.event in ("obey", "round"):
            self.puppet = name
        if event.trait == "game master":
            self.points[event.other] += 1
        self.points[name] -= event.detail == HERO_POINT

    def check(self, event, later):
        name, kind = event.fighter, event.event
        if kind == "round":
            self.check_round(event, later)
        if kind in OWN_WILL:
            assert self.stands(name)
        if kind in SUFFERED:
            assert self.is_here(name)
        if kind in ("fall", "rise"):
            assert (name in self.out) == (kind == "rise")
        if kind == "flee":
            assert self.holds(self.fighters[name].flees, name)
        if kind == "task":
            assert event.detail not in self.done
        if kind == "attack":
            assert self.stands(event.target) or event.target == name == self.puppet  # It was reflected.
            assert self.stands(name) or name == self.puppet or event.detail == "no check"
            self.check_reach(event)
        if kind == "summoned":
            assert self.is_here(event.other) or name in self.companions
        if kind == "move":
            assert 0 <= event.height <= self.ground.ceiling + ROUNDING
            assert name in self.masters or self.fighters[name].flees or self.is_inside(event)
        if kind == "rule":
            self.uses[name, event.detail] += 1
            limits = [each.uses or math.inf for each in self.met.rules.custom if each.name == event.detail]
            assert self.uses[name, event.detail] <= sum(limits)
        if kind == "use":
            assert event.amount is None or event.amount >= 0

    def is_inside(self, event):
        return math.hypot(event.x, event.y) <= self.ground.room + 11

    def check_round(self, event, later):
        assert event.round == 1 or self.ending() is None
        self.round = event.round
        due = {
            name
            for name in self.waiting - set(self.masters)
            if self.holds(arrival_formula(self.fighters[name].arrives), name)
        }
        assert due == {each.fighter for each in later if each[:2] == (event.round, "arrive")}
        for name in set(self.masters) - self.companions:
            assert not self.is_here(name) or self.stands(self.masters[name])

    def check_reach(self, event):
        sheet = self.cast[event.fighter].character
        named = [each for each in sheet.attacks if each.name == event.attack]
        if event.dc is None or len(named) != 1 or not {event.fighter, event.target} <= set(self.where):
            return
        (attack,), feet = (
            named,
            np.linalg.norm(self.where[event.fighter] - self.where[event.target]) - ROUNDING,
        )
        if attack.range == "close" and not attack.homing:
            assert feet <= 5 + sheet.reach + attack.reach
        if attack.range == "ranged" and not attack.homing:
            assert feet <= BANDS[attack.extended_range] * max(attack.rank, 1)


def watch(met, events):
    watcher = Watcher(met)
    for at, event in enumerate(events[:-1]):
        try:
            watcher.check(event, events[at:])
            watcher.follow(event)
            assert event.fighter not in met.names or watcher.points[event.fighter] >= 0
        except AssertionError as error:
            error.add_note(str(Replay._of(0, events[max(at - 14, 0) : at + 1] + events[-1:], met)))
            raise
    assert events[-1].detail is not None or watcher.ending() is None


@pytest.mark.parametrize("seed", range(25))
def test_a_fight_is_the_same_alone_and_told_as_in_a_run(seed):
    layout, count = Layout(with_everything(Random(seed))), 40
    assert_same_alone_as_in_a_run(layout, seed, count)


@pytest.mark.parametrize("seed", [*range(25), 40088])  # In the last, a side effect drops its user.
def test_its_replays_keep_to_the_rules_and_can_be_told(seed):
    met = with_everything(Random(seed))
    layout = Layout(met)
    for number in range(3):
        events = events_of(layout, seed, number)
        watch(met, events)
        replay = Replay._of(number, events, met)
        assert "None" not in replay + replay.story


@pytest.mark.parametrize("seed", range(3))
def test_plain_python_plays_it_within_bounds_and_alike(seed):
    layout = Layout(with_everything(Random(seed)))
    compiled, plain = (Arena(layout, seed, machine, seed % 2 > 0) for machine in (None, Interpreted))
    for arena in (plain, compiled):
        arena.play(0, 1)
    assert tallies(plain) == tallies(compiled)
    assert plain.read(plain.fight.log).tobytes() == compiled.read(compiled.fight.log).tobytes()


@pytest.mark.parametrize("seed", range(4))
def test_its_result_adds_up_and_is_the_same_from_a_file(seed, tmp_path):
    met = with_everything(Random(seed))
    mm.save(met, tmp_path / "all.toml")
    result, again = (
        mm.fight(each, trials=40, seed=1) for each in (met, mm.load_encounter(tmp_path / "all.toml"))
    )
    assert (result.encounter, str(result.in_full())) == (again.encounter, str(again.in_full()))
    assert sum(row["simulated"] for row in result._endings.records()) == pytest.approx(1)
    assert "None" not in str(result)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["trials"] == 40


@pytest.mark.parametrize("seed", range(8))
def test_an_adventure_is_told_as_it_was_played(seed):
    night = some_adventure(Random(seed))
    evening = Evening(night, night._staged, seed)
    completed = evening.completed(evening.wins(evening.passages(range(20))))
    for number in (0, 19):
        replay = replay_of(evening, number)
        assert (replay.outcome == "win") == completed[number]
        assert "None" not in replay + replay.story
        for _, met, events in replay._played:
            watch(met, events)


@pytest.mark.parametrize("seed", range(1))
def test_plain_python_plays_an_adventure_within_bounds_and_alike(seed):
    night = some_adventure(Random(seed))
    compiled, plain = (Evening(night, night._staged, seed) for _ in range(2))
    plain.idle.put([Arena(*each, Interpreted) for each in zip(plain.layouts, plain.seeds, strict=True)])
    for one, other in zip(plain.passages(range(1)), compiled.passages(range(1)), strict=True):
        assert np.array_equal(one.parties, other.parties)  # Not their bytes, since records have gaps.
        assert one.endings.tolist() == other.endings.tolist()


if __name__ == "__main__":
    first, end, *words = sys.argv[1:]
    tests = [each for name, each in list(globals().items()) if name.startswith("test_")]
    for test in (each for each in tests if not words or any(word in each.__name__ for word in words)):
        for seed in range(int(first), int(end)):
            try:
                with tempfile.TemporaryDirectory() as folder:
                    test(*[seed, Path(folder)][: test.__code__.co_argcount])
            except Exception:
                print(f"{test.__name__} fails with seed {seed}:\n{traceback.format_exc(-2)}", flush=True)
