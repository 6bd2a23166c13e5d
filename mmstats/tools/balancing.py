"""The nearest encounter that gives the party a chosen chance, or lasts a chosen time."""

from collections.abc import Hashable
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.characters.variants import Dial
from mmstats.display import Block, Bullets, Heading, Table, decimal
from mmstats.errors import InputError
from mmstats.fights.batches import fight_all, tool_trials
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.sampling.estimates import Chance, Estimate
from mmstats.sampling.runs import checked_seed
from mmstats.sweeps.endings import Chances, chances_of, endings_frame, endings_table, with_endings
from mmstats.sweeps.fight_sweeps import refuse_adventure_keys
from mmstats.tools.adventure_balancing import AdventureBalance, balance_adventure
from mmstats.tools.aims import checked_rounds, checked_win
from mmstats.tools.balance_dials import chosen_dial
from mmstats.tools.balanced import Balanced
from mmstats.tools.levers import of_encounter

if TYPE_CHECKING:
    from pandas import DataFrame


class BalanceResult(Balanced[Encounter, FightResult]):
    """The nearest encounter to a target.

    `table` has a row for it and for each neighbour: the heroes' chance, the length with its interval and
    the verdict.

    Attributes:
        best: The encounter whose figure is nearest the target.
        value: The PL, count, trait or number of the scene that it has; `original` is the one that was given.
        fight: Its whole result, from fights that had no part in choosing it.
        reached: False if no value that was tried gets to the target.
    """

    fight: FightResult

    @property
    def win(self) -> Chance:
        return self.fight.win

    @property
    def mean_rounds(self) -> Estimate:
        return self.fight.mean_rounds

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.fight.warnings

    @property
    def not_modelled(self) -> tuple[str, ...]:
        return self.fight.not_modelled

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys([*self._told, *self.fight.notes]))

    def _figure(self, played: FightResult) -> Estimate:
        return played.win if self._measure == "win" else played.mean_rounds

    def _traces(self, played: FightResult) -> Hashable:
        return played.win.simulated, played.mean_turns.simulated

    @property
    def _label(self) -> str:
        return "Heroes win" if self._measure == "win" else "Mean rounds"

    @property
    def _outcome(self) -> str:
        return f"the heroes win {self.win} of fights, in {self.mean_rounds:.1f} rounds on average"

    @property
    def _frame(self) -> Frame:
        rows = [
            {self._trait: value}
            | each.win.to_dict()
            | {"mean_rounds": float(each.mean_rounds), "mean_rounds_low": each.mean_rounds.low}
            | {"mean_rounds_high": each.mean_rounds.high}
            | {"verdict": each.verdict, "best": value == self.value}
            for value, each in self._results.items()
        ]
        return Frame.of_records(rows, index=[self._trait], floats=["exact"])

    @property
    def endings(self) -> "DataFrame":
        """The chance of each named ending, from `low` to `high`, by value and ending."""
        return self._endings.to_pandas()

    @property
    def _chances(self) -> list[Chances]:
        return [*map(chances_of, self._results.values())]

    @property
    def _endings(self) -> Frame:
        return endings_frame(self._trait, dict(zip(self._results, self._chances, strict=True)))

    def _data(self) -> dict[str, Any]:
        names = ("value", "original", "reached", "advice", "win", "mean_rounds", "warnings", "not_modelled")
        tables = {"table": self._frame} | ({"endings": self._endings} if self.best.endings else {})
        return {name: getattr(self, name) for name in names} | tables | {"best": self.best}

    def _flat(self, table: Frame | None = None) -> Frame:
        table = with_endings(self._frame, self._trait, self._chances) if table is None else table
        # Elsewhere a column `win` is a chance that was found, not one that was asked for.
        return super()._flat(table).renamed({"win": "aim_win", "rounds": "aim_rounds"})

    def _rows(self) -> Table:
        rows = [
            [
                str(value),
                self._marks.get(value, ""),
                each.verdict,
                str(each.win),
                each.win.cells()[1],
                decimal(each.mean_rounds, 1),
            ]
            for value, each in self._results.items()
        ]
        return Table([self._column, "", "verdict", "heroes win", "95% interval", "rounds"], rows, 3)

    def _how_it_ends(self) -> list[Block]:
        if not self.best.endings:
            return []
        values = ([str(value)] for value in self._results)
        return ["How it ends", endings_table([self._column], values, self._chances)]

    def _blocks(self) -> list[Block]:
        heading = Heading(f"Balancing {self.best.name}")
        return [
            heading,
            self.advice,
            self._rows(),
            *self._how_it_ends(),
            Bullets(self._remarks()),
            self._method(),
        ]


@overload
def balance(
    encounter: Encounter,
    *,
    win: float | None = None,
    rounds: float | None = None,
    vary: str = "pl",
    fighter: str | None = None,
    scene: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> BalanceResult: ...
@overload
def balance(
    encounter: Adventure,
    *,
    win: float | None = None,
    rounds: float | None = None,
    vary: str = "pl",
    fighter: str | None = None,
    scene: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> AdventureBalance: ...
def balance(
    encounter: Encounter | Adventure,
    *,
    win: float | None = None,
    rounds: float | None = None,
    vary: str = "pl",
    fighter: str | None = None,
    scene: str | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> BalanceResult | AdventureBalance:
    """Find the nearest encounter that gives the heroes a chosen chance, or lasts a chosen number of rounds.

    The aim is `win`, 75% unless given, or `rounds`. `vary` is "pl", "count" or a trait such as
    "toughness", of the villains or of the `fighter` that is named. Without one, "count" varies the
    minions or the most numerous villain. In a scene it may be "Ringer.arrives", a task's
    "Cut the rope.dc" or ".successes", an ending's clock "The bell tolls.round", a custom rule's
    "Hardy.uses", or "gm_rerolls". On a field it may be "distance", "spread", "room" or "ceiling".
    "targets" is that of every area, or of the `fighter`'s.

    For an adventure, `win` is the chance of getting through, and `vary` may also be "rest" or "award". The
    change is made in every scene, or in the `scene` that is named.
    """
    pool = Pool.of(workers, executor)
    if win is not None and rounds is not None:
        raise InputError("give win or rounds, not both: one change cannot meet two targets.")
    measure = "win" if rounds is None else "mean_rounds"
    target = checked_win(win) if rounds is None else checked_rounds(rounds)
    trials, seed = tool_trials(trials), checked_seed(seed)
    if isinstance(encounter, Adventure):
        if rounds is not None:
            raise InputError("rounds is the length of one fight. For an adventure, give win.")
        return balance_adventure(encounter, target, vary, fighter, scene, trials, seed, pool)
    refuse_adventure_keys({"scene": scene} | ({vary: 0} if isinstance(vary, str) else {}))
    dial = chosen_dial(checked_encounter(encounter), vary, fighter)
    result = BalanceResult()
    result._set(trials=trials, seed=seed, _measure=measure, _target=target)
    result._find(encounter, of_encounter(encounter, dial), partial(fight_all, pool))
    best = result._results[result.value]
    orders = dict.fromkeys(note for each in result._results.values() for note in each.encounter._order_notes)
    result._set(best=best.encounter, fight=best, _told=(*result._told, *orders))
    aim = {"win" if rounds is None else "rounds": target} | (
        {"vary": dial.trait, "fighter": dial.fighter}
        if isinstance(dial, Dial)
        else {"vary": ".".join(filter(None, dial))}
    )
    result._set(inputs={"encounter": encounter} | aim, rules=encounter.rules)
    return result
