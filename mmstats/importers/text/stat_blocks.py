"""Pasted stat blocks: the books' three layouts, Hero Lab's text and the forum layout."""

from bisect import bisect_left

from mmstats.characters.character import Character
from mmstats.errors import InputError, at, fold
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.circumstances import read_circumstances
from mmstats.importers.common.complications import read_weaknesses
from mmstats.importers.common.creatures import with_named_creatures
from mmstats.importers.common.phrases import one_line, pattern
from mmstats.importers.common.powers import ranked_effects
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.text import lists, ranks, titles
from mmstats.importers.text.accounting import Account
from mmstats.importers.text.cross_checks import disagreements
from mmstats.importers.text.headings import with_plain_headings
from mmstats.importers.text.markup import cleaned
from mmstats.importers.text.offense import INITIATIVE, read_lines
from mmstats.importers.text.repairs import repaired
from mmstats.importers.text.sections import ABILITIES_START, Block, blocks
from mmstats.importers.text.shorthand import spelled_out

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
_BEYOND_THE_FIVE = pattern(r"\b(?:impervious|immun(?:e|ity)|regenerat|resistan)[^,;.\n]{0,60}")
_HERO_POINTS = pattern(r"\bhero points ?:? ?(\d{1,2})\b")
_OFFERS = pattern(r"\b(?:choose|replace|instead|swap)\b")


def read_stat_blocks(text: str) -> list[Character]:
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"a file of stat blocks may hold {LONGEST_TEXT:,} letters, not {len(text):,}. Split it."
        )
    characters, brought, entries = list[Character](), list[Character](), 0
    text, slips = repaired(cleaned(text))
    for block in blocks(with_plain_headings(spelled_out(text))):
        _check(block)
        draft = _draft(block)
        first, last = (bisect_left(slips, (line,)) for line in (block.line, block.line_at(len(block.text))))
        last = len(slips) if text.endswith(block.text[-200:]) else last
        if taken := ", ".join(f'"{each.written}" as {each.taken}' for each in slips[first:last]):
            draft.notes.append(f"Taken as slips in scanning or typing: {taken}.")
        entries += len(draft.powers) + len(draft.lines)
        if entries > _MOST_ENTRIES:
            raise InputError(
                f"line {block.line}: a file may list {_MOST_ENTRIES:,} powers and attacks in all. Split it."
            )
        with at(f"line {block.line} ({draft.name})" if draft.name else f"line {block.line}"):
            (brought if draft.brought else characters).append(assembled(draft))
    return with_named_creatures(characters, brought)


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
    whole = [at for at in rows if len(ranks.read_abilities(block.text[at : at + 200], Draft())) > 6]
    if whole and (again := [at for at in whole if at > whole[0] + 40]) and len(block.sections("offense")) > 1:
        raise InputError(
            f"line {block.line_at(again[0])}: the abilities and Offense come twice but the defenses once, "
            "as if two characters were mixed in copying."
        )


def _draft(block: Block) -> Draft:
    draft = Draft()
    account = Account(draft)
    _read_top(block, draft)

    def section(name: str) -> str:
        return ranks.without_dashes(block.joined(name), draft.abilities)

    line, defenses = block.sections("defense")[0]
    with at(f"line {line}"):
        left = ranks.read_defenses(defenses[:_DEFENSES_LENGTH], draft) + defenses[_DEFENSES_LENGTH:]
    for name in ("offense", "defense"):
        if len(found := block.sections(name)) > 1:
            draft.notes.append(f"{name.title()} comes again at line {found[1][0]}; only the first is used.")
    powers = [at for at, _ in block.sections("powers")]
    if powers and powers[0] < line < powers[-1] and ranked_effects(block.sections("powers")[-1][1]):
        draft.notes.append(f"Powers come again at line {powers[-1]}, and are taken as this character's too.")
    # Forms print the one that every hero starts with on villains' sheets as well.
    if (points := _HERO_POINTS.search(block.text)) and int(points[1]) > 1:
        draft.traits["hero_points"], draft.sources["hero_points"] = int(points[1]), points[0]
    lists.read_advantages(block.joined("advantages"), draft, account)
    _read_offense(block, draft, account)
    roll = ranks.footnoted_roll(defenses[:_DEFENSES_LENGTH])
    if roll and "defensiveroll" not in fold(block.joined("advantages")):
        draft.advantages.append(f"Defensive Roll {roll}")
    lists.read_powers(section("powers"), draft, account)
    lists.read_equipment(section("equipment"), draft, account)
    lists.read_skills(block.joined("skills"), draft, account)
    draft.sources |= {name: block.joined(name) for name in ("advantages", "skills")}
    troubles = (text for heading, text in block.each("other") if heading.lower().startswith("complication"))
    read_weaknesses("\n".join(troubles), draft)
    _account_for_the_rest(block, left, account)
    draft.disagreements += disagreements(draft, block.joined("other"), block.joined("powers"))
    return draft


def _read_offense(block: Block, draft: Draft, account: Account) -> None:
    line, offense = next(iter(block.sections("offense")), (block.line, ""))
    offense = ranks.without_dashes(account.without_display_type(offense), draft.abilities)
    whole = ranks.without_dashes(block.text, draft.abilities)
    if initiative := INITIATIVE.search(offense) or INITIATIVE.search(whole):
        draft.totals["initiative"] = int("".join(initiative[1].split()))
        draft.sources["initiative"] = initiative[0]
    with at(f"line {line}"):
        draft.lines, left = read_lines(offense)
    for row in left:
        account.strictly(row, "Offense")
    for each in draft.lines:
        account.strictly(each.text, "Offense")


def _account_for_the_rest(block: Block, after_defenses: str, account: Account) -> None:
    draft = account.draft
    for line in draft.lines:
        account.attack_name(line.name)
    for power in draft.powers:
        if power.text:
            account.power(power)
    account.misplaced(after_defenses, "Defense")
    read = " ".join(power.text for power in draft.powers).lower()
    for words in _BEYOND_THE_FIVE.findall(after_defenses[:200]):
        if words[:6].lower() not in read:
            account.unread(words, "Defense")
    account.misplaced(block.top() + block.joined("title"), "the title")
    for heading, text in block.each("other"):
        if heading.lower().startswith("options") and _OFFERS.search(text):
            draft.notes.append("The sheet offers options to choose from; none is taken.")
        else:
            account.misplaced(read_circumstances(text, draft), heading.strip(" :").title())
    account.close()


def _read_top(block: Block, draft: Draft) -> None:
    """The title and the abilities."""
    abilities = ABILITIES_START.search(block.text)
    opening = next((each.start for each in block.headings if each.section == "title"), 0)
    first = next(each.start for each in block.headings if each.start > opening or not opening)
    if abilities:
        start = abilities.start()
        end = next((each.start for each in block.headings if each.start > start), len(block.text))
        rows = block.text[start:end][:_ABILITIES_LENGTH]
        first = min(first, start)
    head = block.text[opening:first][-titles.LOOK_BACK :]
    draft.abilities = ranks.read_abilities(rows if abilities else head[-_ABILITIES_LENGTH:], draft)
    title = titles.read_title(head)
    defenses = next(each.end for each in block.headings if each.section == "defense")
    tail = block.text[defenses : defenses + titles.LOOK_BACK]
    draft.name = title.name or titles.doubled_name(block.text) or titles.late_name(tail)
    draft.minion = title.minion
    if level := [titles.LEVEL.search(tail), *titles.LEVEL.finditer(head)][-1]:
        draft.pl, draft.sources["pl"] = int(level[1]), level[0]
