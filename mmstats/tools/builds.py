"""A character alone against one foe: which trade-offs pay, and what power level it fights at."""

import math
from concurrent.futures import Executor
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters import scaling
from mmstats.characters.character import MAX_PL, Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.tactics import Tactics
from mmstats.display import Block, Heading, in_words, percent, plural
from mmstats.errors import InputError, whole
from mmstats.fights.batches import fight_all, other_seed, tool_trials
from mmstats.fights.outcomes import FightResult
from mmstats.parallel.pools import Pool
from mmstats.results import Chart, Result, side_by_side
from mmstats.rolls.arguments import ARGUMENTS, checked_rules
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Chance, Estimate, chances
from mmstats.sampling.runs import Run, checked_seed, checked_trials
from mmstats.sweeps.axes import Axis
from mmstats.sweeps.fight_sweeps import FightSweep, idle_notes, play_grid, sheet_notes
from mmstats.tools.searches import bracket

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

USUAL_PL = 10
_MAP_TRIALS, _PROBE, _WIDEST = 10_000, 2000, 5
_SHIFTS = {"rank_shift": "rank for attack", "toughness_shift": "Toughness for defense"}


def duel(character: Character, foe: Character, tactics: Any, rules: Rules | None) -> Encounter:
    """One against one, each with only the hero points that its sheet states."""
    hero = character.replace(hero_points=character.hero_points or 0)
    return Encounter(heroes=[hero], villains=[foe], tactics=tactics, rules=checked_rules(rules))


class Tradeoffs(FightSweep):
    """The chance of winning a duel by `rank_shift` (effect rank over attack bonus) and `toughness_shift`
    (Toughness over Dodge and Parry). `best` is the character with the trade-offs that did best."""

    best: Character
    advice: str
    _builds: list[Character]

    def _title(self, figure: str | None = None) -> str:
        return f"Trade-offs: {figure or 'the chance of winning a duel'}"

    def _spoken(self, name: str) -> str:
        return _SHIFTS.get(name, name)

    def _plot_heat_map(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        grid = self.grid()
        attacks = [_attack_pair(each) for each in self._builds[:: grid.shape[1]]]
        guard = "dodge" if isinstance(self.best.dodge, int) else "parry"
        defenses = [f"{getattr(each, guard)}/{each.toughness}" for each in self._builds[: grid.shape[1]]]
        grid = grid.set_axis(attacks).set_axis(defenses, axis=1)
        grid = grid.rename_axis(index="Attack bonus / effect rank", columns=f"{guard.title()} / Toughness")
        sampled = self._best_column == "simulated"
        return plots.heat_map(grid, label="Duels won", sampled=sampled, ax=ax, **self._captions())

    def _data(self) -> dict[str, Any]:
        return super()._data() | {"advice": self.advice, "best": self.best}

    def _blocks(self) -> list[Block]:
        heading, *rest = super()._blocks()
        return [heading, self.advice, *rest]


def _attack_pair(character: Character) -> str:
    return next(
        (f"{each.bonus:+}/{each.rank}" for each in character.attacks if each.rolled), "no attack check"
    )


def _trade_words(rank: int, toughness: int) -> str:
    trades = [f"effect rank {rank:+} for attack bonus {-rank:+}"] * bool(rank)
    trades += [f"Toughness {toughness:+} for Dodge and Parry {-toughness:+}"] * bool(toughness)
    return ", and ".join(trades)


def _hidden(encounter: Encounter, tactics: object) -> list[str]:
    own = [each.name for each in encounter.fighters if each.tactics and tactics is not None]
    return [f"The tactics that were given do not reach {in_words(own)}, whose own come first."] * bool(own)


def _shifts(lowered: list[int], raised: list[int], widest: int) -> range:
    """Trade-offs go no further than leaves both traits at 0 or more."""
    return (
        range(-max(min([widest, *raised]), 0), max(min([widest, *lowered]), 0) + 1)
        if lowered and raised
        else range(1)
    )


def tradeoffs(
    character: Character | None = None,
    *,
    against: Character | None = None,
    pl: int | None = None,
    tactics: str | Tactics | None = None,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Tradeoffs:
    """Map attack against rank, and defense against Toughness, by the chance of winning a duel.

    Without a `character` it is the plain fighter of `pl`, and without `against` the foe is the
    plain fighter of the same PL. Each pair keeps its total, so every cell is at the same PL.
    """
    if character is not None and pl is not None:
        raise InputError("pl comes from the character here. Leave it out, or change the character.")
    if character is None:
        character = Character.balanced(USUAL_PL if pl is None else whole("pl", pl, 1, MAX_PL))
    subject: Character = ARGUMENTS["character"].checked("character", character)
    foe = ARGUMENTS["character"].checked(
        "against", Character.balanced(subject.pl) if against is None else against
    )
    aimed, widest = [each for each in subject.attacks if each.rolled], min(max(subject.pl // 2, 1), _WIDEST)
    active = [value for name in ("dodge", "parry") if isinstance(value := getattr(subject, name), int)]
    tough = [subject.toughness] if isinstance(subject.toughness, int) and subject.agility != "absent" else []
    ranks = _shifts([each.bonus or 0 for each in aimed[:1]], [each.rank - 1 for each in aimed[:1]], widest)
    axes = [
        Axis.of("rank_shift", list(ranks)),
        Axis.of("toughness_shift", list(_shifts(active, tough, widest))),
    ]
    cells = list(product(axes[0].values, axes[1].values))
    builds = [scaling.traded(subject, rank, toughness) for rank, toughness in cells]
    run, pool = Run(checked_trials(trials, _MAP_TRIALS), checked_seed(seed)), Pool.of(workers, executor)
    duels = [duel(each, foe, tactics, rules) for each in builds]
    inputs = {"character": subject, "against": foe, "tactics": duels[0]._tactics_words()}
    notes = _hidden(duels[0], tactics)
    for axis, pair in zip(axes, ("attack bonus and rank", "active defenses and Toughness"), strict=True):
        notes += [f"{subject.name} has no {pair} to trade against each other."] * (len(axis.values) == 1)
    result: Tradeoffs = play_grid(
        Tradeoffs, axes, duels, "win", run, pool, notes, subject="tradeoffs", inputs=inputs
    )
    wins = getattr(result._figures, result._best_column)
    best = max(range(len(cells)), key=lambda at: (wins[at], -sum(map(abs, cells[at]))))
    most, usual = (percent(wins[at], 1, sampled=True) for at in (best, cells.index((0, 0))))
    advice = f"No trade-off does better than the character as it stands, which wins {usual}."
    if any(cells[best]):
        advice = (
            f"The best here is {_trade_words(*cells[best])}. That wins {most}, against {usual} unchanged."
        )
    result._set(best=builds[best], advice=advice, _builds=builds)
    return result


class EffectivePL(Result):
    """`pl`, or `float()`, is the power level of the plain fighter whom the character beats half the time.

    Attributes:
        sheet_pl: The PL on the sheet.
        reached: False if no plain fighter is an even match; `pl` is then the nearest that was tried.
    """

    pl: Estimate
    sheet_pl: int
    reached: bool
    _scores: dict[int, Chance]

    def __float__(self) -> float:
        return float(self.pl)

    @property
    def table(self) -> "DataFrame":
        """The chance of beating the plain fighter of each nearby PL. A stalemate counts as half."""
        import pandas as pd

        rows = [each.to_dict() for each in self._scores.values()]
        return pd.DataFrame(rows, pd.Index(list(self._scores), name="pl"), dtype=float)

    @property
    def advice(self) -> str:
        name, sheet = self.inputs["character"].name, f"The sheet says PL {self.sheet_pl}."
        if self.reached:
            return f"{name} fights at PL {self.pl:.1f} ({self.pl.cells()[1]}). {sheet}"
        score = self._scores[round(self.pl)]
        found = f"against PL {self.pl:.0f} it wins {score}, counting a stalemate as half"
        return f"No plain fighter is an even match for {name}: {found}. {sheet}"

    def _data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("pl", "sheet_pl", "reached", "advice", "table")}

    def _flat(self, table: Any = None) -> Any:
        return super()._flat(self.table.assign(effective_pl=float(self.pl), sheet_pl=self.sheet_pl))

    def _method(self, rolled: bool = True) -> str:
        return f"Tactics: {self.inputs['tactics']}. " + super()._method()

    def _trial_words(self) -> str:
        return plural(self.trials, "duel")

    def _blocks(self) -> list[Block]:
        rows = side_by_side(["beats"], (([f"PL {pl}"], score) for pl, score in self._scores.items()))
        return [
            Heading(f"Effective PL of {self.inputs['character'].name}"),
            self.advice,
            rows,
            *self._closing(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"duels": self._plot_duels}

    def _plot_duels(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        marks = {float(self.sheet_pl): "on the sheet"}
        if self.reached:
            even = round(self.pl, 1)
            marks[even] = f"even at PL {even}" + ", as on the sheet" * (even in marks)
        return plots.to_target(
            self.table.rename_axis("PL of the plain fighter"),
            target=0.5,
            marks=marks,
            label="Duels won",
            percent=True,
            title=f"Effective PL of {self.inputs['character'].name}",
            subtitle=self._method(),
            ax=ax,
        )


def _score(result: FightResult) -> Chance:
    wins, _, stalemates = result._counts.endings
    exact = math.nan if result.win.exact is None else result.win + result.stalemate / 2
    return Chance(*chances(wins + stalemates / 2, result.trials, exact))


def _even_at(scores: dict[int, Chance], column: str) -> float:
    """Where the scores pass one half. Each PL multiplies the odds about alike, so their log is straight."""
    known = np.array([getattr(each, column) for each in scores.values()], float).clip(1e-6, 1 - 1e-6)
    return float(np.interp(0, np.maximum.accumulate(np.log((1 - known) / known)), list(scores)))


def effective_pl(
    character: Character,
    *,
    tactics: str | Tactics | None = None,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> EffectivePL:
    """The PL of the plain fighter whom this character beats half the time, to a decimal.

    The plain fighter has close Damage and every trait at its PL. Hero points count only if the
    sheet states them, and what helps only allies or only against crowds does not show.
    """
    character, pool = ARGUMENTS["character"].checked("character", character), Pool.of(workers, executor)
    trials, seed, levels = tool_trials(trials), checked_seed(seed), range(min(character.pl + 40, MAX_PL) + 1)

    def play(chosen: list[int], trials: int, seed: int) -> list[FightResult]:
        duels = [duel(character, Character.balanced(pl), tactics, rules) for pl in chosen]
        return fight_all(pool, duels, trials, seed, "Duelling")

    probe = cache(lambda pl: float(_score(play([pl], min(_PROBE, trials), other_seed(seed))[0])))
    found = bracket(probe, 0.5, character.pl, levels, rising=False)
    shown = [pl for pl in levels if found[0] - 2 <= pl <= found[-1] + 2]
    fights = play(shown, trials, seed)
    scores = dict(zip(shown, map(_score, fights), strict=True))
    reached = scores[shown[0]] + 1e-9 > 0.5 > scores[shown[-1]] and all(
        each.stalemate < 0.5 for each in fights
    )
    solved = all(each.exact is not None for each in scores.values())
    figures = [_even_at(scores, column) for column in ("simulated", "low", "high")]
    figures.append(_even_at(scores, "exact") if solved else math.nan)
    first, result = fights[0].encounter, EffectivePL()
    stalls = max(each.stalemate for each in fights) > 0.05
    notes = ["Many duels end in a stalemate, which counts as half a win."] * stalls
    notes += [*_hidden(first, tactics), *sheet_notes([first]), *idle_notes([first])]
    result._set(pl=Estimate(*figures) if reached else Estimate(found[0], None, None, None), reached=reached)
    result._set(
        sheet_pl=character.pl, _scores=scores, notes=tuple(notes), rules=first.rules, trials=trials, seed=seed
    )
    result._set(inputs={"character": character, "tactics": str(first._tactics_of(0))})
    return result
