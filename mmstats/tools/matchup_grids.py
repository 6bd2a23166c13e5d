"""Every hero against every villain: who cannot hurt whom, and which attack to use."""

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from mmstats.characters import targeting
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.lineups import stem
from mmstats.combat.profiles import can_drop, parts_of
from mmstats.display import Block, Bullets, Heading, Table, decimal, in_words
from mmstats.errors import choice
from mmstats.exact.wounds import attack_question, bruises_that_matter, wound_moves
from mmstats.fights.outcomes import checked_encounter
from mmstats.parallel.progress import tracked
from mmstats.results import Chart, Result
from mmstats.rolls.repeated_attacks import attacks_to_drop
from mmstats.rules.options import Rules
from mmstats.sampling.absorption import mean_steps
from mmstats.sampling.estimates import COLUMNS
from mmstats.sampling.runs import checked_seed, checked_trials
from mmstats.sweeps.fight_sweeps import sheet_notes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_TRIALS = 5000
_SIMULATED_UP_TO = 100
"""A longer slog is left to the exact figure."""


class Matchups(Result):
    """`table` has a row for each attacker and target, both ways round. Copies of a fighter share a row."""

    _found: Sequence[dict[str, Any]]

    @property
    def table(self) -> "DataFrame":
        """The `attack` that drops the target soonest, the mean attacks, and the chance `affected` of one.

        The mean is infinite if no attack can, with the `reason`, and missing if only Weaken Stamina can.
        """
        import pandas as pd

        return pd.DataFrame(self._found).astype(dict.fromkeys(COLUMNS, float))

    def grid(self, column: str = "exact", side: str = "heroes") -> "DataFrame":
        """One column of `table`, with one side's attackers as rows and their targets as columns."""
        table = self.table
        rows = table[table["side"] == choice("side", side, SIDES)]
        grid: DataFrame = rows.pivot(
            index="attacker", columns="target", values=choice("column", column, table.columns[3:])
        )
        return grid.reindex(index=rows["attacker"].unique(), columns=rows["target"].unique())

    @property
    def findings(self) -> tuple[str, ...]:
        """Who cannot drop whom, and why."""
        stuck: dict[tuple[str, str], list[str]] = {}
        for row in self._found:
            if row["reason"]:
                stuck.setdefault((row["target"], row["reason"]), []).append(row["attacker"])
        return tuple(
            f"{in_words(names)} cannot drop {target}: {reason}." for (target, reason), names in stuck.items()
        )

    def _data(self) -> dict[str, Any]:
        return {"table": self.table, "findings": self.findings}

    def _cautions(self) -> list[str]:
        return [*self.findings, *self.notes]

    def _rows(self, side: str) -> Table:
        means, attacks = self.grid("exact", side), self.grid("attack", side)
        rows = [
            [
                str(name),
                *(
                    "never" if math.isinf(mean) else f"{attack} {decimal(mean, 1) or '?'}"
                    for attack, mean in zip(attacks.loc[name], row, strict=True)
                ),
            ]
            for name, row in zip(means.index, means.to_numpy(), strict=True)
        ]
        return Table([f"{side} \\ target", *means.columns], rows)

    def _blocks(self) -> list[Block]:
        heading = Heading(f"{self.inputs['encounter'].name}: the best attack, and the mean attacks to drop")
        return [heading, *map(self._rows, SIDES), Bullets(self.findings), *self._closing()]

    def _charts(self) -> dict[str, Chart]:
        return {side: lambda ax, side=side: self._plot(side, ax) for side in SIDES}  # type: ignore[misc]

    def _plot(self, side: str, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        title = f"{self.inputs['encounter'].name}: attacks that the {side} need"
        subtitle = "The exact mean attacks to drop each target, with the best attack for it."
        return plots.matchups(
            self.grid("exact", side), self.grid("attack", side), title=title, subtitle=subtitle, ax=ax
        )


def _delivered(attacker: Character, attack: Attack, effect: Attack) -> Character:
    """The attacker with one effect alone, delivered as its attack is."""
    delivery = ("name", "bonus", "range", "aimed_at", "improved_critical", "dodge_negates", "multiattack")
    alone = effect._with(linked=(), **{name: getattr(attack, name) for name in delivery})
    return attacker._with(attacks=(alone,))


def _obstacle(attacker: Character, attack: Attack, effect: Attack, target: Character) -> str:
    met = targeting.resisting(attacker, effect, target)
    blocked = (
        targeting.unusable(attacker, attack) or targeting.out_of_reach(attacker, attack, target) or met.immune
    )
    # Stamina that was never given cannot be known to be debilitated.
    drops = can_drop(effect) and (effect.effect != "weaken" or target.is_built)
    return blocked or ("" if drops else "the attack only hinders")


def best_attack(
    attacker: Character, target: Character, rules: Rules, trials: int, seed: int
) -> dict[str, Any]:
    options, reasons, draining = list[tuple[float, float, int, str, dict[str, Any]]](), [], []
    for attack in attacker.attacks:
        for effect in parts_of(attack):
            if reason := _obstacle(attacker, attack, effect, target):
                reasons.append(reason)
                continue
            given: dict[str, Any] = {"character": _delivered(attacker, attack, effect), "target": target}
            question = attack_question(rules, **given)
            affected = float(question.figures("affected").exact[0])
            if effect.effect == "weaken":
                draining += [(affected, attack.name)] * (affected > 0)
                reasons.append("it resists too well")
                continue
            if effect.effect == "affliction":
                mean = float(attacks_to_drop(**given, rules=rules, trials=0).mean)
            else:
                mean = mean_steps(wound_moves(question.strike, bruises_that_matter(question.strike)))[0]
            options.append((mean, -affected, len(options), attack.name, given))
            impervious = question.strike.effect.impervious
            reasons.append(
                f"it has Impervious {impervious}" if impervious and not affected else "it resists too well"
            )
    mean, affected, _, name, given = min(options, default=(math.inf, 0.0, 0, "", {}))
    figures = dict.fromkeys(COLUMNS[:3]) | {"exact": mean}
    if math.isinf(mean) and draining:
        affected, name = max(draining)
        return {"attack": name} | dict.fromkeys(COLUMNS) | {"affected": affected, "reason": ""}
    if trials and mean < _SIMULATED_UP_TO:
        figures = attacks_to_drop(**given, rules=rules, trials=trials, seed=seed).mean.to_dict()
    reason = "" if mean < math.inf else "; ".join(dict.fromkeys(reasons)) or "no attack does harm"
    return (
        {"attack": name if mean < math.inf else ""} | figures | {"affected": abs(affected), "reason": reason}
    )


def distinct_fighters(encounter: Encounter, side: int) -> dict[str, Character]:
    """One of each set of copies, by the name that they share."""
    copies: dict[tuple[str, Character], list[int]] = {}
    for place, (name, each) in enumerate(zip(encounter.names, encounter.fighters, strict=True)):
        if encounter._side_of(place) == side:
            copies.setdefault((stem(name), each._with(name="")), []).append(place)
    names, stems = encounter.names, [name for name, _ in copies]
    return {
        (name if len(places) > 1 and stems.count(name) == 1 else names[places[0]])
        + f" ×{len(places)}" * (len(places) > 1): encounter.fighters[places[0]]
        for (name, _), places in copies.items()
    }


def matchups(encounter: Encounter, *, trials: int | None = None, seed: int | None = None) -> Matchups:
    """Every hero against every villain and back: the best attack, and how many it takes to drop the target.

    Each pairing is one attack repeated, with no trades, hero points, Regeneration or help.
    """
    encounter, trials, seed = (
        checked_encounter(encounter),
        checked_trials(trials, _TRIALS),
        checked_seed(seed),
    )
    sides = [distinct_fighters(encounter, side) for side in (0, 1)]
    pairs = [(side, mine, theirs) for side in (0, 1) for mine in sides[side] for theirs in sides[1 - side]]
    best = cache(lambda attacker, target: best_attack(attacker, target, encounter.rules, trials, seed))
    found = (
        {"side": SIDES[side], "attacker": mine, "target": theirs}
        | best(sides[side][mine], sides[1 - side][theirs])
        for side, mine, theirs in pairs
    )
    notes = ["Each figure is one attack repeated, with no trades, hero points, Regeneration or help."]
    extras = (attack for each in encounter.fighters for attack in each.attacks)
    if any(attack.linked or attack.secondary_effect or attack.progressive for attack in extras):
        notes.append(
            "Of linked effects only the best counts, and Secondary Effect and Progressive are left out."
        )
    rows = list(tracked(found, len(pairs), "Matching"))
    if any(row["exact"] is None for row in rows):
        notes.append(
            "Where no figure is given, only Weaken Stamina can drop the target. Play the fight for that."
        )
    result = Matchups()
    result._set(_found=rows, notes=(*notes, *sheet_notes([encounter])))
    result._set(inputs={"encounter": encounter}, rules=encounter.rules, trials=trials, seed=seed)
    return result
