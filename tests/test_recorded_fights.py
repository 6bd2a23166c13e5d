"""Fights are played exactly as they were recorded."""

from types import SimpleNamespace
from unittest.mock import patch

import pytest
from recorded_fights import ENCOUNTERS, REPLAYS, played, recorded, row_of

import mmstats as mm
from mmstats.characters.tactics import CHOICES, ORDERS, PRESETS
from mmstats.combat.playing import watch
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state import events
from mmstats.fights.decoding import _REASONS, events_of
from mmstats.rules.options import DEFAULTS
from mmstats.rules.traits import MODELLED_ADVANTAGES


@pytest.fixture(scope="module")
def fights():
    """What the tests read, from one pass over the encounters."""
    seen = SimpleNamespace(rows=[], encounters=[], kinds=set(), reasons=set())

    def watched(*arguments):
        ending, log = watch(*arguments)
        seen.kinds.update(log["kind"].tolist())
        return ending, log

    with patch("mmstats.fights.decoding.watch", watched):
        for number in range(ENCOUNTERS):
            result, replays = played(number)
            seen.rows.append(row_of(number, result, replays))
            seen.encounters.append(result.encounter)
            seen.reasons.update(event.reason for each in replays for event in each._events)
    return seen


def test_tallies_and_replays_are_as_recorded(fights):
    assert fights.rows == recorded(), "If this change is meant, run: python tests/recorded_fights.py"


def test_the_record_has_every_house_rule_choice_of_tactics_and_advantage(fights):
    encounters = fights.encounters
    tactics = {each._tactics_of(place) for each in encounters for place in range(len(each.fighters))}
    fighters = [fighter for each in encounters for fighter in each.fighters]
    assert {name for each in encounters for name in each.rules.changes()} == set(DEFAULTS)
    assert {each.preset for each in tactics} == set(PRESETS)
    assert {name for each in tactics for name in each._orders} == set(ORDERS)
    for name, values in CHOICES.items():
        assert {getattr(each, name) for each in tactics} == set(values)
    assert [name for name in MODELLED_ADVANTAGES if not any(each.advantage(name) for each in fighters)] == []


def test_the_recorded_replays_have_every_kind_of_event(fights):
    assert fights.kinds == set(range(events.FAVORS + 1))


def test_the_recorded_replays_give_every_reason(fights):
    bully = mm.Character(name="Bully", pl=10, initiative=30, tactics={"attack_first": "Mayor"})
    escort = mm.Encounter(  # No random scene happens to have a ward attacked in time.
        heroes="pl10",
        villains=[bully, mm.Character(pl=10)],
        bystanders=mm.Character(name="Mayor", pl=20),
        endings=[{"when": "out('Mayor')", "result": "loss"}],
    )
    layout = Layout(escort)
    further = {each.reason for fight in range(REPLAYS) for each in events_of(layout, ENCOUNTERS, fight)}
    assert fights.reasons | further == {None, *_REASONS.values()}
