"""The handbook's chapters on attacks and fights."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

import mmstats as mm
from mmstats import plots
from mmstats.display import Heading, Table, decimal, in_words, percent, plural
from mmstats.pdf.blocks import Piece, Section, Small
from mmstats.pdf.handbook_checks import top_roll
from mmstats.pdf.handbook_odds import USUAL_PARTY, Odds, attack_count, chance, chart, shaded, signed, takeaway
from mmstats.pdf.handbook_rules import TOUGHEST
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL
from mmstats.rules.checks import BASE_DC, MAJOR
from mmstats.rules.dice import ROUTINE
from mmstats.tools.aims import USUAL_WIN
from mmstats.tools.balancing import BalanceResult
from mmstats.tools.duelling import duel

LEADS = range(-10, 11, 2)
_OUT_OF_REACH = "*"
_TOLD_STEPS = 6


def attacks(odds: Odds) -> Iterator[Piece]:
    rules, aimed, even = odds.rules, odds.aimed(LEADS), odds.attack()
    low = "1" if rules.highest_fumble == 1 else f"{rules.highest_fumble} or less"
    fumbles = f"A natural {low} is a fumble, which always misses." if even.fumble else "There are no fumbles."
    yield Section("Attacks, criticals and fumbles", new_page=True)
    yield (
        f"An attack is a check against {BASE_DC} plus the target's Dodge or Parry. "
        f"{top_roll(odds).capitalize()} always hits, and is a critical if the total would have hit anyway. "
        f"A critical changes the DC to resist by {signed(rules.critical_bonus)}. {fumbles} Between equals "
        f"{chance(even.hit)} of attacks hit, {chance(even.critical)} are criticals and "
        f"{chance(even.fumble)} are fumbles."
    )
    parts = {
        "Fumble": aimed["fumble"],
        "Miss": 1 - aimed["hit"] - aimed["fumble"],
        "Hit": aimed["hit"] - aimed["critical"],
        "Critical hit": aimed["critical"],
    }
    grid = pd.DataFrame(parts).round(12).rename_axis("Attack bonus minus defense")
    yield chart(plots.stacked_bars, grid, 6.2, "Where an attack check lands", subtitle="In percent")
    ranks = {rank: odds.equals(improved_critical=rank) for rank in range(MAX_IMPROVED_CRITICAL + 1)}
    results = {rank: (odds.attack(**asked), odds.drop(**asked)) for rank, asked in ranks.items()}
    yield Heading("Improved Critical, between equals")
    yield Table(
        ["ranks", "hit", "critical", "target harmed", "target dropped", "mean attacks to drop"],
        [
            [
                str(rank),
                *(percent(each, 1) for each in (one.hit, one.critical, one.affected, one.dropped)),
                attack_count(drop.mean),
            ]
            for rank, (one, drop) in results.items()
        ],
    )
    hit = aimed["hit"]
    yield takeaway(
        f"An attacker who is {LEADS[-1]} behind the defense hits {chance(hit.iloc[0])} of the time, and one "
        f"who is {LEADS[-1]} ahead misses {chance(1 - hit.iloc[-1])}. Between equals, partial cover leaves "
        f"{chance(odds.attack(cover='partial').hit)} of attacks hitting, and a vulnerable target is hit by "
        f"{chance(odds.attack(vulnerable=True).hit)}."
    )


def damage(odds: Odds) -> Iterator[Piece]:
    rules, harm, even = odds.rules, odds.harm(LEADS), odds.attack()
    steps = [str(step).replace("+", " and ").replace("none", "nothing") for step in rules.damage_track]
    track = "; ".join(steps)
    told = (
        f"From the first degree on, that is: {track}."
        if len(steps) <= _TOLD_STEPS
        else "The rules in force list them."
    )
    yield Section("Damage", new_page=True)
    yield (
        f"A target who is hit rolls Toughness against {rules.damage_dc} plus the rank. There are no hit "
        f"points: the degrees of failure say what happens. {told} Each bruise takes 1 off later Toughness "
        "checks, and being staggered twice incapacitates."
    )
    yield chart(
        plots.stacked_bars,
        harm.rename(columns=str.capitalize).rename_axis("Rank minus Toughness"),
        6.0,
        "What a hit does",
        subtitle="An unhurt target and no critical or other bonus to the DC, in percent",
    )
    yield Heading("One whole attack between equals, as the bruises mount")
    rows = {str(count): odds.attack(bruises=count).table["exact"] for count in range(0, 11, 2)}
    yield shaded(pd.DataFrame(rows).T.rename(columns={"incapacitated": "dropped"}).rename_axis("bruises"))
    yield takeaway(
        f"Between equals, {chance(even.affected)} of attacks do some harm, and {chance(even.dropped)} drop "
        f"an unhurt target. With {MAJOR} bruises on the target, "
        f"{chance(odds.attack(bruises=MAJOR).dropped)} drop it; if it is staggered as well, "
        f"{chance(odds.attack(bruises=MAJOR, staggered=True).dropped)}."
    )


def endurance(odds: Odds) -> Iterator[Piece]:
    drops = {
        lead: odds.drop(defense=odds.pl + lead, resistance=odds.pl + lead)
        for lead in (-4, -2, -1, 0, 1, 2, TOUGHEST)
        if odds.pl + lead >= 0
    }
    names = {lead: f"PL {odds.pl + lead}" for lead in drops}
    yield Section("How long a target lasts", new_page=True)
    yield (
        f"Misses, bruises and staggers together decide the length of a fight. Here a PL {odds.pl} fighter, "
        f"with attack {odds.pl:+} and Damage {odds.pl}, attacks again and again. The target has its defense "
        "and Toughness at its own PL, does not recover, and spends no hero points."
    )
    counts = pd.RangeIndex(31, name="Attacks")
    curves = {
        names[lead]: [float(each.within(n)) for n in counts] for lead, each in drops.items() if lead % 2 == 0
    }
    yield chart(
        plots.lines,
        pd.DataFrame(curves, counts),
        6.1,
        "The chance that the target is down",
        subtitle="By the target's PL",
        label="Incapacitated",
    )
    yield Heading("Attacks needed")
    shares = (0.1, 0.5, 0.9)
    yield Table(
        ["target", "on average", *(f"{share:.0%} down by" for share in shares), "down at once"],
        [
            [
                names[lead],
                attack_count(each.mean),
                *(decimal(each.quantile(share), 0) for share in shares),
                percent(each.within(1), 1),
            ]
            for lead, each in drops.items()
        ],
    )
    yield takeaway(
        f"The mean number of attacks to drop an equal is {attack_count(drops[0].mean)}, and for a target 2 "
        f"PL higher {attack_count(drops[2].mean)}. Divide by the number of heroes who attack it for a rough "
        "count of rounds."
    )


def _found(result: BalanceResult) -> str:
    return f"{result.value}{'' if result.reached else _OUT_OF_REACH}"


def _won(result: BalanceResult) -> list[str]:
    return [percent(result.win, 1, sampled=True), decimal(result.mean_rounds, 1)]


def unreached(results: Iterable[BalanceResult]) -> Iterator[Piece]:
    if not all(each.reached for each in results):
        yield Small(f"{_OUT_OF_REACH} Nothing that was tried gets to {USUAL_WIN:.0%}; this comes nearest.")


def minion_table(odds: Odds) -> Table:
    rows = [
        [str(pl), _found(each), *_won(each), decimal(each.fight.heroes_fallen, 1)]
        for pl, each in odds.crowds.items()
    ]
    return Table(["minions' PL", "how many", "heroes win", "rounds", "heroes who fall"], rows)


def minions(odds: Odds) -> Iterator[Piece]:
    levels = pd.Index(range(max(odds.pl - 10, 0), odds.pl + 3), name="The target's PL")

    def dropped(**options: bool) -> list[float]:
        return [float(odds.attack(defense=pl, resistance=pl, **options).dropped) for pl in levels]

    ways = {
        "Minion, routine if it hits": dropped(minion=True, routine=True),
        "Minion, attack rolled": dropped(minion=True),
        "Not a minion": dropped(),
    }
    grid = pd.DataFrame(ways, levels)
    yield Section("Minions", new_page=True)
    yield (
        "A minion who fails a resistance check by any amount is out, and a critical takes it out with no "
        f"check at all. A hero may also attack one as a routine check, taking {ROUTINE} on the die. Minions "
        "score no criticals on heroes, so their strength is in numbers."
    )
    yield chart(
        plots.lines,
        grid,
        6.4,
        "The chance that one attack drops the target",
        subtitle=f"Attack {odds.pl:+} and Damage {odds.pl}, against defense and Toughness at the target's PL",
        label="Dropped",
    )
    yield Heading(f"How many minions for {USUAL_PARTY} heroes?")
    yield (
        f"The crowd that leaves PL {odds.pl} heroes nearest to a {USUAL_WIN:.0%} chance. These heroes "
        "strike one foe at a time and every minion attacks each round, so allow more against areas or "
        "Takedown."
    )
    yield minion_table(odds)
    yield from unreached(odds.crowds.values())
    routine, rolled, other = (chance(grid[way][odds.pl]) for way in ways)
    yield takeaway(
        f"One attack drops a minion of the hero's own PL {rolled} of the time if it is rolled, and "
        f"{routine} as a routine check. The same foe without the minion rules falls {other} of the time."
    )


def trade_offs(odds: Odds) -> Iterator[Piece]:
    pl, plain = odds.pl, mm.Character.balanced(odds.pl)
    solved = mm.fight(duel(plain, plain, None, odds.reach.fights), trials=1, seed=0).win.exact is not None
    grid: Any = mm.tradeoffs(
        pl=pl, rules=odds.reach.fights, **{**odds.run, **({"trials": 0} if solved else {})}
    ).grid()

    def attack(shift: int) -> str:
        return f"{pl - shift:+} / {pl + shift}"

    def guard(shift: int) -> str:
        return f"{pl - shift} / {pl + shift}"

    def won(rank: int, toughness: int) -> str:
        return chance(grid[toughness][rank], sampled=not solved)

    yield Section("Trade-offs", new_page=True)
    yield (
        f"PL {pl} caps attack bonus plus rank at {2 * pl}, and likewise defense plus Toughness. A character "
        "may lean either way within each pair, but the ways need not be equally strong. Below, each build "
        f"duels a fighter with all four numbers at {pl}. Neither has hero points."
    )
    labelled = grid.rename(index=attack, columns=guard)
    yield chart(
        _trade_map,
        labelled.rename_axis(index="Attack bonus / rank", columns="Defense / Toughness"),
        6.4,
        "The chance of winning the duel",
        subtitle="In percent, " + ("exact" if solved else f"from {odds.run['trials']:,} duels each"),
        sampled=not solved,
    )
    builds: dict[str, tuple[int, int]] = {
        "no trade-off": (0, 0),
        "most accurate": (grid.index[0], 0),
        "hardest hitting": (grid.index[-1], 0),
        "hardest to hit": (0, grid.columns[0]),
        "toughest": (0, grid.columns[-1]),
    }
    yield Table(
        ["build", "attack / rank", "defense / Toughness", "wins"],
        [
            [name, attack(cell[0]), guard(cell[1]), won(*cell)]
            for name, cell in builds.items()
            if any(cell) or name == "no trade-off"
        ],
    )
    cells = {(rank, tough): grid[tough][rank] for rank in grid.index for tough in grid.columns.tolist()}
    (best, worst) = (
        f"attack {pl - rank:+}, rank {pl + rank}, defense {pl - tough} and Toughness {pl + tough}, at "
        f"{won(rank, tough)}"
        for rank, tough in (pick(cells, key=cells.__getitem__) for pick in (max, min))
    )
    yield takeaway(
        f"The best build here has {best}. The worst has {worst}. This foe deals only Damage, so meet a very "
        "tough hero with an Affliction, which is resisted by Fortitude or Will."
    )


def _trade_map(grid: pd.DataFrame, *, ax: Axes, **options: Any) -> Axes:
    # The labels of the rows are wider than a chart's usual ones.
    box = ax.get_position()
    ax.set_position((box.x0 + 0.02, box.y0, box.width - 0.02, box.height))
    return plots.heat_map(grid, label="Duels won", mark=0.5, ax=ax, **options)


def villain_table(odds: Odds) -> Table:
    def near(result: BalanceResult, step: int) -> str:
        found = result.table["simulated"].get(result.value + step)
        return "–" if found is None else percent(found, 1, sampled=True)

    return Table(
        ["heroes", "villain PL", "heroes win", "rounds", "one PL lower", "one PL higher"],
        [
            [str(size), _found(each), *_won(each), near(each, -1), near(each, 1)]
            for size, each in odds.villains.items()
        ],
    )


def villains(odds: Odds) -> Iterator[Piece]:
    found, usual = odds.villains, odds.villains[USUAL_PARTY]
    yield Section("Villain PL by party size", new_page=True)
    yield (
        "A lone villain acts once for all the heroes' turns, and has only its power level to make up for "
        f"it. Here it faces PL {odds.pl} heroes with one hero point each, in whole simulated fights. The "
        f"table gives the PL that leaves the heroes nearest to a {USUAL_WIN:.0%} chance: likely to win, and "
        "with something to lose."
    )
    yield villain_table(odds)
    yield from unreached(found.values())
    curves = {
        f"{size} heroes": each.table["simulated"].loc[each.value - 2 : each.value + 2]
        for size, each in found.items()
    }
    yield chart(
        plots.lines,
        pd.DataFrame(curves).rename_axis("The villain's PL"),
        5.2,
        "The heroes' chance against one villain",
        subtitle=f"{plural(odds.run['trials'], 'fight')} for each point",
        label="Heroes win",
        mark=USUAL_WIN,
    )
    yield Heading(f"What hero points are worth to a party of {USUAL_PARTY}")
    asked: dict[str, Any] = {
        "villain_pl": [pl for pl in range(usual.value - 1, usual.value + 2) if pl in usual.table.index],
        "heroes.hero_points": range(4),
    }
    grid = mm.sweep(mm.fight, usual.best, **asked, **odds.run).grid()
    grid = grid.rename(index=lambda pl: f"PL {pl}", columns=lambda count: f"{plural(count, 'point')} each")
    yield shaded(grid.rename_axis("villain"), sampled=True)
    steps = [f"{chance(usual.table['simulated'][pl], sampled=True)} at PL {pl}" for pl in asked["villain_pl"]]
    yield takeaway(
        f"A party of {USUAL_PARTY} wins {in_words(steps)}. Change a villain by one PL at a time. Everyone "
        "here is a plain fighter, and areas, Afflictions and weak defenses move the odds, so test a climax "
        "with the real sheets."
    )
