import copy
import pickle

import pytest

import mmstats as mm

BUILT = mm.Character(
    name="Anvil",
    pl=10,
    strength=4,
    stamina=3,
    agility=2,
    fighting=5,
    awareness=1,
    enhanced={"STR": 6, "stamina": 2},
    bought={"dodge": 4, "fort": 3, "will": 6},
    skills={"Close Combat (Unarmed)": 3, "stealth": 5, "Expertise: Law": 2},
    advantages=["improved initiative", "Defensive Roll 2", "Close Attack"],
    protection=4,
    attacks=[{"added_to_strength": 0}, {"name": "Beam", "range": "ranged", "rank": 8, "accurate": 2}],
)


def totals(each):
    return each.initiative, each.dodge, each.parry, each.fortitude, each.toughness, each.will


def armed(each):
    return [(attack.name, attack.bonus, attack.rank) for attack in each.attacks]


def test_totals_come_from_abilities_or_else_the_pl():
    assert totals(BUILT) == (6, 6, 5, 8, 11, 7)
    assert armed(BUILT) == [("Unarmed", 9, 10), ("Beam", 4, 8)]
    plain = mm.Character(pl=7, toughness=9).replace(pl=8)
    assert (totals(plain), armed(plain)) == ((0, 8, 8, 8, 9, 8), [("Attack", 8, 8)])


def test_changing_an_ability_changes_all_that_it_feeds():
    changed = BUILT.replace(agility=4, stamina=0, strength=5, fighting=6)
    assert totals(changed) == (8, 8, 6, 5, 8, 7)
    assert (armed(changed)[0], changed.bonus("Stealth")) == (("Unarmed", 10, 11), 9)


def test_nullified_powers():
    plain = BUILT.replace(nullified=True)
    assert (totals(plain), armed(plain)) == ((6, 6, 5, 6, 5, 7), [("Unarmed", 9, 4)])
    assert plain.costs == BUILT.costs and plain.replace(nullified=False) == BUILT
    given = mm.Character(pl=10, protection=7, enhanced={"strength": 8}, attacks=[{"added_to_strength": 0}])
    assert (given.replace(nullified=True).toughness, given.replace(nullified=True).attacks[0].rank) == (3, 2)
    assert mm.Character(awareness=2, will="immune", nullified=True).will == 2
    assert BUILT.replace(pl=None, nullified=True).pl == BUILT.implied_pl == 10


def test_conditional_traits_are_reported_until_switched_on_and_then_add():
    rage = {"protection": 3, "immunities": ["fear"], "enhanced": {"fgt": 2}, "advantages": ["Evasion 2"]}
    calm = mm.Character(
        pl=8,
        toughness=9,
        immunities=["fire"],
        advantages=["Evasion", "Teamwork"],
        conditional={"raging": rage},
    )
    assert calm.toughness == 9 and "raging" in calm.all_not_modelled[0]
    raging = calm.replace(switched_on=["raging"])
    assert (raging.toughness, raging.parry, raging.attacks[0].bonus) == (12, 10, 10)
    assert (raging.immunities, raging.all_not_modelled) == (("fire", "fear"), ())
    assert (raging.advantage("Evasion"), raging.advantage("Teamwork")) == (2, 1)
    assert mm.Character(**raging.to_dict()) == pickle.loads(pickle.dumps(raging)) == raging


def test_linked_damage_may_be_strength_based():
    sting = {"effect": "affliction", "rank": 3, "linked": [{"added_to_strength": 1}]}
    assert mm.Character(strength=6, attacks=[sting]).attacks[0].linked[0].rank == 7


def test_absent_debilitated_and_untrained():
    robot = BUILT.replace(stamina="absent", intellect="absent", agility="absent")
    assert (robot.fortitude, robot.will, robot.dodge, robot.bonus("Stealth")) == ("absent", "absent", 0, None)
    assert BUILT.replace(fighting=-6).conditions == ("dazed", "defenseless")
    assert BUILT.replace(fighting=-5).conditions == ()
    skills = ["Acrobatics", "Expertise: Law", "Expertise: Art", "Athletics"]
    assert [BUILT.bonus(skill) for skill in skills] == [None, 2, None, 10]
    assert BUILT.replace(advantages=["Jack-of-all-trades"]).bonus("Acrobatics") == 2


def test_costs():
    # Powers: 16 enhanced, 4 Protection, and 8 ranks of ranged Damage with Accurate 2.
    assert BUILT.costs == (30, 13, 5, 4, 16 + 4 + 18, ())
    assert mm.Character(strength=-2, stamina="absent").costs.total == -14
    assert mm.Character(pl=10, initiative=8).costs.advantages == 2
    array = [{"rank": 10, "range": "ranged", "array": "A"}, {"rank": 5, "area": True, "array": "A"}]
    assert mm.Character(strength=0, attacks=array).costs.powers == 21
    assert "leaves out Teleport 5" in str(BUILT.replace(not_modelled=["Teleport 5"]).costs)


@pytest.mark.parametrize(
    ("fields", "breach"),
    [
        ({"dodge": 11}, "Dodge + Toughness is 21, over the limit of 20"),
        ({"will": 12}, "Fortitude + Will is 22"),
        ({"dodge": 8, "protection_against": {"fire": 2}}, "Parry + Toughness against fire is 22"),
        ({"attacks": [{"bonus": 8, "rank": 13}]}, "attack + rank is 21"),
        ({"attacks": [{"area": True, "rank": 11}]}, "is 11, over the limit of 10"),
        ({"skills": {"Stealth": 21}}, "Stealth is +21"),
        ({"advantages": ["Luck 6"]}, "Luck is 6"),
        ({"healing": 50}, "over the budget of 150"),
    ],
)
def test_each_breach_is_named(fields, breach):
    (found,) = mm.Character(pl=10, **fields).breaches
    assert breach in found


def test_implied_pl():
    assert mm.Character(pl=1, attacks=[{"bonus": 8, "rank": 16}]).implied_pl == 12
    assert mm.Character(pl=10, will=11).implied_pl == 11
    assert mm.Character(pl=0).breaches == ()


def test_characters_are_frozen_values():
    assert {BUILT} == {
        pickle.loads(pickle.dumps(BUILT)),
        copy.deepcopy(BUILT),
        mm.Character(**BUILT.to_dict()),
    }
    assert BUILT.replace(agility=3) != BUILT
    with pytest.raises(AttributeError, match="replace"):
        BUILT.dodge = 3
    with pytest.raises(TypeError, match="immutable"):
        BUILT.skills["Stealth"] = 9


def test_printing():
    each = BUILT.replace(name="<b>", advantages=["Chokehold"])
    assert all(words in str(each) for words in ("10 (4 natural)", "Beam +4", "Not modelled: Chokehold"))
    assert "&lt;b&gt;" in each._repr_html_()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"toughnes": 3}, "Did you mean 'toughness'"),
        ({"dodge": True}, "dodge must be a whole number"),
        ({"pl": None}, "is missing"),
        ({"advantages": ["Power Atack"]}, "Did you mean 'Power Attack'"),
        ({"advantages": ["Evasion 2", "Evasion"]}, "highest rank of 2"),
        ({"advantages": ["Skill Mastery: Stelth"]}, "Did you mean 'Stealth'"),
        ({"immunities": "fire, cold"}, "one descriptor"),
        ({"bought": {"toughness": 2}}, "cannot name toughness"),
        ({"bought": {"will": 2}, "will": 3}, "Give one of them"),
        ({"stamina": "absent", "fortitude": 5}, "when stamina is absent"),
        ({"agility": "absent", "dodge": 5}, "when agility is absent"),
        ({"switched_on": ["night"]}, "switched_on"),
        ({"attacks": [{"area": True, "bonus": 3}]}, r"attacks\[1\].*no attack check"),
    ],
)
def test_bad_input(fields, message):
    with pytest.raises(mm.InputError, match=message):
        mm.Character(**{"pl": 10} | fields)


def test_a_hash_is_not_carried_to_a_changed_copy_or_another_process():
    one, other = (mm.Character(name="Anvil", pl=10) for _ in range(2))
    assert hash(one) == hash(other) != hash(one._with(name="Hammer")) == hash(other._with(name="Hammer"))
    assert pickle.dumps(one) == pickle.dumps(mm.Character(name="Anvil", pl=10))
