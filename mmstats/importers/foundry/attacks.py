"""The entries of a Foundry actor's attack list."""

from typing import Any, NamedTuple, TypeVar

from mmstats.characters.attacks import NO_CONDITION
from mmstats.importers.common.effects import ALIASES, LIMITED, stated
from mmstats.importers.common.other_programs import is_attack
from mmstats.importers.common.phrases import likeness, words_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.importers.foundry import vocabulary
from mmstats.importers.foundry.fields import Field, quoted
from mmstats.importers.foundry.items import Item
from mmstats.importers.foundry.totals import Total
from mmstats.importers.foundry.vocabulary import ABILITIES, DEFENSES
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL
from mmstats.rules.conditions import CONDITIONS
from mmstats.rules.effects import THIRD_DEGREE, base_dc
from mmstats.rules.options import Rules

_FLAT = {
    "links.skill": "skill",
    "links.pwr": "pwr",
    "settings.noatk": "noAtk",
    "settings.nocrit": "noCrit",
    "area.has": "area",
    "area.esquive": "mod.area",
    "save.passive.type": "defpassive",
    "save.other.type": "save",
}
"""Where the system's first data version kept each field."""
DAMAGE_TRACK = [[], ["dazed"], ["chanceling"], ["neutralized"]]
_USUAL_WOUNDS = ([1, 1, 1, 1], [1, 2, 3, 4])
"""As the system fills them in, and as the module Better Attacks does."""
_UNEDITED_AFFLICTION = 10
_Target = TypeVar("_Target")


class _Effect(NamedTuple):
    name: str
    defense: Field
    base_dc: Field
    rank: Field


class ListedAttack:
    """Reads one entry into the draft."""

    def __init__(self, field: Field, items: dict[str, Item], skills: dict[str, Total], draft: Draft) -> None:
        self.field, self.draft, self.name = field, draft, field["label"].name() or "Attack"
        self.flat, self.sources = isinstance(field["save"].value, str), list[str]()
        field.call(self.name)
        # `range` is a distance on the map. `skill` and `pwr` are copies once there are `links`.
        field.skip("_id id text range basearea afflictioneeffect links.aby skill pwr effet attaque")
        powers = {key: item for key, item in items.items() if item.kind == "pouvoir"}
        self.item, self.skill = self._linked("links.pwr", powers), self._linked("links.skill", skills)
        self.ability = field["links.ability"].choice(ABILITIES)
        self.power, self.effects = self._power(), self._effects()
        if (power := self.power) and power.partners:
            self.effects.sort(key=lambda each: each.name != ALIASES[power.name][0])
        self.unarmed, self.known = words_of(self.name) == {"unarmed"}, dict[str, Any]()
        self._read_delivery()
        line = Line(self.name, self._bonus(), "", self.known)
        ranks = [self._rank(each) for each in self.effects]
        rankless = self.ability or self.unarmed or (self.power and self.power.rank == 0)
        if self.effects and (any(ranks) or rankless):
            line.text = self._describe(ranks)
        elif not self._fill_blank(line):
            return
        line.source = f"{field.place}: {'; '.join(filter(None, self.sources))}"
        draft.lines.append(line)

    def _at(self, path: str) -> Field:
        return self.field[_FLAT[path] if self.flat else path]

    def _linked(self, path: str, targets: dict[str, _Target]) -> _Target | None:
        link = self.field[path if self.field["links"].value else _FLAT[path]]
        if link.text() not in ("", "0", *targets):
            link.refuse("names something that the actor does not have")
        return targets.get(link.text())

    def _power(self) -> Power | None:
        powers = self.draft.powers
        if power := next(filter(is_attack, self.item.powers if self.item else ()), None):
            # The shared reader pairs a line with the first power of its name.
            power.label = self.name
            powers.sort(key=lambda each: each is not power)
        return power or next(
            (each for each in powers if is_attack(each) and likeness(each.title, self.name) == 1), None
        )

    def _effects(self) -> list[_Effect]:
        """Weaken comes from the module Better Attacks."""
        field, affliction = self.field, self.field["isAffliction"].flag()
        if self.flat:
            first = field["save"], field["basedef"], field["effet"]
            second = field["saveAffliction"], field["afflictiondef"], field["afflictioneffet"]
            # At first only the base DC told Damage from the rest.
            damage = field["isDmg"].flag(not affliction and first[1].number() == base_dc("damage", Rules()))
            field.skip(
                "save basedef saveAffliction afflictiondef afflictioneffet"
                + " afflictionechec" * (not affliction)
            )
            return [_Effect("damage", *first)] * damage + [
                _Effect("affliction", *(second if damage else first))
            ] * affliction
        # The system's own migration misspells this key.
        spelt = (
            "affliction"
            if field["save.affliction"].value or not field["save.aflliction"].value
            else "aflliction"
        )
        field.skip("save.other save.aflliction")
        found, weaken = [], field["isWeaken"].flag()
        for name, key, ticked in (
            ("damage", "dmg", field["isDmg"].flag()),
            ("affliction", spelt, affliction),
            ("weaken", "weaken", weaken),
        ):
            save = field[f"save.{key}"]
            # Beside a Weaken, that module ticks effects that the attack does not have.
            if ticked and not (weaken and name != "weaken" and not save["effet"].number()):
                found.append(_Effect(name, save["type"], save["defense"], save["effet"]))
            else:
                field.skip(f"save.{key} repeat.{key}")
        return found

    def _said(self, effect: str) -> dict[str, Any]:
        """What the power's words say of this effect."""
        power = self.power
        return stated(power.text, effect) if power and ALIASES[power.name][0] == effect else {}

    def _read_delivery(self) -> None:
        field, known, notes, power = self.field, self.known, self.draft.notes, self.power
        kind, said = (
            field["type"].choice(vocabulary.ATTACK_TYPES),
            stated(power.text, "damage") if power else {},
        )
        of_item = self.item.system["portee"].choice(vocabulary.RANGES) if self.item else ""
        if reach := kind * (kind != "area") or of_item:
            known["range"] = "perception" if said.get("range") == "perception" else reach
        self.reach = (
            known.get("range") or said.get("range") or (power and ALIASES[power.name][1].get("range"))
        )
        unrolled, area = self._at("settings.noatk"), self._at("area.has")
        if area.flag() | (kind == "area"):
            known["area"] = True
            if not unrolled.flag() and kind != "area":
                notes.append(
                    f"{self.name} is an area, so the attack check that it has in Foundry is left out."
                )
        else:
            self._at("area.esquive").skip()
            if unrolled.flag() and not said.get("area"):
                if self.reach != "perception":
                    notes.append(f"{self.name} makes no attack check, so perception range is assumed.")
                known["range"] = self.reach = "perception"
        unrolled.skip()
        self.rolled = not (known.get("area") or said.get("area") or self.reach == "perception")
        self.sources.append(
            quoted(field["type"]) + ", area" * area.flag() + ", no attack check" * unrolled.flag()
        )
        if self.rolled:
            self._read_aim()
            self._read_critical()
        else:
            field.skip("critique mod.atk")
            self._at("save.passive.type").skip()
            self._at("settings.nocrit").skip()

    def _read_aim(self) -> None:
        """Parry is the default, and is often left on ranged attacks, so it says nothing."""
        passive, notes = self._at("save.passive.type"), self.draft.notes
        defense = passive.choice(DEFENSES)
        if defense == "dodge" and not self.reach and not self.unarmed and self.ability != "strength":
            self.known["range"] = self.reach = "ranged"
            notes.append(f"{self.name} has no range but is aimed at Dodge, so it is taken as ranged.")
        elif defense == "will" or (defense == "dodge" and self.reach != "ranged"):
            self.known["aimed_at"] = defense
        elif defense in ("fortitude", "toughness"):
            self.draft.not_modelled.append(f"{self.name}: an attack check against {defense.title()}")
        if not self.reach and not self.power and not self.unarmed and self.effects:
            notes.append(f"{self.name} has no range; it is close unless its name is a ranged weapon's.")
        self.sources.append(f"against {passive.text()}" * (defense not in ("", "parry")))

    def _read_critical(self) -> None:
        field = self.field["critique"]
        widened = 20 - (field.number() or 20)
        if self._at("settings.nocrit").flag():
            self.draft.not_modelled.append(f"{self.name}: no critical hits")
        elif widened:
            self.known |= {"improved_critical": widened} if widened > 0 else {}
            self.sources.append(quoted(field))
            if not 0 < widened <= MAX_IMPROVED_CRITICAL:
                field.refuse(
                    f"is {field.number()}, outside {20 - MAX_IMPROVED_CRITICAL} to 20; the nearest is used"
                )

    def _bonus(self) -> int:
        """With a skill, the stored bonus is stale: the system works it out afresh."""
        typed, modifier = self.field["attaque"], self.field["mod.atk"]
        if not self.skill:
            bonus = typed.number()
            self.sources.append(quoted(typed) * self.rolled)
            return bonus
        self.sources.append(f"skill {self.skill.value:+}, mod.atk {modifier.number():+}")
        return self.skill.value + modifier.number()

    def _rank(self, effect: _Effect) -> int:
        own, general = effect.rank.number(), self.field["effet"].number()
        if len(self.effects) == 1 and (self.item or self.ability):
            return self._linked_rank()
        # The editor writes its figure as text and leaves `effet` alone. Older versions wrote only `effet`.
        unedited = not own or (effect.name == "affliction" and effect.rank.value == _UNEDITED_AFFLICTION)
        if general and unedited and (len(self.effects) == 1 or not own):
            self.sources.append(f"effet {general}")
            return general
        if general not in (0, own) and len(self.effects) == 1:
            self.draft.disagreements.append(
                f"{self.name} has the ranks {own} and {general}, and Foundry rolls {own}, which is used"
            )
        self.sources.append(f"{'.'.join(effect.rank.path[len(self.field.path) :])} {own}")
        return own

    def _linked_rank(self) -> int:
        parts = {"mod.eff": self.field["mod.eff"].number()}
        if self.item:
            # A dynamic power with no ranks can take the whole array when it is used.
            parts[f"power {self.item.name}, rank"] = self.item.current_rank or self.item.rank
        if isinstance(ability := self.draft.abilities.get(self.ability), int):
            parts[self.ability.title()] = ability
        self.sources.append(", ".join(f"{name} {rank}" for name, rank in parts.items() if rank))
        return sum(parts.values())

    def _describe(self, ranks: list[int]) -> str:
        """In the words of a stat block. What is left unsaid comes from the power."""
        draft, power, first = self.draft, self.power, self.effects[0].name
        parts = [self._words(each, rank) for each, rank in zip(self.effects, ranks, strict=True)]
        if len(parts) > 1 and power:
            draft.not_modelled = [
                each for each in draft.not_modelled if not each.startswith(f"{self.name}: linked")
            ]
            if ALIASES[power.name][0] in (each.name for each in self.effects[1:]) and not power.linked:
                # A linked effect hangs on the first of its line.
                power.linked = True
                words = "; ".join([first.title(), *LIMITED.findall(power.text)])  # Its limits hold for both.
                draft.powers.insert(
                    0, Power(first, ranks[0], words, self.name, array=power.array, partners=[power])
                )
        return "Strength-based " * (self.ability == "strength" and first == "damage") + " linked to ".join(
            parts
        )

    def _words(self, effect: _Effect, rank: int) -> str:
        usual, said, subject = base_dc(effect.name, Rules()), self._said(effect.name), ""
        words = [f"DC {usual + rank}"]
        if (base := effect.base_dc.number()) not in (0, usual):
            self.draft.disagreements.append(
                f"{self.name} has DC {base + rank} in Foundry, but {effect.name.title()} {rank} "
                f"has DC {usual + rank}, which is used"
            )
        if defense := effect.defense.choice(DEFENSES):
            words.append(f"resisted by {defense}")
            self._compare("is resisted by", defense, said.get("resisted_by"))
        if effect.name == "affliction":
            words.append(self._conditions(said.get("conditions", ())))
        elif effect.name == "damage":
            self._check_damage_track()
        elif subject := self.field["repeat.weaken.targetAbility"].choice(ABILITIES | DEFENSES):
            self._compare("weakens", subject, said.get("weakens"))
        return f"{f'{effect.name} {subject}'.strip().title()} {rank} ({'; '.join(filter(None, words))})"

    def _compare(self, verb: str, listed: str, in_power: str | None) -> None:
        if in_power and in_power.lower()[:3] != listed[:3]:
            self.draft.disagreements.append(
                f"{self.name} {verb} {listed.title()} in the attack list, which is used, "
                f"but {'by ' * verb.endswith('by')}{in_power.title()} in its power"
            )

    def _degree(self, statuses: Field) -> str:
        names = []
        for status in statuses.entries():
            key = status["id"] if isinstance(status.value, dict) else status
            name = key.choice(dict(zip(CONDITIONS, CONDITIONS, strict=True)) | vocabulary.CONDITIONS)
            status.skip()
            if name in CONDITIONS:
                names.append(name)
            elif name:
                self.draft.not_modelled.append(f"{self.name}: {name}")
        return " and ".join(dict.fromkeys(names))

    def _conditions(self, fuller: list[str]) -> str:
        if self.flat:
            lists = [self.field[f"afflictionechec.e{degree + 1}"] for degree in range(THIRD_DEGREE)]
        else:
            lists = [each["status"] for each in self.field["repeat.affliction"].entries()]
        degrees = [self._degree(each) for each in lists]
        for beyond, degree in zip(lists[THIRD_DEGREE:], degrees[THIRD_DEGREE:], strict=True):
            if degree not in ("", degrees[THIRD_DEGREE - 1]):
                beyond.refuse(f"is {degree}, at a degree beyond the third")
        degrees = degrees[:THIRD_DEGREE]
        while degrees and not degrees[-1]:
            degrees.pop()
        # Importers keep one condition of each degree, and the power's text has them all.
        if len(fuller) >= len(degrees) and all(a in b for a, b in zip(degrees, fuller, strict=False)):
            return ""
        self.sources.append(" / ".join(each or NO_CONDITION for each in degrees))
        ordinals = ("1st", "2nd", "3rd")
        return ", ".join(
            f"{nth} degree: {each}" for nth, each in zip(ordinals, degrees, strict=False) if each
        )

    def _check_damage_track(self) -> None:
        if self.flat:
            track = self.field["dmgechec"]
            statuses, wounds = DAMAGE_TRACK, [track[f"v{degree}"].number(1) for degree in "1234"]
        else:
            track = self.field["repeat.dmg"]
            statuses = [[each.text() for each in degree["status"].entries()] for degree in track.entries()]
            wounds = [degree["value"].number() for degree in track.entries()]
        if wounds and (statuses != DAMAGE_TRACK or wounds not in _USUAL_WOUNDS):
            track.refuse("gives its own results for the degrees of Damage; the usual ones are used")

    def _fill_blank(self, line: Line) -> bool:
        """An attack with a name and a bonus, but neither Damage nor Affliction ticked."""
        draft, name = self.draft, self.name
        self.field.skip("repeat save.dmg save.affliction")
        if self.power:
            defense = self._at("save.other.type").choice(DEFENSES)
            line.text = f"resisted by {defense}" * (defense not in ("", "toughness"))
            draft.notes.append(f"{name} has no effect in the attack list, so its power's is used.")
        elif self.unarmed and draft.strength is not None:
            line.text = f"Damage {draft.strength}"
            draft.notes.append(f"{name} has no effect in the attack list, so Strength Damage is assumed.")
        else:
            draft.not_modelled.append(f"{name} (an attack with no Damage or Affliction filled in)")
            return False
        return True
