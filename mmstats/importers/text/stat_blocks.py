"""Pasted stat blocks: the books' three layouts, Hero Lab's text and the forum layout."""

import re

from mmstats.characters.character import Character
from mmstats.errors import InputError, at, fold
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.phrases import items, one_line, pattern
from mmstats.importers.common.powers import split_powers
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.text import ranks, titles
from mmstats.importers.text.markup import cleaned
from mmstats.importers.text.offense import INITIATIVE, read_lines
from mmstats.importers.text.sections import ABILITIES_START, Block, blocks
from mmstats.rules.traits import SKILLS

LONGEST_TEXT = 1_000_000
_MOST_ENTRIES = 15_000
_LONGEST = {"offense": 8_000, "powers": 40_000, "equipment": 20_000, "advantages": 8_000, "skills": 8_000}
_MOST_HEADINGS, _ABILITIES_LENGTH, _DEFENSES_LENGTH = 400, 600, 1_000
_SECOND_EDITION = pattern(
    r"\bcon(?:stitution)?:? \+?\d{1,2}\b[^\n]{0,80}(?:\n{1,3}[^\n]{0,80})?"
    r"\b(?:wis|wisdom|cha|charisma):? \+?\d"
    r"|\bref(?:lex)? ?:? ?[+-]?\d|\bknockback:? -\d|(?:^|\n)feats[:\n]"
)
_THIRD_EDITION = pattern(r"parry(?: ?\(fgt\))?[\s:=]{0,4}(?:[-+\d—]|fort|will|tou)")
_SKILL = pattern(
    rf"(?<![a-z])((?:{'|'.join(SKILLS)})"
    rf"(?: ?\((?![+-]?\d)[^()]{{1,80}}\)| ?:[^,;()+]{{1,80}}?(?: ?\([^()]{{1,60}}\))?)?)"
    r" ?:? ?(?:(\d{1,2})(?: ?\( ?([+-]\d{1,2})|(?!\d))|\(? ?([+-]\d{1,2}))"
)
_ARMOR = pattern(r"\+(\d{1,2}) toughness( (?:vs\.?|against) [a-z]{1,20})?")


def read_stat_blocks(text: str) -> list[Character]:
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"a file of stat blocks may hold {LONGEST_TEXT:,} letters, not {len(text):,}. Split it."
        )
    characters, entries = [], 0
    for block in blocks(cleaned(text)):
        _check(block)
        draft = _draft(block)
        entries += len(draft.powers) + len(draft.lines)
        if entries > _MOST_ENTRIES:
            raise InputError(
                f"line {block.line}: a file may list {_MOST_ENTRIES:,} powers and attacks in all. Split it."
            )
        with at(f"line {block.line} ({draft.name})" if draft.name else f"line {block.line}"):
            characters.append(assembled(draft))
    return characters


def _check(block: Block) -> None:
    if not _THIRD_EDITION.search(block.text) and (old := _SECOND_EDITION.search(block.text)):
        raise InputError(
            f"line {block.line_at(old.end() - 1)}: this is a second edition sheet "
            f"(it has {one_line(old[0])[:30]!r}). "
            "mmstats reads the third edition; convert the character first."
        )
    if len(block.headings) > _MOST_HEADINGS:
        raise InputError(
            f"line {block.line}: this has {len(block.headings):,} sections, too many for one character."
        )
    if not block.sections("defense"):
        raise InputError(
            f"line {block.line}: no stat block was found. "
            "One needs Dodge, Parry, Fortitude, Toughness and Will, each with its value."
        )
    for name, longest in _LONGEST.items():
        if len(block.joined(name)) > longest:
            raise InputError(
                f"line {block.sections(name)[0][0]}: {name.title()} runs to over {longest:,} letters, "
                "too long for one character."
            )
    # Without this, a character whose defenses are missing would lend its powers to its neighbour.
    rows = [each.start() for each in ABILITIES_START.finditer(block.text)][:_MOST_HEADINGS]
    whole = [at for at in rows if len(ranks.read_abilities(block.text[at : at + 200])) > 6]
    if whole and (again := [at for at in whole if at > whole[0] + 40]) and len(block.sections("offense")) > 1:
        raise InputError(
            f"line {block.line_at(again[0])}: the abilities and Offense come twice but the defenses once, "
            "as if two characters were mixed in copying."
        )


def _draft(block: Block) -> Draft:
    draft = Draft()
    _read_top(block, draft)
    line, defenses = block.sections("defense")[0]
    with at(f"line {line}"):
        ranks.read_defenses(defenses[:_DEFENSES_LENGTH], draft)
    for name in ("offense", "defense"):
        if len(found := block.sections(name)) > 1:
            draft.notes.append(f"{name.title()} comes again at line {found[1][0]}; only the first is used.")
    line, offense = next(iter(block.sections("offense")), (block.line, ""))
    if initiative := INITIATIVE.search(offense) or INITIATIVE.search(block.text):
        draft.totals["initiative"] = int("".join(initiative[1].split()))
    with at(f"line {line}"):
        draft.lines = read_lines(offense)
    advantages = block.joined("advantages")
    draft.advantages += _advantages(advantages)
    if (roll := ranks.footnoted_roll(defenses[:_DEFENSES_LENGTH])) and "defensiveroll" not in fold(
        advantages
    ):
        draft.advantages.append(f"Defensive Roll {roll}")
    draft.powers = split_powers(block.joined("powers"))
    draft.notes += [
        f"{power.heading} was read as a heading over {power.title}. If it is a power, it is not modelled."
        for power in draft.powers
        if power.heading
    ]
    _read_equipment(block.joined("equipment"), draft)
    for skill in _SKILL.finditer(block.joined("skills")):
        bought, total = (None if each is None else int(each) for each in (skill[2], skill[3] or skill[4]))
        draft.skills[one_line(skill[1])] = (bought, total)
    return draft


def _read_top(block: Block, draft: Draft) -> None:
    """The title and the abilities."""
    first, abilities = block.headings[0].start, ABILITIES_START.search(block.text)
    if abilities:
        start = abilities.start()
        end = next((each.start for each in block.headings if each.start > start), len(block.text))
        draft.abilities = ranks.read_abilities(block.text[start:end][:_ABILITIES_LENGTH])
        first = min(first, start)
    head = block.text[:first][-titles.LOOK_BACK :]
    if not abilities:
        draft.abilities = ranks.read_abilities(head[-_ABILITIES_LENGTH:])
    title = titles.read_title(head)
    defenses = next(each.end for each in block.headings if each.section == "defense")
    tail = block.text[defenses : defenses + titles.LOOK_BACK]
    draft.name, draft.pl, draft.minion = title.name or titles.late_name(tail), title.pl, title.minion
    if draft.pl is None and (level := titles.LEVEL.search(tail)):
        draft.pl = int(level[1])


def _read_equipment(text: str, draft: Draft) -> None:
    draft.powers += [each for each in split_powers(text, equipment=True) if each.text]
    for armor in _ARMOR.finditer(text):
        draft.traits["armor"] = int(armor[1])
        if armor[2]:
            draft.notes.append(
                f"The printed Toughness is used against everything, though it has {one_line(armor[0])}."
            )


def _advantages(text: str) -> list[str]:
    """Commas part them, unless there is one to a line."""
    lines = [line for line in text.split("\n") if line.strip()]
    listed = "," not in re.sub(r"\([^()]*\)|Benefit,", "", text) and all(
        re.match(r"[-•* ]*[A-Z]", line) for line in lines
    )
    text = re.sub(r"(?i)\b(ultimate|improved)\n+", r"\1 ", text)
    text = re.sub(r"(?i)[(\[]\d{1,2} ?pp[)\]]|\[\d{1,2}\]", "", text)
    return [item.lstrip("- ") for item in items(text, ",;•\n" if listed else ",;•")]
