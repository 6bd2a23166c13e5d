"""Every hero against every villain: who cannot hurt whom, and which attack to use."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.field_summary import unused_settings
from mmstats.characters.lineups import stem
from mmstats.display import Block, Bullets, Heading, Table, decimal, in_words
from mmstats.errors import choice, flag
from mmstats.exact.best_attacks import BestAttacks, Trades, left_to_fights
from mmstats.fights.outcomes import checked_encounter
from mmstats.frames import Frame
from mmstats.parallel.progress import tracked
from mmstats.results import Chart, Result
from mmstats.rolls.openings import Opening, Pairing
from mmstats.sampling.estimates import COLUMNS
from mmstats.sampling.runs import Run, checked_seed, checked_trials
from mmstats.sweeps.fight_sweeps import sheet_notes
from mmstats.tools.trade_habits import trades_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_TRIALS = 5000


def attack_words(row: dict[str, Any]) -> str:
    return str(row["attack"]) + f" ({row.get('trade')})" * bool(row.get("trade"))


class Matchups(Result):
    """`table` has a row for each attacker and target, both ways round. Copies of a fighter share a row."""

    _found: Sequence[dict[str, Any]]

    @property
    def _frame(self) -> Frame:
        return Frame.of_records(self._found, floats=COLUMNS)

    @property
    def table(self) -> "DataFrame":
        """The `attack` that drops the target soonest, the mean attacks, and the chance `affected` of one.

        The mean is infinite if no attack can, with the `reason`, and missing if only Weaken Stamina can.
        """
        return super().table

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
        return {"table": self._frame, "findings": self.findings}

    def _cautions(self) -> list[str]:
        return [*self.findings, *self.notes]

    def _rows(self, side: str) -> Table:
        cells: dict[str, dict[str, str]] = {}
        for row in self._found:
            if row["side"] == side:
                mean = math.nan if row["exact"] is None else row["exact"]
                cell = "never" if math.isinf(mean) else f"{attack_words(row)} {decimal(mean, 1) or '?'}"
                cells.setdefault(row["attacker"], {})[row["target"]] = cell
        targets = next(iter(cells.values()))
        return Table([f"{side} \\ target", *targets], [[name, *row.values()] for name, row in cells.items()])

    def _blocks(self) -> list[Block]:
        heading = Heading(f"{self.inputs['encounter'].name}: the best attack, and the mean attacks to drop")
        return [heading, *map(self._rows, SIDES), Bullets(self.findings), *self._closing()]

    def _charts(self) -> dict[str, Chart]:
        return {side: lambda ax, side=side: self._plot(side, ax) for side in SIDES}  # type: ignore[misc]

    def _plot(self, side: str, ax: "Axes | None") -> "Axes":
        from mmstats import plots

        title = f"{self.inputs['encounter'].name}: attacks that the {side} need"
        subtitle = "The exact mean attacks to drop each target, with the best attack for it."
        attacks = self.grid("attack", side)
        if "trades" in self.inputs:
            attacks = attacks + self.grid("trade", side).map(lambda trade: f" ({trade})" if trade else "")
        return plots.matchups(self.grid("exact", side), attacks, title=title, subtitle=subtitle, ax=ax)


def _distinct_places(encounter: Encounter, side: int, opening: Opening) -> dict[str, int]:
    """One of each set of copies, by the name that they share."""
    copies: dict[tuple[str, Character, object], list[int]] = {}
    for place, (name, each) in enumerate(zip(encounter.names, encounter.fighters, strict=True)):
        if encounter._side_of(place) == side:
            copies.setdefault(
                (stem(name), each._with(name="", at=None), opening.singled_out(place)), []
            ).append(place)
    names, stems = encounter.names, [name for name, *_ in copies]
    return {
        (name if len(places) > 1 and stems.count(name) == 1 else names[places[0]])
        + f" ×{len(places)}" * (len(places) > 1): places[0]
        for (name, *_), places in copies.items()
    }


def matchups(
    encounter: Encounter, *, trades: bool = False, trials: int | None = None, seed: int | None = None
) -> Matchups:
    """Every hero against every villain and back: the best attack, and how many it takes to drop the target.

    Each pairing is one attack repeated, with no trades, hero points, Regeneration or help. With `trades`,
    each fighter makes those that its tactics make in the fight, and the table has the column `trade`.
    """
    encounter, trials, seed = (
        checked_encounter(encounter),
        checked_trials(trials, _TRIALS),
        checked_seed(seed),
    )
    opening, fighters = Opening(encounter), encounter.fighters
    if encounter.distance is not None:
        fighters = tuple(each.replace(aloft=False) if each.aloft else each for each in fighters)
    sides = [_distinct_places(encounter, side, opening) for side in (0, 1)]
    pairs = [(side, mine, theirs) for side in (0, 1) for mine in sides[side] for theirs in sides[1 - side]]
    attacks = BestAttacks(encounter.rules, Run(trials, seed))

    made: Sequence[Trades | None] = (
        trades_of(encounter, seed) if flag("trades", trades) else [None] * len(fighters)
    )

    def best(attacker: int, target: int) -> dict[str, Any]:
        pairing = Pairing(opening, attacker, target)
        return attacks.between(fighters[attacker], fighters[target], pairing, made[attacker])

    found = (
        {"side": SIDES[side], "attacker": mine, "target": theirs}
        | best(sides[side][mine], sides[1 - side][theirs])
        for side, mine, theirs in pairs
    )
    left_out = "trades, " * (not trades) + "hero points, Regeneration or help"
    notes = [f"Each figure is one attack repeated, with no {left_out}."]
    if trades:
        notes.append(
            "Each fighter trades as its tactics allow: the best Power or Accurate Attack for that target, "
            "and the All-out or Defensive Attack that it usually makes in this fight."
        )
    if encounter.distance is not None:
        notes.append(
            "Distance is ignored: each attacker is in reach and at short range, and nobody is aloft."
        )
    notes += unused_settings(encounter) + left_to_fights(fighters)
    extras = (attack for each in encounter.fighters for attack in each.attacks)
    if any(attack.linked or attack.secondary_effect or attack.progressive for attack in extras):
        notes.append(
            "Of linked effects only the best counts, and Secondary Effect and Progressive are left out."
        )
    if any(each.bruises or each.staggered or each.fatigue for each in fighters):
        notes.append("Fighters start with the wounds and fatigue that they bring to the fight.")
    rows = list(tracked(found, len(pairs), "Matching"))
    if any(row["exact"] is None for row in rows):
        notes.append(
            "Where no figure is given, only Weaken Stamina can drop the target. Play the fight for that."
        )
    result = Matchups()
    result._set(_found=rows, notes=(*notes, *opening.notes, *attacks.notes, *sheet_notes([encounter])))
    result._set(
        inputs={"encounter": encounter} | ({"trades": True} if trades else {}),
        rules=encounter.rules,
        trials=trials,
        seed=seed,
    )
    return result
