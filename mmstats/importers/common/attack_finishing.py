"""From the fields that were read for an attack to ones that are valid. What will not fit is reported."""

from typing import Any

from mmstats.characters.attacks import Attack
from mmstats.errors import InputError
from mmstats.importers.common import effects, outright, usage
from mmstats.importers.common.assumptions import settled
from mmstats.importers.common.sheet_drafts import Draft

DELIVERY = ("bonus", "range", "area", "dodge_negates", "improved_critical", "multiattack", "array", "power")
"""How an attack arrives, which its linked effects share."""


def finished(draft: Draft, fields: dict[str, Any], linked: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The fields as `Attack` takes them, or None if it cannot."""
    name, fields = fields["name"], settled(fields, draft.notes)
    words, held = fields.pop("words"), fields.pop("held")
    fields["improved_critical"] = fields["improved_critical"] or None
    if fields.get("area") or fields.get("range") == "perception":
        if fields.get("multiattack"):
            draft.not_modelled.append(f"{name}: Multiattack with no attack check")
        fields |= dict.fromkeys(("bonus", "improved_critical", "multiattack"))
    parts = [
        {
            key: value
            for key, value in settled(each, draft.notes).items()
            if key not in (*DELIVERY, "words", "held")
        }
        for each in linked
    ]
    for candidate in (fields | {"linked": parts or None}, fields):
        try:
            Attack(**candidate)
        except InputError:
            continue
        draft.not_modelled += [f"{name}: its linked effects"] * (candidate is fields and bool(parts))
        attack = _modified(draft, candidate, words, "; ".join(each["words"] for each in linked))
        held = held and not (attack.get("area") or attack.get("reaction"))
        return _with_outright(draft, attack | ({"disarmable": True} if held else {}), words)
    draft.not_modelled.append(f"{name} (an attack that could not be read)")
    return None


def _with_outright(draft: Draft, attack: dict[str, Any], words: str) -> dict[str, Any]:
    for name, value in outright.fields(words).items():
        try:
            Attack(**attack | {name: value})
        except InputError as error:
            draft.unread.append(str(error))
        else:
            attack = attack | {name: value}
    return attack


def _modified(draft: Draft, attack: dict[str, Any], words: str, of_linked: str) -> dict[str, Any]:
    """With the modifiers of its use. Any that it cannot take, or a linked effect has, is listed."""
    own = usage.usages(words, attack["rank"])
    attack, left = usage.applied(attack, own, draft.notes)
    had = [each.name for each in own]
    left += [each.name for each in usage.usages(of_linked, attack["rank"]) if each.name not in had]
    left += [each.title() for each in effects.UNMODELLED.findall(f"{words}; {of_linked}")]
    left += [limit for limit in [limit_in(of_linked)] if limit not in ("", limit_in(words))]
    if extras := [each for each in dict.fromkeys(left) if (each, attack["effect"]) != ("Broad", "nullify")]:
        draft.not_modelled.append(f"{attack['name']}: {', '.join(extras)}")
    return attack


def limit_in(words: str) -> str:
    found = effects.LIMITED.findall(effects.USES.sub("", words))
    limits = (each.replace(" (", ": ").strip(" ).") for each in found)
    return max(limits, key=len, default="")
