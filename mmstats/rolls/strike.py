"""One attack from the first die to its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from mmstats.errors import LIMIT
from mmstats.rolls.ledgers import Bound, Ledger
from mmstats.rules import Ints, areas, attacks, effects, resistance, ruled_checks
from mmstats.rules.attacks import CRITICAL, FUMBLE, MISS
from mmstats.rules.dice import Die, named_die
from mmstats.rules.options import Rules
from mmstats.rules.rolls import Judge, Roll

MISSED, ALTERNATE = -1, -2
"""Outcomes besides the effect's own, which count from 0: a miss, and a critical spent on another effect."""
_MARKS = 64


@cache
def _working(die: str) -> Die:
    """Whether an Unreliable effect works, as a die of two faces."""
    return Die((named_die(die).throws >= effects.RELIABLE).astype(np.int64))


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
    tags: frozenset[str] = frozenset()
    """What a custom rule's `has` finds."""
    weak: bool = False
    overcoming: Ints = 0
    """What a check to overcome it has beyond `resistance`."""

    def raised(self, rank: Ints) -> Ints:
        return resistance.raised_rank(rank, 1) if self.weak else rank

    def drops(self, outcome: Ints) -> Ints:
        """Whether an outcome takes the target out of the fight. Weaken alone never does."""
        worst = effects.INCAPACITATED if self.kind == "damage" else effects.THIRD_DEGREE
        return (outcome == worst) & (self.kind != "weaken")


class _Landing(NamedTuple):
    """Where an effect `lands`, and how. `raised` is what a good attack check adds to its DC."""

    lands: Ints
    hit_by: Ints
    dodged: Ints = False
    raised: Ints = 0
    critical: Ints = np.False_


@dataclass(frozen=True)
class Strike:
    """An attack on one target, with every modifier but the `custom` rules in `bonus` and `defense`.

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
    custom: tuple[Bound, ...] = ()
    unreliable: bool = False

    @property
    def _first_dice(self) -> tuple[Die, ...]:
        if self.bonus is not None:
            return self.roll.dice
        return () if self.defense is None else (named_die(self.rules.die),)

    @property
    def dice(self) -> tuple[Die, ...]:
        second = (named_die(self.rules.die),) if self.critical_effect else ()
        return (
            self._first_dice + self.target_roll.dice + second + (_working(self.rules.die),) * self.unreliable
        )

    def words(self, effect: Effect, **told: Ints) -> dict[str, Ints]:
        """For custom rules. `told` is what the dice have shown so far."""
        return {"has": effect.tags, "bruises": self.bruises, "staggered": self.staggered} | told

    def resolve(
        self, *faces: Ints, point_gone: bool = False, ledger: Ledger | None = None
    ) -> dict[str, Ints]:
        """Everything that can be read off these dice. The uses of custom rules come off the `ledger`."""
        if self.unreliable:
            working = replace(self, unreliable=False, reachable=self.reachable & (faces[-1] > 0))
            return working.resolve(*faces[:-1], point_gone=point_gone, ledger=ledger)
        first, rest = faces[: len(self._first_dice)], faces[len(self._first_dice) :]
        ledger, effect, reachable = ledger or Ledger(self.custom), self.effect, np.asarray(self.reachable)
        dodged: Ints = False
        grade: Ints = 1
        spent: Ints = False
        natural: Ints = 0
        if self.bonus is not None:
            roll = self.roll.without_point() if point_gone else self.roll
            grade, spent, natural = self._attack_check(roll, first, ledger)
        else:
            effect = self._ranked(effect, ledger, reachable, hit_by=1, natural=0)
            if first:
                dodge = self._dodge(effect, first[0], ledger)
                grade, dodged = np.where(dodge == areas.AVOIDED, MISS, 1), dodge != areas.CAUGHT
        grade = np.where(reachable, grade, MISS)
        critical, hit_by = grade >= CRITICAL, attacks.hit_degrees(grade) if self.custom else 1
        resisting = (grade > MISS) & ~(critical & (self.critical == "alternate"))
        if self.bonus is not None:
            effect = self._ranked(effect, ledger, resisting, hit_by=hit_by, natural=natural)
        raised = attacks.margin_dc_bonus(self.rules, grade, self.multiattack)
        outcome, bruises, target_spent = self._resist(
            effect,
            _Landing(resisting, hit_by, dodged, raised, critical & (self.critical == "increased")),
            self.target_roll,
            rest[: len(self.target_roll.dice)],
            ledger,
        )
        outcome = np.where(resisting, outcome, np.where(critical, ALTERNATE, MISSED))
        readings = {
            "outcome": outcome,
            "rank": effect.rank,
            "bruises": bruises * resisting,
            "hit": grade > MISS,
            "critical": critical,
            "fumble": grade == FUMBLE,
            "affected": outcome > effects.RESISTED,
            "dropped": effect.drops(outcome),
            "point_spent": spent & reachable,
            "target_point_spent": target_spent & resisting,
        }
        bruised = readings["bruises"]
        if self.critical_effect:
            # The second effect is resisted after the first, whose bruise and stagger already count.
            damaged = resisting & (effect.kind == "damage")
            after = replace(
                self,
                bruises=self.bruises + readings["bruises"],
                staggered=self.staggered | (damaged & (outcome == effects.STAGGERED)),
            )
            added = after._ranked(self.critical_effect, ledger, critical, hit_by=hit_by, natural=natural)
            second, more, _ = after._resist(
                added, _Landing(critical, hit_by), Roll(self.rules), rest[-1:], ledger
            )
            readings["critical_outcome"] = second = np.where(critical, second, MISSED)
            readings["affected"] = readings["affected"] | (second > effects.RESISTED)
            readings["dropped"] = readings["dropped"] | added.drops(second)
            bruised = bruised + more * critical if self.custom else bruised
        if self.custom:
            readings["affected"] = readings["affected"] | (bruised > 0)
        return readings

    def _attack_check(self, roll: Roll, faces: Sequence[Ints], ledger: Ledger) -> tuple[Ints, Ints, Ints]:
        """The grade, whether a point was spent, and for custom rules the natural result."""
        words, happens = self.words(self.effect), np.asarray(self.reachable)
        lead = ledger.changed("attack", self.bonus, words, happens)
        lead = lead - ledger.changed("defense", self.defense, words, happens)

        def judge(rolled: bool) -> Judge:
            return lambda result, natural: attacks.attack_grade(
                self.rules,
                result,
                natural,
                lead,
                self.improved_critical,
                int(self.defenseless and rolled),
                int(self.may_critical),
            )

        if not ledger.changes("rank"):
            return *roll.settle(judge(True), faces, 1, judge(False)), 0
        grade, spent = roll.settle(_marking(judge(True)), faces, _MARKS, _marking(judge(False)))
        result, natural = _marked(grade)
        return grade // _MARKS, spent, result * natural

    def _ranked(self, effect: Effect, ledger: Ledger, happens: Ints, **told: Ints) -> Effect:
        if not ledger.changes("rank"):
            return effect
        return replace(effect, rank=ledger.changed("rank", effect.rank, self.words(effect, **told), happens))

    def _dodge(self, effect: Effect, face: Ints, ledger: Ledger) -> Ints:
        rules = self.rules
        bonus = areas.dodge_bonus(rules, self.defense, self.evasion, self.bruises)
        bonus = ledger.changed("resistance", bonus, self.words(effect, hit_by=1), np.asarray(self.reachable))
        failure = resistance.failure_degrees(rules, face, 1, bonus - areas.dodge_dc(effect.rank))
        return areas.dodge_result(rules, failure == 0, self.evasion, self.dodge_negates)

    def _resist(
        self, effect: Effect, landing: _Landing, roll: Roll, faces: Sequence[Ints], ledger: Ledger
    ) -> tuple[Ints, Ints, Ints]:
        """The outcome, the bruises taken, and whether the target spent a point."""
        rules, damage, critical = self.rules, effect.kind == "damage", landing.critical
        rank = resistance.reduced_rank(effect.raised(effect.rank), landing.dodged, effect.halved)
        rank = resistance.rank_resisted(rules, rank, effect.impervious, effect.penetrating, critical)
        threatened = (rank != resistance.STOPPED) & (not effect.immune)
        unchecked, happens = critical & self.minion, landing.lands & threatened
        words = self.words(effect, hit_by=landing.hit_by)
        lead = effect.resistance - resistance.bruise_penalty(rules, damage, self.bruises)
        lead = ledger.changed("resistance", lead, words, happens & ~unchecked)
        lead = lead - resistance.resistance_dc(rules, damage, rank, landing.raised, critical)
        aim, measure = self.target_aim, resistance.failure_degrees
        if effect.kind == "weaken":
            # Weaken is graded in points, so that a reroll keeps the smaller loss within a degree.
            aim, measure = 1 - resistance.most_weaken_points(rules, 1 - aim), resistance.weaken_points
        if ruled := ledger.changes("degrees", "bruises"):
            check = _RuledCheck(rules, effect.kind, self.minion, lead, unchecked, words, ledger)
            failure, bruises, spent = check.settle(roll, faces, aim, happens)
        else:
            grade, spent = roll.settle(
                lambda face, natural: 1 - measure(rules, face, natural, lead), faces, aim
            )
            failure, bruises = 1 - grade, 0
        if damage:
            outcomes, taken = effects.damage_table(rules)
            worst = effects.INCAPACITATED
            outcome = effects.damage_outcome(outcomes.take(failure, mode="clip"), self.staggered)
            bruises = bruises if ruled else taken.take(failure, mode="clip")
        elif effect.kind == "affliction":
            worst = effects.worst_affliction(effect.limited_degree)
            outcome = effects.degree_imposed(
                effects.affliction_degree(0, failure, 0, worst), effect.empty_degrees
            )
        else:
            worst = np.maximum(rank, 0)
            outcome = np.minimum(failure, worst)
        if self.minion:
            outcome = effects.minion_outcome(failure > 0, critical & (not ruled), worst)
            spent = spent & ~critical
        if ruled and damage:
            outcome = ruled_checks.ruled_outcome(outcome, bruises)
        return outcome * threatened, bruises * threatened, spent & threatened


class _RuledCheck(NamedTuple):
    """A resistance check whose degrees or bruises custom rules change.

    It is `unchecked` where a critical hits a minion.
    """

    rules: Rules
    kind: str
    minion: bool
    lead: Ints
    unchecked: Ints
    words: dict[str, Ints]
    ledger: Ledger

    def harm(self, result: Ints, natural: Ints, happens: Ints = False) -> tuple[Ints, Ints]:
        """The degrees of failure, or the points lost to Weaken; and the bruises."""
        rules, lead, unchecked = self.rules, self.lead, self.unchecked
        usual = ruled_checks.usual_degrees(rules, result, natural, lead, unchecked)
        missed_by = ruled_checks.missed_by(result, lead, unchecked)
        words = self.words | {"natural": result * natural * ~unchecked, "missed_by": missed_by}
        failure = self.ledger.changed("degrees", usual, words, happens)
        bruised = self.kind == "damage" and not self.minion
        bruises = effects.damage_table(rules)[1].take(failure, mode="clip") * bruised
        bruises = self.ledger.changed("bruises", bruises, words, happens)
        if self.kind == "weaken":
            failure = ruled_checks.ruled_points(rules, result, natural, lead, usual, failure)
        return failure, bruises

    def settle(self, roll: Roll, faces: Sequence[Ints], aim: Ints, happens: Ints) -> tuple[Ints, Ints, Ints]:
        """The `harm` of the die that is kept, and whether a point was spent. Only that die costs uses."""
        span = LIMIT + 1

        def judge(result: Ints, natural: Ints) -> Ints:
            failure, bruises = self.harm(result, natural)
            return (1 - failure) * span + LIMIT - bruises

        grade, spent = roll.settle(_marking(judge), faces, np.int64(aim) * span * _MARKS)
        return *self.harm(*_marked(grade), happens), spent


def _marking(judge: Judge) -> Judge:
    """Grades that carry their die, so that the one kept is known. In a tie the higher die stays."""
    return lambda result, natural: judge(result, natural) * _MARKS + 2 * result + natural


def _marked(grade: Ints) -> tuple[Ints, Ints]:
    """The result, and whether it is natural."""
    return grade % _MARKS // 2, grade % 2
