"""Actors exported from Foundry VTT. Each field is read, known to be harmless, or reported as unread."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from mmstats.characters.character import Character
from mmstats.display import in_words
from mmstats.errors import InputError, at
from mmstats.importers.common.advantages import read_advantages
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.circumstances import read_circumstances
from mmstats.importers.common.complications import read_weaknesses
from mmstats.importers.common.creatures import with_named_creatures
from mmstats.importers.common.other_programs import plain, without_vehicles
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.foundry import vocabulary
from mmstats.importers.foundry.attacks import ListedAttack
from mmstats.importers.foundry.fields import Field, quoted
from mmstats.importers.foundry.items import items_of, read_items
from mmstats.importers.foundry.totals import Total, Totals
from mmstats.input_files import check_characters
from mmstats.rules.traits import SKILLS

_BIOGRAPHY = (
    "identite description historique complications affiliation base genre age taille poids yeux cheveux"
)
_NOT_IN_A_FIGHT = "pp ptsEquipements vitesse filtre accessibility"
_PASSING_STATE = "blessure blessureNL etats strategie"
_DATA_VERSION, _USUAL_TRADE, _DEFENSE_CLASS = 2, 2, 10


def read_actors(values: Iterable[Any]) -> list[Character]:
    characters, brought, vehicles = list[Character](), list[Character](), list[str]()
    for actor in _actors(values):
        _check_system(actor)
        name = actor["name"].name()
        if actor["type"].text() in ("vehicule", "qg"):
            vehicles.append(name or "unnamed")
            continue
        check_characters(len(characters) + 1)
        with at(name or "an actor"):
            characters.append(assembled(_Actor(actor, name).draft))
            for creature in _creatures(actor):
                check_characters(len(characters) + len(brought) + 1)
                brought.append(assembled(_Actor(creature, creature["name"].name()).draft))
    return without_vehicles(with_named_creatures(characters, brought), vehicles)


def _creatures(actor: Field) -> list[Field]:
    """Foundry imports one actor from a file, so those that it summons are saved among its flags."""
    flags = actor["flags"]
    listed = flags["mmstats.creatures"].entries() if isinstance(flags.value, dict) else []
    found = [Field(each.value) for each in listed]
    for each in found:
        _check_system(each)
    return found


def _actors(values: Iterable[Any]) -> Iterator[Field]:
    for value in values:
        listed = value.get("actors", value) if isinstance(value, dict) else value
        yield from map(Field, listed if isinstance(listed, list) else [listed])


def _check_system(actor: Field) -> None:
    if isinstance(actor.value, dict) and isinstance(actor["system"].value, dict):
        if actor["system.caracteristique"].value or actor["type"].text() in ("vehicule", "qg"):
            return
        system = actor["_stats.systemId"].name() or actor["flags.exportSource.system"].name()
        if system and system != "mutants-and-masterminds-3e":
            raise InputError(
                f"this Foundry actor is for the system {system}, not mutants-and-masterminds-3e."
            )
    raise InputError(
        "this JSON is not a Mutants & Masterminds actor. "
        "In Foundry, right-click the actor and choose Export Data."
    )


class _Actor:
    def __init__(self, actor: Field, name: str) -> None:
        self.system = system = actor["system"]
        minion = re.compile(r"(?i)\(minions?\)")
        self.draft = draft = Draft(name=minion.sub("", name).strip(), minion=bool(minion.search(name)))
        actor.skip(f"{vocabulary.BOOKKEEPING} prototypeToken token")
        system.skip(f"{_BIOGRAPHY} {_NOT_IN_A_FIGHT} {_PASSING_STATE}")
        actor["type"].choice({"personnage": ""})
        if (version := system["version"].number()) > _DATA_VERSION:
            system["version"].refuse(f"is {version}, newer than we know")
        items = items_of(actor)
        read_items(items, draft)
        self.totals, self.skills = Totals(actor, items, draft), dict[str, Total]()
        self.in_skills = set[str]()
        """Close Attack and Ranged Attack, where an active effect puts them into the combat skills."""
        self._read_level()
        self._read_complications()
        if isinstance(system["description"].value, str):
            read_circumstances("\n".join(system["description"].paragraphs()), draft)
        self._read_traits()
        self._read_skills()
        self.attacks = [ListedAttack(each, items, self.skills, draft) for each in system["attaque"].entries()]
        if not self.attacks:
            draft.notes.append("The actor's attack list is empty.")
        self._check_maneuvers()
        self._check_advantages()
        self._check_typed_totals()
        self.totals.report_unused()
        draft.unread += actor.unread()

    def _ability(self, name: str) -> int:
        return rank if isinstance(rank := self.draft.abilities.get(name), int) else 0

    def _read_level(self) -> None:
        draft, level, points = self.draft, self.system["puissance"], self.system["heroisme"]
        draft.pl = level.number() or None
        if draft.pl:
            draft.sources["pl"] = f"system: {quoted(level)}"
        # 0 is what every actor starts with, so it says nothing.
        if points.number():
            draft.traits["hero_points"] = points.number()
            draft.sources["hero_points"] = f"system: {quoted(points)}"
        if draft.advantages:
            draft.sources["advantages"] = f"items of the type talent: {', '.join(draft.advantages)}"

    def _read_complications(self) -> None:
        """These are free text, so whatever else stands there is passed over."""
        listed = self.system["complications"].value
        entries = listed.values() if isinstance(listed, dict) else listed if isinstance(listed, list) else ()
        written = (
            f"{each.get('label')}: {each.get('description')}" for each in entries if isinstance(each, dict)
        )
        read_weaknesses("\n".join(re.sub(r"<[^<>]*>", "", plain(each)) for each in written), self.draft)

    def _read_traits(self) -> None:
        draft, totals = self.draft, self.totals
        for key, name in vocabulary.ABILITIES.items():
            ability = self._stated(f"caracteristique.{key}")
            total, absent = (
                totals.of(ability, "base", "divers", label=name.title()),
                ability["absente"].flag(),
            )
            draft.abilities[name] = "absent" if absent else total.value
            draft.sources[name] = f"{ability.place}: absente" if absent else total.source
        for key, name in vocabulary.DEFENSES.items():
            defense, based_on = self._stated(f"defense.{key}"), vocabulary.BASED_ON[name]
            defense.skip("car")  # The system never reads it.
            rank, _, draft.sources[name] = totals.of(
                defense, "base", "divers", ability=based_on, label=name.title()
            )
            lacking = name in ("fortitude", "will") and draft.abilities[based_on] == "absent" and not rank
            draft.totals[name] = "absent" if lacking else rank
            if defense["defenseless"].flag() and not lacking:
                draft.notes.append(f"{name.title()} is marked as defenseless in Foundry; its rank is used.")
            if name in ("dodge", "parry"):
                totals.compare(
                    self.system[f"dd{key}"], _DEFENSE_CLASS + rank, f"the DC to beat {name.title()}"
                )
        total = totals.of(
            self.system["initiative"],
            "base",
            ability="agility",
            label="initiative",
            absent=vocabulary.ABSENT_RANK,
        )
        draft.totals["initiative"], draft.sources["initiative"] = total.value, total.source

    def _stated(self, path: str) -> Field:
        if (found := self.system[path]).value is None:
            raise InputError(f"{found.place} is missing. Export the actor again.")
        return found

    def _read_skills(self) -> None:
        draft, sources = self.draft, list[str]()
        for key, kind in (vocabulary.SKILLS | vocabulary.SKILL_LISTS).items():
            group, listed = self.system[f"competence.{key}"], key in vocabulary.SKILL_LISTS
            group.skip("car canAdd modele new")
            for skill in group["list"].entries() if listed else [group]:
                skill.skip("idAtt carCanChange")
                subject = skill["label"].name().removeprefix(kind).strip(" :()")
                name = f"{kind}: {subject or 'unstated'}" if listed and kind else kind or subject
                ability = skill["car"].choice(vocabulary.SHORT_ABILITIES) or SKILLS.get(kind, "")
                total = self.totals.of(skill, "rang", "autre", ability=ability, label=name, group=group)
                self.skills[skill["_id"].text() or skill.place] = total
                # An attack worked out from a power gets the advantage itself, and must not get it twice.
                advantage = vocabulary.ATTACK_ADVANTAGES.get(key, "")
                counted = max(min(total.from_effects, draft.advantage(advantage)), 0)
                self.in_skills |= {advantage} if counted else set()
                draft.skills[name] = (None, total.value - counted)
                sources += [total.source] * (not listed and total.value != self._ability(ability))
        if sources:
            draft.sources["skills"] = " | ".join(sources)

    def _check_maneuvers(self) -> None:
        for key, advantage in vocabulary.MANEUVERS.items():
            limits = self.system[f"strategie.limite.{key}"]
            widest = max(abs(limits[f"{part}.base"].number()) for part in ("atk", "def", "eff"))
            if widest > _USUAL_TRADE and not self.draft.advantage(advantage):
                limits.refuse(f"allows a trade of {widest} without the advantage {advantage}")

    def _check_advantages(self) -> None:
        """Foundry applies no advantage by itself: users type each into the attacks, or forget to."""
        draft = self.draft
        usual = [line.name for line in draft.lines if "improved_critical" not in line.known]
        for written in list(draft.advantages):
            for each in read_advantages([written]):
                if each.name in vocabulary.ATTACK_ADVANTAGES.values() and self._may_lack(each.name):
                    draft.notes.append(
                        f"Foundry does not add {each} to the listed attacks; check their bonuses."
                    )
                subject = each.subject.partition(":")[0]
                missed = [name for name in usual if draft.names_attack(subject, name)]
                if each.name == "Improved Critical" and missed and written in draft.advantages:
                    draft.advantages.remove(written)
                    draft.not_modelled.append(f"{each} (not set in Foundry on {in_words(missed)})")
        # The list may have changed since it was first parsed.
        draft.parsed_advantages = read_advantages(draft.advantages)

    def _may_lack(self, advantage: str) -> bool:
        if advantage not in self.in_skills:
            return bool(self.draft.lines)
        reach = advantage.split()[0].lower()
        return any(
            each.rolled and not each.skill and (each.reach or "close") == reach for each in self.attacks
        )

    def _check_typed_totals(self) -> None:
        draft = self.draft
        bought = sum(each.rank or 0 for each in draft.powers if each.name in ("protection", "force field"))
        toughness, initiative = int(draft.totals["toughness"]), int(draft.totals["initiative"])
        if toughness - self._ability("stamina") < bought + draft.advantage("Defensive Roll"):
            draft.disagreements.append(
                f"Toughness {toughness} seems to leave out Protection or Defensive Roll"
            )
        if draft.advantage("Improved Initiative") and initiative <= self._ability("agility"):
            draft.disagreements.append(f"Initiative {initiative:+} seems to leave out Improved Initiative")
