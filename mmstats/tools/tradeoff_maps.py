"""Which trade-offs of attack against rank, and defense against Toughness, win a duel."""

from concurrent.futures import Executor
from itertools import product
from typing import TYPE_CHECKING, Any

from mmstats.characters import scaling
from mmstats.characters.character import Character
from mmstats.characters.tactics import Tactics
from mmstats.characters.traits import MAX_PL
from mmstats.display import Block, percent
from mmstats.errors import InputError, whole
from mmstats.parallel.pools import Pool
from mmstats.rolls.arguments import ARGUMENTS
from mmstats.rules.options import Rules
from mmstats.sampling.runs import Run, checked_seed, checked_trials
from mmstats.sweeps.axes import Axis
from mmstats.sweeps.fight_sweeps import FightSweep, play_grid
from mmstats.tools.duelling import duel, unreached_by_tactics

if TYPE_CHECKING:
    from matplotlib.axes import Axes

USUAL_PL = 10
_MAP_TRIALS, _WIDEST = 10_000, 5
_SHIFTS = {"rank_shift": "rank for attack", "toughness_shift": "Toughness for defense"}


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
    notes = unreached_by_tactics(duels[0], tactics)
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
