"""The modifiers of a power or a weapon. Each is applied, harmless, listed as not modelled, or unread.

Hero Lab gives them twice: as elements, and run together in the power's summary.
"""

import re
from dataclasses import replace

from mmstats.characters.attacks import NO_CONDITION
from mmstats.characters.registry import FURTHER_POWERS, Bearing, modifiers_that_are
from mmstats.errors import InputError
from mmstats.importers.common import distances, effects, usage
from mmstats.importers.common.limits import limit_of
from mmstats.importers.common.phrases import items, pattern
from mmstats.importers.common.power_traits import obscures, traits_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.hero_lab.nodes import Node, figures

_HARMLESS = pattern(
    rf"(?:{'|'.join(each.words for each in modifiers_that_are(Bearing.HARMLESS))}|indestructible|features?"
    r"|affects sense|alternate effect|linked|wings|platform|gliding|aquatic|stabilize)\b"
    r"|alternate\Z|DC \d{1,3}\Z|\+\d{1,3} [a-z]{3,12}\Z|[\d.,]{1,9} (?:k?tons?|lbs?|kg)\.?\Z"
)
_NOT_MODELLED = pattern(
    r"(?:quirk|custom|source|persistent|restorative|resurrection|energizing|empathic|temporary"
    r"|increased duration|action|attack|sleep|reflect|redirect|improved (?:grab|trip|disarm|smash))\b"
)
"""Hero Lab's own modifiers and those of single effects, beyond the registry's."""
_IN_OWN_WORDS = pattern(
    r"(?:limited(?! degree)|quirk|custom|features?|side effect|check required|triggered|variable descriptor"
    r"|activation|dimensional|indirect|sense-? ?dependent|resistible)\b"
)
_PARTIAL = pattern(r"\b\d{1,2} (?:extra )?ranks?\b")
_DEGREE = pattern(r"(\d)(?:st|nd|rd|th) degree:? ?(.*)")
_MOST_MODIFIERS = 100
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}


def _head(words: str) -> str:
    return re.split(r"[:(\[]| \d", words)[0].strip().lower()


def _rank(words: str) -> list[int]:
    return figures(re.split(r"[:(\[]", words)[0])


def _written(node: Node) -> str:
    """As a summary has it: "Affects Insubstantial 2: full rank"."""
    head, _, rest = node["name"].partition(":")
    ranks, info = node["ranks"], node["info"]
    told = " ".join(filter(None, [rest.strip(), "" if info in node["name"] else info]))
    return head + f" {ranks}" * (ranks not in ("", "1")) + f": {told}" * bool(told)


def _conditions(words: str) -> list[str]:
    found: list[str] = effects.stated(words, "affliction").get("conditions", [])
    return [each for degree in found for each in degree.split(" and ") if each != NO_CONDITION]


def _pieces(summary: str) -> list[str]:
    found: list[str] = []
    for piece in items(summary):
        if found and _DEGREE.match(found[-1]) and " " not in piece and _conditions(piece):
            found[-1] += f" and {piece}"
        else:
            found.append(piece)
    return found


class Modifiers:
    """What one `power` element says besides its name, with what the group above it passes down."""

    def __init__(self, node: Node, draft: Draft, above: "Modifiers | None" = None) -> None:
        self.draft, self.title, self.summary = draft, node["name"][:80], node["summary"]
        self.options = [each["name"] for each in node.all("options/option")]
        self.elements = [_written(each) for each in node.all("elements/element")]
        self.descriptors = [each["name"] for each in node.all("descriptors/descriptor")]
        self.extras = [_written(each) for each in (*node.all("extras/extra"), *node.all("flaws/flaw"))]
        self.advantages = [each["name"] for each in node.all("chainedadvantages/chainedadvantage")]
        self.changes = [(each["name"], each["bonus"]) for each in node.all("traitmods/traitmod")]
        self._info = node["info"]
        if len(self.elements + self.extras + (above.extras if above else [])) > _MOST_MODIFIERS:
            raise InputError(f"{self.title} has over {_MOST_MODIFIERS} modifiers, too many for one power.")
        self._only_in_summary = [each for each in _pieces(self.summary) if not self._is_repeat(each)]
        if above:
            self.descriptors += above.descriptors
            self.extras += [
                each
                for each in above.extras + above._after_effect()
                if not _HARMLESS.match(each) or _is_of_distance(each) or usage.EASILY_REMOVABLE.match(each)
            ]

    def _is_repeat(self, piece: str) -> bool:
        if _DEGREE.match(piece):
            detailed = [each for each in self.elements if each[:1] == piece[0]]
            if detailed and {name for each in detailed for name in _conditions(each)} != {
                *_conditions(piece)
            }:
                self._disagree(piece, ", ".join(detailed))
            return False
        bare = re.sub(r"^(?:Advantages|Traits): ", "", piece).lower()
        twins = [each for each in self.elements + self.extras if _head(each) == _head(piece)]
        if twins and (_rank(piece) or [1]) not in [_rank(each) or [1] for each in twins]:
            self._disagree(piece, twins[0])
        for name, bonus in self.changes:
            if bare.startswith(f"{name} {bonus[:1]}".lower()) and figures(bare)[:1] != figures(bonus):
                self._disagree(piece, f"{name} {bonus}")
        given = [self._info, *self.options, *self.descriptors, *self.advantages]
        given += [each.partition(":")[2] for each in self.elements + self.extras]
        return (
            bool(twins)
            or any(bare in each.lower() for each in given)
            or any(bare.startswith(f"{name} {bonus} ".lower()) for name, bonus in self.changes)
        )

    def _disagree(self, summary: str, details: str) -> None:
        self.draft.disagreements.append(f"{self.title}: its summary has {summary}, but its details {details}")

    def _after_effect(self) -> list[str]:
        """A summary describes the effect up to its first semicolon, and lists modifiers after it."""
        return [each for each in self._only_in_summary if each in self.summary.partition(";")[2]]

    def of_attack(self, name: str, effect: str) -> list[str]:
        """The words that the attack is to be made from."""
        words = [*self.elements, *self.options, *self.extras, *self._only_in_summary]
        others = [each for each in words if not _DEGREE.match(each)]
        return [*self._degrees(name, words), *for_attack(self.draft, name, effect, others)]

    def _degrees(self, name: str, words: list[str]) -> list[str]:
        degrees: dict[str, list[str]] = {}
        for found in filter(None, map(_DEGREE.match, words)):
            if found[1] not in _ORDINALS:
                self.draft.unread.append(f"{name}: {found[0]}")
                continue
            had = degrees.setdefault(found[1], [])
            if not all(_conditions(each) for each in re.split(r",|&|\band\b", found[2]) if each.strip()):
                self.draft.unread += [f"{name}: {found[0]}"] * (found[2].lower() != "none")
            had += [each for each in _conditions(found[2]) if each not in had]
        return [
            f"{_ORDINALS[at]} degree: {' and '.join(each)}" for at, each in sorted(degrees.items()) if each
        ]

    def of_other(self) -> list[str]:
        """The words of a power that is no attack. What it gives comes first, as in an Immunity's list."""
        gives, _, rest = self.summary.partition(";")
        missing = [each for each in self.options if _head(each) not in gives.lower()]
        changes = [f"{name} {bonus} ()" for name, bonus in self.changes if f"{name} {bonus} (" not in gives]
        gives = ", ".join(filter(None, [*missing, gives.strip(), *changes]))
        return [gives, *self.elements, *self.extras, rest.strip()]

    def check(self, power: Power) -> None:
        """Reports each modifier that makes no difference to what a power that is no attack gives."""

        def given(*words: str) -> object:
            plain = replace(power, text=f"{power.name} {power.rank} ({'; '.join([gives, *words])})")
            return traits_of(plain, self.draft.totals), limit_of(plain)

        gives = ", ".join(self.options) or self._info or "none"
        if traits_of(power, self.draft.totals)[0] is None:
            return  # The whole power is listed as not modelled.
        bare = given()
        for each in self.extras + self._after_effect():
            delivers = obscures(power) and (_head(each) == "attack" or effects.stated(each, "damage"))
            if _HARMLESS.match(each) or _head(each) == "impervious" or delivers or given(each) != bare:
                continue
            if power.name in FURTHER_POWERS:
                self.draft.not_modelled.append(f"{power.title}: {each}")
            else:
                _report(self.draft, power.title, each)


def for_attack(draft: Draft, name: str, effect: str, words: list[str]) -> list[str]:
    """Those that an attack takes up, or lists as not modelled by itself. The rest are reported here."""
    kept = []
    for each in dict.fromkeys(filter(None, words)):
        stated = effects.stated(each, effect).keys()
        if _IN_OWN_WORDS.match(each) and stated - {"one_sense"}:
            # "Limited: not at close range" must not make the attack a close one.
            draft.not_modelled += [f"{name}: {each}"] * (not _HARMLESS.match(each))
        elif stated or effects.CATCH.match(each) or _is_of_use(each, effect):
            kept.append(each)
            if _PARTIAL.search(each):
                draft.notes.append(f"{name}: {each} is taken to hold for every rank.")
        elif (" " not in each and effects.descriptors(each)) or _is_of_distance(each):
            kept.append(each)
        elif not _HARMLESS.match(each):
            _report(draft, name, each)
    return kept


def _is_of_use(words: str, effect: str) -> bool:
    counters = effect == "nullify" and words.lower().startswith("counters")
    return bool(counters or usage.EASILY_REMOVABLE.match(words) or usage.usages(words, 0))


def _is_of_distance(words: str) -> bool:
    return bool(_HARMLESS.match(words) and not _IN_OWN_WORDS.match(words) and distances.stated(words))


def _report(draft: Draft, name: str, words: str) -> None:
    known = _NOT_MODELLED.match(words) or effects.CATCH.match(words) or effects.stated(words, "damage")
    (draft.not_modelled if known else draft.unread).append(f"{name}: {words}")
