"""The fields that the words of an attack's line and of its power give."""

from typing import Any

from mmstats.importers.common import effects, outright, usage
from mmstats.importers.common.attack_numbers import power_rank
from mmstats.importers.common.effects import ALIASES, STRENGTH_BASED
from mmstats.importers.common.phrases import words_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft


class FieldReader:
    """`described_by_name` has the descriptors that were guessed from an attack's name alone."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.described_by_name = draft, dict[str, list[str]]()

    def fields(
        self, name: str, alias: str, rank: int, power: Power | None, text: str, known: dict[str, Any]
    ) -> dict[str, Any]:
        """What the effect's name implies, then what its power says, then what its line says.

        Its `words`, and whether it is `held`, are no fields of `Attack`: `finished` uses them up.
        """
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

    def partners(self, name: str, partners: list[Power]) -> list[dict[str, Any]]:
        harmful = (each for each in partners if each.name in ALIASES)
        return [
            self.fields(name, each.name, power_rank(self.draft, each) or 0, each, "", {}) for each in harmful
        ]
