"""What players write for short, spelled as the books print it. The number of lines stays the same."""

import re

from mmstats.characters.registry import ADVANTAGES, EFFECTS
from mmstats.importers.common.phrases import DEFENSE
from mmstats.rules.traits import ABILITIES, SKILLS

_EFFECT, _ADVANTAGE, _SKILL = (f"(?:{'|'.join(names)})" for names in (EFFECTS, ADVANTAGES, SKILLS))
_IMPROVED = "|".join(name.split()[1][:4] for name in ADVANTAGES if name.startswith("Improved "))
_AIMED = r"(\+\d{1,2})(?: to hit)? (?:vs\.?|versus|against) "
_SHORT = [
    (re.compile(rf"(?im){short}"), spelled)
    for short, spelled in (
        (rf"(?<=[a-z\"”]) (?:—|--?) (?=(?:ranged |close |sustained )?{_EFFECT} \d)(?![^\n]*\bDC)", ": "),
        (r"\b1?d20 ?(?=[+-]\d)", ""),
        (r"\bdmg\b\.?", "Damage"),
        (r"\bregen\.?(?= \d)", "Regeneration"),
        (r"\bimp(?:erv)?\.?(?= \d| tou)", "Impervious"),
        (rf"\bimp\.? (?={_IMPROVED})", "Improved "),
        (r"(?<=improved )crit\b\.?", "Critical"),
        (r"(?<=improved )init\b\.?", "Initiative"),
        (r"(?<=, )multi(?=[,)])", "Multiattack"),
        (r"\b(crit(?:ical)?\.?:? ?1[6-9])\+", r"\1-20"),
        (rf"\b({_EFFECT}|{_ADVANTAGE}) ?[x\u00d7] ?(\d{{1,2}})\b", r"\1 \2"),
        # Straight after a bonus, this is what the attack is aimed at, not what resists it.
        (rf"{_AIMED}parry\b", r"\1"),
        (rf"{_AIMED}dodge\b(?! DC|[^\n;)]{{0,20}}(?:close|melee))", r"\1 ranged"),
        (r"\b(dodge) ?(?:/|&|and) ?(parry:? ?(\+?\d{1,2}))(?=,? ?\n?(?:fort|tou|will))", r"\1 \3, \2"),
        (
            rf"\b({_SKILL}) (?:\+?(\d{{1,2}})|\((\d{{1,2}})\))[ /]\(?([+-]\d{{1,2}})\b(?(2)\)?)",
            r"\1 \2\3 (\4)",
        ),
    )
]
_TOTAL_FIRST = re.compile(
    rf"(?im)\b((?:{DEFENSE}|init(?:iative)?):? [+-]?\d{{1,2}}(?:/\d{{1,2}}){{0,3}}) ?= ?"
    r"(\([^\n,;=]{1,120}|\d[^\n,;=+]{0,30}\+[^\n,;=]{1,90})(?=[,;]|$)"
)
_ROW = rf"(?:{DEFENSE}|{'|'.join(ABILITIES)}|initiative)(?: (?:[+-]?\d{{1,2}}|--?|—)){{2,6}}"
_TABLE = re.compile(
    rf"(?im)^(?P<heads>(?:[a-z.]{{2,14}} ){{0,6}}total(?: [a-z.]{{2,14}}){{0,5}})"
    rf"(?P<rows>(?:\n{{1,3}}{_ROW}$)+)"
)
_NUMBERED = re.compile(
    r"(?im)^(?:powers|offense|attacks|advantages|skills|equipment(?=:)):?\n{1,2}1[.)] .*"
    r"(?:\n{1,2}(?:\d{1,2}|[a-h])[.)] .*)*"
)
"""Only a list that follows its heading. Elsewhere such a number ends a wrapped sentence."""
_ROMAN = {"II": 2, "III": 3, "IV": 4}
_RANK_APART = re.compile(rf"(?i)\b({_ADVANTAGE}) (?:\((?:rank )?(\d{{1,2}})(?: ranks)?\)|(III?|IV)\b)")
_RANK_FIRST = re.compile(rf"(?im)(^ ?|, )(\d{{1,2}})x? ({_ADVANTAGE})(?=,|$)")
_OTHER_COMMA = re.compile(rf"(?i)(?:,? and|,? &| /| ·|\.) (?={_ADVANTAGE}(?![a-z]))")


def _totals_only(table: re.Match[str]) -> str:
    """Of a table with a column for each part, the column that is headed Total."""
    heads = table["heads"].lower().split()
    place = heads.index("total") - len(heads)
    rows = [row.split() for row in table["rows"].split("\n")]
    if any(row and len(row) - len(heads) not in (0, 1) for row in rows):
        return table[0]
    return "\n".join(f"{row[0]} {row[place]}" if row else "" for row in rows)


def spelled_out(text: str) -> str:
    text = _NUMBERED.sub(lambda found: re.sub(r"\n\w{1,2}[.)] ", "\n", found[0]), text)
    for short, spelled in _SHORT:
        text = short.sub(spelled, text)
    text = _TOTAL_FIRST.sub(lambda found: f"{found[1]} ({re.sub(r'[()]', '', found[2])})", text)
    return _TABLE.sub(_totals_only, text)


def plain_advantages(text: str) -> str:
    """With commas between the advantages, and each rank after its name."""
    text = _RANK_FIRST.sub(r"\1\3 \2", _OTHER_COMMA.sub(", ", text))
    return _RANK_APART.sub(lambda found: f"{found[1]} {found[2] or _ROMAN[found[3].upper()]}", text)
