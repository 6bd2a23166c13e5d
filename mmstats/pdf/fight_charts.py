"""The charts of the encounter report, from a fight's frames."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.colours import BLUE, HARM, ORANGE, RULE
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.display import Table
from mmstats.fights.events import ENDINGS
from mmstats.fights.outcomes import FightResult
from mmstats.formulas import SIDE_NAMES
from mmstats.frames import Frame
from mmstats.pdf.bars import Bar, Series, divided_bars, round_bars, share
from mmstats.pdf.blocks import Drawing, Shaded

_FILLS = dict(zip(ENDINGS, (BLUE, ORANGE, RULE), strict=True))
_STATES = {
    "incapacitated": ("Incapacitated", HARM[4]),
    "afflicted": ("Out by Affliction", HARM[3]),
    "staggered": ("Staggered", HARM[2]),
    "hurt": ("Hurt", HARM[1]),
    "unhurt": ("Unhurt", HARM[0]),
}
_MOST_BARS, _MOST_ROUNDS = 10, 12


def outcome(fight: FightResult) -> Drawing:
    words = ("Heroes win", "Heroes lose" if fight.encounter.endings else "Villains win", "Stalemate")
    shares = [float(getattr(fight, each)) for each in ENDINGS]
    fills = {
        f"{text}: {share(part)}": fill
        for text, part, fill in zip(words, shares, _FILLS.values(), strict=True)
    }
    return divided_bars("", [Bar("", shares)], fills, 26)


def endings(fight: FightResult) -> Drawing:
    """For a fight that is sometimes decided."""
    by_round, own = fight._endings_by_round, bool(fight.encounter.endings)
    rows = [row for row in fight._endings.records() if row["simulated"] or row["ending"] not in USUAL_ENDINGS]
    series = [
        Series(
            row["ending"] if own else "Heroes win" if row["result"] == "win" else "Villains win",
            _FILLS[row["result"]],
            by_round[row["ending"]],
        )
        for row in sorted(rows, key=lambda row: ENDINGS.index(row["result"]))
        if row["ending"] != USUAL_ENDINGS[-1]
    ]
    undecided = [f"Undecided after {ROUND_LIMIT} rounds: {share(fight._undecided)}"] * bool(fight._undecided)
    return round_bars("The chance of each ending in each round, in percent", series, undecided)


def standing(fight: FightResult, copies: Mapping[str, Sequence[int]]) -> Shaded:
    """Up to the round by which nearly all fights are over."""
    table, names = fight._standing, fight.encounter.names
    going = 1 - np.sum([fight._rounds[each] for each in ENDINGS], axis=0).cumsum()
    last = min(max(int((going > 0.01).sum()) + 1, 2), len(table))
    step = math.ceil(last / _MOST_ROUNDS)
    rounds = sorted({*range(step, last, step), last})
    shares = [
        np.mean([table[names[place]] for place in places], axis=0)[np.array(rounds) - 1].tolist()
        for places in copies.values()
    ]
    rows = [
        [name, *(share(each).removesuffix("%") for each in row)]
        for name, row in zip(copies, shares, strict=True)
    ]
    return Shaded(Table(["after round", *map(str, rounds)], rows), (0.7 * np.array(shares)).tolist())


def risk(table: Frame, copies: Mapping[str, Sequence[int]]) -> Drawing:
    """`table` has a row for each of the `copies`. Of a large side, those at least risk are averaged."""
    beside = ["flees"] * bool(table["flees"].any()) + ["falls"]
    names, counts = list(copies), np.array([len(each) for each in copies.values()])
    figures = np.column_stack([*(table[state] for state in _STATES), (1 - table["arrives"]).round(9)])
    bars = []
    for side in SIDE_NAMES:
        rows = np.flatnonzero(table["side"] == side).tolist()
        ranked = sorted(rows, key=lambda row: -table["falls"][row])
        others = ranked[_MOST_BARS - 1 :] if len(rows) > _MOST_BARS else []
        groups = [(names[row], [row]) for row in rows if row not in others]
        groups += [(f"{counts[others].sum()} others", others)] * bool(others)
        bars += [Bar(side.capitalize(), aside=[each.capitalize() for each in beside])] * bool(rows)
        for name, own in groups:
            aside = [share(np.average(table[each][own], weights=counts[own])) for each in beside]
            bars.append(Bar(name, np.average(figures[own], 0, counts[own]).tolist(), aside))
    return divided_bars(
        "How each fighter ends the fight", bars, dict(_STATES.values()) | {"Never arrives": RULE}
    )
