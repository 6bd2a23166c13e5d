"""One attack: the attack check, the resistance check and what comes of them."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.display import Block, plural
from mmstats.rolls.arguments import NO_BRUISES, NOT_STAGGERED
from mmstats.rolls.attack_modifiers import plan_strike
from mmstats.rolls.checks import SPENDING
from mmstats.rolls.questions import Measure
from mmstats.rolls.roll_results import DiceQuestion, RollResult, Rows
from mmstats.rolls.strike import ALTERNATE, MISSED
from mmstats.rules import Ints
from mmstats.rules.effects import AFFLICTION_OUTCOMES, DAMAGE_OUTCOMES, RESISTED, degree_imposed
from mmstats.rules.options import Rules
from mmstats.sampling.estimates import Chance
from mmstats.sampling.experiments import Distribution

if TYPE_CHECKING:
    from pandas import DataFrame

_OUTCOMES = {"damage": DAMAGE_OUTCOMES, "affliction": AFFLICTION_OUTCOMES, "weaken": ("resisted",)}


class AttackQuestion(DiceQuestion):
    measures = {
        "hit": Measure("hit"),
        "critical": Measure("critical"),
        "fumble": Measure("fumble"),
        "affected": Measure("target affected"),
        "dropped": Measure("target dropped"),
        "point_spent": Measure("point spent", shown_with=SPENDING),
        "target_point_spent": Measure("target's point spent", shown_with=("target_hero_point",)),
    }

    def prepare(self) -> None:
        if not self.asked.target_hero_point:
            self.cannot_use("it says when to spend target_hero_point", "target_aim")
        strike, aim = plan_strike(self), self.asked.target_aim
        aim = aim + (aim < 0)
        if (empty := strike.effect.empty_degrees) and not strike.minion:
            self.notes.append("A degree without a condition counts as the one below it, or as resisted.")
            # No point goes on a failure that imposes nothing.
            if harmless := sum(not degree_imposed(degree, empty) for degree in (1, 2)):
                aim = np.minimum(aim, 1 - harmless)
        self.strike = replace(strike, target_aim=aim)
        self.dice = self.strike.dice

    def rule(self, *faces: Ints) -> dict[str, Ints]:
        return self.strike.resolve(*faces)

    def outcomes(self) -> Distribution:
        return self.distribution("outcome", self.asked.effect)

    def distribution(self, reading: str, effect: str) -> Distribution:
        usual = range(MISSED, len(_OUTCOMES[effect]))
        return self.experiment.distribution(self.experiment.readings[reading], usual)

    def outcome_label(self, value: int) -> str:
        return {MISSED: "miss", ALTERNATE: "alternate effect"}.get(value) or _label(self.asked.effect, value)

    def title(self) -> str:
        return attack_title(self.asked)


def _label(effect: str, value: int) -> str:
    return plural(value, "point") if effect == "weaken" and value > RESISTED else _OUTCOMES[effect][value]


def attack_title(asked: Any) -> str:
    attacker = f"{asked.character.name}'s {asked.using}" if asked.character else "An attack"
    named = f"{attacker}{f' on {asked.target.name}' if asked.target else ''}. "
    return named * bool(asked.character or asked.target) + _numbers(asked)


def _numbers(asked: Any) -> str:
    effect = f"{asked.effect.capitalize()} {asked.rank}"
    if asked.range == "perception":
        return f"Perception range {effect} against resistance {asked.resistance}"
    if asked.area:
        return f"Area {effect} against Dodge {asked.defense}, resistance {asked.resistance}"
    return f"Attack {asked.bonus:+}, {effect} against defense {asked.defense}, resistance {asked.resistance}"


class AttackResult(RollResult):
    """The odds of one attack. `table` has a row for a miss and for each outcome of the effect.

    Attributes:
        hit: The attack lands; criticals are among the hits.
        critical, fumble: A critical hit; a natural 1.
        affected: The target suffers anything at all.
        dropped: The target is incapacitated, or at an Affliction's third degree.
        point_spent, target_point_spent: How often each side spends its hero point.
    """

    hit: Chance
    critical: Chance
    fumble: Chance
    affected: Chance
    dropped: Chance
    point_spent: Chance
    target_point_spent: Chance
    _question: AttackQuestion
    _in_title = ("character", "target", "using", "bonus", "rank", "defense", "resistance", "effect", "area")

    @property
    def critical_table(self) -> "DataFrame | None":
        """The outcomes of a critical's added or alternate effect; None if criticals raise the DC."""
        return None if self._critical_outcomes is None else self._critical_outcomes.frame().to_pandas()

    @cached_property
    def _critical_outcomes(self) -> Rows | None:
        effect = self._question.strike.critical_effect
        if effect is None:
            return None
        _, values, figures = self._question.distribution("critical_outcome", effect.kind)
        labels = (
            "no critical" if value == MISSED else _label(effect.kind, value) for value in values.tolist()
        )
        return Rows("critical_outcome", list(labels), figures)

    def _details(self) -> list[Block]:
        return [rows.block() for rows in (self._outcomes, self._critical_outcomes) if rows]

    def _data(self) -> dict[str, Any]:
        rows = self._critical_outcomes
        return super()._data() | {"critical_table": None if rows is None else rows.frame()}


@AttackQuestion.answers
def attack(
    character: Character | None = None,
    *,
    target: Character | None = None,
    using: str | None = None,
    bonus: int | None = None,
    rank: int | None = None,
    defense: int | None = None,
    resistance: int | None = None,
    effect: str | None = None,
    range: str | None = None,
    distance: int | None = None,
    area: bool = False,
    modifier: int = 0,
    routine: bool = False,
    extra_effort: bool = False,
    hero_point: bool = False,
    luck: bool = False,
    ultimate_effort: bool = False,
    power_attack: int = 0,
    accurate_attack: int = 0,
    improved_critical: int = 0,
    multiattack: bool = False,
    targets: int = 1,
    penetrating: int = 0,
    limited_degree: int = 0,
    attacker_minion: bool = False,
    critical: str = "increased",
    critical_effect: str | None = None,
    critical_rank: int | None = None,
    critical_resistance: int | None = None,
    bruises: int = NO_BRUISES,
    staggered: bool = NOT_STAGGERED,
    minion: bool = False,
    impervious: int = 0,
    evasion: int = 0,
    cover: str = "none",
    concealment: str = "none",
    vulnerable: bool = False,
    defenseless: bool = False,
    prone: bool = False,
    target_hero_point: bool = False,
    target_aim: int = 1,
    target_nullified: bool = False,
    nullified: bool = False,
    rules: Rules | None = None,
    trials: int | None = None,
    seed: int | None = None,
) -> AttackResult:
    """The chance that an attack hits, and of each thing that it can do to the target.

    An area or perception range attack takes no `bonus`. The attacker's hero point rerolls a miss,
    and the target's a failed resistance check.

    >>> attack(bonus=10, rank=10, defense=10, resistance=10).table.exact["staggered"].item()
    0.1125
    """
    return AttackResult(AttackQuestion.ask(locals()))
