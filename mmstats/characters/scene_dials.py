"""What can be varied in a scene: tasks, clocks, custom rules, switches and the rerolls."""

from typing import Any, NamedTuple

from mmstats.characters.encounters import Encounter
from mmstats.characters.switches import overlaid, switch_names
from mmstats.errors import LIMIT, InputError, at, choice, flag, quoted, whole
from mmstats.formulas import Step, program_of
from mmstats.rules.effects import ROUND_LIMIT

REROLLS = "gm_rerolls"
HOLDERS = {"dc": "task", "successes": "task", "round": "ending", "uses": "rule", "on": "rule or ending"}
"""What has each trait."""
_LIMITS = {"successes": (1, LIMIT), "round": (1, ROUND_LIMIT), REROLLS: (0, 100)}
_WORDS = {"dc": "DC of {}", "successes": "successes for {}", "round": "clock of {}", "uses": "uses of {}"}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def clocks(formula: str) -> list[Step]:
    """The numbers that it compares `round` with."""
    steps = program_of(formula)
    return [
        number
        for one, other, sign in zip(steps, steps[1:], steps[2:], strict=False)
        for number, word in ((one, other), (other, one))
        # The 0 that `not` compares with stands nowhere in the text.
        if sign.word in _COMPARISONS and word.word == "round" and number.word == "number" and any(number.span)
    ]


class _Switch(NamedTuple):
    name: str


class SceneDial(NamedTuple):
    """One trait of the task, ending, custom rule or switch called `part`. The rerolls belong to none."""

    part: str
    trait: str

    @classmethod
    def only(cls, encounter: Encounter, trait: str) -> "SceneDial":
        """Of the one part that has this trait."""
        if trait == REROLLS:
            return cls("", trait)
        parts = cls("", trait)._candidates(encounter)
        names = list(dict.fromkeys(each.name for each in parts if trait != "round" or clocks(each.when)))
        if not names:
            clock = " that compares round with a number" * (trait == "round")
            raise InputError(
                f"{trait} cannot be varied, since this encounter has no {HOLDERS[trait]}{clock}."
            )
        if len(names) > 1:
            raise InputError(
                f"say whose {trait} to vary: {' or '.join(quoted(f'{n}.{trait}') for n in names)}."
            )
        return cls(names[0], trait)

    def __str__(self) -> str:
        if self.trait == REROLLS:
            return "game master's rerolls"
        return _WORDS.get(self.trait, "{} in play").format(self.part)

    @property
    def limits(self) -> tuple[int, int]:
        return _LIMITS.get(self.trait, (0, LIMIT))

    def _candidates(self, encounter: Encounter) -> list[Any]:
        kinds = {"task": encounter.tasks, "ending": encounter.endings, "rule": encounter.rules.custom}
        switches = map(_Switch, switch_names(encounter.fighters) if self.trait == "on" else ())
        return [*(each for kind in HOLDERS[self.trait].split(" or ") for each in kinds[kind]), *switches]

    def _parts(self, encounter: Encounter) -> list[Any]:
        """Rules may share a name, and are then varied together."""
        parts = self._candidates(encounter)
        kinds = "switch, " * any(isinstance(each, _Switch) for each in parts) + HOLDERS[self.trait]
        name = choice(kinds, self.part, [each.name for each in parts])
        return [each for each in parts if each.name == name]

    def spelled(self, encounter: Encounter) -> "SceneDial":
        return self if self.trait == REROLLS else self._replace(part=self._parts(encounter)[0].name)

    def reading(self, encounter: Encounter) -> int | None:
        """None if it is no number."""
        if self.trait in (REROLLS, "on"):
            return encounter.gm_rerolls if self.trait == REROLLS else None
        part = self._parts(encounter)[0]
        found: int | None = _clock(part)[0].number if self.trait == "round" else getattr(part, self.trait)
        return found

    def moved(self, encounter: Encounter, value: Any) -> Encounter:
        if self.trait == REROLLS:
            return encounter._version(gm_rerolls=value)
        with at(self.part):
            parts = self._parts(encounter)
            changed = {each: self._changed(each, value) for each in parts}

        if switches := {each.name: bool(kept) for each, kept in changed.items() if isinstance(each, _Switch)}:
            encounter = encounter._version(switches=overlaid(encounter.switches, switches))

        def within(had: tuple[Any, ...]) -> list[Any]:
            return [kept for each in had for kept in changed.get(each, [each])]

        return encounter._version(
            tasks=within(encounter.tasks) or None,
            endings=within(encounter.endings) or None,
            rules=encounter.rules.replace(custom=within(encounter.rules.custom)),
        )

    def _changed(self, part: Any, value: Any) -> list[Any]:
        if self.trait == "on":
            return [part] * flag("on", value)
        if self.trait != "round":
            return [part.replace(**{self.trait: value})]
        when, number = part.when, whole("round", value, 0, ROUND_LIMIT)
        for start, end in sorted({step.span for step in _clock(part)}, reverse=True):
            when = f"{when[:start]}{number}{when[end:]}"
        return [part.replace(when=when)]


def _clock(ending: Any) -> list[Step]:
    found = clocks(ending.when)
    if len({step.number for step in found}) != 1:
        raise InputError(
            f"a clock can be varied only where an ending compares round with one number, as in "
            f"'round > 8'; not in {quoted(ending.when)}."
        )
    return found
