"""Each field of a Foundry actor is read, harmless, or reported."""

import json
import random

import pytest
from exported import actor, attack, power, talent
from test_foundry import places, with_attacks

import mmstats as mm
from mmstats.importers.foundry.actors import _Actor, read_actors
from mmstats.importers.foundry.fields import Field

TOUGHNESS = "system.defense.robustesse"


def read(data):
    return read_actors([data])[0]


def told(character):
    return " | ".join([*character.notes, *character.not_modelled])


def unread(character):
    return [note for note in character.notes if note.startswith("Not read: ")]


def changed(data, fields):
    for path, value in fields.items():
        *outer, last = path.split(".")
        holder = data
        for key in outer:
            holder = holder[int(key)] if isinstance(holder, list) else holder.setdefault(key, {})
        holder[last] = value
    return data


def jab(fields, items=()):
    entry = attack("Jab", "combatcontact", isDmg=True, attaque=6, effet=5)
    return read(with_attacks(changed(entry, fields), items=items))


def effect(*changes, name="Tide"):
    return {"name": name, "changes": [{"key": key, "value": value} | more for key, value, more in changes]}


@pytest.mark.parametrize(
    ("changes", "toughness"),
    [
        ([("bonuses", 3, {"type": "add"})], 12),
        ([("bonuses", "3", {"type": "subtract"})], 6),
        ([("bonuses", 2, {"mode": 1}), ("bonuses", 3, {"mode": 2})], 12),
        ([("bonuses", 2, {"mode": 1, "priority": 30}), ("bonuses", 3, {"mode": 2})], 15),
        ([("base", 1, {"mode": 5})], 3),
        ([("base", 8, {"type": "upgrade"}), ("divers", -1, {"type": "downgrade"})], 9),
        ([("surcharge", 0, {})], 9),
        ([("surcharge", 5, {}), ("surchargeranks.shell", 3, {})], 12),
    ],
)
@pytest.mark.parametrize("version", [13, 14])
def test_changes_apply_as_in_foundry(changes, toughness, version):
    made = effect(*((f"{TOUGHNESS}.{key}", value, more) for key, value, more in changes))
    if version == 14:
        made["system"] = {"changes": made.pop("changes")}
    tide = read(changed(actor(), {"items.1.effects": [made]}))
    assert (tide.toughness, unread(tide)) == (toughness, [])


def test_an_effect_follows_its_power():
    data = changed(actor(), {"items.1.effects": [effect((f"{TOUGHNESS}.ranks.shell", 1, {}))]})
    assert read(changed(data, {"items.1.system.activate": False})).toughness == 9
    assert read(changed(data, {"items.1.system.duree": "permanent"})).toughness == 13
    tide = read(changed(data, {"items.1.system.special": "dynamique", "system.pwr.shell.cout.rang": 3}))
    assert (tide.toughness, tide.protection) == (12, 3)
    tide = read(changed(data, {"system.pwr.shell.cout.rang": 0}))
    assert (tide.toughness, tide.protection) == (9, 0)
    assert "given no ranks" in told(tide)


def test_an_advantage_in_the_combat_skills_counts_once():
    data, aim = actor(), talent("Ranged Attack", 3) | {"_id": "t"}
    data["items"] += [aim, power("b", "Hail", "Blast", 4)]
    aim["effects"] = [effect(("system.competence.combatdistance.ranks.t", 1, {}))]
    tide = read(data)
    assert [each.bonus for each in tide.attacks if each.range == "ranged"] == [11, 11]
    assert "does not add" not in told(tide)
    assert "does not add Ranged Attack 3" in told(read(changed(data, {"system.attaque.1.links.skill": ""})))


def test_wider_maneuvers_need_their_advantage():
    wider = effect(("system.strategie.limite.attaquepuissance.eff.bonuses", 3, {}))
    data = changed(actor(), {"effects": [wider]})
    assert unread(read(data))
    data["items"].append(talent("Power Attack"))
    assert not unread(read(data))


def degrees(*statuses):
    return {"isAffliction": True, "repeat.affliction": [{"status": each} for each in statuses]}


AFFLICTION = {"isDmg": False, "isAffliction": True}
WEAKEN = {"isWeaken": True, "save.weaken.effet": 5, "repeat.weaken.targetAbility": "agilite"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"save.dmg.effet": "9"}, {"rank": 9}),
        (AFFLICTION, {"rank": 5}),
        (AFFLICTION | {"save.affliction.effet": "10"}, {"rank": 10}),
        ({"save.passive.type": "esquive"}, {"range": "close", "target_defense": "dodge"}),
        ({"save.passive.type": "esquive", "type": "other"}, {"range": "ranged", "aimed_at": None}),
        ({"save.passive.type": "parade", "type": "combatdistance"}, {"target_defense": "dodge"}),
        ({"save.passive.type": "volonte"}, {"target_defense": "will"}),
        ({"save.passive.type": "volonte", "area.has": True}, {"area": True, "bonus": None}),
        ({"type": "combatperception", "settings.noatk": True}, {"range": "perception"}),
        (WEAKEN, {"effect": "weaken", "weakens": "agility", "rank": 5, "linked": ()}),
        (AFFLICTION | degrees(["restrain"], ["tied"]), {"conditions": ("restrained", "bound")}),
        (AFFLICTION | degrees([], [], ["sleep"], []), {"conditions": ("none", "none", "asleep")}),
        (AFFLICTION | degrees(["dazed"], [], ["sleep"]), {"conditions": ("dazed", "none", "asleep")}),
    ],
)
def test_an_attacks_fields(fields, expected):
    tide = jab(fields)
    assert {name: getattr(tide.attacks[0], name) for name in expected} == expected
    assert not unread(tide)


def test_empty_degrees_stay_empty_beside_a_power_or_a_link():
    third = degrees([], [], ["sleep"])
    assert jab(third).attacks[0].linked[0].conditions == ("none", "none", "asleep")
    lull = power("p", "Lull", "Affliction", 5, "Limited Degree 2")
    (only,) = jab(third | {"isDmg": False, "links.pwr": "p"}, [lull]).attacks
    assert only.conditions == ("none", "none", "asleep")


def test_the_first_data_versions_other_fields():
    old = {"label": "Fog", "type": "other", "save": "vigueur", "basedef": 10, "effet": 6, "noAtk": True}
    old |= {"area": True, "isAffliction": True, "afflictionechec": {"e1": [{"id": "slow", "label": "x"}]}}
    tide = read(with_attacks(old))
    (fog,) = tide.attacks
    assert (fog.area, fog.rank, fog.resisted_by, fog.conditions) == (True, 6, "fortitude", ("hindered",))
    assert not unread(tide)


def test_hero_points_of_0_say_nothing():
    assert [read(changed(actor(), {"system.heroisme": n})).hero_points for n in (0, 3)] == [None, 3]


def test_a_flat_modifier_has_the_rank_of_its_cost():
    extra = {"name": "Penetrating", "data": {"cout": {"fixe": True, "value": 4}}}
    assert read(changed(actor(), {"items.0.system.extras.1": extra})).attacks[0].penetrating == 4


def test_equipment():
    def gear(name, description=""):
        return {"_id": name, "name": name, "type": "equipement", "system": {"description": description}}

    items = [gear("Heavy Pistol"), gear("Harpoon", "<p>Ranged Damage 6</p>"), gear("Towel")]
    tide = read(with_attacks(items=items))
    assert [(each.rank, each.range, each.power) for each in tide.attacks] == [
        (4, "ranged", False),
        (6, "ranged", False),
    ]
    assert "left out: Towel" in told(tide)
    assert not tide.not_modelled


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"system.defense.parade.total": 9}, "stores 9 for Parry, but its parts give 7"),
        ({"system.ddesquive": 20}, "stores 20 for the DC to beat Dodge, but its parts give 18"),
        ({"system.attaque.1.save.dmg.defense": "17"}, "Jet has DC 26 in Foundry, but Damage 9 has DC 24"),
        ({"items.0.system.effetsprincipaux": "Blast 3"}, '"Blast 3", but its rank in Foundry is 9'),
        ({"system.attaque.1.critique": 12}, "critique is 12"),
        ({"system.attaque.1.save.passive.type": "vigueur"}, "Jet: an attack check against Fortitude"),
        ({"system.attaque.1.repeat.dmg": [{"value": 2}]}, "its own results for the degrees"),
        ({"system.attaque.3.area.esquive": 2}, "Undertow: system.attaque.3.area.esquive is 2"),
        ({"system.attaque.1.knockback": 2, "system.attaque.2.knockback": 1}, "is 2; the like in Slap"),
        ({"system.attaque.1.links.skill": "gone"}, "links.skill names something"),
        ({"system.version": 3}, "newer than we know"),
        ({"system.strategie.limite.attaqueoutrance.atk.base": 5}, "without the advantage All-out Attack"),
        ({"items.1.type": "relique"}, 'Shell: items.1 is an item of the type "relique"'),
        ({"items.0.system.extras.1.name": "Tidal"}, 'is the modifier "Tidal"'),
        ({"items.1.system.defauts.0.name": "Ablative"}, 'is the modifier "Ablative"'),
        ({"items.1.system.defauts.0.name": "Tiring"}, "Shell: Tiring"),
        ({"items.0.system.action": "libre"}, "attacking as a free action"),
        ({"items.0.system.notes": "<p>Limited to the sea</p>"}, 'says "Limited to the sea"'),
        ({"items.3.system.notes": "<p></p><h3>Mend: Regeneration 5</h3>"}, "Regeneration 5"),
        ({"effects": [effect((f"{TOUGHNESS}.bonuses", "@pl", {}))]}, "other than a whole number"),
        ({"effects": [effect((f"{TOUGHNESS}.bonuses", 2, {"mode": 0}))]}, "in a way that we do not know"),
        ({"effects": [effect((f"{TOUGHNESS}.ranks.gone", 2, {}))]}, "ranks.gone"),
    ],
)
def test_the_user_is_told(fields, words):
    assert words in told(read(changed(actor(), fields)))


def test_what_is_harmless_or_agrees_is_not_mentioned():
    fields = {"system.blessure": 2, "system.age": "30", "flags.a.b": 1, "system.later": {"a": [0, ""]}}
    fields |= {
        "system.defense.parade.total": 7,
        "system.ddparade": 17,
        "items.0.system.extras.1.name": "Subtle",
    }
    assert read(changed(actor(), fields)) == read(actor())


def test_each_figure_has_its_source():
    draft = _Actor(Field(actor()), "Marée").draft
    assert draft.sources["dodge"] == "system.defense.esquive: base 5; Agility 3"
    assert draft.sources["strength"] == "system.caracteristique.force: base 1, divers 3"
    assert "skill +8" in draft.lines[0].source and "Water Jet, rank 9" in draft.lines[0].source
    assert draft.sources.keys() <= read(actor()).to_dict().keys()


def busy_actor():
    aim = talent("Ranged Attack", 2) | {"_id": "t"}
    aim["effects"] = [effect(("system.competence.combatdistance.ranks.t", 1, {"mode": 2}), name="Aim")]
    moved = {"changes": [{"key": f"{TOUGHNESS}.ranks.shell", "type": "add", "value": 1}]}
    data = actor()
    data["items"] += [aim, power("m", "Mend", "Regeneration", 3, activate=False)]
    data["items"] += [
        power("f", "Foam", "Damage", 5, "Area", link="jet", special="dynamique", portee="distance")
    ]
    return changed(
        data,
        {
            "items.1.effects": [{"name": "Shell", "disabled": False, "transfer": True, "system": moved}],
            "items.1.system.duree": "prolonge",
            "effects": [effect(("system.initiative.bonuses", 4, {"mode": 2})) | {"disabled": True}],
            "system.pwr.f.cout.rang": 4,
            "system.heroisme": 2,
            "system.attaque.2.save.passive.type": "esquive",
            "system.attaque.2.save.dmg.type": "vigueur",
            "system.attaque.3.save.affliction.effet": "6",
        },
    )


FREE_TEXT = ("name", "label", "effetsprincipaux")


def damage(data, chance):
    """As a new version of the system might: a key renamed, a value moved down, or a word that is new."""
    holder, key = chance.choice([each for each in places(data) if isinstance(each[0], dict)])
    kind = chance.choice(["rename", "move", "word"])
    if kind == "word" and isinstance(holder[key], str) and key not in FREE_TEXT and not key.isdecimal():
        holder[key] = "nouveau"
    elif kind == "move":
        holder[key] = {"valeur": holder[key]}
    else:
        pairs = [(f"{each}Bis" if each == key else each, value) for each, value in holder.items()]
        holder.clear()
        holder.update(pairs)
    return kind, key


def changes_by_damage(seed, trials):
    chance, text = random.Random(seed), json.dumps(busy_actor())
    whole = read(json.loads(text))
    assert not unread(whole)
    for _ in range(trials):
        done = damage(data := json.loads(text), chance)
        try:
            found = read(data)
        except mm.InputError:
            continue
        if found.replace(notes=whole.notes, not_modelled=whole.not_modelled) != whole:
            news = {*found.notes, *found.not_modelled} - {*whole.notes, *whole.not_modelled}
            yield done, news


@pytest.mark.thorough
def test_a_damaged_export_gives_the_same_character_or_the_user_is_told():
    changes = list(changes_by_damage(1, 600))
    assert len(changes) > 100
    assert [done for done, news in changes if not news] == []


@pytest.mark.parametrize("kind", [float, str])
def test_numbers_may_have_a_point_or_be_text(kind):
    assert read(json.loads(json.dumps(busy_actor()), parse_int=kind)) == read(busy_actor())
