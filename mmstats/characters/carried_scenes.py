"""A scene carried into a version of its encounter in which some whom it names are renamed or gone."""

from collections.abc import Iterator, Sequence
from typing import Any

from mmstats.characters.carried_orders import followed
from mmstats.characters.character import Character
from mmstats.characters.orders import Roll
from mmstats.characters.scenes import Setting, Task, workers_of
from mmstats.errors import fold, quoted
from mmstats.formulas import SIDE_NAMES, Step, naming_steps
from mmstats.rules.custom import CustomRule

_RENAMED = "The scene and its rules follow a fighter whose name changes with its PL or its number."


def carried_scene(
    before: Setting, after: Setting, origins: Sequence[int] | None
) -> tuple[dict[str, Any], list[str]]:
    """The fields of `after` that must change for the scene to hold there, and notes on what that took.

    `origins` has the place in `before` that each fighter came from. Without it, they go by name alone.
    """
    carrier = _Carrier(before, after, origins)
    fields = {
        "tasks": carrier.tasks,
        "endings": tuple(
            each
            if (when := carrier.formula(each.when)) == each.when
            else each.replace(name=each.name, when=when)
            for each in after.endings
        ),
        "rules": after.rules.replace(
            custom=[kept for each in after.rules.custom for kept in carrier.rule(each)]
        ),
        **{side: tuple(map(carrier.fighter, getattr(after, side))) for side in SIDE_NAMES},
    }
    return {name: value for name, value in fields.items() if value != getattr(after, name)}, carrier.notes


class _Carrier:
    def __init__(self, before: Setting, after: Setting, origins: Sequence[int] | None) -> None:
        self.old, self.new, self.origins = Roll(before), Roll(after), origins
        self.notes: list[str] = []
        self.formulas: dict[str, str] = {}
        self.tasks = tuple(kept for each in after.tasks for kept in self.task(each))

    def heirs(self, name: str) -> list[str]:
        """The names that now pick those whom this one picked."""
        if fold(name) in SIDE_NAMES[:2] or (fold(name) == "bystanders" and self.new.bystanders):
            return [name]
        if self.origins is None or not self.old.places(name):
            return [name] * bool(self.new.places(name))
        names = followed(name, set(range(len(SIDE_NAMES))), self.old, self.new, self.origins)
        names = [each for each in names if self.new.places(each)]
        self.notes += [_RENAMED] * (names not in ([], [name]))
        return names

    def task(self, task: Task) -> Iterator[Task]:
        names = [None] if task.by is None else [*self.heirs(task.by), *self.stand_ins(task)]
        able = (each for each in (task.replace(by=name) for name in names) if workers_of(each, self.new))
        if (kept := next(able, None)) is None:
            self.notes.append(f"The task {quoted(task.name)} is left out where nobody is there to do it.")
            return
        if task.by is not None and kept.by not in self.heirs(task.by):
            worker = kept.by or "the hero who is best at it"
            self.notes.append(f"Where {task.by} is not there to do {quoted(task.name)}, {worker} does it.")
        yield kept

    def stand_ins(self, task: Task) -> list[str | None]:
        """None leaves it to the best hero. Others' work passes on only if their side was replaced."""
        side = self.old.side_of(self.old.group(str(task.by))[0])
        if side == 0:
            return [None]
        places = (*self.new.sides, self.new.bystanders)[side] if self.origins is None else ()
        ranked = sorted(places, key=lambda place: -(self.new.fighters[place].bonus(task.skill) or 0))
        return [self.new.names[place] for place in ranked]

    def rule(self, rule: CustomRule) -> list[CustomRule]:
        names = [None] if rule.who is None else self.heirs(rule.who)
        if not names:
            self.notes.append(f"The rule {quoted(rule.name)} is left out where there is no {rule.who}.")
        return [rule.replace(who=name, to=self.formula(rule.to)) for name in names]

    def fighter(self, fighter: Character) -> Character:
        changes = {
            key: carried
            for key in ("arrives", "flees")
            if isinstance(text := getattr(fighter, key), str) and (carried := self.formula(text)) != text
        }
        return fighter.replace(**changes) if changes else fighter

    def formula(self, text: str) -> str:
        if text not in self.formulas:
            carried = text
            for step in sorted(set(naming_steps(text)), key=lambda step: step.call, reverse=True):
                if (now := self.call(step)) is not None:
                    carried = carried[: step.call[0]] + now + carried[step.call[1] :]
            self.formulas[text] = carried
        return self.formulas[text]

    def call(self, step: Step) -> str | None:
        """What takes the place of a count or a `done`. A number has brackets, or it would read as a round."""
        name = str(step.name)
        if step.word == "done":
            if any(fold(task.name) == fold(name) for task in self.tasks):
                return None
            self.notes.append(f"Where there is no task {quoted(name)}, formulas take it as never done.")
            return "(0)"
        if (names := self.heirs(name)) == [name]:
            return None
        if names:
            added = " + ".join(f"{step.word}({each!r})" for each in names)
            return f"({added})" if len(names) > 1 else added
        if self.origins is not None:
            self.notes.append(f"Where there is no {name}, formulas count 0 of that name, standing or not.")
            return "(0)"
        # Or `not standing('Nettlewick')` would end every fight of another party at once.
        self.notes.append(f"{name} is not in this fight, so formulas take that name as standing and unhurt.")
        return f"({(len(self.old.places(name)) or 1) * (step.word == 'standing')})"
