"""The best Power, Accurate, All-out or Defensive Attack for each state of a target."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters import targeting
from mmstats.characters.attack_traits import only_in_a_fight
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.lineups import distinct_names
from mmstats.combat.setup.repertoires import TRADES
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.display import Block, Heading, Table, decimal, in_words, percent
from mmstats.errors import InputError
from mmstats.exact.wounds import (
    DROPPED,
    attack_question,
    bruises_that_matter,
    limited_rules,
    moves_of,
    spending_steps,
    state_of,
    uses_left,
    wound_moves,
)
from mmstats.formulas import program_of
from mmstats.frames import Frame
from mmstats.parallel.progress import tracked
from mmstats.results import Chart, Result, side_by_side
from mmstats.rolls.arguments import ARGUMENTS, checked_rules
from mmstats.rolls.attacks import attack_title
from mmstats.rolls.openings import WOUNDS
from mmstats.rolls.questions import refuse_unused
from mmstats.rolls.strike import Strike
from mmstats.rules.attacks import FREE_TRADE, MAX_TRADE, largest_trade
from mmstats.rules.custom import CustomRule
from mmstats.rules.options import Rules
from mmstats.sampling.absorption import fewest_steps, mean_steps
from mmstats.sampling.chains import WON, Chain
from mmstats.sampling.estimates import COLUMNS, Estimate, exact_only, mean_of
from mmstats.sampling.rolling import weigh
from mmstats.sampling.runs import Run, checked_seed, checked_trials

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

BRUISES_SHOWN = 13
_SHOWN = 2 * BRUISES_SHOWN
_TRIALS = 20_000


def trade_words(shift: int, stance: int = 0) -> str:
    made = [f"{'Power' if shift > 0 else 'Accurate'} {abs(shift)}"] * bool(shift)
    made += [f"{'Defensive' if stance > 0 else 'All-out'} {abs(stance)}"] * bool(stance)
    return ", ".join(made) or "none"


class Maneuvers(Result):
    """`table` has a row for each state of the target: being staggered, and its bruises.

    Before those comes `uses of NAME`, the uses left, for each custom rule that has a limit.

    Attributes:
        mean: The attacks that drop the target, as it comes, when each uses its state's best shift.
        fixed: The exact mean attacks for each shift that is never changed.
    """

    mean: Estimate
    _title: str
    _states: Sequence[dict[str, Any]]
    _fixed: dict[int, float]
    _limits: Sequence[str] = ()

    @property
    def table(self) -> "DataFrame":
        """`shift` is the Power Attack, or Accurate Attack if negative, that drops the target soonest; then
        the mean attacks from there.

        Where the target hits back, `duel_shift` and `duel_stance` (Defensive Attack, or All-out Attack if
        negative) are the pair that best wins the duel for an unhurt attacker, with that exact `duel_win`.
        """
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        states = sorted(self._states, key=lambda row: [row[name] for name in self._limits])
        return Frame.of_records(states, index=[*self._limits, "staggered", "bruises"], floats=COLUMNS)

    @cached_property
    def fixed(self) -> "DataFrame":
        return self._fixed_frame.to_pandas()

    @property
    def _fixed_frame(self) -> Frame:
        return Frame({"exact": list(self._fixed.values())}, {"shift": list(self._fixed)})

    @property
    def advice(self) -> str:
        best = min(self._fixed, key=lambda shift: (self._fixed[shift], abs(shift)))
        if math.isinf(self.mean):
            return "No trade lets this attack drop the target for certain."
        plain, fixed = (decimal(self._fixed[shift]) for shift in (0, best))
        told = f"Following the table drops the target in {decimal(self.mean)} attacks on average"
        if math.isinf(self._fixed[0]):
            return (
                f"{told}, against {fixed} with {trade_words(best)} throughout. With no trade it never drops."
            )
        if not best:
            return f"{told}, against {plain} with no trade, which no fixed one beats."
        return f"{told}, against {plain} with no trade and {fixed} with {trade_words(best)} throughout."

    def _data(self) -> dict[str, Any]:
        return {"mean": self.mean, "advice": self.advice, "table": self._frame, "fixed": self._fixed_frame}

    def _rows(self, states: Sequence[dict[str, Any]]) -> Table:
        def cells(row: dict[str, Any]) -> list[str]:
            duel = (
                [trade_words(row["duel_shift"], row["duel_stance"]), percent(row["duel_win"], 0)]
                if "duel_win" in row
                else []
            )
            return [trade_words(row["shift"]), decimal(row["exact"], 1), *duel]

        fresh, staggered = states[:BRUISES_SHOWN], states[BRUISES_SHOWN:]
        rows = [[str(a["bruises"]), *cells(a), *cells(b)] for a, b in zip(fresh, staggered, strict=True)]
        further = ["attacks", *["in a duel", "wins"] * ("duel_win" in fresh[0])]
        return Table(["bruises", "to drop it", *further, "if staggered", *further], rows)

    def _blocks(self) -> list[Block]:
        checked = side_by_side([""], [(["attacks to drop"], self.mean)])
        first, last = self._rows(self._states[:_SHOWN]), self._rows(self._states[-_SHOWN:])
        tables: list[Block] = ["With every use left", first, "With none left", last]
        return [
            Heading(self._title),
            self.advice,
            *(tables if self._limits else [first]),
            checked,
            *self._closing(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"shift": self._plot_shift}

    def _plot_shift(self, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        table = self.table.iloc[-_SHOWN:].droplevel(list(self._limits))
        shifts = table["shift"].where(np.isfinite(table["exact"]))
        method = f"Exact{', with every use left' * bool(self._limits)}."
        grid = shifts.unstack("staggered").set_axis(["Not staggered", "Staggered"], axis=1)
        return plots.best_shift(
            grid, title="The best trade as the target weakens", subtitle=f"{self._title}. {method}", ax=ax
        )


def _upsets_duel(rule: CustomRule) -> bool:
    """The duel takes turn about, and each fighter's attack as the same whatever its wounds or uses left."""
    own_wounds = any(step.word in WOUNDS for step in program_of(rule.to))
    limited = bool(rule.uses) and rule.changes != "initiative"
    return limited or rule.changes == "turns" or (rule.changes in ("attack", "rank") and own_wounds)


def _traded(strike: Strike, shift: int, stance: int = 0) -> Strike:
    effect = replace(strike.effect, rank=strike.effect.rank + shift)
    return replace(strike, bonus=strike.bonus - shift - stance, effect=effect)


def _amounts(character: Character | None, less: str, more: str, paid: int, gained: int) -> list[int]:
    """The trades that are allowed, the smallest first. A positive one lowers the attack bonus."""
    down, up = (
        MAX_TRADE if character is None or character.advantage(name) else FREE_TRADE for name in (less, more)
    )
    return sorted(range(-largest_trade(gained, paid, down), largest_trade(paid, gained, up) + 1), key=abs)


def _simulated(
    strike: Strike, steps: Sequence[Any], chosen: Any, means: Any, starts: Sequence[int], run: Run
) -> list[Estimate]:
    """The attacks to drop from each start, with dice, following the chosen trades."""
    shape = [len(die.faces) for die in strike.dice]
    steps_from = [steps[option][state].reshape(*shape, 1) for state, option in enumerate(chosen)]

    def one(start: int) -> Estimate:
        if math.isinf(means[start]) or not run.trials:
            return Estimate(*exact_only(means[start]))
        chain = Chain(
            strike.dice,
            lambda state, *_: np.where(
                steps_from[state + start] == DROPPED, WON, steps_from[state + start] - start
            ),
        )
        ended = chain.rolled_endings(run)[:, 0]
        return Estimate(
            *(mean_of(ended, means[start]) if ended.sum() == run.trials else exact_only(means[start]))
        )

    return list(tracked(map(one, starts), len(starts), "Rolling"))


def _damages(attacker: Character, attack: Attack) -> bool:
    barred = targeting.unusable(attacker, attack) or only_in_a_fight(attack)
    return (attack.effect == "damage" or attack.damaging) and not barred


def _answering_strike(
    attacker: Character, target: Character, rules: Rules
) -> tuple[str, Strike, bool] | None:
    """The target's quickest Damage attack on the attacker, and whether a stance bears on it."""
    found = []
    for attack in target.attacks:
        if _damages(target, attack):
            strike = attack_question(rules, character=target._with(attacks=(attack,)), target=attacker).strike
            counts = bruises_that_matter(strike)
            mean = mean_steps(wound_moves(strike, counts))[state_of(strike, counts)]
            found.append(
                (mean, attack.name, strike, strike.defense is not None and attack.target_defense != "will")
            )
    return min(found, key=lambda each: each[0])[1:] if found else None


def _duel_trades(
    mine: dict[tuple[int, int], Any], theirs: dict[int, Any], start: int
) -> list[tuple[int, int, float]]:
    """For each state of the target, the shift and stance that best win a duel with the attacker to act.

    `start` is the attacker's own state.
    """
    options, first = list(mine), next(iter(mine.values()))
    attacks = np.stack(list(mine.values()))
    drops, value = 1 - attacks.sum(axis=2, keepdims=True), np.zeros((len(first), len(theirs[0])))
    for _ in range(ROUND_LIMIT):
        survived = {stance: value @ moves.T for stance, moves in theirs.items()}
        chances = drops + attacks @ np.stack([survived[stance] for _, stance in options])
        before, value = value, chances.max(axis=0)
        if np.abs(value - before).max() < 1e-12:
            break
    best = np.argmax(chances[:, :, start] >= value[:, start] - 1e-10, axis=0)
    wins = value[:, start].clip(0, 1).tolist()
    return [(options[at][0], options[at][1], chance) for at, chance in zip(best, wins, strict=True)]


def _duel(
    attacker: Character, target: Character, strike: Strike, asked: Any, shifts: list[int], counts: int
) -> Any:
    answer = _answering_strike(attacker, target, strike.rules)
    if answer is None:
        return None
    name, back, guarded = answer
    active = min(attacker.bonus("dodge") or 0, attacker.bonus("parry") or 0)
    stances = _amounts(attacker, "All-out Attack", "Defensive Attack", asked.bonus, active)
    pairs = sorted(product(shifts, stances), key=lambda pair: abs(pair[0]) + abs(pair[1]))
    traded = {pair: _traded(strike, *pair) for pair in pairs if abs(sum(pair)) <= max(asked.bonus, 0)}
    backs = {each: replace(back, defense=back.defense + each) if guarded else back for each in stances}
    more, hurt = max(counts, _counts(strike, traded.values())), _counts(back, backs.values(), 0)
    mine = {pair: wound_moves(each, more) for pair, each in traded.items()}
    theirs = {stance: wound_moves(each, hurt) for stance, each in backs.items()}
    trades = _duel_trades(mine, theirs, state_of(back, hurt))
    return name, trades[:counts] + trades[more : more + counts]


def _counts(strike: Strike, versions: Iterable[Strike], weakest: int = -MAX_TRADE) -> int:
    """How many counts of bruises a table needs to serve these versions of a strike."""
    return max(map(bruises_that_matter, versions)) if strike.custom else bruises_that_matter(strike, weakest)


def maneuvers(
    character: Character | None = None,
    *,
    target: Character | None = None,
    using: str | None = None,
    bonus: int | None = None,
    rank: int | None = None,
    defense: int | None = None,
    resistance: int | None = None,
    improved_critical: int = 0,
    multiattack: bool = False,
    penetrating: int = 0,
    impervious: int = 0,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> Maneuvers:
    """The best Power, Accurate, All-out or Defensive Attack against a target, state by state.

    It is exact, for a Damage attack: the character's first, unless `using` names another.
    All-out and Defensive Attack need both as characters, since
    they depend on how the target hits back. A character trades up to 2, or 5 with the advantage;
    with numbers alone the advantages are assumed.

    >>> round(maneuvers(bonus=10, rank=10, defense=10, resistance=10, trials=0).mean, 3)
    8.509
    """
    call = {name: value for name, value in locals().items() if name in ARGUMENTS and value is not None}
    rules, run = checked_rules(rules), Run(checked_trials(trials, _TRIALS), checked_seed(seed))
    call = {name: ARGUMENTS[name].checked(name, value) for name, value in call.items()}
    if character is not None and using is None:
        suited = [each for each in character.attacks if each.rolled and _damages(character, each)]
        if not suited:
            raise InputError(f"{character.name} has no Damage attack with an attack check to trade from.")
        if suited[0] is not character.attacks[0]:
            call["character"] = character._with(attacks=tuple(suited))
    question = attack_question(rules, **call)
    refuse_unused(question.unused)
    strike, asked, notes = question.strike, question.asked, list(question.notes)
    if strike.bonus is None or asked.effect != "damage":
        raise InputError(
            f"{asked.using} is no Damage attack with an attack check. Choose another with using."
        )
    shifts = _amounts(character, "Accurate Attack", "Power Attack", asked.bonus, asked.rank)
    strikes = [_traded(strike, each) for each in shifts]
    counts = max(_counts(strike, strikes), BRUISES_SHOWN)
    steps, weights = [spending_steps(each, counts) for each in strikes], weigh(strike.dice)
    options = np.stack([moves_of(each, weights) / weights.sum() for each in steps])
    means, chosen = fewest_steps(options)
    starts = [state for state in range(len(means)) if state % counts < BRUISES_SHOWN]
    limits, left = (
        distinct_names([f"uses of {rule.name}" for rule in limited_rules(strike)]),
        uses_left(strike),
    )
    first = state_of(strike, counts)
    estimates = _simulated(strike, steps, chosen, means, [*starts, *{first} - {*starts}], run)
    mean = estimates[starts.index(first) if first in starts else -1]
    states = [
        dict(zip(limits, left[state // (2 * counts)], strict=True))
        | {"staggered": state // counts % 2 == 1, "bruises": state % counts, "shift": shifts[chosen[state]]}
        | each.to_dict()
        for state, each in zip(starts, estimates, strict=False)
    ]
    upsetting = [repr(rule.name) for rule in rules.custom if _upsets_duel(rule)]
    duel = character and target and not upsetting and _duel(character, target, strike, asked, shifts, counts)
    if duel:
        for row, state in zip(states, starts, strict=True):
            row |= dict(zip(("duel_shift", "duel_stance", "duel_win"), duel[1][state], strict=True))
        hurt = character and (character.bruises or character.staggered)
        notes.append(
            f"In the duel the attacker {'has the wounds on its sheet' if hurt else 'is unhurt'} "
            f"and acts next, and the target answers with {duel[0]} and no trades. Nobody has hero points or "
            "Regeneration."
        )
    elif character and target and upsetting:
        notes.append(
            f"All-out and Defensive Attack are left out: under {in_words(upsetting)} they need a fight."
        )
    else:
        notes.append(
            "All-out and Defensive Attack are left out: they need two characters, and a target that "
            "deals Damage."
        )
    lacking = [name for name in TRADES[: 4 if duel else 2] if character and not character.advantage(name)]
    if lacking:
        notes.append(f"Without the advantage, a trade goes up to {FREE_TRADE}: {in_words(lacking)}.")
    if target and target.regeneration:
        notes.append(f"These figures leave out {target.name}'s Regeneration, which a fight plays.")
    fixed = {shift: float(mean_steps(moves)[first]) for shift, moves in zip(shifts, options, strict=True)}
    result = Maneuvers()
    result._set(mean=mean, _title=attack_title(asked), _states=states, _fixed=dict(sorted(fixed.items())))
    result._set(inputs={name: question.arguments[name] for name in question.given}, notes=tuple(notes))
    result._set(_limits=limits, rules=rules, trials=run.trials, seed=run.seed)
    return result
