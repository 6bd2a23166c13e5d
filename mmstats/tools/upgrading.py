"""What one more rank of each trait, or one more advantage, is worth in an encounter."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from mmstats.characters import costs, limits, scaling
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.costs import SKILL_COST
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.lineups import distinct_names
from mmstats.characters.registry import FIELD_COSTS
from mmstats.display import Block, Bullets, Heading, Table, in_words, percent, plural
from mmstats.errors import InputError
from mmstats.fights.batches import gain, play_all, points, tool_trials
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.fights.verdicts import ability_notes
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.results import Chart, Result
from mmstats.rules.traits import ABILITY_COST, DEFENSES
from mmstats.sampling.runs import checked_seed
from mmstats.tools.buyers import Buyer
from mmstats.tools.purchases import own_powers, raised, useful_abilities, useful_advantages, useful_skills

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_CHARTED = 15


class Upgrade(NamedTuple):
    name: str
    cost: float
    character: Character


class Upgrades(Result):
    """`table` has a row for each upgrade, the most for a point first. `fight` is the result without any."""

    fighter: str
    fight: FightResult
    _side: int
    _found: Sequence[dict[str, Any]]

    @property
    def table(self) -> "DataFrame":
        """The `gain` in the chance that the fighter's side wins, from `low` to `high`, and `gain_per_point`.

        `breaks_limit` marks what would break a power level limit, and `within_noise` a gain that may be 0.
        """
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        # A gain that may be luck comes after every sure one.
        ranked = sorted(self._found, key=lambda row: (row["low"] <= 0, -row["gain_per_point"]))
        return Frame.of_records(ranked, index=["upgrade"])

    @property
    def advice(self) -> str:
        clear = [row for row in self._frame.records() if not row["within_noise"] and row["gain"] > 0]
        if not clear:
            return "No upgrade makes a clear difference here. Try more trials, or a closer fight."
        legal = next((row for row in clear if not row["breaks_limit"]), None)
        best = f"The best buy is {self._worth(clear[0])}."
        if legal is None:
            return f"{best} Every upgrade that clearly helps would break a power level limit."
        if legal is clear[0]:
            return best
        return f"{best} It breaks a power level limit; within the limits, the best is {self._worth(legal)}."

    def _worth(self, row: dict[str, Any]) -> str:
        """An upgrade with the chances as percentages, so that "point" has one sense."""
        before = self._chance.simulated
        start, end = (percent(chance, 1, sampled=True) for chance in (before, before + row["gain"]))
        cost = f"{row['cost']:.2g} character point{'s' * (row['cost'] != 1)}"
        return f"{row['upgrade']}, which takes the chance from {start} to {end} for {cost}"

    def _data(self) -> dict[str, Any]:
        return {"fighter": self.fighter, "win": self._chance, "advice": self.advice, "table": self._frame}

    @property
    def _chance(self) -> Any:
        return (self.fight.win, self.fight.loss)[self._side]

    def _rows(self, most: int | None = None) -> Table:
        rows = [
            [
                row["upgrade"],
                ", ".join(["breaks a limit"] * row["breaks_limit"] + ["within noise"] * row["within_noise"]),
                f"{row['cost']:.2g}",
                points(row["gain"]),
                f"{points(row['low'])} to {points(row['high'])}",
                points(row["gain_per_point"]),
            ]
            for row in self._frame.records()[:most]
        ]
        return Table(["upgrade", "", "cost", "gain", "95% interval", "gain ÷ cost"], rows, 2)

    def _method(self, rolled: bool = True) -> str:
        return f"Each on the same dice. {self.fight._method()}"

    def _blocks(self) -> list[Block]:
        start = f"The {SIDES[self._side]} win {self._chance} as it stands. {self.advice}"
        units = "Gains are in percentage points of that chance. Costs are in character points."
        heading = Heading(f"Upgrades for {self.fighter}")
        return [heading, start, self._rows(), units, Bullets(self.notes), self._method()]

    def _charts(self) -> dict[str, Chart]:
        return {"gain": self._plot_gain}

    def _plot_gain(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        table = self.table.iloc[:_CHARTED]
        return plots.intervals(
            table[["gain", "low", "high"]].div(table["cost"], axis=0),
            label=f"Gain in the {SIDES[self._side]}' chance ÷ cost (percentage points)",
            changes=True,
            flagged=table["breaks_limit"].rename("Breaks a power level limit"),
            title=f"The best {plural(len(table), 'upgrade')} for {self.fighter}",
            subtitle=self._method(),
            ax=ax,
        )


def _one_more(character: Character, trait: str, cost: float, name: str = "") -> Iterator[Upgrade]:
    """Nothing, for a trait that is nullified or that a conditional one overrides."""
    with suppress(InputError):
        yield Upgrade(name or f"{trait.title()} +1", cost, raised(trait, 1, character))


def _with_attack(character: Character, slot: int, bonus: int, rank: int) -> Character:
    def change(plain: Character) -> Character:
        attacks: list[Attack] = list(plain.attacks)
        attacks[slot] = scaling.shifted_attack(attacks[slot], bonus, rank)
        return plain.replace(pl=plain.pl, attacks=attacks)

    return scaling.plainly(character, change)


def candidates(character: Character, skilled: bool, tasks: Sequence[str] = ()) -> Iterator[Upgrade]:
    """Every single step that could bear on a fight, with its cost in points. `tasks` has what they roll."""
    for name in DEFENSES:
        if isinstance(getattr(character, name), int) and (name, character.agility) != ("dodge", "absent"):
            yield from _one_more(character, name, 1)
    attacks = character.replace(nullified=None, switched_on=None).attacks
    for slot, name in enumerate(distinct_names([each.name for each in attacks])):
        attack = attacks[slot]
        if not (character.nullified and attack.power):
            if attack.rolled and not attack.reaction:
                yield Upgrade(f"{name}: attack +1", SKILL_COST, _with_attack(character, slot, 1, 0))
            yield Upgrade(f"{name}: rank +1", costs.rank_cost(attack), _with_attack(character, slot, 0, 1))
    for name in useful_abilities(character, tasks):
        yield from _one_more(character, name, ABILITY_COST)
    for name in useful_skills(skilled, tasks):
        yield from _one_more(character, name, SKILL_COST, f"{name} +1")
    for name in ("impervious", "regeneration", "healing", *own_powers(character)):
        yield from _one_more(character, name, FIELD_COSTS[name] + (name == "deflect" and character.reflect))
    for name in useful_advantages(character):
        ranks = character.advantage(name)
        yield from _one_more(character, name, 1, name + f" {ranks + 1}" * bool(ranks))


def upgrades(
    encounter: Encounter,
    *,
    fighter: str | Character | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Upgrades:
    """What one more rank of each trait, or one more advantage, is worth to a fighter for each point spent."""
    encounter, pool = checked_encounter(encounter), Pool.of(workers, executor)
    buyer, trials, seed = Buyer(encounter, fighter), tool_trials(trials), checked_seed(seed)
    character, side, name = buyer.given, buyer.side, buyer.name
    steps = list(candidates(character, buyer.skilled, buyer.tasks))
    unused = [step.name for step in steps if buyer.idle(step.character) - buyer.idle(character)]
    steps = [step for step in steps if step.name not in unused]
    changed = [buyer.replaced_by(step.character) for step in steps]
    base, *played = play_all(pool, [encounter, *changed], trials, seed, "Trying upgrades")
    found, breaches = list[dict[str, Any]](), set(limits.rank_breaches(character))
    for step, each in zip(steps, played, strict=True):
        change, low, high = gain(each, base, side)
        found.append(
            {"upgrade": step.name, "cost": step.cost, "gain": change, "low": low, "high": high}
            | {"gain_per_point": change / step.cost, "within_noise": low <= 0 <= high}
            | {"breaks_limit": not breaches.issuperset(limits.rank_breaches(step.character))}
        )
    notes = [f"Left out, since these tactics would not use them: {in_words(unused)}."] * bool(unused)
    if not character.is_built:
        notes.append(f"Abilities are not tried, since {name} is given by totals alone.")
    if worse := [row["upgrade"] for row in found if row["high"] < 0]:
        notes.append(f"These tactics do worse with {in_words(worse)}. A player could leave that unused.")
    # An upgrade such as Fast Grab may ask for abilities that the fight as given does not.
    notes += [*base.result._cautions(), *(note for each in changed for note in ability_notes(each))]
    result = Upgrades()
    result._set(fighter=name, fight=base.result, _side=side, _found=found, notes=tuple(dict.fromkeys(notes)))
    result._set(
        inputs={"encounter": encounter, "fighter": name}, rules=encounter.rules, trials=trials, seed=seed
    )
    return result
