"""The advantages, skills, powers and equipment of a stat block."""

import re

from mmstats.characters.names import parse_advantage
from mmstats.characters.registry import ADVANTAGES
from mmstats.errors import fold
from mmstats.importers.common import gear
from mmstats.importers.common.phrases import items, likeness, masked, one_line, pattern
from mmstats.importers.common.powers import is_prose, split_powers
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.text.accounting import Account
from mmstats.importers.text.shorthand import plain_advantages
from mmstats.importers.text.vehicles import without_vehicles
from mmstats.rules.traits import COMBAT_SKILLS, SKILLS

_SKILL = pattern(
    rf"(?<![a-z])((?:{'|'.join(SKILLS)})"
    rf"(?: ?\((?![+-]?\d)[^()]{{1,80}}\)| ?:[^,;()+]{{0,80}}?(?: ?\([^()]{{1,60}}\))?)?)"
    r" ?(?::|-\x20|-(?=\d{1,2} ?\())? ?"
    r"(?:(\d{1,2})(?: ?\( ?([+-]\d{1,2})[^()]{0,60}\)?|(?!\d))|\(? ?([+-]\d{1,2})\)?)"
)
_ARMOR = pattern(r"\+(\d{1,2}) toughness( (?:vs\.?|against) [a-z]{1,20})?")
_CHOICE = pattern(
    r"(?:\b(?:plus|and|also) )?\b(?:(?:choose|pick|select) (?:any )?(?:one|two|three|four|five|\d{1,2})"
    r"|(?:any )?(?:one|two|three|four) of the following)\b"
)
_BULLETS = re.compile(r"[^\n]*(?:\n+[-•*] [^\n]*(?:\n(?=[a-z(])[^\n]*)*)*")
_ADVANTAGE = pattern(rf"(?:{'|'.join(ADVANTAGES)})(?![a-z])")
_LONGEST_NAME = 4


def _without_choices(text: str, section: str, account: Account) -> str:
    """Nobody can tell which options a player took, and taking all would flatter the character."""
    while choice := _CHOICE.search(masked(text)):
        options = _BULLETS.match(text, choice.start())
        end = options.end() if options and section != "Advantages" else len(text)
        account.unread(text[choice.start() : end], section, "a choice; keep only what was chosen")
        text = text[: choice.start()] + text[end:]
    return text


def read_advantages(text: str, draft: Draft, account: Account) -> None:
    """Commas part them, unless there is one to a line."""
    text = _without_choices(account.without_display_type(text), "Advantages", account)
    text = plain_advantages(text)
    lines = [line for line in text.split("\n") if line.strip()]
    listed = "," not in re.sub(r"\([^()]*\)|Benefit,", "", text) and all(
        re.match(r"[-•* ]*[A-Z]", line) for line in lines
    )
    text = re.sub(r"(?i)\b(ultimate|improved)\n+", r"\1 ", text)
    text = re.sub(r"(?i)[(\[]\d{1,2} ?pp[)\]]|\[\d{1,2}\]", "", text)
    text = re.sub(r"(?<=[a-z]) ?[:-] ?(?=\d{1,2}(?![\w-]))", " ", text)
    for entry in (item.lstrip("- ") for item in items(text, ",;•\n" if listed else ",;•")):
        name = parse_advantage(re.sub(r"\d{5,}", "", entry)[:200]).name
        known = _ADVANTAGE.match(entry)
        if name not in ADVANTAGES and known:
            # What follows an advantage on its line, as in "Evasion - dives for cover", is its description.
            rank = re.compile(r" \d{1,2}\b").match(entry, known.end())
            end = (rank or known).end()
            draft.advantages.append(entry[:end])
            account.strictly(entry[end:], "Advantages", every_word=True)
        elif name not in ADVANTAGES and (is_prose(entry) or len(name.split()) > _LONGEST_NAME):
            account.prose(entry, "Advantages")
        else:
            draft.advantages.append(entry)
            account.misplaced(entry, "Advantages", lists=False)
            if entry.count("(") > entry.count(")") and "," in entry:
                account.unread(entry, "Advantages", "a bracket is left open")


def read_skills(text: str, draft: Draft, account: Account) -> None:
    text = account.without_display_type(text)
    for skill in _SKILL.finditer(text):
        bought, total = (None if each is None else int(each) for each in (skill[2], skill[3] or skill[4]))
        draft.skills[one_line(skill[1])] = (bought, total)
    rest = _SKILL.sub(",", text)
    for entry in items(rest):
        if fold(re.split("[:(]", entry)[0].strip(" .")) in map(fold, [*SKILLS, *COMBAT_SKILLS]):
            account.unread(entry, "Skills", "it has no number")
    account.loosely(rest, "Skills")


def read_powers(text: str, draft: Draft, account: Account) -> None:
    left_over: list[str] = []
    found = split_powers(_without_choices(text, "Powers", account), left_over=left_over)
    for power in found:
        # With its heading lost, a list of advantages runs on from the powers.
        entries = list(items(power.name)) if not (power.text or power.label) else []
        if entries and all(parse_advantage(each).name in ADVANTAGES for each in entries):
            draft.advantages += entries
        else:
            draft.powers.append(power)
    # Where a name stands above every effect, as Markdown's headings do, those are the powers' names.
    titled = len(found) > 1 and all(power.heading or power.label or power.linked for power in found)
    for power in found:
        arms = any(likeness(power.heading, line.name) == 1 for line in draft.lines)
        if power.heading and not power.label and (titled or arms):
            power.label, power.heading = power.heading, ""
    draft.notes += [
        f"{power.heading} was read as a heading over {power.title}. If it is a power, it is not modelled."
        for power in draft.powers
        if power.heading
    ]
    for entry in left_over:
        account.prose(entry, "Powers")


def read_equipment(text: str, draft: Draft, account: Account) -> None:
    """Gear counts where it is given an effect, or is one of the book's weapons and in the attack list."""
    text, left_over = without_vehicles(_without_choices(text, "Equipment", account), draft), list[str]()
    for power in split_powers(text, equipment=True, left_over=left_over):
        if power.text:
            draft.powers.append(power)
        else:
            left_over.append(f"{power.label} {power.name}")
    account.loosely(", ".join(left_over), "Equipment", any_rank=False)
    armed = [*(line.name for line in draft.lines), *(power.title for power in draft.powers)]
    unused = [
        name
        for name in items(text, ",;•\n" if "," not in text else ",;•")
        if gear.standard_weapon(name) and all(likeness(name, other) < 0.5 for other in armed)
    ]
    draft.notes += [f"Carried, but in no attack line and so not used: {', '.join(unused)}."] * bool(unused)
    for armor in _ARMOR.finditer(text):
        draft.traits["armor"], draft.sources["armor"] = int(armor[1]), armor[0]
        if armor[2]:
            draft.notes.append(
                f"The printed Toughness is used against everything, though it has {one_line(armor[0])}."
            )
