"""Further powers and modifiers: read from sheets, priced, printed, saved and rolled."""

import json

import pytest
from exported import actor, document, hero, power

import mmstats as mm
from mmstats.characters.scaling import at_pl
from mmstats.exact.best_attacks import best_attack
from mmstats.exact.duels import solve


def sheet(powers="Flight 1", offense="", more="", name="Tin Heron PL10"):
    return (
        f"{name}\nSTR 6 STA 6 AGL 4 DEX 2 FGT 5 INT 0 AWE 1 PRE 1\nPowers: {powers}\n"
        f"Offense: Initiative +4{offense}\nDefense: Dodge 8, Parry 9, Fortitude 7, "
        f"Toughness 10, Will 5\n{more}\n"
    )


def read(*parts, **named):
    (found,) = mm.read_characters(sheet(*parts, **named))
    assert not any(note.startswith("Not read") for note in found.notes)
    return found


def has(value, fields):
    return {name: getattr(value, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Homing 2", {"homing": 2}),
        ("Split", {"split": 1}),
        ("Distracting, Tiring, Fades", {"distracting": True, "tiring": True, "fades": True}),
        ("Unreliable", {"unreliable": True, "uses": None}),
        ("not Unreliable", {"unreliable": False}),
        ("Unreliable (5 uses)", {"unreliable": False, "uses": 5}),
        ("Limited to 3 uses", {"uses": 3}),
        ("Grab-Based", {"grab_based": True}),
        ("Concentration", {"concentration": True}),
        ("Sense-Dependent (Hearing)", {"sense_dependent": True, "one_sense": False}),
        ("Resistible by Fortitude", {"resistible": "fortitude", "resisted_by": "toughness"}),
        ("Resistible (Will DC 18)", {"resistible": "will", "resisted_by": "toughness"}),
        ("Check Required 3 (Expertise: Magic)", {"check_required": 3, "check_skill": "Expertise: Magic"}),
        ("Check Required (DC 12 Perception)", {"check_required": 3, "range": "close"}),
        ("Activation", {"activation": "move"}),
        ("Activation (standard action)", {"activation": "standard"}),
        ("Side Effect (Damage 5)", {"side_effect": 5}),
        ("Side Effect", {"side_effect": 8}),
        ("Easily Removable", {"disarmable": True}),
    ],
)
def test_the_modifiers_of_an_attack(words, fields):
    found = read(f"Gust: Damage 8 ({words})", ", Gust +8 (Damage 8)")
    (attack,) = found.attacks
    assert has(attack, fields | {"rank": 8})
    assert found.all_not_modelled == ()


@pytest.mark.parametrize(
    ("words", "listed"),
    [
        ("Burst Area, Homing, Tiring", "Gust: Homing"),
        ("Check Required 2", "Gust: Check Required"),
        ("Side Effect 2 (always)", "Gust: Side Effect"),
        ("Ranged, Reaction", "Gust: Reaction"),
    ],
)
def test_a_modifier_that_cannot_be_played_is_listed(words, listed):
    assert read(f"Gust: Damage 8 ({words})", ", Gust +8 (Damage 8)").not_modelled == (listed,)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Reaction Damage 4 (when touched)", {"reaction": True, "rank": 4}),
        ("Energy Aura 4", {"reaction": True}),
        ("Snare 6", {"overcome_by": "damage"}),
        ("Affliction 6 (Resisted by Dodge, Overcome by Strength; Hindered)", {"overcome_by": "damage"}),
        ("Nullify Fire 9", {"effect": "nullify", "nullifies": "fire", "descriptors": (), "range": "ranged"}),
        ("Nullify 9 (Counters: Magic; Concentration)", {"nullifies": "magic", "concentration": True}),
        ("Nullify 9 (Broad, Simultaneous, Effortless)", {"nullifies": None, "simultaneous": True}),
    ],
)
def test_further_attacks(words, fields):
    found = read(f"Gust: {words}")
    assert has(found.attacks[-1], fields)
    assert found.all_not_modelled == ()


def test_an_aura_alone_leaves_its_owner_a_blow_and_another_reaction_is_listed():
    assert [each.name for each in read("Gust: Reaction Damage 4").attacks] == ["Unarmed", "Gust"]
    found = read("Gust: Reaction Damage 4 (when lied to)")
    assert (len(found.attacks), found.not_modelled) == (1, ("Gust: Damage 4 (a reaction that is no aura)",))


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("Create 7 (Movable)", {"create": 7}),
        ("Deflect 9 (Reflect)", {"deflect": 9, "reflect": True}),
        ("Luck Control 2", {"luck_control": 2}),
        ("Environment 3 (Visibility)", {"obscures": "partial"}),
        ("Environment 3 (Visibility 2)", {"obscures": "total"}),
        ("Burst Area Concealment 4 (All Visual; Attack)", {"obscures": "total", "concealment": "none"}),
        (
            "Immunity 9 (Fear Effects, Sleep Effects, Water Damage)",
            {"immunities": ("fear", "sleep", "water damage")},
        ),
        ("Growth 4", {"strength": 6, "toughness": 10, "conditional": {}}),
        ("Shrinking 4", {"dodge": 8}),
        ("Blast 8, AE: Shell (Force Field 4)", {"arrayed": {"sustained_protection": "Array 1"}}),
        ("Blast 8, AE: Mend (Healing 4)", {"arrayed": {"healing": "Array 1"}, "healing": 4}),
        ("Wings: Flight 2; Zap: Blast 8, AE: Jet (Flight 4)", {"arrayed": {}, "flight": 4}),
        ("Regeneration 5 (not against fire)", {"regeneration": 5}),
    ],
)
def test_further_powers(words, fields):
    found = read(words)
    assert has(found, fields)
    assert found.all_not_modelled == ()


def switched(found):
    (name,) = found.conditional
    assert found.switched_on == ()
    return found.replace(switched_on=[name])


def test_growth_that_the_totals_cannot_hold_is_a_switch():
    grown = switched(read("Growth 7", ", Unarmed +5 (Damage 6)"))
    assert has(grown, {"toughness": 17, "fortitude": 14, "dodge": 4, "parry": 5})
    assert grown.attacks[0].rank == 13


def test_favorites_are_switches():
    assert switched(read(more="Advantages: Favored Environment (Sky)")).in_favored_environment
    found = switched(read(more="Advantages: Favored Foe (Spies)\nSkills: Insight 4 (+5)"))
    assert (found.bonus("Insight"), found.bonus("Deception"), found.all_not_modelled) == (7, 3, ())
    assert mm.Character(pl=5, advantages=["Favored Foe"]).all_not_modelled == ("Favored Foe",)


@pytest.mark.parametrize(("limit", "on"), [("grounded targets", True), ("machines", False)])
def test_a_limited_attack_is_a_switch(limit, on):
    found = read(f"Gust: Damage 8 (Limited to {limit})", ", Gust +8 (Damage 8), Unarmed +5 (Damage 6)")
    assert list(found.conditional) == [f"Gust (Limited to {limit})"]
    assert ([each.name for each in found.attacks], found.not_modelled) == (["Unarmed", *["Gust"] * on], ())
    assert "Gust (Limited" in str([found.notes, found.all_not_modelled])


@pytest.mark.parametrize(
    ("words", "weaknesses"),
    [
        ("Weakness: Fire and cold.", ("fire", "cold")),
        ("He is vulnerable to silver weapons.", ("silver",)),
        ("Vulnerability (Sonic attacks)", ("sonic",)),
        ("Weakness: Fire engines delight him.", ()),
        ("He is not vulnerable to fire.", ()),
    ],
)
def test_weaknesses(words, weaknesses):
    assert read(more=f"Complications: {words}").weaknesses == weaknesses


def test_only_weapons_are_held():
    found = read("Sword of Light: Damage 8", ", Sword of Light +8 (Damage 8), Pistol +4 (Ranged, Damage 3)")
    assert [each.disarmable for each in found.attacks] == [False, True]


def test_creatures_are_plain_unless_the_file_gives_them():
    owner = sheet("Summon Imps 4 (Horde, Multiple Minions 2)", more="Advantages: Sidekick 18")
    (alone,) = mm.read_characters(owner)
    imps, friend = alone.summons
    assert (imps.count, imps.horde, imps.creature.pl, friend.present, friend.creature.pl) == (
        4,
        True,
        4,
        True,
        6,
    )
    assert alone.all_not_modelled == ()
    assert "no figures for Imps" in str(alone.notes)
    found, imp = mm.read_characters(f"{owner}\n\n{sheet(name='Imp PL9')}")
    assert found.summons[0].creature == imp.replace(minion=True)
    assert "no figures for Imps" not in str(found.notes)


def test_hero_lab():
    powers = """<power name="Hush: Nullify 8"
    summary="Counters: Fire; Effortless, Check Required 2: Perception"/>
    <power name="Walls: Create 6"/>
    <power name="Mist: Insubstantial 2"><traitmods><traitmod name="Strength" bonus="+3"/>
    <traitmod name="Dodge" bonus="-2"/></traitmods></power>"""
    (found,) = mm.read_characters(document(hero(powers=powers, attacks="")))
    assert has(found.attacks[-1], {"nullifies": "fire", "effortless": True, "check_required": 2})
    assert (found.create, found.insubstantial, found.not_modelled) == (6, 0, ())
    form = switched(found)
    assert (form.insubstantial, form.rank_of("strength"), form.dodge) == (2, 7, 5)


def test_a_hero_lab_follower_goes_with_the_trait_that_brings_it():
    powers = '<power name="Call: Summon 5" summary="Heroic"/>'
    follower = f"<minions>{hero('Ash', nature='minion')}</minions>"
    (found,) = mm.read_characters(document(hero(powers=powers, attacks="", more=follower)))
    (summon,) = found.summons
    assert (summon.creature.name, summon.creature.toughness, summon.heroic) == ("Ash", 9, True)


def test_foundry():
    exported = actor()
    exported["system"]["complications"] = {"0": {"label": "Weakness", "description": "<p>Cold</p>"}, "1": 3}
    exported["items"] += [
        power("hush", "Hush", "Nullify Fire", 7, "Effortless"),
        power("turn", "Turn", "Deflect", 6, "Reflect"),
    ]
    (found,) = mm.read_characters(json.dumps(exported))
    assert has(found, {"weaknesses": ("cold",), "deflect": 6, "reflect": True})
    assert has(found.attacks[-1], {"rank": 7, "nullifies": "fire", "effortless": True})


@pytest.mark.parametrize(
    ("own", "fields", "points"),
    [
        ({}, {"reaction": True}, 40),
        ({}, {"unreliable": True}, 5),
        ({}, {"range": "ranged", "uses": 5, "homing": 2, "split": 1}, 13),
        ({}, {"check_required": 3, "check_skill": "Athletics", "activation": "standard"}, 5),
        ({}, {"disarmable": True}, 6),
        ({}, {"effect": "nullify", "nullifies": "fire"}, 10),
        ({}, {"effect": "nullify", "simultaneous": True}, 30),
        ({"deflect": 6, "reflect": True, "luck_control": 1, "obscures": "total"}, {}, 27),
        ({"create": 6, "arrayed": {"create": "kit"}}, {"array": "kit"}, 13),
        ({"summons": [{"creature": "pl3", "count": 4, "horde": True}]}, {}, 31),
    ],
)
def test_costs(own, fields, points):
    assert mm.Character(strength=0, attacks=[{"rank": 10, **fields}], **own).costs.powers == points


WITCH = mm.Character(
    name="Witch",
    pl=10,
    deflect=8,
    reflect=True,
    create=9,
    healing=4,
    obscures="partial",
    weaknesses=["iron", "water"],
    arrayed={"healing": "spells"},
    summons=[{"creature": {"name": "Crow", "pl": 4}, "count": 3, "horde": True}],
    attacks=[
        {"name": "Hush", "effect": "nullify", "nullifies": "fire", "concentration": True},
        {"name": "Thorns", "reaction": True, "rank": 3},
        {"name": "Hex", "array": "spells", "uses": 2, "homing": 1, "side_effect": 6},
    ],
)


def test_printing_scaling_and_limits():
    shown = " ".join(str(WITCH).split())
    for words in ("Nullify Fire 10", "Thorns: close Damage 3; an aura", "Homing 1, 2 uses", "3 × Crow"):
        assert words in shown
    assert "Healing is off during Hex" in shown
    small = at_pl(WITCH, 5)
    assert (small.deflect, small.create, small.summons[0].creature.pl, small.attacks[2].side_effect) == (
        3,
        4,
        2,
        1,
    )
    assert "Thorns's rank" in str(
        WITCH.replace(attacks=[{"name": "Thorns", "reaction": True, "rank": 11, "bonus": 0}]).breaches
    )
    assert "whom it brings" in str(WITCH.replace(pl=3).breaches)


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_round_trips(tmp_path, ending):
    mm.save([WITCH], tmp_path / f"witch.{ending}")
    assert mm.load_characters(tmp_path / f"witch.{ending}") == [WITCH]


def test_a_roster_keeps_its_own_words_under_the_new_headers():
    (found,) = mm.read_characters("name,pl,create,reflect\nWitch,5,in May,yes\n")
    assert (found.create, found.reflect, len(found.notes)) == (0, False, 2)


def burner(**fields):
    return mm.Character(pl=10, attacks=[{"descriptors": ["fire"], **fields}])


def test_a_weakness_is_half_as_much_rank_again_before_impervious():
    plain = mm.Character(pl=10, impervious=22)
    weak = plain.replace(weaknesses=["fire"])
    for question, measure in ((mm.attack, "affected"), (mm.attacks_to_drop, "mean")):
        asked = (
            question(burner(rank=9), target=weak, trials=0),
            question(burner(rank=13), target=plain, trials=0),
        )
        assert getattr(asked[0], measure) == pytest.approx(getattr(asked[1], measure))
    assert best_attack(burner(rank=9), weak, mm.Rules()) == pytest.approx(
        best_attack(burner(rank=13), plain, mm.Rules())
    )
    duels = [
        mm.Encounter(heroes=burner(rank=rank), villains=foe.replace(impervious=0), tactics="simple")
        for rank, foe in ((9, weak), (13, plain))
    ]
    assert solve(duels[0]).rounds == pytest.approx(solve(duels[1]).rounds)


def test_unreliable_works_half_the_time():
    foe = mm.Character(pl=10, toughness=-20, minion=True)
    found = mm.attack(burner(unreliable=True), target=foe, trials=20_000, seed=1).dropped
    assert found.exact == pytest.approx(0.275)
    assert abs(found.simulated - 0.275) < 4 * (0.275 * 0.725 / 20_000) ** 0.5
    usual, halved = (
        best_attack(burner(unreliable=each), mm.Character(pl=10), mm.Rules()) for each in (False, True)
    )
    assert halved["exact"] == pytest.approx(2 * usual["exact"])


def test_a_sense_dependent_area_is_avoided_wholly():
    found = mm.attack(burner(area=True, sense_dependent=True), target=mm.Character(pl=10), trials=0)
    assert found.hit == pytest.approx(0.45)


def test_a_snare_is_overcome_by_damage():
    snare = {"effect": "affliction", "resisted_by": "dodge", "cumulative": True}
    foe = mm.Character(pl=10, attacks=[{"rank": 10}])
    means = [
        mm.attacks_to_drop(burner(**snare, overcome_by=by), target=target, trials=0).mean
        for by, target in (("dodge", foe), ("damage", foe), ("damage", foe.replace(attacks=[{"rank": 2}])))
    ]
    assert means[0] == pytest.approx(means[1])
    assert means[2] < means[1]


def test_fearless_and_immunities_by_nature():
    fright = burner(effect="affliction", descriptors=["fear"], conditions=["dazed", "stunned", "asleep"])
    for fields in ({"advantages": ["Fearless"]}, {"immunities": ["emotion"]}, {"immunities": ["sleep"]}):
        assert mm.attack(fright, target=mm.Character(pl=10, **fields), trials=0).affected == 0


def test_what_one_roll_cannot_hold_is_refused_or_noted():
    foe = mm.Character(pl=10)
    for name, words in (("Hush", "is Nullify"), ("Thorns", "is an aura")):
        with pytest.raises(mm.InputError, match=words):
            mm.attack(WITCH, target=foe, using=name)
    assert "Homing 1, 2 uses" in str(mm.attack(WITCH, target=foe, trials=0).notes)
    assert "Deflect" in str(mm.attack(foe, target=WITCH, trials=0).notes)
    assert "Hush, Thorns, Homing 1 on Hex" in str(
        mm.matchups(mm.Encounter(heroes=WITCH, villains=foe), trials=0).notes
    )
    assert solve(mm.Encounter(heroes=burner(uses=2), villains=foe, tactics="simple")) is None


@pytest.mark.parametrize(
    ("words", "listed"),
    [
        ("Environment 5 (Extreme Heat)", "Environment 5 (Heat)"),
        ("Concealment 2 (Other Sense Type: Electronic Detection)", "Concealment 2 (Electronic)"),
        ("Concealment 4 (All Visual, Auditory; Affects Only Others)", "Concealment 4"),
    ],
)
def test_a_power_that_is_left_out_keeps_the_words_that_bound_its_stand_in(words, listed):
    assert read(words).not_modelled == (listed,)


@pytest.mark.parametrize("skill", ["Acrobatics", "Close Combat: Unarmed", "intimidation."])
def test_a_skill_with_no_number_is_told(skill):
    (found,) = mm.read_characters(sheet(more=f"Skills: Stealth 3 (+7), {skill}"))
    assert [note for note in found.notes if skill.strip(".") in note and "it has no number" in note]


@pytest.mark.parametrize(
    "words", ["Force Field 4", "Regeneration 4", "Concealment 4 (All Visual)", "Teleport 4"]
)
def test_a_defense_that_affects_others_is_told(words):
    assert any("only its owner" in note for note in read(f"{words}, Affects Others").notes)
    assert not any("only its owner" in note for note in read(words).notes)


@pytest.mark.parametrize("words", ["Affects Only Others", "Affects Others Only"])
def test_of_what_is_only_for_others_healing_is_played(words):
    assert read(f"Healing 5 ({words})").healing == 5
    boosting = read(f"Enhanced Dodge 5 ({words})")
    assert (dict(boosting.enhanced), len(boosting.not_modelled)) == ({}, 1)
