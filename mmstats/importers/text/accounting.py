"""What becomes of the words of a stat block that no reader took.

They are harmless if they hold nothing of the game, as prose and page headers do. Words of the game that
were not understood are told as unread. Other words in the midst of an attack or a power are told as passed
over, for they may be a modifier that we do not know.
"""

import re

from mmstats.characters.registry import ATTACK_EFFECTS, EFFECTS, FURTHER_POWERS, MODIFIERS, Bearing
from mmstats.display import clipped, in_words
from mmstats.importers.common import effects, outright
from mmstats.importers.common.limits import PROVISO, limit_of
from mmstats.importers.common.phrases import DEFENSE, masked, one_line, pattern
from mmstats.importers.common.powers import GROUP, Power, is_prose, ranked_effects
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.common.vocabulary import GAME_WORDS, is_known, slip_for, words_in
from mmstats.rules.traits import MODELLED_ADVANTAGES, SKILLS

_LONGEST_QUOTE, _MOST_TOLD = 70, 12
_EXPLAINED = pattern(
    rf"\b(?:{'|'.join(each.words for each in MODIFIERS if each.explained)}|limited(?! degree)|quirk|custom"
    r"|source|features?|counters)\b(?: ?\d{1,2}\b)?"
    r"(?: ?\([^()]{0,80}\)| ?\[[^\[\]]{0,80}\]| ?(?::|-\x20|\x20(?=to\b|is\b))[^,;()\[\]]{0,80})?"
)
_UNIT = r"(?:ft|feet|foot|miles?|mph|m|points?|pts?|pp|ranks?|lbs|tons?|st|nd|rd|th|extra|bounces?)\b"
_MEASURE = pattern(rf"\d[\d,./-]{{0,12}}[ -]?{_UNIT}|[(\[][-+]?\d{{1,3}}[)\]]|\b\d\d ?- ?20\b")
_NUMBERED = re.compile(r"(?P<word>[^\W\d_]+|\d+|^)[ .:]{0,3}(?<![-+/\d])(?P<number>\d{1,2})(?![\w/.%-])")
_RANKED_WORD = re.compile(r"(?<![\w'-])([A-Z][^\W\d_]{2,20}) \d{1,2}(?![\w/%-]|[.,]\d)")
_ATTACK_LINE = pattern(r"[a-z][a-z\x20]{1,30},? [+-]\d{1,2} \((?:ranged|close|damage|DC|\+\d)[^()]{0,60}\)?")
_LISTED = re.compile(
    rf"(?<![\w-])(?<!Enhanced )(?:{'|'.join(MODELLED_ADVANTAGES)})(?= \d| ?[,(]|\.?$)"
    rf"|\b(?:{'|'.join(SKILLS)})(?:: [\w ]{{1,30}}?| \([^()]{{1,30}}\))? \d{{1,2}} \(\+\d+\)",
    re.MULTILINE,
)
_GRANTED = pattern(rf"\b(?:{'|'.join(MODELLED_ADVANTAGES)})\b")
_RULES_PROSE = pattern(
    rf"[+-]\d|\bDC\b|\b(?:rounds?|turns?|checks?|bonus|penalty|immune|damage|{DEFENSE} (?:check|save))\b"
)
_GUARDING = pattern(r"\b(?:immune to|regenerates|invulnerable to)\b")
_ARMOR = re.compile(r"\(\+\d{1,2} Toughness\)")
_DISPLAY_TYPE = re.compile(r"(?m)^(?:\d{1,3} )?[A-Z][A-Z '’&:!-]{3,60}(?: \d{1,3})?$(?!\n{1,2}[-+—(])")
_RANKED = [name for name, effect in EFFECTS.items() if effect.cost and effect.bearing is not Bearing.ATTACK]
_BARE_EFFECT = re.compile(
    rf"[(,;] ?(?!Impervious|Insubstantial|Speed)({'|'.join(map(str.title, _RANKED))})(?= ?(?:[),;]|$|\(\d))"
    r"|[,;] ?(Impervious (?:Toughness|Fortitude|Will))(?= ?(?:[),;]|$))"
)
_IN_PART = pattern(r"\bmultiattack (\d{1,2})\b(?! ?(?:points?|pp))|\b(\d{1,2}) ranks? only")
_UNPLACED = pattern(
    rf"\b{effects.EFFECT} \d{{1,2}}(?: ?\+ ?|/)\d{{1,2}}\b|(?<=,) ?(?:fort(?:itude)?|will)(?= ?(?:\)|\Z))"
    r"|\A(?:vs\.?|versus|against) (?:dodge|will|fort(?:itude)?)\b"
)
"""Known words that no reader takes: a second figure for a rank, and a defense with no word for its part."""
_OWN_BRACKET = re.compile(r"\d ?(\(\0*\))")


def _quoted(words: str) -> str:
    words = one_line(words).strip(" ,;:.•-")
    return f'"{clipped(words, _LONGEST_QUOTE + 1)}"'


class Account:
    """Collects what is to be told of one stat block. `close` puts it in the draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._unread: dict[str, str] = {}
        self._passed: dict[str, None] = {}
        self._elsewhere: list[tuple[str, str]] = []

    def unread(self, words: str, section: str, why: str = "") -> None:
        self._unread.setdefault(_quoted(words), f"under {section}" + f" ({why})" * bool(why))

    def passed_over(self, words: str) -> None:
        self._passed[_quoted(words)] = None

    def without_display_type(self, text: str) -> str:
        """A line in capitals amid ordinary type, with no word of the game, is a page's header."""

        def dropped(line: re.Match[str]) -> str:
            if any(word in GAME_WORDS and len(word) > 3 for word in words_in(line[0])):
                return line[0]
            if words_in(line[0]) != words_in(self.draft.name):
                self.passed_over(line[0])
            return ""

        return _DISPLAY_TYPE.sub(dropped, text) if re.search("[a-z]{3}", text) else text

    def misplaced(self, text: str, section: str, lists: bool = True) -> None:
        """Powers and attacks where none belong; with `lists`, advantages and skills too."""
        self._elsewhere.append((text, section))
        for armor in _ARMOR.findall(text) if section not in ("Powers", "Equipment") else ():
            self.unread(armor, section)
        for found in [*_ATTACK_LINE.finditer(text), *(_LISTED.finditer(masked(text)) if lists else ())]:
            words = text[found.start() : found.end()]
            if not any(each.lower().startswith(one_line(words).lower()) for each in self.draft.advantages):
                self.unread(words, section)

    def loosely(self, text: str, section: str, any_rank: bool = True) -> None:
        """Among free words: only slips, unknown words with a rank, and what is misplaced."""
        self.misplaced(text, section)
        self._slips(text, section, any_rank)

    def _slips(self, text: str, section: str, any_rank: bool) -> None:
        text = one_line(_MEASURE.sub(" ", _EXPLAINED.sub(",", text)))
        for ranked in _RANKED_WORD.finditer(text):
            word = ranked[1].lower()
            if _hint(word) or (any_rank and not is_known(word) and not effects.descriptors(word)):
                self.unread(ranked[0], section, _hint(word))
        for word in re.findall(r"(?<![\w'])[A-Z][^\W\d_]{5,20}(?! \d)\b", text):
            if _hint(word.lower()) and not word.lower().startswith(slip_for(word.lower())):
                self.unread(word, section, _hint(word.lower()))

    def prose(self, text: str, section: str) -> None:
        """A sentence where a trait should be may be a trait all the same."""
        if is_prose(text) and _RULES_PROSE.search(text):
            self.unread(text, section)
        elif is_prose(text) or (len(masked(text).split()) > 4 and not GROUP.search(text)):
            self.passed_over(text)
        self.loosely(text, section)

    def strictly(self, text: str, section: str, every_word: bool = False) -> None:
        """In the description of a trait that we play, each word and number must mean something to us."""
        text = outright.PHRASES.sub(",", text)
        self.misplaced(text, section, lists=every_word)
        for words in _UNPLACED.findall(effects.without_asides(text)):
            self.unread(words, section)
        text = one_line(_MEASURE.sub(" ", effects.USES.sub(",", _EXPLAINED.sub(",", text))))
        for phrase in re.split(r"[,;()\[\]]", text):
            strange = [
                word
                for word in words_in(phrase)
                if every_word or not (is_known(word) or effects.descriptors(word))
            ]
            hint = next(filter(None, map(_hint, strange)), "")
            loose = any(
                not is_known(word) or word in ("and", "or", "")
                for word in (each["word"].lower() for each in _NUMBERED.finditer(phrase.strip()))
            )
            loose |= bool(strange and _GUARDING.search(phrase))
            if hint or loose or (strange and re.search(r"[+-]\d", phrase) and not effects.mentions(phrase)):
                self.unread(phrase, section, hint)
            elif strange:
                self.passed_over(phrase)

    def attack_name(self, name: str) -> None:
        """What stands before a bonus is taken for a name, however much else ran into it."""
        prose = is_prose(name) and all(name != power.label for power in self.draft.powers)
        if effects.printed_dc(name) or re.search(r"\d.*[,()]|[+-]\d", name) or prose:
            self.unread(name, "Offense", "taken as an attack's name")

    def power(self, power: Power) -> None:
        section = "Equipment" if power.equipment else "Powers"
        bearing = EFFECTS[power.name].bearing
        free = power.name not in ATTACK_EFFECTS or power.name == "nullify"
        own = power.text.replace(power.subject, "", 1) if free else power.text
        if power.name not in ATTACK_EFFECTS:
            own = PROVISO.sub("", own) if limit_of(power) else own  # It is told as the power's limit.
        for bare in _BARE_EFFECT.finditer(_EXPLAINED.sub(",", power.text)):
            read = power.name in ("protection", "force field") if bare[2] else bare[1].lower() == power.name
            if not read and bearing is not Bearing.MINOR:
                self.unread(bare[1] or bare[2], section, "it has no rank")
        if bearing is Bearing.ATTACK:
            for part in _IN_PART.finditer(power.text):
                if int(part[1] or part[2]) != power.rank:
                    self.unread(part[0], section, "taken to hold for every rank")
        listing = power.name in ("immunity", "enhanced", "concealment", "insubstantial", *FURTHER_POWERS)
        if bearing is Bearing.ATTACK or (bearing is Bearing.MODELLED and not listing):
            # The next piece of gear runs on from the last that has an effect.
            self.strictly(_to_its_close(own) if power.equipment else own, section)
            if not power.equipment and (after := own[len(_to_its_close(own)) :]):
                self.misplaced(after, section)
            return
        self._slips(own, section, any_rank=False)
        had = " ".join(self.draft.advantages).lower()
        for granted in _GRANTED.findall(power.text) if power.name == "enhanced" else ():
            if granted.lower() not in had:
                self.unread(granted, section, "it is not among the advantages")
        if bracket := _OWN_BRACKET.search(masked(own)):
            own = own[: bracket.start(1)] + own[bracket.end(1) :]
        if power.name != "enhanced" and not power.equipment:
            self.loosely(own, section)

    def close(self) -> None:
        draft = self.draft
        had = {(power.name, power.rank) for power in draft.powers}
        had |= {(each.alias, each.rank) for line in draft.lines for each in effects.mentions(line.text)}
        armed = " ".join(f"{line.name} {line.text}" for line in draft.lines).lower()
        for text, section in self._elsewhere:
            for name, rank, words in ranked_effects(text):
                # A complication's sentence tells what befalls the character, not what it can do.
                befalls = section == "Complications" and re.search(rf"\b[a-z]+\s{re.escape(words)}", text)
                described = befalls or (
                    section in ("Offense", "Powers", "Equipment") and name in ATTACK_EFFECTS
                )
                if (
                    (name, rank) not in had
                    and not described
                    and words.lower() not in armed * (name == "nullify")
                ):
                    self.unread(words, section)
        told = [f"{words} {where}." for words, where in self._unread.items()]
        draft.unread += told[:_MOST_TOLD] + [f"{len(told) - _MOST_TOLD} more."] * (len(told) > _MOST_TOLD)
        if passed := [each for each in self._passed if each not in self._unread]:
            more = [f"{len(passed) - _MOST_TOLD // 2} more"] * (len(passed) > _MOST_TOLD // 2)
            draft.notes.append(f"Passed over as description: {in_words(passed[: _MOST_TOLD // 2] + more)}.")


def _hint(word: str) -> str:
    return f"{meant.title()}?" if (meant := slip_for(word)) and not effects.descriptors(word) else ""


def _to_its_close(text: str) -> str:
    """Up to the bracket that closes the one in which these words stand."""
    end = masked(f"({text}").find(")")
    return text if end < 0 else text[: end - 1]
