"""Putting a sheet's attack lines and its powers together into attacks."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from mmstats.characters.registry import FURTHER_POWERS, Bearing, effects_that_are
from mmstats.display import in_words
from mmstats.importers.common import distances, effects, gear, usage
from mmstats.importers.common.attack_fields import FieldReader
from mmstats.importers.common.attack_finishing import DELIVERY, finished, limit_in
from mmstats.importers.common.attack_matching import Matcher
from mmstats.importers.common.attack_numbers import assumed_bonus, improved_critical, line_rank, power_rank
from mmstats.importers.common.effects import ALIASES, Mention
from mmstats.importers.common.limits import limit_of
from mmstats.importers.common.phrases import likeness, pattern, words_of
from mmstats.importers.common.power_traits import obscures
from mmstats.importers.common.powers import Power, split_powers
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.importers.common.switches import usually_holds

MOST_ATTACKS = 50
_SHOOTS = pattern(
    r"\b(?:throw|thrown|throwing|pistol|rifle|gun|handgun|shotgun|bow|crossbow|blaster|revolver|shuriken|sling"
    r"|grenade|ranged|taser|launcher|cannon|smg|boomerang|javelin)s?\b"
)
_SOUNDS_RANGED = pattern(r"(?:blast|bolt|beam|\bray|\bshot|missile)s?\b")
_VARIES = pattern(r"\bvar(?:y|ies|ious)\b")
_OTHER_EFFECT = pattern(
    rf"\b(?:{'|'.join([*effects_that_are(Bearing.MAJOR, Bearing.MINOR), *FURTHER_POWERS])}|concealment)"
    r"(?: attack)? ?\d"
)
_NOT_AT_FOES = pattern(r"only objects|objects only|affects objects \(?only")


class Limited(NamedTuple):
    """An attack that works only sometimes, and whether that is taken to be now."""

    name: str
    attack: dict[str, Any]
    on: bool


class Armament:
    """The attacks of a draft, as tables of fields. What was assumed or left out goes to the draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.attacks, self.limited = draft, list[dict[str, Any]](), list[Limited]()
        self.matcher, self.reader = Matcher(draft), FieldReader(draft)
        self.varying: list[Line] = []
        self.guessed: list[str] = []
        self.ranged_by_name: list[str] = []
        self.matched_by_rank: list[str] = []
        for line in draft.lines:
            self._add_line(line)
        for power in self.matcher.powers:
            if id(power) not in self.matcher.used:
                self._add_power(power)
        self._report()

    def _report(self) -> None:
        draft = self.draft
        for line in self.varying:
            if not (self.guessed and _VARIES.search(line.text)):
                draft.not_modelled.append(f"{line.name} (an attack line with no effect that we can read)")
        described = [f"{name} ({', '.join(words)})" for name, words in self.reader.described_by_name.items()]
        for words, listed in (
            ("Not in the attack list, so worked out from the powers", self.guessed),
            ("Matched to a power by rank alone", self.matched_by_rank),
            ("Taken as ranged from the name alone", self.ranged_by_name),
            ("Descriptors guessed from the name", described),
        ):
            draft.notes += [f"{words}: {in_words(listed)}."] if listed else []

    def _add_line(self, line: Line) -> None:
        draft, found, dc = self.draft, effects.mentions(line.text), effects.printed_dc(line.text)
        grab = re.search(r"(?i)\bstr(?:ength)? (\d{1,2}),? grab", line.text)
        if (words_of(line.name) == {"grab"} or "DC Spec" in line.text) and not found:
            return  # Anyone may grab; a fight plays it from Strength.
        if self.matcher.is_linked_part(line):
            return
        if "effect" in line.known:
            found = [Mention(line.known["effect"], line.known.get("rank"), 0, 0), *found[1:]]
        elif grab:
            found = [Mention("move object", int(grab[1]), 0, 0)]
        elif not found and _OTHER_EFFECT.search(line.text):
            self._add_other(line)
            return
        power = self.matcher.power_for(
            line, found[0].effect if found else None, found[0].rank if found else None
        )
        if not power and (weapon := gear.standard_weapon(line.name)) and not found and dc is not None:
            # The book says what it is, and the line's DC how strong.
            line = replace(line, text=f"{weapon} {line.text}", rank_from_dc=True)
            found = effects.mentions(line.text)[:1]
            draft.not_modelled += [f"{line.name}: {part}" for part in [gear.left_out(weapon)] if part]
        if not found and (dc is not None or power):
            found = [Mention(power.name if power else self._unnamed_effect(line), None, 0, 0)]
        rank = line_rank(draft, line, found[0], dc, power) if found else None
        if rank is None:
            self.varying.append(line)
            return
        words = [line.source, power.source if power else ""]
        draft.sources[f"attack {line.name}"] = "; ".join(filter(None, words))
        if power:
            self.matcher.used.add(id(power))
            self.matched_by_rank += [] if likeness(line.name, power.title) else [f"{line.name} ({power})"]
        cuts = [0, *(each.start for each in found[1:]), len(line.text)]
        fields = self.reader.fields(line.name, found[0].alias, rank, power, line.text[: cuts[1]], line.known)
        whole = effects.stated(line.text, fields["effect"])
        fields |= {
            name: whole[name] for name in DELIVERY if name in whole and whole[name] is not None
        } | line.known
        shoots = _SHOOTS.search(line.name) or (_SOUNDS_RANGED.search(line.name) and not power)
        if shoots and "range" not in fields and fields["effect"] != "move object" and line.bonus is not None:
            fields["range"] = "ranged"
            self.ranged_by_name += [] if line.name.lower() in ("throw", "ranged") else [line.name]
        if line.bonus is None and _is_aimed(fields):
            fields["bonus"] = assumed_bonus(draft, fields, power, self.varying, self.attacks)
            draft.notes.append(f"{line.name} has no attack bonus; {fields['bonus']:+} is assumed.")
        else:
            fields["bonus"] = line.bonus
        partners = list(power.partners if power else [])
        linked = [
            self.reader.fields(
                line.name,
                each.alias,
                each.rank or rank,
                _take(partners, each.effect),
                line.text[start:end],
                {},
            )
            for each, start, end in zip(found[1:], cuts[1:], cuts[2:], strict=False)
        ]
        fields["improved_critical"] = improved_critical(draft, fields, line.text, power, line.known)
        fields |= distances.of_attack(fields, [power.text if power else "", line.text], draft)
        if attack := finished(
            draft, fields | {"rank": rank}, linked + self.reader.partners(line.name, partners)
        ):
            limit = limit_in(fields["words"])
            self._keep(attack, limit, usually_holds(limit, otherwise=True))

    def _add_other(self, line: Line) -> None:
        """A line for a power that is no attack."""
        draft = self.draft
        if any(likeness(line.name, power.title) == 1 for power in draft.powers):
            return
        if power := next(filter(obscures, split_powers(line.text)), None):
            draft.powers.append(replace(power, label=line.name, text=line.text))
        else:
            draft.not_modelled.append(f"{line.name} ({line.text.strip('() ')[:60]})")

    def _keep(self, attack: dict[str, Any], limit: str, on: bool) -> None:
        if limit:
            self.limited.append(Limited(f"{attack['name']} ({limit})", attack, on))
        else:
            self.attacks.append(attack)

    @property
    def in_use(self) -> list[dict[str, Any]]:
        return [*self.attacks, *(each.attack for each in self.limited if each.on)]

    def _unnamed_effect(self, line: Line) -> str:
        """With only a DC, it is Damage unless something other than Toughness resists it."""
        if effects.stated(line.text, "damage").get("resisted_by", "toughness").startswith("tou"):
            return "damage"
        self.draft.notes.append(f"{line.name} names no effect; it is taken as an Affliction.")
        return "affliction"

    def _add_power(self, power: Power) -> None:
        draft, rank = self.draft, power_rank(self.draft, power)
        if rank is None or _NOT_AT_FOES.search(power.text):
            draft.not_modelled.append(str(power))
            return
        fields = self.reader.fields(power.title, power.name, rank, power, "", {})
        if re.search(r"(?i)\breaction\b", fields["words"]) and not _is_aura(fields):
            draft.not_modelled.append(f"{power} (a reaction that is no aura)")
            return
        aimed = _is_aimed(fields)
        fields["bonus"] = assumed_bonus(draft, fields, power, self.varying, self.attacks) if aimed else None
        fields["improved_critical"] = improved_critical(draft, fields, "", power, {})
        fields |= distances.of_attack(fields, [power.text], draft)
        attack = finished(draft, fields, self.reader.partners(power.title, power.partners))
        if not attack or any(_alike(attack, each) for each in self.in_use):
            return
        limit = limit_in(power.text)
        if not (limit or fields.get("one_sense") or "limited_degree" in fields):
            limit = limit_of(replace(power, text=usage.without_usage(power.text)))
        self._keep(attack, limit, usually_holds(limit))
        if not limit or usually_holds(limit):
            draft.sources.setdefault(f"attack {power.title}", power.source)
            self.guessed.append(power.title + (f" {fields['bonus']:+}" if aimed else ""))


def _is_aura(fields: dict[str, Any]) -> bool:
    close = fields.get("range", "close") == "close" and fields["effect"] != "move object"
    return close and not fields.get("area") and usage.is_aura(fields["words"])


def _is_aimed(fields: dict[str, Any]) -> bool:
    return not (fields.get("area") or fields.get("range") == "perception" or _is_aura(fields))


def _take(partners: list[Power], effect: str) -> Power | None:
    at = next(
        (at for at, each in enumerate(partners) if each.name in ALIASES and ALIASES[each.name][0] == effect),
        None,
    )
    return None if at is None else partners.pop(at)


def _alike(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """The same attack under the same name, or under none, as when equipment repeats a power."""
    same = all(
        one.get(key) == other.get(key) for key in ("effect", "rank", "area", "conditions", "resisted_by")
    )
    return likeness(one["name"], other["name"]) >= 0.5 and same
