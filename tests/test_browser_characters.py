"""What the web app asks about characters: rows, the form, files, and orders that follow an edit."""

import io
import json
import tomllib
import zipfile
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.browser import characters, foes, forms, reading, sides
from mmstats.browser.encounters import encounter_of, example
from mmstats.browser.requests import answer, encoded
from mmstats.characters.kinds import kind_of
from mmstats.errors import InputError

EXAMPLES = Path(__file__).parent.parent / "examples"
BRICK = mm.lineup("brick pl10")[0]


def read(**files):
    named = {name.replace("_", "."): data for name, data in files.items()}
    given = [
        {"name": name, "data": encoded(data.encode() if isinstance(data, str) else data)}
        for name, data in named.items()
    ]
    return json.loads(answer("reading.read", json.dumps({"files": given})))["value"]


def test_a_row_tells_what_is_unread_unmodelled_or_wrong():
    seen = characters.glance({"PL": 8, "count": 3, "not_modelled": "Mimic", "notes": ["Not read: x", "y"]})
    assert (seen["pl"], seen["count"], seen["gist"]) == (8, 3, "+8 Damage 8 · Defense 8 · Toughness 8")
    assert (seen["not_modelled"], seen["unread"], seen["notes"]) == (("Mimic",), ["x"], ["y"])
    assert characters.glance({"pl": 8, "hero_points": "a_b"})["problem"].startswith("hero points must be")
    assert "'a_b'" in characters.glance({"pl": 8, "hero_points": "a_b"})["problem"]
    assert "cannot open 'party.toml'" in characters.glance({"file": "party.toml"})["problem"]


def test_an_entry_is_written_out_as_the_same_fighters():
    keys = {"Lineup": "brick pl9, 2 x pl4 minion", "Hero Points": 2}
    entries = characters.written_out(keys)
    assert [each for entry in entries for each in characters.members_of(entry)] == characters.members_of(keys)
    assert all(map(characters.is_written_out, entries))


def test_stepping_the_pl_down_and_up_loses_nothing_and_keeps_a_later_edit():
    entry = characters.at_pl(BRICK.to_dict() | {"count": 2}, 1)
    assert BRICK.at_pl(1).at_pl(10) != BRICK
    assert characters.at_pl(pl=10, **entry)["keys"] == BRICK.to_dict() | {"count": 2}
    entry["keys"]["at"] = [5, 0]
    assert characters.at_pl(pl=10, **entry)["keys"] == BRICK.to_dict() | {"count": 2, "at": [5, 0]}
    entry["keys"]["stamina"] = 7
    edited = mm.Character(**{key: item for key, item in entry["keys"].items() if key != "count"})
    assert characters.at_pl(pl=2, **entry)["keys"] == edited.at_pl(2).to_dict() | {"count": 2}


def test_the_form_has_every_field_of_every_value_and_words_no_other():
    fields, reached = forms.fields(), {"Character"}
    for name, value in forms.VALUES.items():
        assert sorted(each["key"] for each in fields[name]) == sorted(value._fields)
        for each in fields[name]:
            kind = each["kind"]["item"] or each["kind"]
            reached |= {kind["of"]} - {""}
    assert reached == set(fields)
    wording = tomllib.loads((Path(forms.__file__).parent / "form_words.toml").read_text("utf-8"))
    for name, words in wording.items():
        worded = {*words["usual"], *words["labels"], *words.get("hints", ()), *words.get("items", ())}
        assert worded <= forms.VALUES[name]._fields.keys()


@pytest.mark.parametrize("value", dict.fromkeys(forms.VALUES.values()))
def test_each_check_takes_what_its_kind_says(value):
    checks = [each.check for each in value._fields.values()]
    for check in checks:
        kind = kind_of(check)
        checks += filter(None, (kind.key, kind.item))
        for allowed in (*kind.words, *[kind.low, kind.high] * (kind.name == "number")):
            check("it", allowed)
        for refused in [kind.low - 1, kind.high + 1] if kind.name == "number" else []:
            with pytest.raises(InputError):
                check("it", refused)


@pytest.mark.parametrize(
    ("keys", "place", "words"),
    [
        ({"dodge": "lots"}, ("dodge",), "This must be a whole number"),
        ({"skills": {"Stelth": 2}}, ("skills", "Stelth"), "Did you mean 'Stealth'?"),
        ({"advantages": ["Evasion", "Evasion 9"]}, ("advantages", 1), "rank of Evasion"),
        ({"attacks": [{}, {"area": True, "bonus": 3}]}, ("attacks", 1, "bonus"), "cannot go with an area"),
        (
            {"attacks": [{"name": "Jab", "penetrating": 30}]},
            ("attacks", 0, "penetrating"),
            "at most the rank",
        ),
        ({"attacks": [{"linked": [{"rank": 0.5}]}]}, ("attacks", 0, "linked", 0, "rank"), "whole number"),
        ({"stamina": "absent", "fortitude": 3}, ("fortitude",), "when stamina is absent"),
        ({"summons": [{"creature": {"pl": -1}}]}, ("summons", 0, "creature", "pl"), "from 0 to 100"),
        ({"conditional": {"at night": {"cover": "x"}}}, ("conditional", "at night", "cover"), "Unknown"),
        ({"flees": "round >"}, ("flees",), ""),
    ],
)
def test_a_problem_is_placed_at_its_field(keys, place, words):
    (problem,) = forms.review({"pl": 10} | keys)["problems"]
    assert problem["place"] == place
    assert words in problem["text"]


def test_a_review_has_the_totals_cost_and_broken_limits():
    review, character = forms.review({"pl": 5, "dodge": 9, "count": 2}), mm.Character(pl=5, dodge=9)
    assert (review["totals"]["parry"], review["totals"]["attacks"][0]["bonus"]) == (5, 5)
    assert review["breaches"] == character.breaches != ()
    assert review["cost"] == str(character.costs)
    for keys in (BRICK.replace(attacks=None).to_dict(), {"pl": 5}):
        given = [each["given"] for each in forms.review(keys)["totals"]["attacks"]]
        assert mm.Character(**keys, attacks=given) == mm.Character(**keys)


def test_foes_and_plain_levels_are_those_of_a_lineup():
    name = foes.bestiary()["foes"][0]["name"]
    assert characters.members_of(foes.foe(name, 7, 2)["keys"]) == mm.lineup(f"2 x {name} pl7")
    assert characters.members_of(foes.of_pl(4, "brick", True, 3)["keys"]) == mm.lineup("3 x brick pl4 minion")


@pytest.mark.parametrize("ending", ["txt", "json", "toml", "csv", "xlsx"])
def test_each_format_is_read_with_a_readable_source(ending, tmp_path):
    path = tmp_path / f"sheet.{ending}"
    mm.save(mm.Character(name="Cinder", pl=7), path)
    (found,) = read(**{path.name: path.read_bytes()})
    (entry,) = found["entries"]
    assert mm.Character(**entry["keys"]) == mm.load_characters(path)[0]
    assert "Cinder" in found["sources"][entry["source"]]
    assert any("Dodge" in block.get("header", ()) for block in reading.sheet(entry["keys"]))


def test_an_encounter_finds_the_file_that_it_names_among_those_dropped():
    boss, party = ((EXAMPLES / name).read_text("utf-8") for name in ("lone-boss.toml", "party.toml"))
    (found,) = read(Party_toml=party, boss_toml=boss.replace('"party.toml"', '"../sheets/party.toml"'))
    assert found["encounter"] == example("lone-boss")
    assert party in found["sources"][0]
    assert "needs the file 'party.toml'" in read(boss_toml=boss)[0]["problem"]


def test_a_bad_file_is_named_and_spoils_no_other():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.txt", "a")
    pdf, empty, zipped, crowd, good = read(
        a_pdf=b"%PDF-1.4", b_txt="", c_zip=packed.getvalue(), d_toml="pl = 1\ncount = 501", e_toml="pl = 3"
    )
    assert pdf["problem"] == "a.pdf: this is a PDF. Paste the stat block's text."
    assert empty["problem"] == "b.txt: it is empty."
    assert "choose the files in it" in zipped["problem"]
    assert "500" in crowd["problem"]
    assert good["entries"][0]["keys"] == {"pl": 3}
    with pytest.raises(InputError, match=r"big\.txt: a file may hold at most 20 MB"):
        reading.check_sizes({"big.txt": 30_000_000})


def test_a_long_source_is_cut_around_its_character_and_lost_letters_are_told():
    text = b"# padding \x81\n" * 4000 + b'name = "Cinder"\npl = 3'
    (found,) = read(long_toml=text)
    (source,) = found["sources"]
    assert len(source) <= reading.LONGEST_SOURCE
    assert source.startswith("[Only part of the source is kept")
    assert "Cinder" in source
    assert "could not be decoded" in found["notices"][0]


SCENE = {
    "heroes": [{"name": "Ada", "pl": 8, "tactics": {"attack_first": "Boss"}}, {"name": "Bo", "pl": 8}],
    "villains": [{"name": "Boss", "pl": 9}, {"name": "Imp", "pl": 3, "count": 2, "flees": "out('Boss')"}],
    "villain_tactics": {"guard": ["Boss"]},
    "endings": [{"name": "Caught", "when": "out('Boss')", "result": "win"}],
    "rules": {"custom": [{"name": "Big", "changes": "turns", "to": "2", "who": "Boss"}]},
}


def followed(after, sources, before=SCENE):
    def patched(keys, changes):
        return {key: item for key, item in (keys | changes).items() if item is not None}

    told = sides.follow(before, after, sources)
    changes = iter(told["entries"])
    entries = {
        side: [patched(keys, next(changes)) for keys in after[side]] for side in ("heroes", "villains")
    }
    return patched(after, told["settings"]) | entries, told["notes"]


def test_orders_and_formulas_follow_a_new_name():
    table, notes = followed(
        SCENE | {"villains": [{"name": "Zed", "pl": 9}, SCENE["villains"][1]]}, [0, 1, 2, 3]
    )
    assert encounter_of(table) == encounter_of(json.loads(json.dumps(SCENE).replace("Boss", "Zed")))
    assert not notes


def test_removing_a_named_fighter_leaves_a_playable_encounter_and_says_what_went():
    table, notes = followed(SCENE | {"villains": SCENE["villains"][1:]}, [0, 1, 3])
    assert "Boss" not in json.dumps(encounter_of(table).to_dict())
    assert any("'Big' is left out" in note for note in notes)


def test_what_concerns_a_whole_side_outlasts_its_being_emptied():
    before = SCENE | {
        "hero_tactics": {"opening": ["Aid"]},
        "tasks": [{"name": "Lock", "skill": "Technology", "dc": 20}],
    }
    table, _ = followed(before | {"heroes": []}, [2, 3], before)
    assert (table["hero_tactics"], table["tasks"]) == (before["hero_tactics"], before["tasks"])
