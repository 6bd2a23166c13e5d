"""Orders in a fight: each is obeyed under every preset, whether a side or one fighter is given it."""

import pytest
from fighting import (
    attack_by,
    dummy,
    during,
    encounter,
    event,
    fighter,
    first_round,
    happens,
    matching,
    scripted,
)

import mmstats as mm
from mmstats.characters.orders import ACTIONS, FORBIDDABLE
from mmstats.characters.tactics import PRESETS
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.setup.repertoires import unused
from mmstats.errors import InputError
from mmstats.fights.decoding import events_of

ALLY = fighter("C", tactics="simple")
UNARMED = {"added_to_strength": 0, "bonus": 10}
TWO_ATTACKS = [{"name": "Blast"}, {"name": "Slap", "rank": 2}]
LULL = {"effect": "affliction", "conditions": ["fatigued", "exhausted", "asleep"]}
BY_ORDER = {"reason": "by order"}
EVERYTHING = {"trades": "any", "hero_points": "best", "actions": "all"}


@pytest.fixture(params=[(preset, who) for preset in PRESETS for who in ("side", "fighter")], ids="-".join)
def ordered(request):
    """Makes an encounter with these orders, for the heroes or for A alone. The villains are simple."""
    preset, who = request.param

    def make(heroes, villains, **orders):
        tactics = mm.Tactics(preset, **orders)
        if who == "side":
            return mm.Encounter(heroes=heroes, villains=villains, tactics="simple", hero_tactics=tactics)
        heroes = [each.replace(tactics=tactics) if each.name == "A" else each for each in heroes]
        return mm.Encounter(heroes=heroes, villains=villains, tactics="simple")

    return make


def replays(met, count=10):
    layout = Layout(met)
    return (events_of(layout, 1, number) for number in range(count))


def on_dice(met, dice=(), order=None):
    """As `scripted`. The fighters act as listed, or in this order of their names."""
    initiative = [900 - 30 * list(order or met.names).index(name) for name in met.names]
    return events_of(Layout(met), 1, 0, [*initiative, *dice, 1])


def deeds(events):
    """What A did with its standard actions, and its feints."""
    kinds = {"attack", "idle", "healing", "wake", "recover", "join team", *map(str.lower, ACTIONS)}
    return [each for each in events if each.fighter == "A" and each.event in kinds]


def test_those_to_attack_first_fall_in_order_with_their_copies(ordered):
    foes = [fighter("Near", {"rank": 2}, toughness=0), dummy("Thug"), dummy("Thug"), dummy("Boss")]
    met = ordered([fighter("A", toughness=40)], foes, attack_first=["boss", "Thug"])
    for events in replays(met):
        groups = [{"Boss"}, set(met.names[2:4]), {"Near"}]
        for each in events:
            if each.event == "attack" and each.fighter == "A":
                first = next(filter(None, groups))
                assert each.target in first
                assert (each.reason == "by order") == (first != {"Near"})
            if each.event == "fall":
                groups = [group - {each.fighter} for group in groups]
        assert events[-1].result == "win"


@pytest.mark.parametrize("guard", [{"immunities": ["damage"]}, {"impervious": 60}, {"aloft": True}], ids=str)
def test_a_foe_that_it_cannot_affect_is_passed_over(ordered, guard):
    foes = [dummy("Near"), dummy("Safe", **guard), dummy("Next")]
    for events in replays(ordered([fighter("A")], foes, attack_first=["Safe", "Next"]), 4):
        targets = [each.target for each in matching(events, attack_by("A"))]
        assert list(dict.fromkeys(targets))[:2] == ["Next", "Near"]
        last_fall = max(at for at, each in enumerate(events) if each.event == "fall")
        assert not matching(events[:last_fall], attack_by(target="Safe"))


def test_a_guard_turns_on_whoever_attacked_its_ward(ordered):
    bully = fighter("Bully", tactics=mm.Tactics("simple", attack_first=["Ward"]))
    heroes, foes = [fighter("A"), dummy("Ward")], [fighter("Near", {"rank": 20}, toughness=0), bully]
    met = ordered(heroes, foes, guard=["Ward"])
    events = on_dice(met, order=["Bully", "Near", "A", "Ward"])
    assert {each.target for each in matching(events, attack_by("A"))} == {"Bully"}
    happens(during(events, 1), attack_by("Bully", target="Ward"), attack_by("A", **BY_ORDER))


def test_a_guard_interposes_for_its_ward_alone_however_frail_it_is(ordered):
    heroes = [
        dummy("Ward", toughness=20),
        dummy("A", toughness=5, advantages=["Interpose"]),
        dummy("C", toughness=20),
    ]

    def hit(name):
        foe = fighter("B", tactics=mm.Tactics("simple", attack_first=[name]))
        met = ordered(heroes, [foe], guard=["Ward"])
        return during(on_dice(met, [10, 20], ["B", "Ward", "A", "C"]), 1)

    happens(hit("Ward"), event("interpose", "A", target="Ward"), event("resistance", "A", bonus=5))
    happens(hit("C"), [attack_by("B", target="C"), event("resistance", "C")])


@pytest.mark.parametrize("ward", ["C", "D"])
@pytest.mark.parametrize(("attack", "care"), [({}, "healing"), (LULL, "wake")])
def test_a_guard_tends_its_ward_before_its_equal(ordered, ward, attack, care):
    frail = [fighter(name, toughness=0, fortitude=0, tactics="simple") for name in "CD"]
    healer = dummy("A", healing=10 * (care == "healing"))
    met = ordered([*frail, healer], [fighter("B", attack)] * 2, guard=[ward], actions="basic")
    events = on_dice(met, [10, 1, 10, 1, 15], [*met.names[3:], "A", "C", "D"])
    happens(
        during(events, 1),
        event("fall", "C"),
        event("fall", "D"),
        event(care, "A", target=ward),
        event("rise", ward),
    )


@pytest.mark.parametrize("ward", ["C", "D"])
def test_a_guard_aids_its_ward_before_its_equal(ordered, ward):
    heroes = [fighter("A"), *(fighter(name, tactics=mm.Tactics("simple")) for name in "CD")]
    met = ordered(heroes, [dummy()], guard=[ward], opening=["Aid"])
    assert deeds(on_dice(met))[0][:4] == (1, "aid", "A", ward)


def versatile(**fields):
    return fighter("A", UNARMED, strength=10, parry=10, advantages=["Inspire"], **{"hero_points": 1} | fields)


@pytest.mark.parametrize("word", ACTIONS)
def test_it_opens_with_an_action(ordered, word):
    events = on_dice(ordered([versatile(), ALLY], [fighter("B")], opening=[word]))
    first = deeds(events)[0]
    assert (first.round, first.event, first.reason) == (1, word.lower(), "by order")
    assert len(matching(deeds(events), BY_ORDER)) == 1


def test_it_opens_with_its_attacks_and_actions_in_order_and_then_chooses(ordered):
    met = ordered([fighter("A", attacks=TWO_ATTACKS)], [dummy(will=40)], opening=["slap", "Defend", "Slap"])
    made = [(each.attack or each.event, each.reason) for each in deeds(on_dice(met)) if each.event != "feint"]
    assert made[:4] == [("Slap", "by order"), ("defend", "by order"), ("Slap", "by order"), ("Blast", None)]


@pytest.mark.parametrize(
    ("word", "foe"),
    [
        ("Feint", {"intellect": "absent"}),
        ("Demoralize", {"intellect": "absent"}),
        ("Grab", {"aloft": True}),
        ("Trip", {"aloft": True}),
        ("Hit", {"aloft": True}),
        ("Inspire", {}),
    ],
)
def test_an_opening_that_cannot_be_taken_is_skipped(ordered, word, foe):
    met = ordered([versatile(hero_points=0), dummy("C")], [fighter("B", **foe)], opening=[word, "Defend"])
    first = deeds(on_dice(met))[0]
    assert (first.round, first.event, first.reason) == (1, "defend", "by order")


def test_a_forbidden_attack_gives_way_to_the_next(ordered):
    for never, used in ([], "Blast"), (["blast"], "Slap"):
        met = ordered([fighter("A", attacks=TWO_ATTACKS)], [dummy(toughness=5)], never=never)
        assert {each.attack for events in replays(met, 3) for each in matching(events, attack_by())} == {used}


def having(*advantages, attack=None, **fields):
    return fighter("A", attack, advantages=advantages, **fields)


def trading(name, attack, foe):
    return [having(name, attack=attack)], [fighter("B", **foe)], lambda each: name in (each.trait or "")


def doing(kind, heroes, villains, **fields):
    return heroes, villains, lambda each: matching([each], event(kind, **fields))


FEEBLE, WALL = {"rank": -15}, fighter("B", will=40, toughness=15)
GUNNER = fighter("C", {"range": "ranged"}, tactics="simple")
TEMPTATIONS = {
    "Aid": doing("aid", [having(attack=FEEBLE), ALLY], [dummy(will=40)]),
    "Defend": doing("defend", [dummy("A"), ALLY], [WALL]),
    "Demoralize": doing("demoralize", [dummy("A", skills={"Intimidation": 20}), ALLY], [dummy()]),
    "Feint": doing("feint", [having(skills={"Deception": 20})], [dummy()]),
    "Grab": doing(
        "grab",
        [having("Improved Grab", attack=UNARMED, strength=12), *[GUNNER] * 3],
        [dummy(impervious=60, will=40)],
    ),
    "Inspire": doing(
        "inspire", [having("Inspire 5", attack=FEEBLE, hero_points=1), *[ALLY] * 6], [dummy(toughness=20)]
    ),
    "Trip": doing(
        "trip",
        [
            having("Improved Trip", attack=UNARMED | {"bonus": 20}, strength=-5, skills={"Acrobatics": 25}),
            *[ALLY] * 12,
        ],
        [dummy(will=40, parry=0, dodge=30, toughness=20)],
    ),
    "Accurate Attack": trading("Accurate Attack", {"bonus": 6, "rank": 40}, {}),
    "All-out Attack": trading("All-out Attack", {}, {"attacks": []}),
    "Defensive Attack": trading("Defensive Attack", {"bonus": 40}, {}),
    "Power Attack": trading("Power Attack", {"bonus": 30}, {}),
    "Extra effort": doing("extra effort", [having()], [dummy()]),
    "Fast Grab": doing(
        "grab",
        [having("Fast Grab", "Improved Grab", attack=UNARMED, strength=10)],
        [WALL],
        detail="after a hit",
    ),
    "Healing": doing("healing", [ALLY, dummy("A", healing=10)], [WALL]),
    "Hero points": ([having(hero_points=3)], [WALL], lambda each: each.detail == "hero point"),
    "Interpose": doing("interpose", [ALLY, dummy("A", toughness=40, advantages=["Interpose"])], [WALL]),
    "Luck": doing("reroll", [having("Luck 3")], [WALL], trait="Luck"),
    "Recover": doing("recover", [dummy("A")], [fighter("B", {"range": "perception"})]),
    "Seize Initiative": doing(
        "initiative",
        [having("Seize Initiative", hero_points=1)],
        [fighter("B", {"rank": 40})],
        trait="Seize Initiative",
    ),
    "Set-up": doing(
        "set-up", [dummy("A", skills={"Deception": 20}, advantages=["Set-up"]), ALLY], [dummy(will=40)]
    ),
    "Takedown": doing("takedown", [having("Takedown")], [dummy(minion=True, toughness=0)] * 4),
    "Team attack": doing(
        "join team",
        [having(attack={"rank": 8}), fighter("C", {"rank": 11}, tactics=mm.Tactics("simple", actions="all"))],
        [dummy(impervious=22, will=40)],
    ),
    "Ultimate Effort": doing(
        "ultimate effort", [having("Ultimate Effort: Toughness", toughness=-4, hero_points=1)], [WALL]
    ),
    "Wake": doing("wake", [ALLY.replace(fortitude=0), dummy("A")], [fighter("B", LULL, will=40)]),
    "Create": (
        [dummy("A", create=20), ALLY],
        [fighter("B", {"range": "ranged"})],
        lambda each: each.event in ("cover", "attack", "area"),
    ),
    "Daze": doing(
        "daze", [dummy("A", advantages=["Daze: Deception"], skills={"Deception": 20})], [fighter("B")]
    ),
    "Deflect": doing("deflect", [dummy("A", deflect=20, reflect=True)], [fighter("B", {"range": "ranged"})]),
    "Disarm": doing(
        "disarm",
        [mm.Character(name="A", pl=10, strength=2, fighting=18, advantages=["Improved Disarm"])],
        [fighter("B", {"range": "ranged", "disarmable": True}, toughness=14, strength=0, will=40)],
    ),
    "Leadership": doing(
        "leadership",
        [ALLY, dummy("A", hero_points=1, advantages=["Leadership"])],
        [fighter("B", {"effect": "affliction", "conditions": ["stunned"], "rank": 25, "uses": 1}, will=40)],
    ),
    "Luck Control": doing("lend luck", [ALLY, dummy("A", luck_control=1, hero_points=2)], [WALL]),
    "Obscure": doing("obscure", [having(obscures="total")], [WALL] * 2),
    "Summon": doing("summon", [dummy("A", summons=[{"creature": {"name": "Imp", "pl": 10}}])], [WALL]),
}
"""For each word, the heroes and villains of a fight in which A plainly wants it, and how to tell it."""


@pytest.mark.parametrize("word", FORBIDDABLE)
def test_what_is_forbidden_is_not_used(ordered, word):
    heroes, villains, is_use = TEMPTATIONS[word]

    def uses(never):
        met = ordered(heroes, villains, never=never, **EVERYTHING)
        met = met.replace(distance=200) if word == "Daze" else met  # It only costs a move.
        return any(each.fighter == "A" and is_use(each) for events in replays(met) for each in events)

    assert uses([])
    assert not uses([word])


def test_one_fighters_orders_do_not_bind_its_ally():
    tactics = mm.Tactics("simple", attack_first=["D"], never=["Blast"])
    heroes = [fighter("A", attacks=TWO_ATTACKS, tactics=tactics), fighter("C", attacks=TWO_ATTACKS)]
    happens(
        first_round(heroes, [dummy(), dummy("D")], []),
        attack_by("A", target="D", attack="Slap", **BY_ORDER),
        attack_by("C", target="B", attack="Blast", reason=None),
    )


def test_a_replay_says_that_it_was_by_order():
    met = encounter(fighter("A", tactics=mm.Tactics("simple", opening=["Defend"])), fighter("B"))
    assert str(mm.fight(met, trials=1, seed=1).replay(0)).count("By order") == 1


def test_villains_obey_too():
    boss = fighter("B", tactics=mm.Tactics("simple", attack_first=["C"], opening=["Defend"]))
    events = scripted([dummy("A"), dummy("C")], boss, [])
    happens(events, event("defend", "B", **BY_ORDER), attack_by("B", target="C", **BY_ORDER))


@pytest.mark.parametrize(
    "orders", [{"opening": ["Defend"]}, {"never": ["Hit"]}, {"attack_first": ["B"]}], ids=str
)
def test_a_duel_with_orders_has_no_exact_answer(orders):
    assert mm.fight(encounter(fighter("A"), fighter("B")), trials=0).win.exact == pytest.approx(0.5)
    met = encounter(fighter("A", tactics=mm.Tactics("simple", **orders)), fighter("B"))
    assert mm.fight(met, trials=10, seed=1).win.exact is None
    with pytest.raises(InputError, match="trials=0 asks for the exact answer"):
        mm.fight(met, trials=0)


@pytest.mark.parametrize(
    ("preset", "orders", "idle"),
    [
        ("simple", {}, {"Inspire", "Interpose", "Power Attack", "Healing", "Slap"}),
        ("simple", {"opening": ["Inspire", "Slap"], "guard": ["C"]}, {"Power Attack", "Healing"}),
        ("simple", {"never": ["Blast"]}, {"Inspire", "Interpose", "Power Attack", "Healing", "Blast"}),
        ("expert", {}, set()),
        ("expert", {"never": ["Power Attack", "Healing", "Slap"]}, {"Power Attack", "Healing", "Slap"}),
        ("expert", {"never": ["Hero points", "Interpose"]}, {"Inspire", "Interpose"}),
    ],
)
def test_the_traits_listed_as_idle_follow_the_orders(preset, orders, idle):
    hero = having("Inspire", "Interpose", "Power Attack", attacks=TWO_ATTACKS, healing=5, hero_points=1)
    met = encounter([hero.replace(tactics=mm.Tactics(preset, **orders)), ALLY], fighter("B"))
    assert set(unused(met)[0]) == idle
    notes = " ".join(mm.fight(met, trials=1, seed=1).notes)
    assert {
        name for name in ("Inspire", "Interpose", "Power Attack", "Healing", "Slap", "Blast") if name in notes
    } == idle


def upgrades_tried(tactics):
    met = encounter([fighter("A", attacks=TWO_ATTACKS, tactics=tactics), ALLY], fighter("B"))
    return set(mm.upgrades(met, fighter="A", trials=100, seed=1, workers=1).table.index)


def test_upgrades_leave_out_what_is_forbidden_and_try_what_is_ordered():
    free, bound = (upgrades_tried(mm.Tactics(never=never)) for never in ([], ["Power Attack", "Takedown"]))
    assert free - bound == {"Power Attack", "Takedown"}
    assert upgrades_tried(mm.Tactics("simple", guard=["C"])) - upgrades_tried("simple") == {"Interpose"}


def stalemate_advice(preset, attacks, never):
    hero = fighter("A", attacks=attacks, tactics=mm.Tactics(preset, never=never))
    result = mm.fight(encounter(hero, dummy(impervious=12)), trials=20, seed=1)
    assert result.verdict == "stalemate"
    return " ".join(str(result).split())


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("attacks", [TWO_ATTACKS, TWO_ATTACKS[::-1]], ids=["first", "second"])
def test_the_advice_on_a_stalemate_does_not_count_on_a_forbidden_attack(preset, attacks):
    advice = stalemate_advice(preset, attacks, ["Blast"])
    assert "Slap: Impervious 12 stops rank 2" in advice
    assert "only the first attack" not in advice
