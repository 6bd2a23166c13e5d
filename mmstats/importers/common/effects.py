"""The words that describe an attack, in an attack line or a power, as the fields of `Attack`."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from mmstats.characters.registry import ATTACK_EFFECTS, MODIFIERS, Bearing, modifiers_that_are
from mmstats.importers.common import outright
from mmstats.importers.common.phrases import DEFENSE, SIGNED, defense_named, one_line, pattern
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL
from mmstats.rules.conditions import CONDITIONS
from mmstats.rules.effects import THIRD_DEGREE
from mmstats.rules.traits import ABILITIES

ALIASES = {name: (effect.played_as, dict(effect.implies)) for name, effect in ATTACK_EFFECTS.items()}
"""Each name for an attack effect, and what the name implies."""
EFFECT = f"(?:{'|'.join(ALIASES)})"
TRAIT = f"(?:{'|'.join(ABILITIES)}|{DEFENSE}|str|sta|agl|dex|fgt|int|awe|pre)"
_RANKED = pattern(
    rf"(?<![a-z])({EFFECT})(?: (?:\(?{TRAIT}\b(?: ?(?:and|&|/|,) ?{TRAIT}\b){{0,4}}\)?|visual"
    r"|auditory|effect)|(?<=nullify)(?: (?!DC\b)[a-z]{2,14}){1,3})?"
    rf" ?:? ?(?:rank )?({SIGNED})(?!\d| ?(?:ft|feet|points?)\b)"
)
_RANK_FIRST = pattern(
    rf"(?<![\w-])([+-]\d{{1,4}})(?:-\d{{1,3}})? (?:[a-z&/-]{{1,20}},? ){{0,5}}?({EFFECT})\b"
)
_BARE = pattern(r"\b(damage|affliction|weaken|move object|nullify)\b")
_DC = pattern(rf"\bDC ?(?:[a-z/]{{1,20}} )?({SIGNED})")
_RESISTED = [
    pattern(each.replace("@", rf"({DEFENSE}|strength|agility)\b"))
    for each in (
        r"alternate resistance ?[:(\[-]? ?@",
        r"resisted (?:and overcome |& overcome |/ ?overcome )?(?:by|with):? @",
        r"\b(?:vs\.?|versus|against|DC(?: \d{1,2})?) @",
        rf"\b@(?: ?/ ?{DEFENSE})?,? (?:DC|save|check|damage|affliction|resist)",
        rf"(?:{EFFECT}) ?\d{{1,3}} ?\( ?@",
    )
]
_WEAKENS = pattern(rf"(?:\bweaken \(?|\baffects: )({TRAIT})\b|\b({TRAIT}) weaken\b")
_OVERCOME = pattern(rf"(?:overcome (?:by|with):? |\b{DEFENSE} ?/ ?(?={DEFENSE} DC))([a-z]{{3,15}})")
_SAME_CONDITION = {"immobilized": "immobile", "blinded": "blind", "unconscious": "incapacitated"}
_SAME_CONDITION |= {
    "daze": "dazed",
    "stun": "stunned",
    "incapacitate": "incapacitated",
    "paralyze": "paralyzed",
}
_CONDITION = pattern(rf"\b({'|'.join(CONDITIONS)})\b|\b({'|'.join(_SAME_CONDITION)})\b(?! (?!and)[a-z])")
_ORDINALS = ("1st", "2nd", "3rd", "first", "second", "third")
_DEGREE = pattern(rf"\b({'|'.join(_ORDINALS)})[\s-]degree\b")
_OF_USE = "|".join(each.words for each in MODIFIERS if each.of_use)
_PLAYED = [each for each in modifiers_that_are(Bearing.MODELLED) if not each.of_use]
EXPLANATION = (
    r" ?\((?:[^()]|\([^()]{0,40}\)){0,80}\)| ?\[[^\[\]]{0,80}\]"
    r"| ?(?::|-\x20|\x20(?=to\b|by\b))[^,;()\[\]]{0,80}"
)
"""The free words after a modifier's name."""
_ASIDE = pattern(
    r"\b(?:check required|side effect|resistible|sense-? ?dependent|activation|reaction)\b"
    rf"(?: ?\d{{1,2}}\b)?(?:{EXPLANATION})"
)
USES = pattern(r"\b(?:limited(?: to|:)? )?(\d{1,2}|five|limited) uses\b")
_RANKED_MODIFIERS = [each for each in _PLAYED if each.flat or each.field == "limited_degree"]
_SWITCHES = {each.field: pattern(rf"\b{each.words}") for each in _PLAYED if each not in _RANKED_MODIFIERS} | {
    "one_sense": pattern(
        r"\b(?:visual(?:ly)?|vision|sight|hearing|auditory|one sense) (?:only|impaired|disabled|unaware)"
        r"|\blimited(?: to|:)? (?:one sense|visual|vision|sight|hearing|auditory)"
    ),
    "area": pattern(r"\barea\b|\b(?:burst|cone|cloud|cylinder|line|shapeable) (?=damage|affliction|weaken)"),
    "dodge_negates": pattern(
        r"\b(?:perception|visual|auditory|hearing|sight)\)?,? area\b|\barea[ :(-]{1,3}(?:\w{1,9} )?perception"
    ),
}
_DENIED = pattern(
    rf"\b(?:no|not|non|without)[\s-](?:impervious|area|{_OF_USE}"
    rf"|{'|'.join(each.words for each in _PLAYED)})\b"
    r"(?: \d{1,2})?"
)
_PERCEPTION = pattern(r"\bperception\b(?!\)?,? area)|increased range 2\b")
_AT_RANGE = pattern(r"\branged\b|(?:^|\()range(?=,| damage)|increased range|\bthrown\b")
_CLOSE = pattern(r"\b(?:close|melee|touch)\b(?! combat)|reduced range")
CRITICAL = pattern(r"\bcrit(?:ical)?\.?:? ?(\d\d) ?- ?20|\b(1[6-9])-20\b")
_FLAT = {each.field: pattern(rf"\b{each.words}\b ?(\d{{1,3}})?") for each in _RANKED_MODIFIERS}
STRENGTH_BASED = pattern(r"\bstr(?:ength)?-? ?based|\bstrength-damage|\bmighty\b")
_LIMITED = r"limited(?! degree| uses|(?: to|:) (?:one sense|visual|vision|sight|hearing|auditory))"
_MAJOR = "|".join(each.words for each in modifiers_that_are(Bearing.MAJOR))
LIMITED = pattern(rf"\b{_LIMITED}(?: ?\d\b)?(?: ?\([^()]{{1,60}}\)|[^,;()\[\]]{{0,60}})")
UNMODELLED = pattern(rf"\b({_MAJOR})")
CATCH = pattern(rf"\b({_MAJOR}|{_OF_USE}|{_LIMITED}[^,;()\[\]]{{0,40}})")
"""A modifier that is never passed over: an attack plays it, or it becomes a switch, or it is listed."""
_DESCRIPTORS = {
    "fire": r"fire(?!arm)|flam(?:e|ing)|inferno",
    "heat": r"heat\b",
    "cold": r"cold\b|ice\b|icy\b|frost|freez",
    "electricity": r"electric|lightning",
    "light": r"laser|light (?:blast|beam|damage|bolt)",
    "radiation": "radiation",
    "sonic": r"sonic|sound\b",
    "plasma": "plasma",
    "cosmic": "cosmic",
    "magic": "magic|mystic|arcane",
    "energy": r"energy|blaster",
    "ballistic": r"ballistic|bullet|(?<!blaster\s)(?<!laser\s)(?:pistol|rifle|shotgun|revolver)",
    "poison": "poison|venom|toxi[nc]",
    "fear": r"fear(?!less)|terror\b|terrif",
    "emotion": "emotion",
    "gravity": "gravit",
    **{word: word for word in ("bludgeoning", "piercing", "slashing", "acid", "disease")},
}
_DESCRIBED = {name: pattern(rf"\b(?:{words})") for name, words in _DESCRIPTORS.items()}


class Mention(NamedTuple):
    """An attack effect as it is named in some text. `rank` is None if none is printed."""

    alias: str
    rank: int | None
    start: int
    end: int

    @property
    def effect(self) -> str:
        return ALIASES[self.alias][0]


def mentions(text: str) -> list[Mention]:
    """Each effect with its rank, which comes after it or, in the forum layout, signed and before it."""
    text = without_asides(text)
    found = [
        Mention(one_line(each[1]).lower(), int(each[2]), *each.span()) for each in _RANKED.finditer(text)
    ]
    if not found:
        found = [
            Mention(one_line(each[2]).lower(), int(each[1]), *each.span())
            for each in _RANK_FIRST.finditer(text)
        ]
        if found and (also := pattern(rf" ?(?:&|and|/) ?({EFFECT})\b").match(text, found[-1].end)):
            found.append(Mention(one_line(also[1]).lower(), found[-1].rank, *also.span(1)))
    return found or [
        Mention(one_line(each[1]).lower(), None, *each.span()) for each in [_BARE.search(text)] if each
    ]


def without_asides(text: str) -> str:
    """The skill of Check Required, or the Damage of a Side Effect, is not the attack's. Places are kept."""
    for words in (outright.PHRASES, _ASIDE):
        text = words.sub(lambda found: ";".ljust(len(found[0])), text)
    return text


def affirmed(text: str) -> str:
    """Without the modifiers that it denies, as in "not Impervious"."""
    return _DENIED.sub("", text)


def printed_dc(text: str) -> int | None:
    return int(found[1]) if (found := _DC.search(without_asides(text))) else None


def is_area(text: str) -> bool:
    return bool(_SWITCHES["area"].search(text))


def descriptors(text: str) -> list[str]:
    return [name for name, words in _DESCRIBED.items() if words.search(text)]


def _numbered_degrees(text: str) -> list[str]:
    """Where a sheet numbers the degrees and leaves one out below the last, or says "third degree only"."""
    marks = list(_DEGREE.finditer(text))[:THIRD_DEGREE]
    places = [_ORDINALS.index(mark[1].lower()) % THIRD_DEGREE for mark in marks]
    if places == list(range(len(places))):
        return []
    only = len(marks) == 1 and not _CONDITION.search(text, marks[0].end())
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    named = {
        place: _conditions(_DEGREE.sub("", text[0 if only else mark.end() : end]))
        for place, mark, end in zip(places, marks, ends, strict=True)
    }
    found = {place: degrees[-1 if only else 0] for place, degrees in named.items() if degrees}
    return [found.get(place, "none") for place in range(max(found, default=-1) + 1)]


def _conditions(text: str) -> list[str]:
    """By degree. Those of one degree are joined by "and", or stand between slashes or after "degree"."""
    if numbered := _numbered_degrees(text):
        return numbered
    found, degrees = list(_CONDITION.finditer(text))[:12], list[list[str]]()
    gaps = [text[before.end() : after.start()] for before, after in pairwise(found)]
    marked = next((mark for mark in ("degree", "/", ";") if any(mark in gap.lower() for gap in gaps)), None)
    for each, gap in zip(found, ["", *gaps], strict=False):
        name = (each[1] or _SAME_CONDITION[each[2].lower()]).lower()
        if re.search(r"\bor\b", gap):
            continue
        joined = marked not in gap.lower() if marked else re.search(r"\band\b|[&+]", gap)
        if degrees and joined:
            degrees[-1].append(name)
        else:
            degrees.append([name])
    return [" and ".join(dict.fromkeys(degree)) for degree in degrees[:THIRD_DEGREE]]


def stated(text: str, effect: str) -> dict[str, Any]:
    """What the text says outright about one effect. A rank that is not printed is None."""
    text = affirmed(one_line(without_asides(text)))
    fields: dict[str, Any] = {name: True for name, words in _SWITCHES.items() if words.search(text)}
    fields |= {
        name: int(found[1]) if found[1] else None
        for name, words in _FLAT.items()
        if (found := words.search(text))
    }
    if _PERCEPTION.search(text) and not fields.get("dodge_negates"):
        fields["range"] = "perception"
    elif _AT_RANGE.search(text) or _CLOSE.search(text):
        fields["range"] = "ranged" if _AT_RANGE.search(text) else "close"
    if critical := CRITICAL.search(text):
        fields["improved_critical"] = min(max(20 - int(critical[1] or critical[2]), 0), MAX_IMPROVED_CRITICAL)
    # "Weaken Will 8" names what is weakened, not what resists.
    lowered = _WEAKENS.search(text) if effect == "weaken" else None
    resisted = next((found for each in _RESISTED if (found := each.search(text))), None)
    if lowered:
        fields["weakens"] = lowered[1] or lowered[2]
    if resisted:
        fields["resisted_by"] = resisted[1].lower()
    if effect == "affliction":
        overcome = _OVERCOME.search(text)
        fields |= {"overcome_by": overcome[1].lower()} if overcome else {}
        fields |= {"conditions": conditions} if (conditions := _conditions(text)) else {}
    return fields


def as_defense(word: str) -> str | None:
    return defense_named(word) if re.fullmatch(DEFENSE, word) else None
