"""One or two pages to run a scene from. `run_sheet.typ` lays them out, in black and white."""

import math
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.field import field_of
from mmstats.characters.orders import Roll
from mmstats.characters.switches import switch_words
from mmstats.display import percent, plural
from mmstats.fights.outcomes import MOVES, FightResult
from mmstats.fights.verdicts import by_trait
from mmstats.pdf.foe_cards import cards, defenses_of, scene_part, title_of
from mmstats.pdf.formula_words import formula_words
from mmstats.pdf.typesetting import fill_in
from mmstats.rules.checks import BASE_DC
from mmstats.rules.custom import MOST_RULES
from mmstats.rules.options import MEANINGS
from mmstats.rules.traits import DEFENSES
from mmstats.tools.run_sheets import Group, RunSheet, groups_of
from mmstats.tools.steering import MeasuredMove, Way

MOST_PAGES = 2
_FITS = ((8.4, 1), (7.7, 1), (8.4, MOST_PAGES), (7.7, MOST_PAGES), (6.8, MOST_PAGES))
"""The type sizes that are tried, in points, each with the pages that it may take."""
_ROUND_BOXES = range(10, 25)
_RESULTS = {"win": "Heroes win", "loss": "Heroes lose", "stalemate": "Stalemate"}
_Said = Callable[[str], str]


def _chance(chance: float) -> str:
    return percent(chance, 0, sampled=True)


def _point(x: float, y: float) -> str:
    return f"({x:g},\N{NO-BREAK SPACE}{y:g})".replace("-", "−")


def _usually(row: dict[str, Any]) -> str:
    return _chance(row["simulated"]) + (f", round {row['mean_round']:.0f}" if row["simulated"] else "")


def _turn(name: str, fighter: Character, foe: bool, points: int) -> dict[str, Any]:
    numbers = {"initiative": f"{fighter.initiative:+}", "defenses": defenses_of(fighter), "points": points}
    return {"name": name, "foe": foe, **numbers}


def _order(encounter: Encounter, groups: list[Group]) -> list[dict[str, Any]]:
    """The highest initiative first. Bystanders who have nothing to do are left out."""
    roll = Roll(encounter)
    working = {place for task in encounter.tasks if task.by for place in roll.group(task.by)}
    rows = []
    for name, fighter, places in groups:
        side = encounter._side_of(places[0])
        if side < 2 or fighter.flees or working.intersection(places):
            # Each hero is somebody's own, and so has a row.
            apart = side == 0 and not fighter.minion
            rows += [
                _turn(title, fighter, side == 1, encounter._hero_points_of(places[0]) * (side == 0))
                for title in ([roll.names[at] for at in places] if apart else [title_of(name, len(places))])
            ]
        # A foe's creatures have cards.
        for summon in fighter.summons if side == 0 else ():
            creature, count = summon.creature, summon.count * len(places)
            rows.append(_turn(title_of(f"{name}'s {creature.name}", count), creature, False, 0))
    return sorted(rows, key=lambda row: -int(row["initiative"]))


def _places(encounter: Encounter, groups: list[Group]) -> Iterator[list[str]]:
    if encounter.distance is None:
        return
    field = field_of(encounter)

    def spot(place: int) -> str:
        x, y, height = field.starts[place]
        return _point(x, y) + f", {height:g} up" * bool(height)

    yield [
        "Field",
        f"The lines start {encounter.distance:,} feet apart. One can go {field.room:,.0f} feet from the "
        f"middle, and {field.ceiling:,} up.",
    ]
    starts = (
        f"{name} {' to '.join(dict.fromkeys(map(spot, (places[0], places[-1]))))}"
        for name, _, places in groups
    )
    yield ["Places", f"In feet from the middle: {'; '.join(starts)}."]


def _comings(fight: FightResult, groups: list[Group], said: _Said) -> Iterator[list[str]]:
    """How each comes in and when it leaves, with the chances."""
    rows = fight._frame.records()
    for name, fighter, places in groups:
        if part := scene_part(fighter, said):
            usually = [
                f"{key} {_chance(sum(rows[place][key] for place in places) / len(places))}"
                for key in MOVES
                if getattr(fighter, key) is not None
            ]
            yield [title_of(name, len(places)), f"{part[0].upper()}{part[1:]}.", ", ".join(usually)]


def _setting(encounter: Encounter, groups: list[Group]) -> Iterator[list[str]]:
    if encounter.surprised:
        yield ["Surprise", f"The {encounter.surprised} are surprised."]
    yield from _places(encounter, groups)
    if encounter.switches:
        yield ["Switches", f"{switch_words(encounter.switches)}."]
    for name, value in encounter.rules.changes().items():
        if name != "custom":
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            yield ["House rule", f"{MEANINGS[name]}: {shown}."]
    for rule in encounter.rules.custom:
        uses = "" if rule.uses is None else f", at most {plural(rule.uses, 'time')} each"
        yield [rule.name, f"For {rule.who or 'everyone'}, {rule.changes} = {rule.to}{uses}."]


def _tasks(fight: FightResult) -> list[dict[str, Any]]:
    on_field = fight.encounter.distance is not None
    return [
        {
            "name": task.name,
            "check": f"{task.skill[0].upper()}{task.skill[1:]} DC {task.dc}",
            "rest": f"by {task.by or 'the best hero at it'}"
            + (f", at {_point(*task.at)}" if task.at and on_field else ""),
            "successes": task.successes,
            "usually": _usually(row),
        }
        for task, row in zip(fight.encounter.tasks, fight._tasks.records(), strict=True)
    ]


def _endings(fight: FightResult, said: _Said) -> list[list[str]]:
    encounter = fight.encounter
    if not encounter.endings:
        return []
    conditions = [said(each.when) for each in encounter.endings]
    conditions += ["no foe is standing", "no hero is standing", "nobody can win"]
    return [
        [row["ending"], f"{_RESULTS[row['result']]} when {when}.", _usually(row)]
        for at, (when, row) in enumerate(zip(conditions, fight._endings.records(), strict=True))
        if at < len(encounter.endings) or row["simulated"] >= 0.005
    ]


def _row(turn: MeasuredMove, usual: float, share: float = 1) -> list[str]:
    """`share` is that of the fights in which the move is made. The change is between the printed figures."""
    win = turn.win if turn.win_then is None else turn.win_then
    change = f"{round(100 * win) - round(100 * usual):+}".replace("-", "−")
    width = min(turn.high / share, 1 - usual) - max(turn.low / share, -usual)  # A chance stays a chance.
    return [turn.move, _chance(win), f"{change} ± {max(50 * width, 1):.0f}"]


def _way(title: str, way: Way | None) -> dict[str, Any]:
    if way is None:
        return {"title": f"If it goes {title}", "sign": "", "rows": [], "note": "It hardly ever does."}
    rows = [_row(each, way.win_then, way.chance) for each in way.turns]
    return {
        "title": f"If it goes {title}",
        "sign": f"while {way.sign}",
        "note": f"That happens in {_chance(way.chance)} of fights."
        + " No move that was tried makes a clear difference then." * (not rows),
        "rows": [["Do nothing.", _chance(way.win_then), ""], *rows],
    }


def _dial(sheet: RunSheet) -> list[dict[str, Any]]:
    ways = [_way(title, way) for title, way in sheet.dial.items()]
    if not ways:
        note = f"Not measured: that needs a custom rule, and the scene has all {MOST_RULES} already."
        ways = [{"title": "During the fight", "sign": "", "rows": [], "note": note}]
    rows = [_row(each, float(sheet.fight.win)) for each in sheet.from_the_start]
    rows = [["Do nothing.", _chance(sheet.fight.win), ""], *rows] * bool(rows)
    start = {
        "title": "Before it starts",
        "sign": "",
        "note": "Measured over all fights, as given from round 1.",
        "rows": rows,
    }
    return ways + [start] * bool(rows)


def _small_print(sheet: RunSheet) -> list[str]:
    fight, foes = sheet.fight, {*sheet.fight.encounter.names[len(sheet.fight.encounter.heroes) :]}
    # The foes' own are on their cards.
    omitted = [(each.fighter, each.trait) for each in fight._omissions if each.fighter not in foes]
    return [
        "Under a sign, the chances are for just those fights in which it shows. One move is made, and kept "
        "up whenever the sign shows; whoever has come or fled stays so. The change is in points, on the same "
        "dice, with its 95% interval.",
        *(f"Not modelled. {line}." for line in by_trait(omitted)),
        f"{fight._method()} Openings are read from {plural(sheet.replays, 'fight')}.",
    ]


def _data(sheet: RunSheet) -> dict[str, Any]:
    fight, encounter = sheet.fight, sheet.fight.encounter
    roll, groups = Roll(encounter), groups_of(encounter)
    said = partial(formula_words, count_of=lambda name: len(roll.group(name.strip())))
    rounds = float(fight.mean_rounds)
    odds = [
        [_chance(fight.win), f"heroes win: {fight._word}"],
        [f"{rounds:.1f}", "rounds"],
        [_chance(fight.any_hero_falls), "a hero falls"],
    ]
    track = "; ".join(f"{degree} {step}" for degree, step in enumerate(encounter.rules.damage_track, 1))
    return {
        "title": encounter.name,
        "odds": odds + [[_chance(fight.stalemate), "stalemate"]] * (fight.stalemate >= 0.05),
        "rounds": min(max(math.ceil(2 * rounds), _ROUND_BOXES[0]), _ROUND_BOXES[-1]),
        "rerolls": encounter.gm_rerolls,
        "defenses": [name.title() for name in DEFENSES],
        "order": _order(encounter, groups),
        "reminder": f"The DC to hit is {BASE_DC} + Dodge or Parry. Damage, by degrees of failure: "
        f"{track.replace('+', ' and ')}.",
        "cards": [card for group, opening in sheet.foes for card in cards(encounter, group, opening, said)],
        "bystanders": [
            {
                "name": title_of(name, len(places)),
                "count": len(places),
                "text": ", ".join(
                    map(" ".join, zip(map(str.title, DEFENSES), defenses_of(fighter), strict=True))
                ),
            }
            for name, fighter, places in groups
            if places[0] in roll.bystanders
        ],
        "tasks": _tasks(fight),
        "endings": _endings(fight, said),
        "comings": list(_comings(fight, groups, said)),
        "setting": list(_setting(encounter, groups)),
        "dial": _dial(sheet),
        "small": _small_print(sheet),
    }


def typeset_run_sheet(sheet: RunSheet, paper: str) -> tuple[bytes, list[str], list[str]]:
    """The PDF, the characters that the fonts lack, and what its maker should be told."""
    data = _data(sheet)
    in_type = cache(lambda size: fill_in("run_sheet.typ", data | {"size": size}, paper))
    for size, most in _FITS:
        pdf, missing = in_type(size)
        if (pages := len(re.findall(rb"/Type\s*/Page\b", pdf))) <= most:
            return pdf, missing, []
    return pdf, missing, [f"The run sheet takes {pages} pages, since all of it does not fit on {MOST_PAGES}."]
