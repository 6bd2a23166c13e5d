"""The attack list of a stat block, in any layout.

An entry is a name, then a signed bonus or a dash, then its effect: in brackets, or in a table's
row without them. An area may have the brackets alone.
"""

import re
from dataclasses import replace

from mmstats.characters.registry import EFFECTS
from mmstats.errors import InputError
from mmstats.importers.common import effects
from mmstats.importers.common.effects import EFFECT
from mmstats.importers.common.phrases import masked, one_line, pattern, tidy_name
from mmstats.importers.common.powers import with_bare_ranks
from mmstats.importers.common.sheet_drafts import Line

INITIATIVE = pattern(
    r"(?<![a-z])(?<!improved\s)(?<!enhanced\s)(?<!seize\s)init(?:iative)?\.? ?:? ?"
    r"(?:-\x20(?=\+))?([+-]? ?\d{1,3})"
    r"(?:\*?/[+-]?\d{1,3})?\*?(?: ?\([^()]{0,40}\))?(?:\x20(?:with|w/|from)\x20[a-z\x20]{1,40}(?=[\n,;.]))?"
)
_TOKEN = re.compile(
    r"(?P<bonus>(?<![\d/])(?:\+ ?|(?<![\w)])-)\d{1,4}(?:/[+-]?\d{1,3})?\*?)"
    r"|(?P<dash>—|(?<!\S)--?(?!\S))|(?P<group>\(\0*\)?)"
)
_AFTER_EFFECT = pattern(r"(?:\b(?:damage|affliction|weaken|dc|crit\.?|rank|penetrating)) ?\Z")
_BRACKET_NEXT = pattern(r" ?(?:area|to hit|ranged|close|melee)? ?\(")
_GOES_ON = pattern(
    rf"(?:{EFFECT}|resisted|overcome|linked|and|or|crit|multiattack|penetrating|cumulative|progressive"
    r"|ranged?|close|perception|area|burst|cone|cloud|line|cylinder|fortitude|will|dodge|by|DC)\b"
)
_COLUMN_HEADS = re.compile(
    r"(?im)^(?:(?:attacks?|name|bonus|to hit|check|effects?|range|dc|notes|crit(?:ical)?|descriptors?|weapon"
    r"|resist(?:ance|ed by)?|save|damage|rank|type|modifiers?)\b[ /&]{0,3}){3,10}$|^attack (?:bonus|effect)$"
)
_WRAPPED_NUMBER = pattern(
    r"\b(damage|affliction|weaken|dazzle|dc|crit\.?|str|penetrating|reach)\n{1,2}(?=[-+]?\d)"
)
_RANGE_CELL = re.compile(r"(?im)^(?:ranged|close|perception),")
_ROW_END = re.compile(
    r"(?i)(?:\d(?:\sgrab)?|\)|multiattack|\bby\s(?:will|fortitude|dodge))[,;.]?\s(?=[^\d(])"
)
_BONUS_INSIDE = pattern(r"\battack(?: bonus)? ?:? ?([+-]\d{1,2})\b|([+-]\d{1,2}) (?:to hit|attack)\b")
_RANKED_AREA = pattern(rf"\barea (?:{'|'.join(EFFECTS)})(?: attack)? \d")
_FOOTNOTE = re.compile(r"(?m)^\*(?![^\n]*[+—(])[^\n]*")
_MOST_TOKENS = 600


def _describes(words: str) -> bool:
    """Whether these words give an effect's rank."""
    return effects.printed_dc(words) is not None or any(
        each.rank is not None for each in effects.mentions(words)
    )


def _name_start(hidden: str, floor: int, at: int) -> int:
    """In a table, a name starts its row; where the rows ran together, it follows the last number."""
    before = hidden[floor:at].rstrip(" \n,:")
    row = before.rfind("\n") + 1
    ends = [each.end() for each in _ROW_END.finditer(before)] if floor else []
    if not ends:
        return floor + row
    if ends[-1] > row:
        ran_together = (
            not row
            or effects.mentions(before[row:])
            or re.match(r"(?i)[^\n]*(?:\bgrab|\)|-20)\s", before[row:])
        )
        return floor + (ends[-1] if ran_together or _GOES_ON.match(before, row) else row)
    left_over = before[ends[-1] : row].strip()
    wrapped_name = left_over.istitle() and before[ends[-1] - 2].isdigit() and not _GOES_ON.match(left_over)
    return floor + (ends[-1] if wrapped_name else row)


def _starts(text: str) -> list[tuple[int, re.Match[str] | None]]:
    """Where each entry starts, with its bonus or dash."""
    hidden, entries = masked(text), list[tuple[int, re.Match[str] | None]]()
    floor, closed = 0, True
    tokens = list(_TOKEN.finditer(hidden))
    if len(tokens) > _MOST_TOKENS:
        raise InputError("Offense lists too many attacks for one character.")
    for token in tokens:
        gap = hidden[floor : token.start()][-400:]
        named = re.search(r"[^\W\d]", gap)
        if token["group"]:
            words = text[token.start() : token.end()]
            # "Smoke (Cloud Area Concealment 4)" would otherwise lend its area to the attack before it.
            describes = _describes(words) or bool(closed and named and _RANKED_AREA.search(words))
            own = gap.strip(" \n,;.")
            if describes and named and closed and not (entries and _GOES_ON.fullmatch(own)):
                entries.append((floor, None))
            if describes or (not closed and (not named or _BRACKET_NEXT.fullmatch(gap + "("))):
                floor, closed = token.end(), True
            continue
        if not named or _AFTER_EFFECT.search(gap[-20:]):
            continue
        bracketed = _BRACKET_NEXT.match(hidden, token.end())
        if token["dash"] and not closed and "\n" not in gap and not effects.mentions(gap):
            continue  # It only parts the bonus from the effect.
        rows_above = text[floor : token.start()].rstrip().rpartition("\n")[0][-400:]
        follows_on = closed and (bracketed or not floor) and not _describes(rows_above)
        entries.append((floor if follows_on else _name_start(hidden, floor, token.start()), token))
        floor, closed = token.end(), False
    return entries


def _unsigned_rows(body: str) -> list[str]:
    """A table's row with no bonus and no dash would otherwise run into the row above it."""
    rows, start = [], 0
    for line in re.finditer(r"\n+(?=[A-Z])", masked(body)):
        above, below = body[start : line.start()], body[line.end() :].partition("\n")[0]
        wraps = above.rstrip()[-1:] in ",&+" or _GOES_ON.match(below)
        if not wraps and _describes(below) and _describes(above[-400:]):
            rows.append(above)
            start = line.end()
    return [*rows, body[start:]]


def _line(head: str, bonus: int | None, body: str) -> Line:
    """Hero Lab puts the effect after the name and a colon, and only its DC is the whole rank."""
    label, colon, effect = one_line(head).rstrip(" ,:").rpartition(": ")
    name, text = (label, f"{effect} {body}") if colon else (effect, body)
    if re.search(r"(?i)\barea\b", name) and not re.match(r"(?i)\W*(?:close|ranged),", body):
        text = f"Area {text}"
    from_dc = bool(colon) and effects.printed_dc(body) is not None and not effects.mentions(body)
    source = one_line(f"{head} {'' if bonus is None else f'{bonus:+}'} {body}").strip(" ,.;")
    name, text = tidy_name(name.lstrip("), -")) or "Attack", one_line(text).strip(" ,.;")
    return Line(name, bonus, text, rank_from_dc=from_dc, source=source)


def _unsigned(row: str) -> Line:
    start = masked(row).find("(")
    if start < 0 or effects.mentions(row[:start].rpartition(":")[0] or row[:start]):
        found = re.search(rf"(?i)[:,]|\b(?:ranged|close|perception|(?:\w+ )?area|{EFFECT} \d)", row[1:])
        start = found.start() + 1 if found else 0
    bonus = _BONUS_INSIDE.search(row, start)
    return _line(row[:start], int(bonus[1] or bonus[2]) if bonus else None, row[start:])


def _choices(line: Line) -> list[Line]:
    """ "Damage 8 or Dazzle 8" is two attacks with one bonus, not one with linked effects."""
    first, *others = re.split(
        rf"(?i),? or (?=(?:[a-z]+ ){{0,3}}{EFFECT} (?:[a-z]+ )?\d)", line.text, maxsplit=8
    )
    if not others or not effects.mentions(first):
        return [line]
    reach = found[0] if (found := re.search(r"(?i)\branged\b", first)) else ""
    choices = [replace(line, text=first)]
    for text in others:
        effect = effects.mentions(text)[0].alias.title() if effects.mentions(text) else "Other"
        choices.append(replace(line, name=f"{line.name} ({effect})", text=f"{reach} {text}"))
    return choices


def _prepared(text: str) -> str:
    """Without initiative, footnotes and the heads of columns, and with each bonus outside brackets."""
    text = with_bare_ranks(_COLUMN_HEADS.sub("", INITIATIVE.sub("", text)))
    text = re.sub(r"(?m)^PL ?\d[^\n]{0,6}$", "", _FOOTNOTE.sub("", text))
    text = re.sub(r"\(([+-]\d{1,2})\):?", r"\1", text)
    return _WRAPPED_NUMBER.sub(r"\1 ", text).strip(" \n,;.")


def read_lines(text: str) -> tuple[list[Line], list[str]]:
    """The attacks, and the rows and footnotes that give none."""
    left, text = _FOOTNOTE.findall(text), _prepared(text)
    entries, lines = _starts(text), []
    leading = text[: entries[0][0]] if entries else text
    lines += [_unsigned(row) for row in _unsigned_rows(leading) if re.search(r"\d", row)]
    left += [row for row in _unsigned_rows(leading) if not re.search(r"\d", row)]
    for (start, token), end in zip(entries, [*(at for at, _ in entries[1:]), len(text)], strict=False):
        if token is None:
            lines.append(_unsigned(text[start:end].lstrip(" \n,;.")))
            continue
        bonus = int(re.split(r"[/*]", token[0].replace(" ", ""))[0]) if token["bonus"] else None
        if len(_RANGE_CELL.findall(masked(text[token.end() : end]))) > 1:
            raise InputError(
                "the attacks' names and effects came apart in copying. Write each attack on one line."
            )
        own, *others = _unsigned_rows(text[token.end() : end])
        lines += [_line(text[start : token.start()], bonus, own), *map(_unsigned, others)]
    return [choice for line in lines for choice in _choices(line)], left
