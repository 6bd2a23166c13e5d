"""A scene in words: how fighters come in and leave, the tasks and the endings."""

from collections import defaultdict
from collections.abc import Sequence

from mmstats.characters.lineups import stem
from mmstats.characters.scenes import Setting, Task
from mmstats.characters.summary import part_in_scene
from mmstats.display import Block, Bullets, in_words, plural

_RESULTS = {"win": "the heroes win", "loss": "the heroes lose", "stalemate": "a stalemate"}


def scene_blocks(encounter: Setting, gm_rerolls: int) -> list[Block]:
    lists = {
        "Coming and going:": _parts(encounter),
        "Tasks:": [*map(_task, encounter.tasks)],
        "Endings, tested in this order:": [
            f"{each.name}: " * (each.name != each.when) + f"{_RESULTS[each.result]} when {each.when}."
            for each in encounter.endings
        ],
    }
    blocks: list[Block] = [
        each for title, lines in lists.items() if lines for each in (title, Bullets(lines))
    ]
    rerolls = f"The game master has {plural(gm_rerolls, 'reroll')}, and pays a hero point for each."
    return blocks + [rerolls] * bool(gm_rerolls)


def _parts(encounter: Setting) -> list[str]:
    holders, names = defaultdict[str, list[str]](list), encounter.names
    for name, fighter in zip(names, encounter.fighters, strict=True):
        if part := part_in_scene(fighter):
            holders["; ".join(part)].append(name)
    return [
        f"{in_words(_briefly(some, names))}: {'each ' * (len(some) > 1)}{part}."
        for part, some in holders.items()
    ]


def _briefly(some: Sequence[str], everyone: Sequence[str]) -> list[str]:
    """All the copies of a fighter go by the name that they share."""
    others, stems = set(map(stem, set(everyone) - set(some))), [*map(stem, some)]
    return list(
        dict.fromkeys(
            name if shared in others or stems.count(shared) == 1 else f"{shared} ×{stems.count(shared)}"
            for name, shared in zip(some, stems, strict=True)
        )
    )


def _task(task: Task) -> str:
    skill = task.skill[0].upper() + task.skill[1:]
    needs = f"{plural(task.successes, 'degree')} of success"
    return f"{task.name}: {skill} against DC {task.dc}, for {needs}, by {task.by or 'the best hero at it'}."
