"""Orders: whom and what they name, and how they pass through files, commands and tools."""

import json
import pickle

import pytest
from pypdf import PdfReader

import mmstats as mm
from mmstats.characters.orders import Orders, orders_of
from mmstats.characters.presets import with_preset
from mmstats.characters.variants import varied
from mmstats.fights import flyers, win_ranges
from mmstats.formats.starter import starter_text
from mmstats.widgets import _for_encounter

RUN = {"trials": 50, "seed": 1}
FLASH = mm.Attack(name="Flash", range="ranged")
LAMP = mm.Character.balanced(10, name="Lamp", advantages=["Inspire"], attacks=[mm.Attack(name="Grab"), FLASH])
VERGER, SEXTON = (mm.Character.balanced(10, name=name) for name in ("Verger", "Sexton"))
THUG = mm.Character.balanced(4, name="Thug", minion=True)
CRYPT = mm.Encounter(heroes=[LAMP, VERGER], villains=[SEXTON, THUG, THUG])
GIVEN = mm.Tactics(attack_first=["thug", "Sexton"], guard="Verger", opening=["flash"], never=["Inspire"])
ORDERED = CRYPT.replace(hero_tactics=GIVEN)


def left_out(notes, order):
    return sum(f"The order {order} for" in note for note in notes)


def test_tactics_without_orders_are_as_they_were():
    tactics = mm.Tactics("expert", target="first")
    assert (str(tactics), repr(tactics)) == (
        "expert (target=first)",
        "Tactics(preset='expert', target='first')",
    )
    assert tactics.to_dict() == {"preset": "expert", "target": "first"}
    assert orders_of(CRYPT) == [Orders((), (), (), frozenset())] * 5


def test_a_bare_name_is_a_list_of_one_and_orders_are_printed():
    assert mm.Tactics(guard="Verger") == mm.Tactics(guard=["Verger"]) != mm.Tactics()
    words = "typical (attack_first=thug+Sexton, guard=Verger, opening=flash, never=Inspire)"
    assert mm.fight(ORDERED, **RUN).tactics == f"heroes {words}, villains typical"


def test_each_fighter_gets_the_entries_that_apply_to_it():
    lamp, verger, *villains = orders_of(ORDERED)
    assert lamp == Orders(((3, 4), (2,)), (1,), ("Flash",), frozenset({"Inspire"}))
    assert verger == Orders(((3, 4), (2,)), (), (), frozenset({"Inspire"}))
    assert set(villains) == {Orders()}
    both = orders_of(CRYPT.replace(tactics=mm.Tactics(attack_first=["THUG-2", "Lamp", "Thug"])))
    assert [each.attack_first for each in both[1:3]] == [((4,), (3,)), ((0,),)]


@pytest.mark.parametrize(("name", "place"), [("pl12", 4), ("pl1 2", 3), ("Se\u0301xton", 5)])
def test_folding_neither_joins_numbers_nor_parts_accents(name, place):
    villains = [*mm.lineup("2 x pl1, pl12"), SEXTON.replace(name="S\xe9xton")]
    encounter = CRYPT.replace(villains=villains, hero_tactics={"attack_first": name})
    assert orders_of(encounter)[0].attack_first == ((place,),)


def test_an_attack_wins_over_an_action():
    sword = LAMP.replace(attacks=[mm.Attack(name="TRIP!")])
    found = orders_of(CRYPT.replace(heroes=[sword, VERGER], hero_tactics=mm.Tactics(opening="trip")))
    assert [each.opening for each in found[:2]] == [("TRIP!",), ("Trip",)]


def test_orders_add_up_and_are_all_shown():
    encounter = CRYPT.replace(
        heroes=[LAMP.replace(tactics=mm.Tactics("simple", opening=["Flash", "Flash"])), VERGER],
        hero_tactics=mm.Tactics("expert", opening="Aid"),
        tactics=mm.Tactics(opening="Defend"),
    )
    openings = [each.opening for each in orders_of(encounter)[:3]]
    assert openings == [("Flash", "Flash", "Aid", "Defend"), ("Aid", "Defend"), ("Defend",)]
    assert "heroes expert (opening=Aid+Defend)" in encounter._tactics_words()
    repeated = CRYPT.replace(
        tactics=mm.Tactics(opening="Aid"), hero_tactics=mm.Tactics("expert", opening="Aid")
    )
    assert orders_of(repeated)[0].opening == ("Aid",)


@pytest.mark.parametrize(
    ("field", "orders", "message"),
    [
        ("tactics", {"attack_first": "Sextan"}, "tactics: attack_first: unknown .* Did you mean 'Sexton'"),
        ("hero_tactics", {"attack_first": "Verger"}, "is an ally"),
        ("hero_tactics", {"guard": "Thug"}, "is a foe"),
        ("hero_tactics", {"opening": "Flsh"}, "Did you mean 'Flash'"),
        ("hero_tactics", {"opening": "Luck"}, "unknown attack or action"),
        ("villain_tactics", {"never": "Flash"}, "unknown attack or action"),
        ("villain_tactics", {"opening": "Inspire"}, "needs the Inspire advantage"),
        ("tactics", {"opening": "flash", "never": "FLASH"}, "Lamp has 'Flash' both in opening and in never"),
        ("tactics", {"opening": "Inspire", "never": "hero points"}, "cannot open with Inspire"),
        ("tactics", {"never": [3]}, r"never\[1\] must be text"),
    ],
)
def test_an_order_that_cannot_be_obeyed_is_refused(field, orders, message):
    with pytest.raises(mm.InputError, match=message):
        CRYPT.replace(**{field: orders})


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ({"guard": "Lamp"}, "only guard itself"),
        ({"opening": "Aid"}, "an ally"),
        ({"never": []}, "cannot lift"),
    ],
)
def test_a_fighters_own_orders_are_checked(orders, message):
    with pytest.raises(mm.InputError, match=f"the tactics of Lamp: .*{message}"):
        CRYPT.replace(heroes=[LAMP.replace(tactics=orders)], tactics={"never": "Trip"})


@pytest.mark.parametrize("ending", ["toml", "csv", "xlsx"])
def test_files_keep_orders(tmp_path, ending):
    encounter = CRYPT.replace(heroes=[LAMP.replace(tactics=GIVEN), VERGER])
    encounter = encounter.replace(tactics={"never": "Trip"}) if ending == "toml" else encounter
    mm.save(encounter, tmp_path / f"crypt.{ending}")
    assert orders_of(mm.load_encounter(tmp_path / f"crypt.{ending}")) == orders_of(encounter)


def test_the_starter_files_orders_work(tmp_path):
    (tmp_path / "new.toml").write_text(starter_text().replace("# hero_tactics =", "hero_tactics ="))
    assert orders_of(mm.load_encounter(tmp_path / "new.toml"))[0].opening == ("Fireball",)


def test_other_presets_keep_orders():
    flyer = LAMP.replace(flight=2, tactics=mm.Tactics("simple", never="Grab"))
    encounter = ORDERED.replace(heroes=[flyer, VERGER], tactics={"opening": "Defend"})
    changes = ("tactics", "hero_tactics", "villain_tactics", "Lamp.tactics")
    versions = [varied(encounter, {name: "expert"}) for name in changes]
    versions += [*win_ranges.with_experts(encounter).values(), with_preset(encounter, "expert")]
    assert all(
        orders_of(each) == orders_of(encounter) for each in [*versions, flyers.placed(encounter, True)]
    )
    assert versions[0]._tactics_of(1).preset == versions[-1]._tactics_of(0).preset == "expert"
    controls, answer = _for_encounter(encounter, dict(RUN))
    moved = answer(
        {name: each.start for name, each in controls.items()} | {"hero_tactics": mm.Tactics("simple")}
    )
    assert moved.encounter.hero_tactics == GIVEN.replace(preset="simple")


def test_a_comparison_can_replace_or_lift_an_order():
    found = mm.compare(ORDERED, tactics=["typical", mm.Tactics(never="Trip"), mm.Tactics(never=[])], **RUN)
    assert list(found.fights) == ["typical", "typical (never=Trip)", "typical without never"]
    assert [orders_of(each.encounter)[0].never for each in found.fights.values()] == [
        {"Inspire"},
        {"Trip"},
        set(),
    ]
    assert any("keeps the encounter's orders" in note for note in found.notes)


def test_orders_follow_fighters_who_are_renamed():
    plain = mm.Encounter(heroes="pl10", villains="pl13, pl12", hero_tactics={"attack_first": "PL 12"})
    for changes in ({"villain_pl": 12}, {"villain_pl": 11}, {"hero_pl": 12}, {"villain_pl": 15}):
        assert orders_of(varied(plain, changes))[0].attack_first == ((2,),), changes
    assert "Orders follow" in varied(plain, {"villain_pl": 12})._order_notes[0]
    more = varied(ORDERED, {"Sexton.count": 2})
    assert orders_of(more)[0].attack_first == ((4, 5), (2, 3)) and not more._order_notes


def test_tools_say_when_an_order_is_left_out(tmp_path):
    swept = mm.sweep(mm.fight, ORDERED, party_size=[1, 2], die="3d6", **RUN)
    assert left_out(swept.notes, "guard=Verger") == 1
    compared = mm.compare(ORDERED, villains=[list(ORDERED.villains), [SEXTON]], **RUN)
    assert [left_out(each.notes, "attack_first=thug") for each in compared.fights.values()] == [0, 1]
    balanced = mm.balance(ORDERED, vary="count", win=1, **RUN)
    assert left_out(balanced.notes, "attack_first=thug") == 1
    uninspired = varied(CRYPT.replace(tactics={"opening": "Inspire"}), {"Lamp.Inspire": 0})
    assert left_out(pickle.loads(pickle.dumps(uninspired))._order_notes, "opening=Inspire") == 1
    mm.save(uninspired, tmp_path / "saved.toml")
    assert mm.load_encounter(tmp_path / "saved.toml") == uninspired
    assert mm.upgrades(ORDERED, fighter="Lamp", **RUN).fight.encounter == ORDERED


def test_duels_leave_out_those_who_are_absent():
    lamp = LAMP.replace(tactics=GIVEN)
    level = mm.effective_pl(lamp, **RUN)
    assert level.inputs["tactics"] == "typical (opening=flash, never=Inspire)"
    assert (
        left_out(level.notes, "guard=Verger")
        == left_out(mm.tradeoffs(lamp, **RUN).notes, "guard=Verger")
        == 1
    )
    with pytest.raises(mm.InputError, match="unknown fighter 'Sexton'"):
        mm.effective_pl(LAMP, tactics=mm.Tactics(attack_first="Sexton"), **RUN)


@pytest.mark.parametrize(
    ("subject", "words"),
    [(ORDERED, "ordersholdineveryrow"), (LAMP.replace(tactics=GIVEN), "VergerforLampisleft")],
)
def test_reports_tell_of_orders(tmp_path, subject, words):
    pages = PdfReader(mm.report(subject, tmp_path / "report.pdf", **RUN)).pages
    assert words in "".join("".join(page.extract_text().split()) for page in pages)


@pytest.fixture
def command(mmstats):
    mm.save(CRYPT, "crypt.toml")
    mm.save(ORDERED.replace(villain_tactics="simple"), "ordered.toml")

    def call(line, status=0):
        printed = mmstats(f"{line} --trials 20 --format json", status)
        return " ".join(printed.err.split()) if status else json.loads(printed.out)

    return call


def test_orders_on_the_command_line(command):
    def played(options):
        return mm.Encounter(**command(f"fight {options}")["inputs"]["encounter"])

    typed = "typical,attack-first=thug + Sexton,guard=Verger,opening=flash,never=Inspire"
    assert played(f"crypt.toml --hero-tactics '{typed}'").hero_tactics == GIVEN
    assert played("crypt.toml --tactics never=Aid,never=Trip").tactics.never == ("Aid", "Trip")
    assert played("ordered.toml --tactics expert").hero_tactics == GIVEN.replace(preset="expert")
    assert played("ordered.toml --hero-tactics never=").hero_tactics == GIVEN.replace(never=None)
    assert orders_of(played("ordered.toml --tactics attack_first=Sexton"))[0].attack_first == ((2,),)
    assert left_out(command("fight ordered.toml --villains pl12")["notes"], "attack_first=Sexton") == 1
    rows = command("compare crypt.toml --hero-tactics typical,typical,never=Aid+Trip")["table"]
    assert [row["name"] for row in rows] == ["hero tactics typical", "hero tactics typical (never=Aid+Trip)"]


@pytest.mark.parametrize("verb", ["fight", "compare"])
def test_names_after_commas_get_a_hint(command, verb):
    assert "'never=Aid+Trip'" in command(f"{verb} crypt.toml --tactics typical,never=Aid,Trip", 2)
