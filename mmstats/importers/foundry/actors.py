"""Actors exported from Foundry VTT. The system's keys are French in every language."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from mmstats.characters.character import Character
from mmstats.display import in_words
from mmstats.errors import InputError, at
from mmstats.importers.common.advantages import read_advantages
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.effects import ALIASES, stated
from mmstats.importers.common.exports import is_attack, without_vehicles
from mmstats.importers.common.phrases import likeness, words_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.importers.foundry.fields import Field, Totals, rank_of
from mmstats.importers.foundry.items import read_items
from mmstats.input_files import check_characters
from mmstats.rules.conditions import CONDITIONS
from mmstats.rules.effects import THIRD_DEGREE, base_dc
from mmstats.rules.options import Rules
from mmstats.rules.traits import SKILLS


def _pairs(text: str) -> dict[str, str]:
    return dict(each.split("=") for each in text.split(", "))


_ABILITIES = _pairs(
    "force=strength, endurance=stamina, agilite=agility, dexterite=dexterity, combativite=fighting, "
    "intelligence=intellect, sensibilite=awareness, presence=presence"
)
_SHORT = dict(zip(("for", "end", "agi", "dex", "cbt", "int", "sns", "prs"), _ABILITIES.values(), strict=True))
_DEFENSES = _pairs("esquive=dodge, parade=parry, vigueur=fortitude, robustesse=toughness, volonte=will")
_BASED_ON = _pairs("dodge=agility, parry=fighting, fortitude=stamina, toughness=stamina, will=awareness")
_SKILLS = _pairs(
    "acrobaties=Acrobatics, athletisme=Athletics, duperie=Deception, perspicacite=Insight, "
    "intimidation=Intimidation, investigation=Investigation, perception=Perception, persuasion=Persuasion, "
    "habilete=Sleight of Hand, discretion=Stealth, technologie=Technology, soins=Treatment, "
    "vehicules=Vehicles"
)
_SKILL_LISTS = _pairs("combatcontact=Close Combat, combatdistance=Ranged Combat, expertise=Expertise")
_CONDITIONS = _pairs(
    "decreased=impaired, tired=fatigued, slow=hindered, stuck=immobile, vulnerability=vulnerable, "
    "stun=stunned, eye=compelled, enthralled=entranced, insensitive=unaware, chanceling=staggered, "
    "neutralized=incapacitated, paralysis=paralyzed, sleep=asleep, tied=bound, invalid=debilitated, "
    "downgrade=weakened"
)
_RANGES = _pairs(
    "combatcontact=close, combatdistance=ranged, contact=close, distance=ranged, perception=perception"
)


def read_actors(values: Iterable[Any]) -> list[Character]:
    characters, vehicles = list[Character](), list[str]()
    for actor in _actors(values):
        _check_system(actor)
        name = actor["name"].name()
        if actor["type"].text() in ("vehicule", "qg"):
            vehicles.append(name or "unnamed")
            continue
        check_characters(len(characters) + 1)
        with at(name or "an actor"):
            characters.append(assembled(_Actor(actor, name).draft))
    return without_vehicles(characters, vehicles)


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
        draft.pl = system["puissance"].number() or None
        self.items = {each["_id"].text() or each.place: each for each in actor["items"].entries()}
        self.totals, self.skills = Totals(actor, self.items, draft), dict[str, int]()
        self._read_traits()
        self._read_skills()
        self.powers = read_items(self.items, draft)
        for attack in system["attaque"].entries():
            self._read_attack(attack)
        if not system["attaque"].entries():
            draft.notes.append("The actor's attack list is empty.")
        self._check_typed_totals()
        self.totals.report_unused()

    def _ability(self, name: str) -> int:
        return rank if isinstance(rank := self.draft.abilities.get(name), int) else 0

    def _read_traits(self) -> None:
        draft, total = self.draft, self.totals.of
        for key, name in _ABILITIES.items():
            ability = self._stated(f"caracteristique.{key}")
            rank = total(ability, "base", "divers", label=name.title())
            draft.abilities[name] = "absent" if ability["absente"].flag() else rank
        for key, name in _DEFENSES.items():
            defense, ability_name = self._stated(f"defense.{key}"), _BASED_ON[name]
            rank = total(defense, "base", "divers", ability=self._ability(ability_name), label=name.title())
            lacking = name in ("fortitude", "will") and draft.abilities[ability_name] == "absent" and not rank
            draft.totals[name] = "absent" if lacking else rank
            if defense["defenseless"].flag() and not lacking:
                draft.notes.append(f"{name.title()} is marked as defenseless in Foundry; its rank is used.")
        draft.totals["initiative"] = total(
            self.system["initiative"], "base", ability=self._ability("agility"), label="initiative"
        )

    def _stated(self, path: str) -> Field:
        if (found := self.system[path]).value is None:
            raise InputError(f"{found.place} is missing. Export the actor again.")
        return found

    def _read_skills(self) -> None:
        skills = [(name, self.system[f"competence.{key}"]) for key, name in _SKILLS.items()]
        for key, name in _SKILL_LISTS.items():
            for each in self.system[f"competence.{key}.list"].entries():
                subject = each["label"].name().removeprefix(name).strip(" :()")
                skills.append((f"{name}: {subject or 'unstated'}", each))
        for name, skill in skills:
            ability = _SHORT.get(skill["car"].text(), SKILLS[name.partition(":")[0]])
            total = self.totals.of(skill, "rang", "autre", ability=self._ability(ability), label=name)
            self.draft.skills[name] = (None, total)
            self.skills[skill["_id"].text() or skill.place] = total

    def _read_attack(self, attack: Field) -> None:
        draft, name = self.draft, attack["label"].name() or "Attack"
        links = attack["links"] if attack["links"].value else attack
        key = links["pwr"].text()
        power = next(filter(is_attack, self.powers.get(key, ())), None)
        if power:
            # The shared reader pairs a line with the first power of its name.
            power.label = name
            draft.powers.sort(key=lambda each: each is not power)
        power = power or next(
            (each for each in draft.powers if is_attack(each) and likeness(each.title, name) == 1), None
        )
        skill = self.skills.get(links["skill"].text())
        bonus = attack["attaque"].number() if skill is None else skill + attack["mod.atk"].number()
        line = Line(name, bonus, "", self._delivery(attack, name, self.items.get(key), power))
        effects = _effects_of(attack)
        ranks = [self._rank(attack, links, save, len(effects)) for _, save in effects]
        if not effects or not (any(ranks) or links["ability"].text() or words_of(name) == {"unarmed"}):
            self._add_blank(line, power)
            return
        parts = [
            f"{effect.title()} {rank} (DC {base_dc(effect, Rules()) + rank}; "
            f"{self._resistance(attack, name, effect, save, power)})"
            for (effect, save), rank in zip(effects, ranks, strict=True)
        ]
        if len(effects) > 1 and power:
            draft.not_modelled = [
                each for each in draft.not_modelled if not each.startswith(f"{name}: linked")
            ]
            if ALIASES[power.name][0] == "affliction" and not power.linked:
                # A linked effect hangs on the first of its line, which is the Damage.
                power.linked = True
                draft.powers.insert(
                    0, Power("damage", ranks[0], "Damage", name, array=power.array, partners=[power])
                )
        based = links["ability"].text() == "force" and effects[0][0] == "damage"
        line.text = "Strength-based " * based + " linked to ".join(parts)
        draft.lines.append(line)

    def _add_blank(self, line: Line, power: Power | None) -> None:
        """An attack with a name and a bonus, but neither Damage nor Affliction ticked."""
        draft = self.draft
        if power:
            draft.notes.append(f"{line.name} has no effect in the attack list, so its power's is used.")
        elif words_of(line.name) == {"unarmed"} and draft.strength is not None:
            line.text = f"Damage {draft.strength}"
            draft.notes.append(
                f"{line.name} has no effect in the attack list, so Strength Damage is assumed."
            )
        else:
            draft.not_modelled.append(f"{line.name} (an attack with no Damage or Affliction filled in)")
            return
        draft.lines.append(line)

    def _delivery(self, attack: Field, name: str, item: Field | None, power: Power | None) -> dict[str, Any]:
        kind, known = attack["type"].text(), dict[str, Any]()
        said = stated(power.text, "damage") if power else {}
        if reach := _RANGES.get(kind) or (item and _RANGES.get(item["system.portee"].text())):
            known["range"] = "perception" if said.get("range") == "perception" else reach
        unrolled = attack["settings.noatk"].flag()
        if kind == "area" or (unrolled and attack["area.has"].flag()):
            known["area"] = True
        elif unrolled and not said.get("area"):
            if "perception" not in (known.get("range"), said.get("range")):
                self.draft.notes.append(f"{name} makes no attack check, so perception range is assumed.")
            known["range"] = "perception"
        elif not known and not power and words_of(name) != {"unarmed"} and _effects_of(attack):
            self.draft.notes.append(f"{name} has no range; it is close unless its name is a ranged weapon's.")
        if attack["settings.nocrit"].flag() and not unrolled:
            self.draft.not_modelled.append(f"{name}: no critical hits")
        elif 1 < (critical := attack["critique"].number(20)) < 20:
            known["improved_critical"] = 20 - critical
        return known

    def _rank(self, attack: Field, links: Field, save: Field, effects: int) -> int:
        own = save["effet"].number()
        if effects > 1:
            return own
        key, ability = links["pwr"].text(), _ABILITIES.get(links["ability"].text())
        if key not in self.items and not ability:
            return attack["effet"].number() or own
        rank = rank_of(self.items[key]) if key in self.items else 0
        if key in self.items and self.items[key]["system.special"].text() == "dynamique":
            current = self.system["pwr"][key]["cout.rang"].number() or rank
            if current != rank:
                self.draft.notes.append(
                    f"{attack['label'].name()} is dynamic; its current rank {current} of {rank} is used."
                )
            rank = current
        return rank + self._ability(ability or "") + attack["mod.eff"].number()

    def _resistance(self, attack: Field, name: str, effect: str, save: Field, power: Power | None) -> str:
        """In the words of a stat block. What is left unsaid comes from the power."""
        said = stated(power.text, effect) if power and ALIASES[power.name][0] == effect else {}
        words = []
        if defense := _DEFENSES.get(save["type"].text()):
            words.append(f"resisted by {defense}")
            if (other := said.get("resisted_by", defense))[:3] != defense[:3]:
                self.draft.notes.append(
                    f"{name} is resisted by {defense.title()} in the attack list, which is used, "
                    f"but by {other.title()} in its power."
                )
        if effect != "affliction":
            return "; ".join(words)
        degrees: list[str] = []
        for degree in attack["repeat.affliction"].entries()[:THIRD_DEGREE]:
            ids = [_CONDITIONS.get(each.name(), each.name()) for each in degree["status"].entries()]
            self.draft.not_modelled += [f"{name}: {each}" for each in ids if each not in CONDITIONS]
            degrees += filter(None, [" and ".join(each for each in ids if each in CONDITIONS)])
        # Importers keep one condition of each degree, and the power's text has them all.
        fuller = said.get("conditions", ())
        if len(fuller) < len(degrees) or any(a not in b for a, b in zip(degrees, fuller, strict=False)):
            words.append(" / ".join(degrees))
        return "; ".join(words)

    def _check_typed_totals(self) -> None:
        """Foundry applies no advantage or power by itself: users type each into the totals, or forget to."""
        draft = self.draft
        usual = [line.name for line in draft.lines if "improved_critical" not in line.known]
        for written in list(draft.advantages):
            for each in read_advantages([written]):
                if each.name in ("Close Attack", "Ranged Attack") and draft.lines:
                    draft.notes.append(
                        f"Foundry does not add {each} to the listed attacks; check their bonuses."
                    )
                subject = each.subject.partition(":")[0]
                missed = [name for name in usual if draft.names_attack(subject, name)]
                if each.name == "Improved Critical" and missed and written in draft.advantages:
                    draft.advantages.remove(written)
                    draft.not_modelled.append(f"{each} (not set in Foundry on {in_words(missed)})")
        bought = sum(each.rank or 0 for each in draft.powers if each.name in ("protection", "force field"))
        toughness, initiative = int(draft.totals["toughness"]), int(draft.totals["initiative"])
        if toughness - self._ability("stamina") < bought + draft.advantage("Defensive Roll"):
            draft.notes.append(f"Toughness {toughness} seems to leave out Protection or Defensive Roll.")
        if draft.advantage("Improved Initiative") and initiative <= self._ability("agility"):
            draft.notes.append(f"Initiative {initiative:+} seems to leave out Improved Initiative.")


def _effects_of(attack: Field) -> list[tuple[str, Field]]:
    """Each effect, with the fields of its resistance check."""
    save = attack["save"]
    if isinstance(save.value, str):
        # Before the system's second data version, only the base DC told Damage from the rest.
        damage = attack["isDmg"].flag(attack["basedef"].number() == base_dc("damage", Rules()))
        save = Field({key: {"type": save.value} for key in ("dmg", "affliction")}, save.place)
    else:
        damage = attack["isDmg"].flag()
    affliction = attack["isAffliction"].flag()
    return [("damage", save["dmg"])] * damage + [("affliction", save["affliction"])] * affliction
