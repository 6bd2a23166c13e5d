"""What an attack needs and its sheet leaves out."""

from typing import Any

from mmstats.characters.attacks import NO_CONDITION, ONLY_FOR
from mmstats.importers.common import effects
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL
from mmstats.rules.effects import THIRD_DEGREE


def settled(fields: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    """Only the fields that suit the effect, with a note on each that had to be assumed."""
    effect, rank, name, assumed = fields["effect"], fields["rank"], fields["name"], []
    barred = {key for owner, keys in ONLY_FOR.items() if owner != effect for key in keys}
    barred |= {"accurate", "inaccurate"}
    if effect == "weaken" and fields.get("progressive"):
        assumed.append("it is not Progressive")
    fields = {key: value for key, value in fields.items() if key not in barred}
    for key, unranked, most in (
        ("penetrating", rank, rank),
        ("affects_corporeal", rank, rank),
        ("affects_insubstantial", 1, 2),
        ("improved_critical", 1, MAX_IMPROVED_CRITICAL),
        ("limited_degree", 1, 2),
    ):
        if key in fields:
            fields[key] = max(min(unranked if fields[key] is None else fields[key], most), 0)
    if not fields.get("area"):
        fields.pop("dodge_negates", None)
    for key, stand_in in (("resisted_by", "dodge"), ("overcome_by", "fortitude")):
        if key == "overcome_by" and fields.get(key) in ("damage", "strength", "sleight"):
            fields[key] = "damage"
        elif key in fields and not effects.as_defense(fields[key]):
            assumed.append(f"{key.replace('_', ' ')} {stand_in.title()} in place of {fields[key].title()}")
            fields[key] = stand_in
        elif key in fields:
            fields[key] = effects.as_defense(fields[key])
    if effect in ("affliction", "weaken") and "resisted_by" not in fields:
        assumed.append("resisted by Fortitude")
    if effect == "weaken" and "weakens" not in fields:
        assumed.append(f"it weakens {'Awareness' if fields.get('resisted_by') == 'will' else 'Stamina'}")
    if fields.get("conditions"):
        limited = fields.pop("limited_degree", 0)
        limited *= NO_CONDITION not in fields["conditions"]  # Its empty degrees are the limited ones.
        fields["conditions"] = fields["conditions"][: THIRD_DEGREE - limited]
        assumed += [f"it has only {len(fields['conditions'])} of three degrees"] * (
            len(fields["conditions"]) < THIRD_DEGREE - limited
            and fields["conditions"] != effects.ALIASES["snare"][1]["conditions"]
        )
    elif effect == "affliction" and not fields.get("one_sense"):
        assumed.append("dazed, stunned and incapacitated as its conditions")
    notes += [f"{name}, assumed: {'; '.join(assumed)}."] * bool(assumed)
    return fields
