"""One attack from the first die to its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mmstats.rules import Ints, areas, attacks, effects, resistance
from mmstats.rules.attacks import CRITICAL, FUMBLE, MISS
from mmstats.rules.dice import Die, named_die
from mmstats.rules.options import Rules
from mmstats.rules.rolls import Judge, Roll

MISSED, ALTERNATE = -1, -2
"""Outcomes besides the effect's own, which count from 0: a miss, and a critical spent on another effect."""


@dataclass(frozen=True)
class Effect:
    """An effect and the defense that resists it. `immune` targets need no check."""

    kind: str
    rank: Ints
    resistance: Ints
    impervious: Ints = 0
    penetrating: Ints = 0
    limited_degree: Ints = 0
    immune: bool = False
    halved: bool = False
    empty_degrees: int = 0

    def drops(self, outcome: Ints) -> Ints:
        """Whether an outcome takes the target out of the fight. Weaken alone never does."""
        worst = effects.INCAPACITATED if self.kind == "damage" else effects.THIRD_DEGREE
        return (outcome == worst) & (self.kind != "weaken")


@dataclass(frozen=True)
class Strike:
    """An attack on one target, with every modifier already in `bonus` and `defense`.

    `bonus` is None where there is no attack check. An area's `defense` is the Dodge bonus, or
    None where the area allows no Dodge. `target_aim` is 1 minus the degrees of failure that the
    target accepts without a reroll, so unlike a degree it can be 0.
    """

    rules: Rules
    effect: Effect
    bonus: Ints
    defense: Ints
    roll: Roll
    target_roll: Roll
    target_aim: Ints = 1
    reachable: Ints = True
    improved_critical: Ints = 0
    multiattack: Ints = False
    may_critical: bool = True
    defenseless: bool = False
    minion: bool = False
    evasion: Ints = 0
    dodge_negates: bool = False
    bruises: Ints = 0
    staggered: Ints = False
    critical: str = "increased"
    critical_effect: Effect | None = None

    @property
    def _first_dice(self) -> tuple[Die, ...]:
        if self.bonus is not None:
            return self.roll.dice
        return () if self.defense is None else (named_die(self.rules.die),)

    @property
    def dice(self) -> tuple[Die, ...]:
        second = (named_die(self.rules.die),) if self.critical_effect else ()
        return self._first_dice + self.target_roll.dice + second

    def resolve(self, *faces: Ints, point_gone: bool = False) -> dict[str, Ints]:
        """Everything that can be read off these dice."""
        first, rest = faces[: len(self._first_dice)], faces[len(self._first_dice) :]
        dodged: Ints = False
        grade: Ints = 1
        spent: Ints = False
        if self.bonus is not None:
            roll = self.roll.without_point() if point_gone else self.roll
            grade, spent = roll.settle(self._attack_judge(True), first, 1, self._attack_judge(False))
        elif first:
            dodge = self._dodge(first[0])
            grade, dodged = np.where(dodge == areas.AVOIDED, MISS, 1), dodge != areas.CAUGHT
        grade = np.where(self.reachable, grade, MISS)
        critical = grade >= CRITICAL
        resisting = (grade > MISS) & ~(critical & (self.critical == "alternate"))
        outcome, bruises, target_spent = self._resist(
            self.effect,
            dodged,
            attacks.margin_dc_bonus(self.rules, grade, self.multiattack),
            critical & (self.critical == "increased"),
            self.target_roll,
            rest[: len(self.target_roll.dice)],
        )
        outcome = np.where(resisting, outcome, np.where(critical, ALTERNATE, MISSED))
        readings = {
            "outcome": outcome,
            "bruises": bruises * resisting,
            "hit": grade > MISS,
            "critical": critical,
            "fumble": grade == FUMBLE,
            "affected": outcome > effects.RESISTED,
            "dropped": self.effect.drops(outcome),
            "point_spent": spent & np.asarray(self.reachable),
            "target_point_spent": target_spent & resisting,
        }
        if self.critical_effect:
            # The second effect is resisted after the first, whose bruise and stagger already count.
            damaged = resisting & (self.effect.kind == "damage")
            after = replace(
                self,
                bruises=self.bruises + readings["bruises"],
                staggered=self.staggered | (damaged & (outcome == effects.STAGGERED)),
            )
            second = after._resist(self.critical_effect, False, 0, np.False_, Roll(self.rules), rest[-1:])[0]
            readings["critical_outcome"] = second = np.where(critical, second, MISSED)
            readings["affected"] = readings["affected"] | (second > effects.RESISTED)
            readings["dropped"] = readings["dropped"] | self.critical_effect.drops(second)
        return readings

    def _attack_judge(self, rolled: bool) -> Judge:
        return lambda result, natural: attacks.attack_grade(
            self.rules,
            result,
            natural,
            self.bonus - self.defense,
            self.improved_critical,
            int(self.defenseless and rolled),
            int(self.may_critical),
        )

    def _dodge(self, face: Ints) -> Ints:
        rules = self.rules
        lead = areas.dodge_bonus(rules, self.defense, self.evasion, self.bruises)
        failure = resistance.failure_degrees(rules, face, 1, lead - areas.dodge_dc(self.effect.rank))
        return areas.dodge_result(rules, failure == 0, self.evasion, self.dodge_negates)

    def _resist(
        self, effect: Effect, dodged: Ints, raised: Ints, critical: Ints, roll: Roll, faces: Sequence[Ints]
    ) -> tuple[Ints, Ints, Ints]:
        """The outcome, the bruises taken, and whether the target spent a point."""
        rules, damage = self.rules, effect.kind == "damage"
        rank = resistance.reduced_rank(effect.rank, dodged, effect.halved)
        rank = resistance.rank_resisted(rules, rank, effect.impervious, effect.penetrating, critical)
        threatened = (rank != resistance.STOPPED) & (not effect.immune)
        lead = effect.resistance - resistance.bruise_penalty(rules, damage, self.bruises)
        lead = lead - resistance.resistance_dc(rules, damage, rank, raised, critical)
        measure = resistance.weaken_points if effect.kind == "weaken" else resistance.failure_degrees

        def judge(result: Ints, natural: Ints) -> Ints:
            return 1 - measure(rules, result, natural, lead)

        aim = self.target_aim
        if effect.kind == "weaken":
            # Weaken is graded in points, so that a reroll keeps the smaller loss within a degree.
            aim = 1 - resistance.most_weaken_points(rules, 1 - aim)
        grade, spent = roll.settle(judge, faces, aim)
        failure, bruises = 1 - grade, 0
        if effect.kind == "damage":
            outcomes, taken = effects.damage_table(rules)
            worst, bruises = effects.INCAPACITATED, taken.take(failure, mode="clip")
            outcome = effects.damage_outcome(outcomes.take(failure, mode="clip"), self.staggered)
        elif effect.kind == "affliction":
            worst = effects.worst_affliction(effect.limited_degree)
            outcome = effects.degree_imposed(
                effects.affliction_degree(0, failure, 0, worst), effect.empty_degrees
            )
        else:
            worst = np.maximum(rank, 0)
            outcome = np.minimum(failure, worst)
        if self.minion:
            outcome, spent = effects.minion_outcome(failure > 0, critical, worst), spent & ~critical
        return outcome * threatened, bruises * threatened, spent & threatened
