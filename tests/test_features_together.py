"""Pairs of features, each played as a game master would expect."""

import json
from itertools import pairwise

import pytest
from fighting import dummy, event, fighter, happens, matching
from test_powers import AURA, IMP, SURE, SWAY, met, on_dice, told
from test_reports import Pdf

import mmstats as mm

CONTROL = SWAY | {"name": "Sway", "rank": 60}
BURST = {"area": True, "range": "ranged"}
WALL = dummy("Wall", toughness=90, will=200)
DEFUSE = {"name": "Defuse", "skill": "strength", "dc": 1, "successes": 3}


def controller(*victims):
    return fighter("Witch", CONTROL, toughness=90, tactics=mm.Tactics("simple", attack_first=victims))


def targets(events, name, number=1):
    return [each.target for each in matching(events, event("attack", name, round=number))]


@pytest.mark.parametrize("distance", [None, 40])
def test_the_creatures_of_a_summoner_who_flees_go_with_it(distance):
    witch = dummy("Witch", summons=[{"creature": IMP}], flees="round >= 2")
    events = on_dice(met([witch], [WALL], distance=distance, room=50))
    happens(events, event("summoned"), [event("flee", "Witch"), event("vanish", "Witch's Imp"), event("end")])


def test_a_sidekick_arrives_with_its_hero_and_stays_when_it_flees():
    late = dummy("A", summons=[{"creature": IMP, "present": True}], arrives=2, flees="round >= 3")
    events = on_dice(met([late], [WALL]))
    assert [bool(targets(events, "A's Imp", number)) for number in (1, 2, 3)] == [False, True, True]


def test_a_controlled_worker_leaves_its_task_to_the_next_best():
    heroes = [fighter("A", strength=9, will=0), fighter("C", strength=2, toughness=90, will=200)]
    witch = controller("A").replace(initiative=900)
    events = on_dice(met(heroes, [witch], tasks=[DEFUSE]))
    happens(events, event("fall", "A"), event("obey", "A"), event("task", "C"))
    assert not matching(events, event("task", "A"))


def test_one_who_is_controlled_does_not_flee():
    events = on_dice(met([controller("Thief")], [fighter("Thief", flees="round >= 1"), WALL]))
    assert targets(events, "Thief") == ["Wall"]
    assert not matching(events, event("flee"))


def test_control_ends_when_the_controller_flees_and_the_story_says_so():
    encounter = met([controller("A").replace(flees="round >= 2", initiative=90), WALL], [fighter("A"), WALL])
    happens(on_dice(encounter), event("obey", "A"), event("flee", "Witch"), event("rise", "A", round=2))
    assert "A is free of Sway" in mm.fight(encounter, trials=1, seed=1).replay(0).story


def test_a_controlled_summoner_loses_its_creatures():
    events = on_dice(met([dummy("A", summons=[{"creature": IMP}]), WALL], [controller("A")]))
    happens(events, event("summoned"), event("fall", "A"), event("vanish", "A's Imp"))


def test_the_controlled_place_an_area_on_their_own_side_and_not_on_their_controller():
    friends = [WALL.replace(name=name, at=at) for name, at in (("Near", [20, 9]), ("Far", [200, 0]))]
    events = on_dice(met([controller("A")], [fighter("A", BURST, at=[40, 0]), *friends], distance=10))
    happens(events, event("obey", "A"), event("area", "A"))
    assert targets(events, "A") == ["Near"]


@pytest.mark.parametrize("distance", [None, 200])
def test_the_area_of_one_who_is_controlled_takes_one_use_for_all_whom_it_catches(distance):
    bomber = fighter("A", BURST | {"uses": 2}, at=distance and [100, 90])
    events = on_dice(met([controller("A")], [bomber, WALL, WALL], distance=distance))
    assert [len(targets(events, "A", number)) for number in (1, 2, 3)] == [2, 2, 0]


def test_an_aura_works_from_its_owners_arrival():
    torch = WALL.replace(name="Torch", attacks=[AURA], arrives=3, parry=-20)
    events = on_dice(met([fighter("A", toughness=90)], [torch], distance=20), *[10] * 30)
    assert matching(events, event("aura", "Torch"))[0].round == 3


def test_one_who_falls_to_an_aura_uses_no_extra_effort():
    torch = fighter("Torch", attacks=[AURA | {"rank": 12}, {"name": "Hit"}])
    encounter, fell = met([fighter("A"), fighter("C")], [torch], "expert"), 0
    for number in range(150):
        events = told(encounter, number)
        for blow, fall, then in zip(events, events[1:], events[2:], strict=False):
            if fall.event == "fall" and blow.attack == "Aura":
                fell += 1
                assert then.event != "extra effort"
    assert fell > 20


def test_homing_stops_once_a_reflected_attack_has_dropped_its_maker():
    mirror = fighter("Mirror", attacks=[], deflect=12, reflect=True, dodge=60, toughness=90)
    mirror = mirror.replace(tactics={"opening": ["Defend", "Defend", "Deflect"], "preset": "simple"})
    shooter = fighter("A", {"range": "ranged", "homing": 3, "rank": 60}, dodge=-40)
    events = on_dice(met([mirror], [shooter, WALL]), *[10] * 60)
    assert len(matching(events, event("homing", round=2))) == 1
    happens(events, event("reflect", round=3), event("fall", "A"))
    assert len(matching(events, event("reflect"))) == 1


def test_nullify_is_not_tried_again_to_the_point_of_collapse():
    quell = fighter("A", {"effect": "nullify", "rank": 1} | SURE)
    events = on_dice(met([quell, fighter("C")], [dummy(protection=10, will=60)]))
    assert [each.result for each in matching(events, event("fatigue"))] == ["fatigued", "exhausted"]
    assert len(matching(events, event("extra effort", "A"))) == 2


@pytest.mark.parametrize(
    "unable", [{"minion": True}, {"tactics": {"preset": "simple", "never": ["Extra effort"]}}]
)
def test_nullify_is_not_tried_again_without_extra_effort(unable):
    quell = fighter("A", {"effect": "nullify", "rank": 1} | SURE, **unable)
    events = on_dice(met([quell, fighter("C")], [dummy(protection=10, will=60)]))
    assert len(matching(events, event("nullify"))) == 1
    assert matching(events, event("nullified", detail="no extra effort"))
    assert not matching(events, event("fatigue"))


def test_one_who_obeys_uses_no_extra_effort_on_nullify():
    quell = fighter("A", {"effect": "nullify", "rank": 1} | SURE)
    events = on_dice(met([controller("A").replace(initiative=900)], [quell, WALL.replace(protection=10)]))
    assert matching(events, event("nullified", "Wall", detail="no extra effort"))
    assert not matching(events, event("extra effort"))


@pytest.mark.parametrize(("will", "spoiled"), [(200, True), (0, False)])
def test_luck_control_spoils_a_critical_on_a_sidekick_only_while_its_hero_can_act(will, spoiled):
    dog = {"creature": {"name": "Dog", "pl": 1, "attacks": []}, "present": True}
    hero = dummy("A", luck_control=1, hero_points=5, will=will, summons=[dog])
    stun = SWAY | {"name": "Stun", "rank": 60, "conditions": ["dazed", "stunned"]}
    mind = fighter("Mind", stun, initiative=900, tactics=mm.Tactics("simple", attack_first=["A"]))
    brute = fighter("B", {"improved_critical": 4}, tactics=mm.Tactics("simple", target="random"))
    encounter = met([hero], [mind, brute])
    on_the_dog = [
        then.event == "force reroll"
        for number in range(60)
        for blow, then in pairwise(told(encounter, number))
        if (blow.event, blow.target, blow.result) == ("attack", "A's Dog", "critical hit")
    ]
    assert on_the_dog
    assert any(on_the_dog) == spoiled


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
def test_a_ranged_area_spares_its_user_when_it_is_surrounded(tactics):
    places = ([3, 0], [-3, 0], [0, 3], [0, -3], [2, 2], [-2, -2])
    crowd = [fighter("Thug", {"rank": 1}, at=at) for at in places]
    encounter = met([fighter("A", BURST, at=[0, 0])], crowd, tactics, distance=0)
    caught = [
        each.target for number in range(5) for each in matching(told(encounter, number), event("attack", "A"))
    ]
    assert len(caught) > 30
    assert "A" not in caught


def test_a_second_turn_summons_a_second_creature_and_a_sides_rule_reaches_them():
    rules = [{"changes": "turns", "to": "2", "who": "A"}, {"changes": "attack", "to": "30", "who": "heroes"}]
    witch = dummy("A", summons=[{"creature": IMP, "count": 2}])
    events = on_dice(met([witch], [WALL], rules={"custom": rules}))
    assert len(matching(events, event("summoned", round=1))) == 2
    assert [each.bonus for each in matching(events, event("attack", round=2))] == [30, 30]


def test_darkness_lifts_when_its_maker_flees():
    shade = dummy("A", obscures="total", flees="round >= 2", tactics={"opening": ["Obscure"]})
    events = on_dice(met([shade, WALL], [fighter("B")]))
    assert [each.bonus for each in matching(events, event("attack", "B"))[:2]] == [5, 10]


def test_a_cage_holds_one_who_flees():
    maker = dummy("A", create=30, dodge=90)
    thief = fighter("Thief", flees="round >= 1", dodge=-30, toughness=90)
    events = on_dice(met([maker], [thief], "typical", distance=20), *[10] * 200)
    assert not matching(events, event("flee"))


def test_a_holder_who_flees_lets_go():
    ogre = fighter("A", {"added_to_strength": 0}, strength=9, fighting=30, flees="round >= 2")
    ogre = ogre.replace(tactics={"opening": ["Grab"]})
    events = on_dice(met([ogre], [WALL.replace(dodge=-20)], distance=10), *[10] * 9)
    happens(events, event("grab resistance", result="bound"), event("freed", round=2), event("move", "A"))


def test_a_flyer_whose_flight_is_nullified_falls():
    quell = fighter("A", {"effect": "nullify", "rank": 40} | SURE)
    events = on_dice(met([quell], [dummy(flight=2, aloft=True)], distance=30))
    happens(events, event("nullified", result="Flight"), event("plummet", "B", amount=30))


@pytest.mark.parametrize("tactics", ["simple", "typical", "expert"])
@pytest.mark.parametrize(
    ("word", "kind", "power"),
    [
        ("Create", "cover", {"create": 5}),
        ("Deflect", "deflect", {"deflect": 5}),
        ("Obscure", "obscure", {"obscures": "partial"}),
        ("Summon", "summon", {"summons": [{"creature": "pl1"}]}),
    ],
)
def test_it_opens_with_a_power_that_it_has(word, kind, power, tactics):
    orders = mm.Tactics(tactics, opening=[word])
    events = on_dice(met([fighter("A", **power)], [fighter("B")], hero_tactics=orders))
    assert matching(events, event(kind, "A", round=1, reason="by order"))
    with pytest.raises(mm.InputError, match=f"{word} needs that power"):
        met([fighter("A")], [fighter("B")], hero_tactics=orders)


def test_a_house_rule_holds_in_its_own_scene_of_an_adventure_on_a_field():
    rule = {"name": "Hardy", "changes": "resistance", "to": "value + 50", "who": "heroes", "uses": 1}
    foe = fighter("B", SURE | {"rank": 1}, initiative=90, toughness=-60)
    plain = met([fighter("A", SURE, toughness=60)], [foe], distance=60)
    ruled = plain.replace(rules={"custom": [rule]})
    replay = mm.adventure(mm.Adventure(scenes=[ruled, plain, ruled]), trials=1, seed=1).replay(0)
    assert [len(matching(events, event("rule"))) for _, _, events in replay._played] == [1, 0, 1]


def test_creatures_that_fell_can_be_summoned_again_in_the_next_scene():
    scene = met(
        [dummy("A", summons=[{"creature": IMP}], toughness=90, flees="round >= 4")], [fighter("B", BURST)]
    )
    night = mm.Adventure(scenes=[mm.Scene(encounter=scene, must_win=False)] * 2)
    replay = mm.adventure(night, trials=1, seed=1).replay(0)
    assert [len(matching(events, event("summoned"))) for _, _, events in replay._played] == [1, 1]


WITCH = mm.Character(name="Witch", pl=10, deflect=8, reflect=True, summons=[{"creature": "pl4", "count": 2}])


@pytest.mark.parametrize(
    ("trait", "typed", "changes"),
    [
        ("summons", "0,5", [{"summons": None}, {"summons": [{"creature": "pl4", "count": 5}]}]),
        ("summon_pl", "4,9", [{}, {"summons": [{"creature": "pl9", "count": 2}]}]),
        ("weaknesses", "none,cold+physical", [{}, {"weaknesses": ["cold", "physical"]}]),
        ("immunities", "none,damage", [{}, {"immunities": ["damage"]}]),
        ("obscures", "none,total", [{}, {"obscures": "total"}]),
        ("reflect", "no,yes", [{"reflect": False}, {}]),
        ("deflect", "0,8", [{"deflect": 0, "reflect": False}, {}]),
    ],
)
def test_a_further_power_can_be_varied(trait, typed, changes, mmstats):
    archer = {"pl": 10, "attacks": [{"range": "ranged", "descriptors": ["cold"]}]}
    encounter = mm.Encounter(heroes=[archer] * 2, villains=[WITCH])
    mm.save(encounter, "witch.toml")
    line = f"compare witch.toml --set Witch.{trait}={typed} --trials 300 --seed 1 --format json"
    versions = (encounter.replace(villains=[WITCH.replace(**each)]) for each in changes)
    assert [row["simulated"] for row in json.loads(mmstats(line).out)["table"]] == [
        mm.fight(each, trials=300, seed=1).win.simulated for each in versions
    ]


def test_balance_finds_a_number_of_creatures():
    horde = WITCH.replace(summons=[{"creature": "pl9", "horde": True}])
    encounter = mm.Encounter(heroes="2 x pl10", villains=[horde])
    result = mm.balance(encounter, vary="summons", fighter="Witch", win=0.5, trials=500, seed=1)
    assert result.best.villains[0].summons[0].count == result.value > 1
    assert "raise Witch's number of creatures from 1 to" in result.advice
    with pytest.raises(mm.InputError, match="no creature"):
        mm.compare(encounter, **{"heroes.summons": [1, 2]})


def test_a_scene_at_another_pl_follows_the_names_that_change(mmstats):
    ending = {"when": "out('PL 12')", "result": "win"}
    mm.save(mm.Encounter(heroes="pl10", villains="pl12", endings=[ending]), "scene.toml")
    mmstats("sheet scene.toml --pl 5 --out low.toml")
    (villain,), (ending,) = (getattr(mm.load_encounter("low.toml"), key) for key in ("villains", "endings"))
    assert villain.pl == 5
    assert "PL 5 #2" in ending.when


def test_upgrades_price_a_rank_of_the_further_powers_that_it_has():
    def table(hero):
        return mm.upgrades(mm.Encounter(heroes=[hero], villains="pl10"), trials=10, seed=1).table

    owner = WITCH.replace(create=5)
    for name, ranks in (("deflect", 9), ("create", 6)):
        cost = owner.replace(**{name: ranks}).costs.total - owner.costs.total
        assert table(owner)["cost"][f"{name.title()} +1"] == cost
    assert "Create +1" not in table(WITCH).index


def test_suggest_sets_a_switch_of_the_party(mmstats):
    mm.save(mm.Character(name="Shade", pl=3, conditional={"dark": {"dodge": 6}}), "shade.toml")
    mmstats("suggest --heroes shade.toml --roster pl3 --options 1 --switch dark --trials 50 --save a.toml")
    assert mm.load_encounter("a.toml").heroes[0].dodge == 6


def test_matchups_trade_by_the_tactics_that_are_given(mmstats):
    line = "matchups --heroes pl10 --villains pl10 --trials 0 --seed 1"
    assert "(Power" not in mmstats(f"{line} --trades").out
    assert "(Power" in mmstats(f"{line} --trades --tactics expert").out
    assert "--trades too" in mmstats(f"{line} --tactics expert", 2).err


def test_a_report_takes_bystanders_and_rerolls(mmstats):
    sides = "--heroes pl10 --villains pl10 --bystanders pl1 --gm-rerolls 2"
    mmstats(f"report {sides} --run-sheet --trials 20 --seed 1 --out a.pdf")
    assert all(words in Pdf("a.pdf") for words in ("PL 1 Dodge +1", "Your rerolls"))
