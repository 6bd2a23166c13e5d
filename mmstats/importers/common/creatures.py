"""Summon, Minion and Sidekick: the creature that the file gives, or else a plain one."""

import math
from collections.abc import Sequence
from typing import Any

from mmstats.characters.character import Character
from mmstats.characters.notes import short
from mmstats.characters.summons import MOST_KINDS, MOST_SUMMONED, SIDEKICK_POINTS, Summon
from mmstats.characters.traits import MAX_PL
from mmstats.importers.common.phrases import likeness, pattern, tidy_name, words_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.traits import POINTS_PER_LEVEL

_MULTIPLE = pattern(r"\bmultiple minions?\b(?: ?\(?(\d{1,2})\b(?! minions))?")
_COUNT = pattern(r"\b(\d{1,4}) minions\b")
_SEVERAL = pattern(r"(?:([1-9]\d?) of )?(.*)")
_EXTRAS = {name: pattern(rf"\b{name}\b") for name in ("horde", "active", "heroic")}


def _plain(name: str, points: int, pl: int | None, minion: bool) -> dict[str, Any]:
    level = min(math.ceil(points / POINTS_PER_LEVEL), MAX_PL if pl is None else pl)
    return {"name": name, "pl": level} | ({"minion": True} if minion else {})


def _stand_in_note(creature: Character) -> str:
    return short(f"The sheet gives no figures for {creature.name}, so it is a plain PL {creature.pl}.")


def of_power(power: Power, draft: Draft) -> dict[str, Any]:
    extras = {name: True for name, words in _EXTRAS.items() if words.search(power.text)}
    multiple, stated = _MULTIPLE.search(power.text), _COUNT.search(power.text)
    count = max(int(stated[1]), 1) if stated else 2 ** int(multiple[1] or 1) if multiple else 1
    if count > MOST_SUMMONED:
        draft.notes.append(f"{power} brings {MOST_SUMMONED} creatures here, not {count:,}.")
    name = tidy_name(power.subject or power.label.removeprefix("Summon")) or "Summoned creature"
    creature = _plain(name, POINTS_PER_LEVEL * (power.rank or 1), draft.pl, "heroic" not in extras)
    return {"creature": creature, "count": min(count, MOST_SUMMONED), **extras}


def of_advantages(draft: Draft) -> list[dict[str, Any]]:
    points = {"Minion": POINTS_PER_LEVEL, "Sidekick": SIDEKICK_POINTS}
    return [
        {
            "creature": _plain(
                tidy_name(named[2]) or f"{draft.name[:60]}'s {each.name.lower()}".removeprefix("'s "),
                points[each.name] * each.rank,
                draft.pl,
                each.name == "Minion",
            ),
            "present": True,
            **({"count": min(int(named[1]), MOST_SUMMONED)} if named[1] else {}),
        }
        for each in draft.parsed_advantages
        if each.name in points and (named := _SEVERAL.match(each.subject))
    ]


def within_limit(summons: list[dict[str, Any]], draft: Draft) -> list[dict[str, Any]]:
    draft.not_modelled += [f"Summon ({each['creature']['name']})" for each in summons[MOST_KINDS:]]
    return summons[:MOST_KINDS]


def notes_on(character: Character) -> list[str]:
    return [_stand_in_note(each.creature) for each in _summons_of(character)]


def _with(owner: Character, given: dict[Summon, Character], remark: str) -> Character:
    def filled(summons: Sequence[Summon]) -> list[Summon]:
        return [
            each.replace(creature=_alone(given[each], each)) if each in given else each for each in summons
        ]

    if not given:
        return owner
    told = {_stand_in_note(each.creature): creature.name for each, creature in given.items()}
    conditional = {
        name: {**then, "summons": filled(then["summons"])} if "summons" in then else then
        for name, then in owner.conditional.items()
    }
    return owner.replace(
        summons=filled(owner._given.get("summons", ())) or None,
        conditional=conditional or None,
        notes=[short(f"It brings {told[note]}{remark}.") if note in told else note for note in owner.notes],
    )


def _alone(creature: Character, summon: Summon) -> Character:
    """What is brought brings nobody itself."""
    left = [f"Summon ({each.creature.name})" for each in _summons_of(creature)]
    kept = {name: then for name, then in creature.conditional.items() if "summons" not in then}
    return creature.replace(
        minion=summon.creature.minion or None,
        summons=None,
        conditional=kept or None,
        switched_on=[name for name in creature.switched_on if name in kept] or None,
        not_modelled=[*creature.not_modelled, *left] or None,
    )


def _summons_of(owner: Character) -> list[Summon]:
    further = (each for then in owner.conditional.values() for each in then.get("summons", ()))
    return list(dict.fromkeys((*owner.summons, *further)))


def with_named_creatures(characters: list[Character], brought: Sequence[Character] = ()) -> list[Character]:
    """Each with the others of its file that its Summon, Minion or Sidekick names.

    Those that are only `brought` are not listed themselves, unless nobody names them.
    """
    wanted = {words_of(each.creature.name) for owner in characters for each in _summons_of(owner)}
    characters = [*characters, *(each for each in brought if words_of(each.name) not in wanted)]
    named = {words_of(each.name): each for each in reversed([*brought, *characters]) if words_of(each.name)}
    return [
        _with(
            owner,
            {
                each: found
                for each in _summons_of(owner)
                if (found := named.get(words_of(each.creature.name), owner)) is not owner
            },
            " from this file, who need not be listed beside it",
        )
        for owner in characters
    ]


def with_followers(owner: Character, followers: list[Character]) -> tuple[Character, list[Character]]:
    """The owner with the followers that its traits account for, and those that it has taken."""
    given: dict[Summon, Character] = {}
    pairs = [(summon, each) for summon in _summons_of(owner) for each in followers]
    for summon, each in sorted(
        pairs,
        key=lambda pair: (
            -likeness(pair[0].creature.name, pair[1].name),
            pair[0].creature.minion != pair[1].minion,
        ),
    ):
        if summon not in given and not any(each is taken for taken in given.values()):
            given[summon] = each
    return _with(owner, given, ""), list(given.values())
