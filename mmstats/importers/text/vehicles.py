"""Vehicles and headquarters among the equipment. Their armor, engines and guns are not their owner's."""

import re

from mmstats.importers.common.other_programs import VEHICLES_LEFT_OUT
from mmstats.importers.common.phrases import masked, pattern, tidy_name
from mmstats.importers.common.powers import ranked_effects
from mmstats.importers.common.sheet_drafts import Draft

_OWN_TOUGHNESS = pattern(r"(?:^|[,;:(]|\d)\s{0,3}tou(?:gh(?:ness)?)?:? \d")
_BODY = pattern(
    r"\b(?:size|medium|large|huge|gargantuan|colossal|awesome)\b|\bdef(?:ense)?:? \d|\bheadquarters\b"
)
_HEADED = re.compile(
    r"(?ims)^(?P<name>vehicles?|headquarters|HQ):?(?: \([^()\n]{1,30}\))?$"
    r".*?(?=^(?:weapons?|armou?r|gear|other)\b[^\n:]{0,12}:?$|\Z)"
)
_ENTRY = re.compile(
    r"(?:^|(?<=[,;.\n•]))(?P<name>[^,;.:(\n•]{1,60}(?:: [^,;.:(\n•]{1,60}(?=[(:]))?)"
    r"(?:(?:: ?)?\(\0*\)|: (?:[^;\n(]|(?<=,)\n){1,200}(?=[;\n]|\Z))"
)


def without_vehicles(text: str, draft: Draft) -> str:
    """Only these have a size and a Toughness of their own. The note names each effect that goes with them."""
    names = []
    for kind in (_HEADED, _ENTRY):
        for found in reversed(list(kind.finditer(masked(text)))):
            words = text[found.start() : found.end()]
            if _OWN_TOUGHNESS.search(words) and _BODY.search(words):
                effects = ", ".join(each for _, _, each in ranked_effects(words))
                names.append(tidy_name(found["name"]) + f" ({effects})" * bool(effects))
                text = text[: found.start()] + text[found.end() :]
    draft.notes += [f"{VEHICLES_LEFT_OUT}{', '.join(reversed(names))}."] * bool(names)
    return text
