import json
import random

import pytest
from exported import PLAYER, actor, attack, power, talent

import mmstats as mm


@pytest.fixture
def load(tmp_path):
    def load(data, name="actor.json"):
        text = data if isinstance(data, str | bytes) else json.dumps(data)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return mm.load_characters(tmp_path / name)

    return load


def test_totals_are_derived(load):
    (tide,) = load(actor())
    assert (tide.name, tide.pl, tide.strength, tide.initiative) == ("Marée", 9, 4, 7)
    assert (tide.dodge, tide.parry, tide.fortitude, tide.toughness, tide.will) == (8, 7, 6, 9, 8)
    assert (tide.impervious, tide.protection, dict(tide.skills)) == (6, 4, {"Stealth": 5})
    assert tide.advantages == ("Evasion 2",)
    assert set(tide.not_modelled) == {"Fins: Swimming 5", "Tide Tables"}
    assert not tide.notes
    assert PLAYER not in str(tide.to_dict())


def test_attacks_follow_their_links(load):
    jet, slap, undertow = load(actor())[0].attacks
    assert (jet.name, jet.bonus, jet.rank, jet.range, jet.improved_critical) == ("Jet", 8, 9, "ranged", 1)
    assert (jet.multiattack, jet.descriptors) == (True, ("cold",))
    assert (slap.bonus, slap.rank, slap.added_to_strength, slap.range) == (6, 5, 1, "close")
    assert (undertow.area, undertow.bonus, undertow.rank, undertow.resisted_by) == (True, None, 7, "will")
    assert undertow.conditions == ("hindered and vulnerable", "stunned", "asleep")


def with_attacks(*attacks, items=()):
    data = actor()
    data["system"]["attaque"], data["items"] = list(attacks), list(items)
    return data


def test_two_effects_are_linked(load):
    saves = {"dmg": {"type": "robustesse", "effet": "6"}, "affliction": {"type": "vigueur", "effet": "5"}}
    both = attack("Riptide", "area", isDmg=True, isAffliction=True, save=saves, links={"pwr": "rip"})
    rip = power("rip", "Riptide", "Affliction 5", 5, effets="<p>Dazed/Prone/Asleep Linked to Damage 6</p>")
    (tide,) = load(with_attacks(both, items=[rip]))
    ((first, (second,)),) = [(each, each.linked) for each in tide.attacks]
    assert (first.effect, first.rank, second.rank, second.resisted_by) == ("damage", 6, 5, "fortitude")
    assert second.conditions == ("dazed", "prone", "asleep")
    assert not tide.not_modelled


def test_an_attack_left_blank_is_never_damage_0(load):
    blank = [attack(name, "other", attaque=7) for name in ("Spray", "Mystery")]
    (tide,) = load(with_attacks(*blank, items=[power("a", "Spray", "Blast", 6)]))
    assert [(each.name, each.bonus, each.rank) for each in tide.attacks] == [("Spray", 7, 6)]
    assert "its power's is used" in tide.notes[0]
    assert tide.not_modelled[0].startswith("Mystery")


def test_pasted_rules_are_no_modifiers(load):
    prose = "<p>You can add Multiattack or make the effect an Area.</p>"
    (spray,) = load(with_attacks(items=[power("a", "Spray", "Blast", 6, notes=prose)]))[0].attacks
    assert not spray.area and not spray.multiattack


def test_the_first_data_version(load):
    old = {
        "label": "Jet",
        "type": "combatdistance",
        "save": "vigueur",
        "basedef": 15,
        "effet": 6,
        "skill": "aim",
    }
    (jet,) = load(with_attacks(old))[0].attacks
    assert (jet.bonus, jet.effect, jet.rank, jet.resisted_by) == (8, "damage", 6, "fortitude")


def test_what_foundry_does_not_apply_is_told(load):
    data = actor()
    data["system"]["initiative"]["base"] = 0
    data["items"] += [talent("Ranged Attack", 3), talent("Improved Initiative"), talent("Defensive Roll", 4)]
    data["items"] += [
        talent("Improved Critical (Slap)"),
        power("b", "Mend", "Regeneration", 3, activate=False),
    ]
    (tide,) = load(data)
    assert (tide.attacks[0].bonus, tide.attacks[1].improved_critical, tide.regeneration) == (8, 0, 0)
    told = " ".join([*tide.notes, *tide.all_not_modelled])
    for words in (
        "Ranged Attack 3",
        "out Improved Initiative",
        "or Defensive Roll",
        "not set",
        "switched off",
    ):
        assert words in told


@pytest.mark.parametrize("copied", [True, False])
@pytest.mark.parametrize(
    ("key", "disabled", "toughness"),
    [
        ("bonuses", False, 11),
        ("bonuses", True, 9),
        ("ranks.shell", False, 17),
        ("surcharge", False, 2),
        ("surchargeranks.shell", False, 8),
    ],
)
def test_active_effects_count_once(load, copied, key, disabled, toughness):
    data, change = actor(), {"key": f"system.defense.robustesse.{key}", "value": "2"}
    effect = {"name": "Barnacles", "disabled": disabled, "changes": [change]}
    data["items"][1]["effects"] = [effect]
    data["effects"] = [effect | {"origin": "Actor.a.Item.shell"}] * copied
    (tide,) = load(data)
    assert tide.toughness == toughness
    assert any("Barnacles" in note for note in tide.notes) != disabled


def test_an_effect_on_an_ability_carries_over_and_others_are_reported(load):
    data, keys = actor(), ["system.caracteristique.agilite.bonuses", "system.vitesse.bonuses"]
    data["effects"] = [{"name": "Current", "changes": [{"key": key, "value": 2} for key in keys]}]
    (tide,) = load(data)
    assert (tide.agility, tide.dodge, tide.initiative) == (5, 10, 9)
    assert "Not read: Current: effects.0.changes.1 changes system.vitesse.bonuses" in tide.notes


def test_several_actors(load):
    actors = [actor("One"), {"name": "Raft", "type": "vehicule", "system": {}}, actor("Two (Minions)")]
    for data in (actors, {"actors": actors}, "\r\n".join(map(json.dumps, actors))):
        one, two = load(data)
        assert (one.name, one.minion, two.name, two.minion) == ("One", False, "Two", True)
        assert one.notes == ("Vehicles and headquarters are left out: Raft.",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(load, encoding):
    assert load(json.dumps(actor(), ensure_ascii=False).encode(encoding), "ACTOR.JSON") == load(actor())


def test_key_order_and_a_code_fence_change_nothing(load):
    data = actor()
    data["system"]["attaque"] = dict(reversed(data["system"]["attaque"].items()))
    assert load(f"```json\n{json.dumps(data)}\n```\n") == load(actor())


REFUSED = {
    "cut short": json.dumps(actor())[:500],
    "nested too deeply": "[" * 200_000,
    "for the system dnd5e": json.dumps({"system": {}, "_stats": {"systemId": "dnd5e"}}),
    "Export Data": "[1, 2]",
    "system.puissance must be a whole number": json.dumps(actor()).replace('sance": 9', 'sance": NaN'),
    "system.defense.parade is missing": json.dumps(actor()).replace("parade", "other"),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals(load, reason):
    with pytest.raises(mm.InputError, match=reason):
        load(REFUSED[reason])


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutated(chance):
    data = actor()
    data["effects"] = [{"name": "A", "changes": [{"key": "system.defense.parade.ranks.jet", "value": "1"}]}]
    odd = [
        None,
        True,
        -999,
        10**30,
        1.5,
        float("inf"),
        "",
        "\ud800",
        "x" * 5000,
        "((",
        [],
        [[1]],
        {PLAYER: 3},
    ]
    for holder, key in chance.sample(list(places(data)), chance.randint(1, 3)):
        holder[key] = chance.choice(odd)
    return data


@pytest.mark.thorough
def test_wrong_types_anywhere_give_a_character_or_an_input_error(load):
    chance, refused, trials = random.Random(1), 0, 500
    for _ in range(trials):
        try:
            said = str(load(mutated(chance))[0].to_dict())
        except mm.InputError as error:
            said, refused = str(error), refused + 1
        assert PLAYER not in said
    assert 0 < refused < trials
