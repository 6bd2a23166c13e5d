"""The parts of a scene that come to nothing, which is usually a slip, and what a scene plainly means."""

from collections import defaultdict
from collections.abc import Iterator

from mmstats.characters.encounters import Encounter
from mmstats.characters.orders import Roll
from mmstats.characters.scenes import Ending, arrival_formula, formulas_of, task_number, workers_of
from mmstats.combat.state.codes import HEROES, VILLAINS
from mmstats.display import in_words, plural
from mmstats.fights.figures import FightFigures, mean_round
from mmstats.fights.scene_advice import deadline
from mmstats.formulas import COUNTS, SIDE_NAMES, naming_steps

_CLOCK_TELLS, _SUDDEN = 0.1, 2
"""A clock sets the length if it ends this share of fights. One of so few rounds asks for a quick fall."""


def some(names: list[str]) -> str:
    return in_words(names if len(names) <= 4 else [*names[:2], f"{len(names) - 2} more"])


def _counted(roll: Roll, formula: str, *words: str) -> set[int]:
    steps = (step for step in naming_steps(formula) if step.word in (words or COUNTS))
    return {place for step in steps for place in roll.group(str(step.name))}


def _played(result: FightFigures) -> list[tuple[Ending, float]]:
    """The scene's own endings that came about, with their chances."""
    if not result.encounter.endings:
        return []
    shares = zip(result.encounter.endings, result._endings["simulated"], strict=False)
    return [(ending, share) for ending, share in shares if share]


def warnings(result: FightFigures) -> Iterator[str]:
    encounter, fights = result.encounter, plural(result.trials, "fight")
    if encounter.gm_rerolls and all(each.minion for each in encounter.villains):
        yield "Nobody can use the game master's rerolls, since all the villains are minions."
    if not encounter._is_scene:
        return
    roll, played = Roll(encounter), [ending for ending, _ in _played(result)]
    for place, ending in enumerate(encounter.endings):
        if ending not in played:
            first = ", and whether an ending before it always comes first" * bool(place)
            formula = "its formula" if ending.name == ending.when else f'"{ending.when}"'
            yield f'The ending "{ending.name}" never happened in {fights}. Check {formula}{first}.'
    # Those whose coming ends the scene at once are never counted as there.
    ending_it = {place for ending in played for place in _counted(roll, ending.when, "standing")}
    absent = {at for at, share in enumerate(result._frame["arrives"]) if not share}
    for when, places in _holders(encounter, "arrives").items():
        if missing := [roll.names[at] for at in places if at in absent - ending_it]:
            yield f'{some(missing)} never arrived in {fights}. Check "{arrival_formula(when)}".'
    for when, places in _holders(encounter, "flees").items():
        if not (result._counts.fighters["flights"][places].any() or absent.issuperset(places)):
            yield f'{some([roll.names[at] for at in places])} never fled in {fights}. Check "{when}".'
    for task, share in zip(encounter.tasks, result._tasks["simulated"], strict=True):
        if not share:
            best = max(roll.fighters[at].bonus(task.skill) or 0 for at in workers_of(task, roll))
            odds = f"The best bonus for it is {best:+}, against DC {task.dc}."
            yield f'The task "{task.name}" was never done in {fights}. {odds}'


def _holders(encounter: Encounter, key: str) -> dict[int | str, list[int]]:
    found = defaultdict[int | str, list[int]](list)
    for place, fighter in enumerate(encounter.fighters):
        if getattr(fighter, key) is not None:
            found[getattr(fighter, key)].append(place)
    return found


def notes(encounter: Encounter) -> Iterator[str]:
    if not encounter.tasks:
        return
    roll = Roll(encounter)
    steps = (step for each in formulas_of(encounter, roll) for step in naming_steps(each.formula))
    read = {task_number(encounter.tasks, step.name) for step in steps if step.word == "done"}
    for number, task in enumerate(encounter.tasks):
        if number not in read:
            yield f'No formula asks whether the task "{task.name}" is done, so it only costs turns.'
        workers = (roll.fighters[at] for at in workers_of(task, roll))
        if not any(each.is_built or each.bonus(task.skill) for each in workers):
            yield f'The task "{task.name}" is rolled at +0: its workers have no abilities or {task.skill}.'


def rounds_unplanned(result: FightFigures) -> float:
    """The mean length beyond what the scene asks for: from the last wave, or from a clock that tells."""
    clocks = [(last, share) for ending, share in _played(result) if (last := deadline(ending)) is not None]
    planned = [last + 1 for last, _ in clocks] if sum(share for _, share in clocks) >= _CLOCK_TELLS else []
    arrivals = result._counts.fighters["arrivals"]
    waves = mean_round(arrivals[2 * arrivals.sum(axis=1) > result.trials])
    return float(result.mean_rounds) + 1 - max([*waves, *planned], default=1)


def need_not_harm(result: FightFigures, harmless: set[int]) -> set[int]:
    """Those who are in the scene for something else: a task, a flight, or to be saved or caught."""
    encounter = result.encounter
    if not encounter._is_scene:
        return set()
    roll = Roll(encounter)
    places = {at for at, each in enumerate(encounter.fighters) if each.flees and not each.attacks}
    for task in encounter.tasks:
        workers = workers_of(task, roll)
        places.update(workers if task.by or len(workers) == 1 else ())
    for ending in encounter.endings:
        steps = (step for step in naming_steps(ending.when) if step.word in COUNTS)
        named = (roll.group(str(step.name)) for step in steps if str(step.name).lower() not in SIDE_NAMES)
        places.update(at for group in named for at in group if not roll.fighters[at].attacks)
    # A side that cannot be beaten is meant so, where there is another way to win.
    for side, wanted in ((HEROES, "win"), (VILLAINS, "loss")):
        foes = set(roll.sides[1 - side])
        other_way = any(
            ending.result == wanted and not foes & _counted(roll, ending.when)
            for ending, _ in _played(result)
        )
        if other_way and harmless.issuperset(roll.sides[side]):
            places.update(roll.sides[side])
    return places


def is_meant_to_fall(encounter: Encounter, place: int) -> bool:
    """Whether it comes in hurt, must be dropped at once, or by falling brings on another villain."""
    fighter, roll = encounter.fighters[place], Roll(encounter)
    clocks = (deadline(each) for each in encounter.endings if each.result != "win")
    waiting = (each.arrives for each in encounter.villains if isinstance(each.arrives, str))
    return bool(
        fighter.staggered
        or fighter.bruises
        or any(each is not None and each <= _SUDDEN for each in clocks)
        or any(place in _counted(roll, formula, "out", "standing") for formula in waiting)
    )
