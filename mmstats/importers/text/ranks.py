"""The abilities and the defenses of a stat block."""

import re
from collections.abc import Iterator

from mmstats.characters.registry import EFFECTS
from mmstats.errors import InputError
from mmstats.importers.common.phrases import DEFENSE, defense_named, items, one_line, pattern
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.checks import BASE_DC
from mmstats.rules.traits import ABILITIES, ABILITY_COST, DEFENSES

_ABILITY = rf"(?:{'|'.join(ABILITIES)}|intelligence|str|sta|agl|agi|dex|fgt|int|awe|awa|pre)"
_ABILITY_OF = {name[:3]: name for name in ABILITIES} | {
    "agl": "agility",
    "fgt": "fighting",
    "awe": "awareness",
}
_RANK = r"(?:[+-]?\d{1,2}(?:\*?/[+-]?\d{1,2}){0,3}(?!\d)\*?|--?|—|n/a|absent)"
_REMARK = r"[(\[][^()\[\]]{1,36}[)\]]"
_ABILITY_ROW = pattern(
    rf"(?<![a-z])((?:{_ABILITY} ?[:=]? ?){{1,8}})((?:{_RANK}(?: ?{_REMARK})?[\s,;]{{0,4}}){{1,8}})"
)
_OTHER_RANK = pattern(
    rf"{_RANK} ?[(\[]\+?(?P<rank>\d{{1,2}})(?P<on> (?:with\b|w/(?!o)|in\b)[^()\[\]]{{0,30}})?[)\]]"
)
_LONE_DASH = pattern(rf"(?<![a-z])({_ABILITY})(?:\x20-\x20|-)(\d{{1,2}})(?!\d)")
_FUSED = pattern(rf"((?:{_ABILITY} ){{4}})(\d{{4}})(?=\n|\Z)")
_DEFENSE = pattern(
    rf"(?<![a-z])(?<!impervious\s)(?P<label>{DEFENSE})\.?(?![a-z]) ?[:=]? ?"
    r"(?:(?P<figures>[+-]?\d{1,4}(?:\*? ?/ ?[+-]?\d{1,3}){0,3})\*?|(?P<immune>immune)|none|absent|n/a|--?|—)"
    r"(?: ?[(\[](?P<remark>[^()\[\]]{0,120})[)\]])?(?P<sum> ?\+ ?\d)?"
)
_STRAY = re.compile(r"(?<=\d)(?!PL)[^\W\d_]{1,2}\b| \d{1,2}\b(?! ?[A-Za-z]{1,3}\b)| ?[(\[]\+?\d+")
_ITS_ABILITY = pattern(rf"({DEFENSE}) ?\({_ABILITY}\)")
_SUM = pattern(rf"({DEFENSE} ?:? ?)([+-]?\d[^=,;\n]{{0,40}})= ?(?=([+-]?\d{{1,3}}))")
_DASHED = pattern(
    rf"(?<![a-z])({'|'.join(EFFECTS)}|(?<=impervious\s){DEFENSE}|penetrating|DC|init(?:iative)?)"
    r"(?:\x20?[-—]\x20|[-—]|(?<!speed):\x20)(\d{1,2})(?!\d)"
)
_LABELS_IN_A_ROW = pattern(rf"(?<![a-z])(?:{DEFENSE}[\s,]{{1,4}}){{2}}{DEFENSE}")
_TABLE = pattern(
    rf"((?:{DEFENSE}[\x20,]{{1,3}}){{4}}{DEFENSE})\n{{1,3}}((?:\S{{1,9}}\x20){{4}}\S{{1,9}})(?=\n|\Z)"
)
_CONDITIONAL = pattern(r"\bvs\b|against|versus|\bif\b|\bwhen|\bwhile")
_TWO_TOUGHNESSES = pattern(r"tou(?:gh(?:ness)?)? ?:? ?\+?(\d{1,2})\*?(?:/| \()\+?(\d{1,2})")
_WITHOUT_ROLL = pattern(r"(?:without|w/o) def(?:ensive|\.)? roll")


def _undashed(text: str, label: str, count: int) -> str:
    """A dash after nearly every label only parts it from its rank."""
    dashed = pattern(rf"(?<![a-z])({label}) ?(?:[-—]\x20|(?<=[a-z])[-—])(?=[+-]?\d)")
    return dashed.sub(r"\1 ", text) if len(dashed.findall(text)) >= count - 2 else text


def without_dashes(text: str, abilities: dict[str, int | str]) -> str:
    """ "Damage-10" and "Initiative - 4" have no minus, unless the ability behind them is that far below 0."""

    def parted(found: re.Match[str]) -> str:
        behind = (
            "" if ":" in found[0] else {"dam": "strength", "ini": "agility"}.get(found[1][:3].lower(), "")
        )
        return f"{found[1]} {'-' * (abilities.get(behind) == -int(found[2]))}{found[2]}"

    return _DASHED.sub(parted, text)


def _with_remark(name: str, rank: int, words: str, draft: Draft) -> int:
    """A figure in brackets may be the rank with powers on. Its cost, or a lower rank without them, is not."""
    other = _OTHER_RANK.match(words)
    if (
        not other
        or int(other["rank"]) <= rank
        or (int(other["rank"]) == ABILITY_COST * rank and not other["on"])
    ):
        return rank
    used = int(other["rank"]) if other["on"] else rank
    draft.notes.append(f"{name.title()} is given as {one_line(other[0])}; {used} is used.")
    return used


def read_abilities(text: str, draft: Draft) -> dict[str, int | str]:
    """Each label with its rank, or a row of labels over a row of as many ranks."""
    found: dict[str, int | str] = {}
    # Four digits under four labels can be parted in one way only.
    text = _FUSED.sub(lambda row: row[1] + " ".join(row[2]), text)
    text = _undashed(text, _ABILITY, len(ABILITIES))
    draft.notes += [f'The dash in "{each[0]}" is taken as a minus.' for each in _LONE_DASH.finditer(text)]
    for row in _ABILITY_ROW.finditer(_LONE_DASH.sub(r"\1 -\2", text)):
        labels = re.findall(_ABILITY, row[1], re.IGNORECASE)
        ranks = re.findall(_RANK, re.sub(_REMARK, "", row[2]), re.IGNORECASE)
        if len(labels) in (1, len(ranks)):
            for label, rank in zip(labels, ranks, strict=False):
                numbers = [int(each) for each in re.findall(r"[+-]?\d+", rank)]
                name = _ABILITY_OF[label[:3].lower()]
                if numbers and len(labels) == 1 and name not in found:
                    numbers = [_with_remark(name, max(numbers), row[2], draft)]
                found.setdefault(name, max(numbers) if numbers else "absent")
                draft.sources.setdefault(name, f"{label} {rank}")
    return found


def _paired(text: str) -> str:
    """With each value straight after its label."""
    text = _undashed(_SUM.sub(r"\1", _ITS_ABILITY.sub(r"\1", text)), DEFENSE, len(DEFENSES))
    if not _LABELS_IN_A_ROW.search(text):
        return text
    if not (table := _TABLE.search(text)):
        raise InputError(
            "the defenses' labels and values came apart in copying. Write each value after its label."
        )
    labels, values = table[1].replace(",", " ").split(), table[2].split()
    return ", ".join(f"{label} {value}" for label, value in zip(labels, values, strict=True))


def _total(name: str, figures: str, remark: str, draft: Draft) -> int:
    """The first figure; but in the forum layout that is unpowered, and a bracket holds the one to use."""
    value, *others = (int(each) for each in re.findall(r"[+-]?\d+", figures))
    given = one_line(f"{name.title()} is given as {figures}" + f" ({remark})" * bool(remark))
    doubtful = max(others, default=value) > value
    for part in items(remark):
        if not (number := re.search(r"\d{1,3}", part)):
            if part.lower() == "impervious" and name == "toughness":
                draft.traits["impervious"] = value
            elif re.match(r"(?i)immun|impervious", part):
                draft.unread.append(f'"{part}" beside {name.title()} ({value} is used).')
        elif "impervious" in part.lower():
            if name not in ("dodge", "parry"):
                draft.traits["impervious" if name == "toughness" else f"impervious_{name}"] = int(number[0])
        elif _CONDITIONAL.search(part):
            draft.not_modelled.append(f"{name.title()} {part}")
        elif int(number[0]) > value and not re.search(r"(?i)without|\bDC|\bpp\b|points|ranks", part):
            powered = part.startswith("+") or re.search(r"(?i)\bwith\b|\bw/", part)
            value = int(number[0]) if powered else value
            span = re.match(r"\+\d+ ?- ?\+?\d", part)
            doubtful |= bool(span) or not (powered and figures.startswith(("+", "-")))
    draft.notes += [f"{given}; {value} is used."] * doubtful
    return value


def _slips(name: str, total: int, remark: str) -> Iterator[str]:
    """A remark may give the total again, as its DC or as its parts."""
    if (dc := re.fullmatch(r"(?i)DC (\d{1,3})", remark)) and int(dc[1]) != total + BASE_DC:
        yield f"{name.title()} is {total}, but its DC is {dc[1]}"
    parts = [re.findall(r"-?\d{1,3}", part) for part in remark.strip(" +").split("+")]
    summed = len(parts) > 1 and all(len(part) == 1 for part in parts) and "," not in remark
    if summed and (added := sum(int(part[0]) for part in parts)) != total:
        yield f"{name.title()} is {total}, but its parts add up to {added}"


def read_defenses(text: str, draft: Draft) -> str:
    """Returns the words that are left."""
    for label, parts, total in _SUM.findall(text):
        draft.disagreements += _slips(defense_named(label), int(total), parts)
    text = _paired(text)
    for found in _DEFENSE.finditer(text):
        name = defense_named(found["label"])
        if draft.totals.keys() >= DEFENSES.keys():
            draft.notes.append("Further defenses follow the first five, and are not used.")
            break
        if name in draft.totals:
            raise InputError(
                f"{name.title()} comes twice among the defenses, as if two columns were mixed in copying."
            )
        dash_then_number = not found["figures"] and re.match(r" \d", text[found.end() : found.end() + 2])
        if found["sum"] or (dash_then_number and found[0].endswith(("-", "—"))):
            raise InputError(f"{name.title()} is not one number. Write its total straight after its label.")
        draft.sources[name] = found[0]
        if found["figures"]:
            draft.totals[name] = total = _total(name, found["figures"], found["remark"] or "", draft)
            draft.disagreements += _slips(name, total, found["remark"] or "")
            if re.match(r"[a-z]{3,9}-\d", found[0].lower()):
                draft.notes.append(f'The dash in "{found[0]}" is taken as a minus.')
            if stray := _STRAY.match(text, found.end()):
                draft.unread.append(f'"{found[0]}{stray[0]}" under Defense ({total} is used).')
        else:
            draft.totals[name] = "immune" if found["immune"] else "absent"
    if missing := [name.title() for name in DEFENSES if name not in draft.totals]:
        raise InputError(f"no value could be read for {', '.join(missing)}.")
    return _DEFENSE.sub(",", text)


def footnoted_roll(defenses: str) -> int:
    """The rank of Defensive Roll that two figures for Toughness and a footnote tell of."""
    split = _TWO_TOUGHNESSES.search(defenses)
    return max(int(split[1]) - int(split[2]), 0) if split and _WITHOUT_ROLL.search(defenses) else 0
