"""Putting a sheet's attack lines and its powers together into attacks."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from mmstats.characters.attacks import Attack
from mmstats.characters.registry import FURTHER_POWERS, Bearing, effects_that_are
from mmstats.display import in_words
from mmstats.errors import InputError
from mmstats.importers.common import distances, effects, gear, outright, usage
from mmstats.importers.common.assumptions import settled
from mmstats.importers.common.effects import ALIASES, STRENGTH_BASED, Mention
from mmstats.importers.common.phrases import likeness, pattern, words_of
from mmstats.importers.common.powers import Power, split_powers
from mmstats.importers.common.protections import limit_of, obscures
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.importers.common.switches import usually_holds
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL
from mmstats.rules.effects import base_dc
from mmstats.rules.options import Rules
from mmstats.rules.traits import ACCURATE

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
_DELIVERY = ("bonus", "range", "area", "dodge_negates", "improved_critical", "multiattack", "array", "power")


class Limited(NamedTuple):
    """An attack that works only sometimes, and whether that is taken to be now."""

    name: str
    attack: dict[str, Any]
    on: bool


class Armament:
    """The attacks of a draft, as tables of fields. What was assumed or left out goes to the draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.attacks, self.limited = draft, list[dict[str, Any]](), list[Limited]()
        self.powers = [
            each for each in draft.powers if each.name in ALIASES and each.text and not each.linked
        ]
        self.claims = {
            id(power): line
            for power in self.powers
            for line in draft.lines
            if likeness(line.name, power.title) == 1
        }
        self.used: set[int] = set()
        self.varying: list[Line] = []
        self.guessed: list[str] = []
        self.ranged_by_name: list[str] = []
        self.matched_by_rank: list[str] = []
        self.described_by_name: dict[str, list[str]] = {}
        self.areas = {id(each) for each in self.powers if effects.is_area(each.text)}
        for line in draft.lines:
            self._add_line(line)
        for power in self.powers:
            if id(power) not in self.used:
                self._add_power(power)
        self._report()

    def _report(self) -> None:
        draft = self.draft
        for line in self.varying:
            if not (self.guessed and _VARIES.search(line.text)):
                draft.not_modelled.append(f"{line.name} (an attack line with no effect that we can read)")
        described = [f"{name} ({', '.join(words)})" for name, words in self.described_by_name.items()]
        for words, listed in (
            ("Not in the attack list, so worked out from the powers", self.guessed),
            ("Matched to a power by rank alone", self.matched_by_rank),
            ("Taken as ranged from the name alone", self.ranged_by_name),
            ("Descriptors guessed from the name", described),
        ):
            draft.notes += [f"{words}: {in_words(listed)}."] if listed else []

    def _power_for(self, line: Line, effect: str | None, rank: int | None) -> Power | None:
        """The power of the same name, or failing that the one with the same effect, rank and area."""
        area = effects.is_area(line.text) or bool(line.known.get("area"))

        def score(power: Power) -> float:
            claimed = self.claims.get(id(power), line) is not line and likeness(line.name, power.title) < 1
            if claimed or effect not in (None, ALIASES[power.name][0]):
                return 0
            named, based = likeness(line.name, power.title), STRENGTH_BASED.search(power.text)
            same = power.rank == rank and not based and area == (id(power) in self.areas)
            free = id(power) not in self.used and "unarmed" not in line.name.lower() and not power.equipment
            fits = same or (named >= 0.5 and (based or named == 1 or rank is None))
            return (named if fits else 0) + (0.3 if same and free else 0)

        best = max(self.powers, key=score, default=None)
        return best if best and score(best) >= 0.3 else None

    def _add_line(self, line: Line) -> None:
        draft, found, dc = self.draft, effects.mentions(line.text), effects.printed_dc(line.text)
        grab = re.search(r"(?i)\bstr(?:ength)? (\d{1,2}),? grab", line.text)
        if (words_of(line.name) == {"grab"} or "DC Spec" in line.text) and not found:
            return  # Anyone may grab; a fight plays it from Strength.
        if self._is_linked_part(line):
            return
        if "effect" in line.known:
            found = [Mention(line.known["effect"], line.known.get("rank"), 0, 0), *found[1:]]
        elif grab:
            found = [Mention("move object", int(grab[1]), 0, 0)]
        elif not found and _OTHER_EFFECT.search(line.text):
            self._add_other(line)
            return
        power = self._power_for(line, found[0].effect if found else None, found[0].rank if found else None)
        if not power and (weapon := gear.standard_weapon(line.name)) and not found and dc is not None:
            # The book says what it is, and the line's DC how strong.
            line = replace(line, text=f"{weapon} {line.text}", rank_from_dc=True)
            found = effects.mentions(line.text)[:1]
            draft.not_modelled += [f"{line.name}: {part}" for part in [gear.left_out(weapon)] if part]
        if not found and (dc is not None or power):
            found = [Mention(power.name if power else self._unnamed_effect(line), None, 0, 0)]
        rank = self._rank(line, found[0], dc, power) if found else None
        if rank is None:
            self.varying.append(line)
            return
        words = [line.source, power.source if power else ""]
        draft.sources[f"attack {line.name}"] = "; ".join(filter(None, words))
        if power:
            self.used.add(id(power))
            self.matched_by_rank += [] if likeness(line.name, power.title) else [f"{line.name} ({power})"]
        cuts = [0, *(each.start for each in found[1:]), len(line.text)]
        fields = self._fields(line.name, found[0].alias, rank, power, line.text[: cuts[1]], line.known)
        whole = effects.stated(line.text, fields["effect"])
        fields |= {
            name: whole[name] for name in _DELIVERY if name in whole and whole[name] is not None
        } | line.known
        shoots = _SHOOTS.search(line.name) or (_SOUNDS_RANGED.search(line.name) and not power)
        if shoots and "range" not in fields and fields["effect"] != "move object" and line.bonus is not None:
            fields["range"] = "ranged"
            self.ranged_by_name += [] if line.name.lower() in ("throw", "ranged") else [line.name]
        if line.bonus is None and _is_aimed(fields):
            fields["bonus"] = self._assumed_bonus(fields, power)
            draft.notes.append(f"{line.name} has no attack bonus; {fields['bonus']:+} is assumed.")
        else:
            fields["bonus"] = line.bonus
        partners = list(power.partners if power else [])
        linked = [
            self._fields(
                line.name,
                each.alias,
                each.rank or rank,
                _take(partners, each.effect),
                line.text[start:end],
                {},
            )
            for each, start, end in zip(found[1:], cuts[1:], cuts[2:], strict=False)
        ]
        fields["improved_critical"] = self._critical(fields, line.text, power, line.known)
        fields |= distances.of_attack(fields, [power.text if power else "", line.text], draft)
        if attack := self._finish(fields | {"rank": rank}, linked + self._partners(line.name, partners)):
            limit = _limit(fields["words"])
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

    def _is_linked_part(self, line: Line) -> bool:
        """Hero Lab lists each effect of a linked group as an attack; the first one carries the others."""
        return any(
            part.label != power.label and part.name in ALIASES and likeness(line.name, part.label) == 1
            for power in self.powers
            for part in power.partners
        )

    def _unnamed_effect(self, line: Line) -> str:
        """With only a DC, it is Damage unless something other than Toughness resists it."""
        if effects.stated(line.text, "damage").get("resisted_by", "toughness").startswith("tou"):
            return "damage"
        self.draft.notes.append(f"{line.name} names no effect; it is taken as an Affliction.")
        return "affliction"

    def _rank(self, line: Line, mention: Mention, dc: int | None, power: Power | None) -> int | None:
        by_dc = None if dc is None else dc - base_dc("damage" if mention.effect == "damage" else "", Rules())
        based = STRENGTH_BASED.search(line.text)
        if (
            by_dc is not None
            and mention.effect != "move object"
            and (mention.rank is None or based or line.rank_from_dc)
        ):
            return by_dc
        if mention.rank is None:
            return self._power_rank(power) if power else None
        if based and (strength := self.draft.strength) and "rank" not in line.known:
            # Some print the ranks that are added to Strength, and some the sum.
            added = power.rank == mention.rank if power else mention.rank <= strength
            rank = mention.rank + strength * added
            self.draft.notes.append(f"{line.name} is Strength-based; its whole rank is taken as {rank}.")
            return rank
        if (
            by_dc not in (None, mention.rank)
            and mention.effect != "move object"
            and not self._is_dodge_dc(line, mention, dc)
        ):
            self.draft.disagreements.append(
                f"{line.name} has rank {mention.rank}, which is used, but DC {dc}"
            )
        return mention.rank

    @staticmethod
    def _is_dodge_dc(line: Line, mention: Mention, dc: int | None) -> bool:
        return (
            "area" in line.text.lower()
            and dc == base_dc("", Rules()) + (mention.rank or 0)
            and "dodge" in line.text.lower()
        )

    def _power_rank(self, power: Power) -> int | None:
        if not STRENGTH_BASED.search(power.text):
            return power.rank
        return None if self.draft.strength is None else self.draft.strength + (power.rank or 0)

    def _fields(
        self, name: str, alias: str, rank: int, power: Power | None, text: str, known: dict[str, Any]
    ) -> dict[str, Any]:
        """What the effect's name implies, then what its power says, then what its line says."""
        effect, implied = ALIASES[alias]
        fields = (
            {"name": name, "effect": effect, "rank": rank}
            | (ALIASES[power.name][1] if power else {})
            | implied
        )
        words = f"{power.text if power else ''} {text}"
        aura = "energy aura" in (alias, power.name if power else "") and "reaction" not in words.lower()
        fields["words"] = f"{power.text if power else ''}; {text}{'; Reaction' * aura}"
        fields["held"] = usage.is_held(name, power, words)
        fields |= (effects.stated(power.text, effect) if power else {}) | effects.stated(text, effect) | known
        if (listed := outright.descriptors(words)) is not None:
            fields["descriptors"] = listed
        elif described := effects.descriptors(f"{name} {power.label if power else ''} {words}"):
            guessed = [each for each in described if each not in f"{name} {words}".lower()]
            if guessed and "descriptors" not in fields and effects.descriptors(words) != described:
                self.described_by_name[name] = guessed
            fields.setdefault("descriptors", described)
        strength, bare = self.draft.strength, effect == "damage" and words_of(name) == {"unarmed"}
        if (
            effect == "damage"
            and (bare or STRENGTH_BASED.search(words))
            and strength is not None
            and rank >= strength
        ):
            fields["added_to_strength"] = rank - strength
        if power and (power.equipment or power.array):
            fields |= {"power": False} if power.equipment else {"array": f"Array {power.array}"}
        if effect == "nullify":
            self._aim_nullify(fields, words)
        return fields

    def _aim_nullify(self, fields: dict[str, Any], words: str) -> None:
        name, wanted = fields["name"], usage.nullified(words)
        # An Immunity to what it counters is no defense against it.
        fields["descriptors"] = outright.descriptors(words)
        self.described_by_name.pop(name, None)
        fields["nullifies"] = wanted or None
        if wanted is None:
            self.draft.notes.append(f"{name}, assumed: it nullifies any power.")
        elif wanted:
            self.draft.notes.append(
                f"{name} works only on a foe with an attack whose descriptor is {wanted}."
            )

    def _partners(self, name: str, partners: list[Power]) -> list[dict[str, Any]]:
        harmful = (each for each in partners if each.name in ALIASES)
        return [self._fields(name, each.name, self._power_rank(each) or 0, each, "", {}) for each in harmful]

    def _assumed_bonus(self, fields: dict[str, Any], power: Power | None) -> int:
        usual = "ranged" if fields["effect"] == "move object" else "close"
        draft, close = self.draft, fields.get("range", usual) == "close"
        listed = [line.bonus for line in self.varying if line.bonus is not None]
        if listed and not close:
            return listed[0]
        accurate = ACCURATE * (_ranks(fields, "accurate") - _ranks(fields, "inaccurate"))
        kind, ability = ("Close", "fighting") if close else ("Ranged", "dexterity")
        if not isinstance(base := draft.abilities.get(ability), int):
            alike = [
                each["bonus"] for each in self.attacks if (each.get("range", "close") == "close") == close
            ]
            return max((each for each in alike if each is not None), default=draft.pl or 0)
        trained = [
            ranks
            for skill, ranks in draft.combat_skills.items()
            if skill.startswith(kind)
            and (likeness(skill.partition(":")[2], fields["name"]) or (not close and power))
        ]
        return base + max(trained, default=0) + draft.advantage(f"{kind} Attack") + accurate

    def _add_power(self, power: Power) -> None:
        draft, rank = self.draft, self._power_rank(power)
        if rank is None or _NOT_AT_FOES.search(power.text):
            draft.not_modelled.append(str(power))
            return
        fields = self._fields(power.title, power.name, rank, power, "", {})
        if re.search(r"(?i)\breaction\b", fields["words"]) and not _is_aura(fields):
            draft.not_modelled.append(f"{power} (a reaction that is no aura)")
            return
        aimed = _is_aimed(fields)
        fields["bonus"] = self._assumed_bonus(fields, power) if aimed else None
        fields["improved_critical"] = self._critical(fields, "", power, {})
        fields |= distances.of_attack(fields, [power.text], draft)
        attack = self._finish(fields, self._partners(power.title, power.partners))
        if not attack or any(_alike(attack, each) for each in self.in_use):
            return
        limit = _limit(power.text)
        if not (limit or fields.get("one_sense") or "limited_degree" in fields):
            limit = limit_of(replace(power, text=usage.without_usage(power.text)))
        self._keep(attack, limit, usually_holds(limit))
        if not limit or usually_holds(limit):
            draft.sources.setdefault(f"attack {power.title}", power.source)
            self.guessed.append(power.title + (f" {fields['bonus']:+}" if aimed else ""))

    def _critical(self, fields: dict[str, Any], text: str, power: Power | None, known: dict[str, Any]) -> int:
        """A printed range is the whole. Otherwise the advantage adds to a weapon's own ranks."""
        own, keen = (
            _ranks(fields, "improved_critical"),
            sum(each.rank for each in self.draft.keen_on(fields["name"])),
        )
        own = own if fields.get("improved_critical") != 0 else 0
        if own and ("improved_critical" in known or effects.CRITICAL.search(text)):
            return own
        # Sheets list a power's advantages among the character's too, but not a weapon's.
        return min(own + keen if power and power.equipment else max(own, keen), MAX_IMPROVED_CRITICAL)

    def _finish(self, fields: dict[str, Any], linked: list[dict[str, Any]]) -> dict[str, Any] | None:
        name, fields = fields["name"], settled(fields, self.draft.notes)
        words, held = fields.pop("words"), fields.pop("held")
        fields["improved_critical"] = fields["improved_critical"] or None
        if fields.get("area") or fields.get("range") == "perception":
            if fields.get("multiattack"):
                self.draft.not_modelled.append(f"{name}: Multiattack with no attack check")
            fields |= dict.fromkeys(("bonus", "improved_critical", "multiattack"))
        parts = [
            {
                key: value
                for key, value in settled(each, self.draft.notes).items()
                if key not in (*_DELIVERY, "words", "held")
            }
            for each in linked
        ]
        for candidate in (fields | {"linked": parts or None}, fields):
            try:
                Attack(**candidate)
            except InputError:
                continue
            self.draft.not_modelled += [f"{name}: its linked effects"] * (candidate is fields and bool(parts))
            attack = self._modified(candidate, words, "; ".join(each["words"] for each in linked))
            held = held and not (attack.get("area") or attack.get("reaction"))
            return self._with_outright(attack | ({"disarmable": True} if held else {}), words)
        self.draft.not_modelled.append(f"{name} (an attack that could not be read)")
        return None

    def _with_outright(self, attack: dict[str, Any], words: str) -> dict[str, Any]:
        for name, value in outright.fields(words).items():
            try:
                Attack(**attack | {name: value})
            except InputError as error:
                self.draft.unread.append(str(error))
            else:
                attack = attack | {name: value}
        return attack

    def _modified(self, attack: dict[str, Any], words: str, of_linked: str) -> dict[str, Any]:
        """With the modifiers of its use. Any that it cannot take, or a linked effect has, is listed."""
        own = usage.usages(words, attack["rank"])
        attack, left = usage.applied(attack, own, self.draft.notes)
        had = [each.name for each in own]
        left += [each.name for each in usage.usages(of_linked, attack["rank"]) if each.name not in had]
        left += [each.title() for each in effects.UNMODELLED.findall(f"{words}; {of_linked}")]
        left += [limit for limit in [_limit(of_linked)] if limit not in ("", _limit(words))]
        if extras := [
            each for each in dict.fromkeys(left) if (each, attack["effect"]) != ("Broad", "nullify")
        ]:
            self.draft.not_modelled.append(f"{attack['name']}: {', '.join(extras)}")
        return attack


def _limit(words: str) -> str:
    found = effects.LIMITED.findall(effects.USES.sub("", words))
    limits = (each.replace(" (", ": ").strip(" ).") for each in found)
    return max(limits, key=len, default="")


def _is_aura(fields: dict[str, Any]) -> bool:
    close = fields.get("range", "close") == "close" and fields["effect"] != "move object"
    return close and not fields.get("area") and usage.is_aura(fields["words"])


def _is_aimed(fields: dict[str, Any]) -> bool:
    return not (fields.get("area") or fields.get("range") == "perception" or _is_aura(fields))


def _ranks(fields: dict[str, Any], name: str) -> int:
    return (fields[name] or 1) if name in fields else 0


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
