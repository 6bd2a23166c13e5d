"""Which endings decide a scene, and what in it would make it easier or harder."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mmstats.characters.lineups import stem
from mmstats.characters.orders import Roll
from mmstats.characters.scene_dials import clocks
from mmstats.characters.scenes import USUAL_ENDINGS, Ending, task_number, workers_of
from mmstats.combat.state.codes import BYSTANDERS, HEROES, VILLAINS
from mmstats.display import in_words, percent
from mmstats.fights.figures import FightFigures
from mmstats.formulas import COUNTS, SIDE_NAMES, naming_steps, program_of

_MOST_LEVERS, _TELLS = 3, 1 / 3
"""Advice goes by the endings that have this share of the commonest one's chance."""
_OPENINGS = {
    "trivial": "Use it as a warm-up, or for a real contest",
    "easy": "It suits an opening scene; for a climax,",
    "hard": "Unless a defeat suits the story,",
    "dire": "Expect a defeat. To avoid it,",
    "overwhelming": "It can hardly be won as it stands:",
    "stalemate": "For more wins,",
}


class Lever(NamedTuple):
    """A change in words, and as `balance` names it if it is one number."""

    words: str
    vary: str | None = None


class Share(NamedTuple):
    ending: str
    result: str
    chance: float


def commonest(result: FightFigures, *results: str) -> Share | None:
    """Of the endings with these results; None if none came about."""
    shares = [Share(row["ending"], row["result"], row["simulated"]) for row in result._endings.records()]
    played = [each for each in shares if each.result in results and each.chance]
    return max(played, key=lambda each: each.chance, default=None)


def deadline(ending: Ending) -> int | None:
    """The last round that is played before it, if it waits for a round to come."""
    steps = program_of(ending.when)
    for one, other, sign, after in zip(steps, steps[1:], steps[2:], [*steps[3:], None], strict=False):
        negated = after is not None and after.word == "number" and not any(after.span)
        number, later = (other, (">", ">=")) if one.word == "round" else (one, ("<", "<="))
        if {one.word, other.word} == {"round", "number"} and sign.word in (*later, "==") and not negated:
            return number.number - (sign.word != later[0])
    return None


def division(result: FightFigures) -> str:
    """The commonest ending of each result, as a sentence; empty if the scene has none of its own."""
    if not result.encounter.endings:
        return ""
    parts = []
    for name, plural in (("win", "wins"), ("loss", "losses"), ("stalemate", "stalemates")):
        main = commonest(result, name)
        if main and main.ending != USUAL_ENDINGS[-1]:
            share = percent(main.chance / float(getattr(result, name).simulated), 0)
            parts.append(
                f'"{main.ending}" decides {"all" if share == "100%" else share + " of"} the {plural}'
            )
    return f" {in_words(parts)}." * bool(parts)


def remedy(result: FightFigures, word: str) -> str:
    """What to do about a verdict, by the scene's own means; empty if the usual advice fits."""
    found = levers(result, word not in ("trivial", "easy")) if word in _OPENINGS else []
    *others, last = [each.words for each in found] or [""]
    listed = ", ".join([*others, f"or {last}" if others else last])
    return f"{_OPENINGS[word]} {listed}." if found else ""


def levers(result: FightFigures, easier: bool) -> list[Lever]:
    """Those of the endings that stand in the way come first. Empty, if the scene has no part in it."""
    if not result.encounter._is_scene:
        return []
    own, shares = result.encounter.endings, result._endings["simulated"]
    unwanted = (result._endings["result"] == "win") != easier
    main = [at for at in np.argsort(-shares, kind="stable") if unwanted[at] and shares[at]]
    deciding = [own[at] for at in main if at < len(own) and shares[at] >= _TELLS * shares[main[0]]]
    found = []
    for ending in deciding:
        found += [*_clock(ending, easier), *_named(result, ending, easier)]
        if easier and deadline(ending) is not None:
            # A race is also won by being quicker at whatever wins it.
            found += [lever for each in own if each.result == "win" for lever in _named(result, each, easier)]
    if deciding and not found:
        found.append(Lever(f'make "{deciding[0].name}" harder to bring about'))
    if not easier:
        found += [lever for each in own if each.result != "win" for lever in _clock(each, easier)]
    found = list(dict.fromkeys([*found, *_arrivals(result, easier)]))
    if found and main and (main[0] >= len(own) or len(found) == 1):
        usual = Lever("take a villain or a power level away" if easier else "add a villain")
        return [*found[: _MOST_LEVERS - 1], usual]
    return found[:_MOST_LEVERS]


def _clock(ending: Ending, easier: bool) -> Iterator[Lever]:
    if deadline(ending) is not None:
        single = len({step.number for step in clocks(ending.when)}) == 1
        more = easier != (ending.result == "win")
        words = f'{"put more" if more else "leave fewer"} rounds before "{ending.name}"'
        yield Lever(words, f"{ending.name}.round" if single else None)


def _named(result: FightFigures, ending: Ending, easier: bool) -> Iterator[Lever]:
    """For the fighters and tasks in its formula. Of the tasks, the one that holds things up."""
    encounter, roll = result.encounter, Roll(result.encounter)
    steps = list(naming_steps(ending.when))
    tasks = [task_number(encounter.tasks, step.name) for step in steps if step.word == "done"]
    if tasks:
        task = encounter.tasks[min(tasks, key=lambda at: result._tasks["simulated"][at])]
        lower = easier != (roll.side_of(workers_of(task, roll)[0]) == VILLAINS)
        yield Lever(f'{"lower" if lower else "raise"} the DC of "{task.name}"', f"{task.name}.dc")
    sooner = easier == (ending.result == "win")
    for step in (step for step in steps if step.word in COUNTS):
        places = roll.group(str(step.name))
        side, name = roll.side_of(places[0]), roll.names[places[0]]
        whole = len(places) > 1 and len({stem(roll.names[at]) for at in places}) > 1
        who = f"the {SIDE_NAMES[side]}" if whole else f"each {stem(name)}" if len(places) > 1 else name
        if step.word == "fled":
            yield Lever(f"make {who} {'quicker' if sooner else 'slower'} to flee")
        if side == VILLAINS and (step.word == "fled") != (ending.result == "win"):
            yield Lever(f"make {who} {'easier' if easier else 'harder'} to drop")
        elif side != VILLAINS and step.word != "fled" and ending.result != "win" and easier:
            fewer = " or fewer attackers" * (side == BYSTANDERS)
            yield Lever(f"give {who} better defenses{fewer}")


def _arrivals(result: FightFigures, easier: bool) -> Iterator[Lever]:
    """The strongest latecomer of each side, among those who do come."""
    encounter, arrived = result.encounter, result._counts.fighters["arrivals"].any(axis=1)
    fighters, names = encounter.fighters, encounter.names
    for side in (VILLAINS, HEROES):
        late = [at for at in range(len(fighters)) if encounter._side_of(at) == side and arrived[at]]
        if late:
            place = max(late, key=lambda at: (not fighters[at].minion, fighters[at].pl))
            shared = stem(names[place])
            copies = sum(stem(names[at]) == shared for at in late) > 1
            later = easier == (side == VILLAINS)
            if later or fighters[place].arrives != 1:
                name = shared if copies else names[place]
                vary = f"{name}.arrives" if isinstance(fighters[place].arrives, int) else None
                yield Lever(f"bring {'each ' * copies}{name} in {'later' if later else 'sooner'}", vary)
