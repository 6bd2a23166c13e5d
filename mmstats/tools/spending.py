"""The best use of so many points for one character, over one encounter or several."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters import limits
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.characters.traits import MAX_PL
from mmstats.display import Block, Bullets, Heading, Table, percent, plural
from mmstats.errors import LIMIT, InputError, at, flag, quoted, whole
from mmstats.fights.batches import Played, other_seed, paired_gain, play_all, tool_trials
from mmstats.fights.batches import points as signed
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.parallel.progress import portion, tracked
from mmstats.results import Chart, Result
from mmstats.rules.traits import POINTS_PER_LEVEL
from mmstats.sampling.estimates import Chance, Estimate, chances
from mmstats.sampling.runs import checked_seed
from mmstats.tools.buyers import Buyer
from mmstats.tools.purchases import Purchase, on_offer, with_limit
from mmstats.tools.spend_search import Search

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

SPEND_TRIALS, _FEWEST_EACH = 12_000, 2_000
_SEARCHING = 0.75
"""The search's share of the progress."""
_OF_THE_SCENE = (
    *("bruises", "staggered", "fatigue", "arrives", "flees", "at", "surprised", "nullified", "switched_on"),
    *("tactics", "hero_points", "aloft", "cover", "in_favored_environment"),
)
"""What may differ between encounters, and is no part of what the character has bought."""
_COLUMNS = ("purchase", "kind", "cost", "gain", "low", "high", "win", "within_noise")


class Role(Buyer):
    """The character's part in one of its encounters. Its `sheet` is the same in all of them."""

    @cached_property
    def sheet(self) -> Character:
        return self.given.replace(**dict.fromkeys(_OF_THE_SCENE))

    def dressed(self, sheet: Character) -> Character:
        return sheet.replace(**{name: self.given._given.get(name) for name in _OF_THE_SCENE})

    def played_by(self, sheet: Character) -> Encounter:
        return self.replaced_by(self.dressed(sheet))


class Spending(Result):
    """What to buy. All figures are from fights that the search never saw.

    Attributes:
        best: The character with its purchases, which cost `spent` points.
        before, win: The chance of its side without and with them, as a mean over the encounters.
        gain: The difference, with its interval.
        fights: The whole result of each encounter with `best` in it.
    """

    fighter: str
    best: Character
    spent: int
    before: Chance
    win: Chance
    gain: Estimate
    fights: tuple[FightResult, ...]
    _side: int
    _purchases: Sequence[dict[str, Any]]
    _each: Sequence[dict[str, Any]]
    _nothing_offered: bool

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `best` as a character's file."""
        from mmstats.formats.files import save

        save(self.best, path)

    @property
    def table(self) -> "DataFrame":
        """Each purchase in order: its `cost`, and its `gain` on top of those above, from `low` to `high`."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        columns = {name: [row[name] for row in self._purchases] for name in _COLUMNS}
        return Frame({name: columns[name] for name in _COLUMNS[1:]}, {"purchase": columns["purchase"]})

    @property
    def encounters(self) -> "DataFrame":
        """The chance `before` and `after` in each encounter, and the `gain` from `low` to `high`."""
        return self._encounters.to_pandas()

    @property
    def _encounters(self) -> Frame:
        return Frame.of_records(self._each, index=["encounter"])

    @property
    def advice(self) -> str:
        budget, start = plural(self.inputs["points"], "point"), _shown(self.before)
        stays = f"The {SIDES[self._side]}' chance stays at {start}."
        if self._nothing_offered:
            return f"Nothing that bears on the fight can be had for {budget} within the limits. {stays}"
        if not self._purchases:
            return f"Nothing to be had for {budget} was found to help. {stays} Try a closer fight."
        low, high = self.gain.low or 0, self.gain.high or 0
        unsure = " That may be luck: try more trials, or a closer fight." * (low <= 0)
        return (
            f"Spend {self.spent} of {budget} as below. That takes the {SIDES[self._side]}' chance from "
            f"{start} to {_shown(self.win)}, a gain of {signed(self.gain)} "
            f"({signed(low)} to {signed(high)}).{unsure}"
        )

    def _data(self) -> dict[str, Any]:
        names = ("fighter", "spent", "before", "win", "gain", "advice", "best")
        tables = {"table": self._frame, "encounters": self._encounters}
        return {name: getattr(self, name) for name in names} | tables

    def _cautions(self) -> list[str]:
        return [self.advice] * (not self._purchases) + list(self.notes)

    def _method(self, rolled: bool = True) -> str:
        each = " Each encounter has its own dice." * (len(self.fights) > 1)
        return f"On dice that the search never saw.{each} {self.fights[0]._method()}"

    def _blocks(self) -> list[Block]:
        def gained(row: dict[str, Any]) -> list[str]:
            return [signed(row["gain"]), f"{signed(row['low'])} to {signed(row['high'])}"]

        bought = [
            [row["purchase"], str(row["cost"]), *gained(row), _shown(row["win"])] for row in self._purchases
        ]
        each = [
            [row["encounter"], _shown(row["before"]), _shown(row["after"]), *gained(row)]
            for row in self._each
        ]
        found: list[Block] = [
            Table(["purchase", "cost", "gain", "95% interval", "chance"], bought),
            "Gains are in percentage points, each on top of those above. Costs are in character points.",
            *[Table(["encounter", "before", "after", "gain", "95% interval"], each)] * (len(each) > 1),
            *self.best._blocks(),
        ]
        return [
            Heading(f"Spending for {self.fighter}"),
            self.advice,
            *found * bool(bought),
            *((Heading("Notes"), Bullets(self.notes)) if self.notes else ()),
            self._method(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"gain": self._plot_gain}

    def _plot_gain(self, ax: "Axes | None") -> "Axes":
        import pandas as pd

        from mmstats import plots

        rows = {
            row["purchase"].replace("Alternate Effect", "AE", 1): [row["gain"], row["low"], row["high"]]
            for row in self._purchases
        }
        rows["All together" if rows else "Nothing bought"] = [float(self.gain), self.gain.low, self.gain.high]
        return plots.intervals(
            pd.DataFrame(list(rows.values()), list(rows)),
            label=f"Gain in the {SIDES[self._side]}' chance (percentage points)",
            changes=True,
            title=f"{plural(self.spent, 'point')} spent for {self.fighter}",
            subtitle=self._method(),
            ax=ax,
        )


def _shown(chance: float) -> str:
    return percent(chance, 1, sampled=True)


def _roles(encounters: object, fighter: object) -> list[Role]:
    several = isinstance(encounters, Iterable) and not isinstance(encounters, str)
    roles = []
    for each in map(checked_encounter, encounters if several else [encounters]):  # type: ignore[call-overload]
        with at(each.name):
            roles.append(Role(each, fighter))
    if not roles:
        raise InputError("encounters is empty. Give at least one.")
    for role in roles[1:]:
        if (role.sheet, role.side) != (roles[0].sheet, roles[0].side):
            raise InputError(
                f"{quoted(role.given.name)} has other traits or sides in {quoted(role.encounter.name)} "
                f"than in {quoted(roles[0].encounter.name)}. Points are spent on one character."
            )
    return roles


def _offered(roles: Sequence[Role], start: Character, points: int) -> list[Purchase]:
    """Without what no encounter's tactics would use, or what a conditional trait would take over a limit."""
    skilled, tasks = any(role.skilled for role in roles), [each for role in roles for each in role.tasks]
    idle = [role.idle(start) for role in roles]

    def guarded(purchase: Purchase) -> Purchase:
        def change(sheet: Character) -> Character:
            after = purchase.change(sheet)
            for when in sheet.conditional:
                old, new = (limits.rank_breaches(each.replace(switched_on=[when])) for each in (sheet, after))
                if broken := set(new).difference(old):
                    raise InputError(f"{min(broken)}.")
            return after

        return purchase._replace(change=change)

    return [
        purchase
        for purchase in map(guarded, on_offer(start, points, skilled, tasks))
        if (after := purchase.made(start))
        and any(role.idle(after) <= before for role, before in zip(roles, idle, strict=True))
    ]


def _notes(given: Character, best: Character, left: int, bought: bool) -> list[str]:
    notes = [f"{plural(left, 'point')} left over: nothing more was found to help."] * (bought and left > 0)
    if best.pl != given.pl:
        notes.append(f"The limits are those of PL {best.pl}. The foes are as given.")
    notes += [f"Broken already, and no further: {each}." for each in limits.rank_breaches(best)]
    if any(limits.budget_breach(best)):
        total, budget = best.costs.total, POINTS_PER_LEVEL * best.pl
        notes.append(
            f"The points are taken as earned in play: at {total}, it is past the {budget} that a new "
            f"PL {best.pl} character has. Use within_budget (--within-budget) to stop there."
        )
    if not given.is_built:
        notes.append(f"Abilities are not tried, since {given.name} is given by totals alone.")
    return notes


def spend(
    encounters: Encounter | Iterable[Encounter],
    *,
    points: int,
    fighter: str | Character | None = None,
    next_pl: bool = False,
    within_budget: bool = False,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Spending:
    """The best use of so many points for a fighter, by its side's mean chance over some encounters.

    It tries ranks, advantages, extras, Alternate Effects and new powers together, within the limits of the
    fighter's PL, or with `next_pl` of the one above. With `within_budget`, it spends only what is left of 15
    points a PL. `trials` is for each encounter, 12,000 shared between them unless given, and the search's
    effort is in proportion.
    """
    roles, pool, seed = _roles(encounters, fighter), Pool.of(workers, executor), checked_seed(seed)
    points, next_pl, first = whole("points", points, 0, LIMIT), flag("next_pl", next_pl), roles[0]
    trials = tool_trials(trials, max(SPEND_TRIALS // len(roles), _FEWEST_EACH))
    start = (
        with_limit(first.sheet, whole("the next PL", first.sheet.pl + 1, 1, MAX_PL))
        if next_pl
        else first.sheet
    )
    room = max(POINTS_PER_LEVEL * start.pl - start.costs.total, 0)
    usable = min(points, room) if flag("within_budget", within_budget) else points
    # Every second seed is for the search. No two encounters share one, or their luck would add up.
    seeds = [seed]
    while len(seeds) < 2 * len(roles):
        seeds.append(other_seed(seeds[-1]))

    def played(
        sheets: Sequence[Character], count: int, dice: Sequence[int], label: str
    ) -> list[Sequence[Played]]:
        runs = (
            play_all(pool, list(map(role.played_by, sheets)), count, each, label)
            for role, each in zip(roles, dice, strict=True)
        )
        return list(zip(*tracked(runs, len(roles), label), strict=True))

    def bits(run: Sequence[Played]) -> Any:
        return np.concatenate([each.wins[first.side] for each in run])

    def chance(run: Sequence[Played]) -> Chance:
        return Chance(*chances(np.unpackbits(bits(run)).sum(), sum(each.result.trials for each in run)))

    def gained(after: Sequence[Played], before: Sequence[Played]) -> dict[str, float]:
        found = paired_gain(bits(after), bits(before), trials * len(after))
        return dict(zip(("gain", "low", "high"), found, strict=True))

    def probe(sheets: Sequence[Character], count: int) -> list[float]:
        return [float(chance(run)) for run in played(sheets, count, seeds[1::2], "Shopping")]

    search = Search(start, _offered(roles, start, usable) if usable else [], usable, probe, trials, seeds[1])
    with portion(0, _SEARCHING):
        basket = search.run()
    with portion(_SEARCHING, 1):
        runs = played([start, *(step.after for step in basket)], trials, seeds[::2], "Checking")
    purchases = [
        {
            "purchase": step.purchase.called(step.times, step.after),
            "kind": step.purchase.kind,
            "cost": step.cost,
        }
        | (change := gained(after, before))
        | {"win": float(chance(after)), "within_noise": change["low"] <= 0 <= change["high"]}
        for step, before, after in zip(basket, runs, runs[1:], strict=False)
    ]
    names = distinct_names([role.encounter.name for role in roles])
    each = [
        {"encounter": name, "before": float(chance([old])), "after": float(chance([new]))}
        | gained([new], [old])
        for name, old, new in zip(names, runs[0], runs[-1], strict=True)
    ]
    best, spent = first.dressed(search.character(basket)), sum(step.cost for step in basket)
    change_in_all, low, high = gained(runs[-1], runs[0]).values() if basket else (0.0, 0.0, 0.0)
    fights, name = tuple(run.result for run in runs[-1]), first.name
    notes = _notes(first.given, best, usable - spent, bool(basket))
    if usable < points:
        notes.insert(
            0, f"The budget of PL {start.pl} leaves {plural(usable, 'point')} of the {points} to spend."
        )
    if unsure := [str(row["purchase"]) for row in purchases if row["within_noise"]]:
        notes.append(f"No sure gain, so these points could go elsewhere: {'; '.join(unsure)}.")
    notes += [note for fight in fights for note in fight._cautions()]
    result = Spending()
    result._set(fighter=name, best=best, spent=spent, fights=fights, notes=tuple(dict.fromkeys(notes)))
    result._set(before=chance(runs[0]), win=chance(runs[-1]), gain=Estimate(change_in_all, low, high, np.nan))
    result._set(_side=first.side, _purchases=purchases, _each=each, _nothing_offered=not search.alone)
    inputs = {"encounters": tuple(role.encounter for role in roles), "fighter": name, "points": points}
    result._set(
        inputs=inputs | {"next_pl": next_pl, "within_budget": within_budget},
        rules=first.encounter.rules,
        trials=trials,
        seed=seed,
    )
    return result
