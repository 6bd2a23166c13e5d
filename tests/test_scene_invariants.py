"""What must hold with any scene, custom rules, field or powers, checked on seeded random ones."""

from collections import Counter
from random import Random

import pytest
from fighting import assert_same_alone_as_in_a_run, tallies
from scenery import on_some_field, some_scene, with_some_powers, with_some_rules

from mmstats.characters.orders import Roll
from mmstats.characters.scenes import arrival_formula
from mmstats.combat.arenas import Arena
from mmstats.combat.machines import Interpreted
from mmstats.combat.setup.layouts import Layout
from mmstats.fights.decoding import events_of
from mmstats.rules.arithmetic import evaluate


@pytest.mark.parametrize("seed", range(80))
@pytest.mark.parametrize("some", [some_scene, with_some_rules, on_some_field, with_some_powers])
def test_a_scene_is_the_same_alone_and_told_as_in_a_run(some, seed):
    layout, count = Layout(some(Random(seed))), 150
    assert_same_alone_as_in_a_run(layout, seed, count)


@pytest.mark.parametrize("seed", range(211, 219))
@pytest.mark.parametrize("some", [some_scene, with_some_rules, on_some_field, with_some_powers])
def test_plain_python_plays_a_scene_within_bounds_and_alike(some, seed):
    layout = Layout(some(Random(seed)))
    compiled, plain = Arena(layout, seed), Arena(layout, seed, Interpreted)
    assert plain.play(0, 1).tolist() == compiled.play(0, 1).tolist()
    assert tallies(plain) == tallies(compiled)


class Stage:
    """The state that a replay's events imply, kept without the kernel."""

    def __init__(self, met):
        self.met, self.roll, self.round, self.done = met, Roll(met), 1, set()
        self.fighters = dict(zip(met.names, met.fighters, strict=True))
        self.waiting = {name for name, each in self.fighters.items() if each.arrives}
        self.out, self.fled = set(), set()
        self.staggered = {name for name, each in self.fighters.items() if each.staggered}
        self.bruises = Counter({name: each.bruises for name, each in self.fighters.items()})

    def stands(self, name):
        return name not in self.waiting | self.out | self.fled

    def holds(self, formula, owner=None):
        def meaning(step):
            if step.word in ("round", "done"):
                return self.round if step.word == "round" else step.name in self.done
            names = [self.met.names[at] for at in self.roll.group(step.name)] if step.name else [owner]
            if step.word in ("standing", "bruises"):
                return sum(map(self.stands if step.word == "standing" else self.bruises.get, names))
            return len(getattr(self, step.word).intersection(names))

        return evaluate(formula, meaning) != 0

    def ending(self):
        return next((each.name for each in self.met.endings if self.holds(each.when)), None)

    def follow(self, event):
        name = event.fighter
        if event.event in ("fall", "rise"):
            self.out ^= {name}
        self.waiting -= {name} if event.event == "arrive" else set()
        self.fled |= {name} if event.event == "flee" else set()
        self.done |= {event.detail} if event.event == "progress" and event.result == "done" else set()
        if event.event == "damage":
            self.bruises[name] = event.amount
            self.staggered |= {name} if event.result == "staggered" else set()
        if event.event == "mend":
            self.bruises[name] -= event.amount
            self.staggered -= {name} if "staggered" in (event.result or "") else set()


@pytest.mark.parametrize("seed", range(300, 400))
def test_arrivals_flights_and_endings_come_when_their_formulas_say(seed):
    met = some_scene(Random(seed))
    layout, bystanders = Layout(met), met.names[len(met.heroes + met.villains) :]
    for number in range(4):
        stage, (*events, end) = Stage(met), events_of(layout, seed, number)
        for at, event in enumerate(events):
            if event.event == "round":
                assert event.round == 1 or stage.ending() is None
                stage.round = event.round
                due = {
                    name
                    for name in stage.waiting
                    if stage.holds(arrival_formula(stage.fighters[name].arrives), name)
                }
                assert due == {each.fighter for each in events[at:] if each[:2] == (event.round, "arrive")}
            if event.event == "flee":
                assert stage.holds(stage.fighters[event.fighter].flees, event.fighter)
            if event.event in ("attack", "task", "defend", "flee"):
                assert stage.stands(event.fighter)
            if event.event == "attack":
                assert stage.stands(event.target)
                assert event.fighter not in bystanders
            if event.event == "task":
                assert event.detail not in stage.done
            stage.follow(event)
        if end.detail is None:
            assert stage.ending() is None
        elif not any(each.arrives for each in met.fighters):
            now, stage.round = stage.ending(), stage.round + 1
            assert end.detail == (now or stage.ending())
