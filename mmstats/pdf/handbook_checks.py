"""The handbook's chapters on checks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import mmstats as mm
from mmstats import plots
from mmstats.display import Heading, Table, percent
from mmstats.pdf.blocks import Piece, Section, Small
from mmstats.pdf.handbook_odds import GAPS, Odds, across, chance, chart, points, shaded, signed, takeaway
from mmstats.rules.checks import BASE_DC, DEGREE, MAJOR, MINOR, NAMED_DCS
from mmstats.rules.dice import ROUTINE
from mmstats.sampling.runs import ROLL_TRIALS

_DICE = {"d20": "a d20", "mid3d20": "the middle of three d20"}
_SHOWN_GAPS = range(2, 23, 2)
_SKILL_LIMIT = 10
"""How far a skill bonus may stand above the PL."""


def top_roll(odds: Odds) -> str:
    return (
        "a natural 20"
        if odds.rules.lowest_critical == 20
        else f"a natural {odds.rules.lowest_critical} or more"
    )


def even_check(odds: Odds) -> Iterator[Piece]:
    plain, even, dc = odds.plain, chance(odds.even), odds.pl + BASE_DC
    counts = np.unique(np.geomspace(10, ROLL_TRIALS, 31).round().astype(int)).tolist()
    asked = {"bonus": odds.pl, "dc": dc, "rules": odds.rules, "seed": odds.run["seed"]}
    rolled = [mm.check(trials=count, **asked).success for count in counts]
    last = rolled[-1]
    inside = (last.low or 0) <= odds.even <= (last.high or 1)
    agrees = "inside the interval" if inside else "outside the interval, as one run in twenty should be"
    yield Section(f"The {even} rule", new_page=True)
    yield (
        f"A check is {_DICE.get(odds.rules.die, odds.rules.die)} plus a bonus, and it succeeds if it "
        f"reaches the DC. Only the gap between the two numbers matters: +0 against DC {BASE_DC} is the same "
        f"check as {odds.pl:+} against DC {dc}. With a gap of {BASE_DC} the chance is {even}. Attacks are "
        f"built on that gap too, since a defense becomes a DC by adding {BASE_DC}."
    )
    yield across("gap", {"success": plain, "failure": 1 - plain}, _SHOWN_GAPS)
    yield takeaway(
        f"For a {even} chance, set the DC at the bonus plus {BASE_DC}. The next DC up takes off "
        f"{points(odds.even - plain[BASE_DC + 1])}. A DC {DEGREE} lower gives "
        f"{chance(plain[BASE_DC - DEGREE])}, and one {DEGREE} higher gives "
        f"{chance(plain[BASE_DC + DEGREE])}."
    )
    yield Heading("Do the dice agree?")
    yield (
        "The odds of rolls in this handbook are exact: every way that the dice can fall is counted. "
        f"As a test, we rolled {ROLL_TRIALS:,} checks of {odds.pl:+} against DC {dc}. They succeeded "
        f"{percent(last.simulated or 0)} of the time, with a 95% interval of {last.cells()[1]}. The exact "
        f"{percent(odds.even)} is {agrees}. The left of the chart is nearer to one evening's play, where a "
        "few rolls say little about the odds."
    )
    table = pd.DataFrame([each.to_dict() for each in rolled], pd.Index(counts, name="Checks rolled"))
    yield chart(
        plots.convergence,
        table,
        5.9,
        "Rolled dice against the exact chance",
        subtitle=f"{odds.pl:+} against DC {dc}",
        label="Success",
    )


def spread_of_bonuses(odds: Odds, count: int) -> list[int]:
    """From untrained to the most that the PL allows."""
    return sorted({int(each) for each in np.linspace(0, odds.pl + _SKILL_LIMIT, count).round()})


def difficulty(odds: Odds) -> Iterator[Piece]:
    best, bonuses = odds.pl + _SKILL_LIMIT, spread_of_bonuses(odds, 11)
    dcs = {
        f"{aim:.0%} or better": [int(odds.exact(mm.dc_for, bonus=bonus, chance=aim)) for bonus in bonuses]
        for aim in (0.9, 0.75, 0.5, 0.25)
    }
    dc = min(NAMED_DCS, key=lambda dc: abs(dc - best - DEGREE))
    apart = odds.row(mm.check, bonus=[0, best], dc=dc)
    yield Section("DC against bonus", new_page=True)
    yield (
        f"At PL {odds.pl} a skill bonus runs from +0 for a beginner to {best:+} for a specialist, and one "
        f"DC means very different things to the two. DC {dc}, which is {NAMED_DCS[dc]}, gives the "
        f"specialist {chance(apart[best])} and the beginner {chance(apart[0])}. Find the DC on the left and "
        "the bonus at the top."
    )
    yield shaded(odds.named(bonuses))
    yield takeaway(
        "Choose the chance first, and then the DC. For three successes in four or better, go no higher "
        f"than the bonus plus {dcs['75% or better'][0]}; for one in four, the bonus plus "
        f"{dcs['25% or better'][0]}."
    )
    yield Heading("The highest DC that leaves a given chance")
    yield Table(["bonus", *map(signed, bonuses)], [[aim, *map(str, row)] for aim, row in dcs.items()])
    grid = odds.sweep(mm.check, dc=range(max(NAMED_DCS) + 1), bonus=spread_of_bonuses(odds, 3)).grid()
    grid = grid.rename(columns=lambda bonus: f"Bonus {bonus:+}").rename_axis("DC")
    yield chart(
        plots.lines,
        grid,
        4.6,
        "From beginner to specialist",
        subtitle=f"PL {odds.pl}",
        label="Success",
    )


def degrees(odds: Odds) -> Iterator[Piece]:
    rules, aims = odds.rules, {aim: odds.by_gap(aim=aim, measure="aim_reached") for aim in range(1, 5)}
    second = odds.rules.miss_by_five_is_two_degrees
    lift = f"On {top_roll(odds)} the result is one degree better."
    yield Section("Degrees of success and failure", new_page=True)
    yield (
        f"A graded check asks how well it went. Reaching the DC is one degree of success, and each {DEGREE} "
        f"beyond it is another. Falling short by 1 to {DEGREE - second} is one degree of failure, and each "
        f"further {DEGREE} is another. "
        f"{'No roll earns an extra degree.' if rules.critical_success == 'none' else lift}"
    )
    outcomes = odds.sweep(mm.check, bonus=0, dc=range(0, 25, 2)).outcomes
    grid = outcomes.pivot(index="dc", columns="degree", values="exact").fillna(0)
    yield chart(
        plots.stacked_bars,
        grid.rename(index=signed).rename_axis("DC minus bonus"),
        6.3,
        "How well a check goes",
        key_rows=2,
        subtitle="The chance of each degree, in percent",
        diverging=True,
    )
    yield Heading("The chance of at least so many degrees of success")
    yield across(
        "DC minus bonus",
        {f"{aim} degree{'s' * (aim > 1)} or more": row for aim, row in aims.items()},
        range(0, 21, 2),
    )
    yield takeaway(
        "Asking for a second degree is asking for a harder check. Where one degree comes "
        f"{chance(odds.even)} of the time, two come {chance(aims[2][BASE_DC])} and three "
        f"{chance(aims[3][BASE_DC])}. Put the clue that the story needs at the first degree, and the extras "
        "above it."
    )


def routine(odds: Odds) -> Iterator[Piece]:
    taken = odds.by_gap(routine=True)
    yield Section("Routine checks", new_page=True)
    yield (
        f"Without pressure a character may take {ROUTINE} in place of the die, and roll only if that falls "
        f"short. The chance is then {chance(taken[ROUTINE])} at a DC {ROUTINE} above the bonus, and "
        f"{chance(taken[ROUTINE + 1])} at the next."
    )
    grid = pd.DataFrame({"Rolled": odds.plain, "Routine allowed": taken})
    yield chart(plots.gain, grid, 5.0, "What a calm moment is worth", label="Success")
    yield takeaway(
        "Decide whether there is pressure before you name the DC. A routine check, or Skill Mastery, is "
        f"worth up to {points((taken - odds.plain).max())}."
    )


def circumstance(odds: Odds) -> Iterator[Piece]:
    names = {
        MAJOR: "major bonus",
        MINOR: "minor bonus",
        0: "none",
        -MINOR: "minor penalty",
        -MAJOR: "major penalty",
    }
    rows = {modifier: odds.by_gap(modifier=modifier) for modifier in names}
    even = {modifier: chance(row[BASE_DC]) for modifier, row in rows.items()}
    yield Section("Circumstance")
    yield (
        f"Good tools, bad light and the like move a check by {MINOR} if they are minor and by {MAJOR} if "
        "they are major. A bonus has the same effect as lowering the DC by as much."
    )
    labelled = {f"{signed(each)} {names[each]}" if each else names[each]: row for each, row in rows.items()}
    yield across("DC minus bonus", labelled, _SHOWN_GAPS)
    yield takeaway(
        f"A minor circumstance moves a {even[0]} check to {even[MINOR]} or {even[-MINOR]}. "
        f"A major one moves it to {even[MAJOR]} or {even[-MAJOR]}."
    )


def hero_points(odds: Odds) -> Iterator[Piece]:
    plain, point, effort = odds.plain, odds.by_gap(hero_point=True), odds.by_gap(extra_effort=True)
    second, gain = odds.by_gap(second_chance=True), (point - plain).round(12)
    best = GAPS[int(gain.argmax())]
    reroll = f"a reroll of {ROUTINE} or less is raised by {ROUTINE}"
    reroll = reroll if odds.rules.die == "d20" else f"the dice are thrown until they show more than {ROUTINE}"
    yield Section("Hero points", new_page=True)
    yield (
        "A hero point buys a reroll after the player has seen the first result, and the better of the two "
        f"stands. It is no ordinary second roll, because {reroll}. So any DC up to {ROUTINE + 1} above the "
        f"bonus becomes certain. Extra effort is the other way to push: it adds {MINOR}, and leaves the "
        "hero fatigued."
    )
    grid = pd.DataFrame({"No help": plain, "Hero point": point, "Extra effort": effort})
    yield chart(
        plots.gain, grid, 6.1, "What a hero point adds", subtitle="Spent only on a failure", label="Success"
    )
    rows = {
        "no help": plain,
        "extra effort": effort,
        "Second Chance": second,
        "hero point": point,
        "point and effort": odds.by_gap(hero_point=True, extra_effort=True),
    }
    yield Heading("Ways to push a check")
    yield across("DC minus bonus", rows, _SHOWN_GAPS)
    yield Small("Second Chance is an ordinary reroll of a failure. Luck rerolls as a hero point does.")
    yield takeaway(
        f"A hero point does most at a DC {best} above the bonus, where it turns {chance(plain[best])} into "
        f"{chance(point[best])}. With a point to spend, a hero has three chances in four or better up to a "
        f"DC {int(odds.exact(mm.dc_for, bonus=0, chance=0.75, hero_point=True))} above the bonus, so a "
        "check that is meant to be in doubt must be harder than that."
    )


def opposed(odds: Odds) -> Iterator[Piece]:
    leads = range(-10, 11)
    rows = {
        "both roll": odds.opposed(leads),
        f"rival takes {ROUTINE}": odds.opposed(leads, routine_opposition=True),
        "with a hero point": odds.opposed(leads, hero_point=True),
    }
    both = rows["both roll"]
    yield Section("Opposed checks", new_page=True)
    yield (
        "Both sides roll, and the higher total wins. A tie goes to the higher bonus, and then to a coin. "
        "What counts is how far your bonus leads the rival's."
    )
    yield across("lead in bonus", rows, leads[::2])
    grid = pd.DataFrame(rows).rename(columns=str.capitalize).rename_axis("Lead in bonus")
    yield chart(plots.gain, grid.iloc[:, [0, 2]], 3.7, "Winning an opposed check", label="Win")
    yield takeaway(
        f"Equals win {chance(both[0])} each. A lead of {MAJOR} wins {chance(both[MAJOR])}, and a lead of "
        f"{leads[-1]} wins {chance(both[leads[-1]])}. Between equals, a hero point makes it "
        f"{chance(rows['with a hero point'][0])}."
    )


def teams(odds: Odds) -> Iterator[Piece]:
    gap, skills = BASE_DC + DEGREE, [-2, 0, 2, 5, 10]
    alone = odds.plain[gap]
    rows = {
        f"each at {signed(skill)}": [
            alone,
            *(
                float(odds.exact(mm.team_check, bonus=0, dc=gap, helpers=[skill] * count).success)
                for count in range(1, 7)
            ),
        ]
        for skill in skills
    }
    yield Section("Team checks")
    yield (
        f"Each helper rolls against DC {BASE_DC}, and their degrees are added up, failures against "
        f"successes. The leader gains {MINOR} for one or two degrees and {MAJOR} for more, but loses "
        f"{MINOR} for two or more degrees of failure. Here the DC is {gap} above the leader's bonus, which "
        f"is {chance(alone)} alone."
    )
    yield shaded(pd.DataFrame(rows).T.rename_axis("number of helpers"))
    yield takeaway(
        "Ask who is helping as well as how many. One helper at +10 makes it "
        f"{chance(rows['each at +10'][1])}, and four at +0 make it {chance(rows['each at +0'][4])}. No team "
        f"does better than {chance(odds.plain[gap - MAJOR])}."
    )
