"""The words that say when, or for whom, a power works."""

from mmstats.importers.common.phrases import pattern
from mmstats.importers.common.powers import Power

HALF = pattern(r"(?:limited ?(?:to|[:(-])? ?)?half(?: ?-? ?effect)?")
LIMIT = pattern(
    r"\b(?:limited|source|only|unreliable|fades|custom|concentration|check required"
    r"|passive|blending|uncontrolled|quirk)\b"
    r"[^,;)\]]{0,40}"
)
PROVISO = pattern(
    r"(?<=[(\[,;]) ?(?:not|except|unless|vs|versus|against|when|while|in)\b(?! imp)[^,;)\]]{1,40}"
)
_GUARDS = ("impervious", "protection", "force field", "regeneration", "concealment", "invisibility")
"""Powers that a proviso limits. Beside an attack or an Immunity the same words say what it meets."""
_HARMLESS_LIMIT = pattern(r"limited ?(?:to|[:(-])? ?(?:others|gliding|platform|wings)|only others")
PERMANENT = pattern(r"\b(?:permanent|innate)\b")
FOR_OTHERS = pattern(r"affects only others|others only")
NOT_FOR_ONESELF = pattern(rf"\battack\b(?! \d)|affects only objects|{FOR_OTHERS.pattern}")


def limit_of(power: Power) -> str:
    """A limit that cannot be evaluated, if the power has one."""
    text = FOR_OTHERS.sub("", HALF.sub("", power.text))
    limits = [*LIMIT.finditer(text), *(PROVISO.finditer(text) if power.name in _GUARDS else ())]
    found = (each[0].replace(" (", ": ").replace(" [", ": ").strip() for each in limits)
    return next((limit for limit in found if not _HARMLESS_LIMIT.match(limit)), "")
