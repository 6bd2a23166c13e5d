"""Custom rules as the kernel's records."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from mmstats.characters import targeting
from mmstats.characters.attack_traits import parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.encounters import Encounter
from mmstats.characters.names import asked_tag
from mmstats.characters.orders import Roll, is_side
from mmstats.combat.setup.casts import Member
from mmstats.combat.setup.formulas import Formulas
from mmstats.combat.setup.images import Image
from mmstats.combat.setup.profiles import Kind
from mmstats.combat.setup.scenes import watch
from mmstats.combat.state import custom_rules as custom
from mmstats.combat.state import formulas
from mmstats.combat.state.codes import PARTS
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.records import Short, Wide, fill
from mmstats.combat.state.whole_fight import Aim, Fight, Resisting
from mmstats.formulas import COUNTS, LARGEST, Step, program_of
from mmstats.rules.custom import BOUNDS, MOST_RULES, WORDS_KNOWN, CustomRule

_NUMBERS = list(WORDS_KNOWN)
_REMEMBERED = 1 << 14


def rules_for(encounter: Encounter, roll: Roll, cast: Sequence[Member]) -> list[tuple[int, ...]]:
    """By place, the numbers of the custom rules that apply. Those for a side reach what it summons too."""
    places = range(len(cast))
    whom = [set(roll.group(rule.who) if rule.who else places) for rule in encounter.rules.custom]
    for rule, some in zip(encounter.rules.custom, whom, strict=True):
        some.update(place for place in places if cast[place].master in some and is_side(rule.who or "heroes"))
    return [tuple(number for number, some in enumerate(whom) if place in some) for place in places]


def has_limits(encounter: Encounter) -> bool:
    return any(rule.uses is not None for rule in encounter.rules.custom)


class _Wording:
    """What each word of a rule is in the kernel."""

    def __init__(self, laid: Formulas, attacks: Sequence[Attack]) -> None:
        self.laid, self.attacks, self.counts = laid, attacks, dict[tuple[str, str], int]()
        self.formula, self._having = cache(self._formula), cache(self._listed)

    def _listed(self, tag: str) -> Any:
        parts = [[tag in targeting.tags(part) for part in parts_of(each)] for each in self.attacks]
        wholes = [
            any(own) or tag in (each.effect, *each.descriptors)
            for own, each in zip(parts, self.attacks, strict=True)
        ]
        by_effect = [found for own in parts for found in [*own, *[False] * PARTS][:PARTS]]
        return self.laid.image.listing(Short, by_effect + wholes)

    def _formula(self, text: str, pl: int, minion: bool) -> formulas.Formula:
        fixed = {"pl": pl, "minion": int(minion), "standing": 1, "out": 0, "fled": 0}

        def fields(step: Step) -> dict[str, Any]:
            if step.word == "has":
                return {"code": formulas.HAS, "places": self._having(asked_tag(str(step.name)))}
            if step.name is not None:
                number = self.counts.setdefault((step.word, step.name), len(self.counts))
                return {"code": formulas.COUNTED, "number": number}
            if step.word in fixed:
                return {"code": formulas.NUMBER, "number": fixed[step.word]}
            if step.word in custom.KNOWN:
                return {"code": formulas.KNOWN, "number": custom.KNOWN.index(step.word)}
            return self.laid.fields(step)

        return self.laid.laid_out(text, fields)


def _reads(rules: Sequence[CustomRule], *words: str) -> bool:
    return any(
        step.word in words and not (step.name and step.word in COUNTS)
        for rule in rules
        for step in program_of(rule.to)
    )


def _fill_profile(profile: Profile, kind: Kind, given: Sequence[CustomRule], wording: _Wording) -> None:
    own = {number: given[number] for number in kind.custom}
    for changes, name in enumerate(_NUMBERS):
        numbers = [number for number, rule in own.items() if rule.changes == name]
        profile.custom[changes] = records = wording.laid.image.table(custom.Rule, len(numbers))
        profile.ruled |= bool(numbers) << changes
        for record, number in zip(records, numbers, strict=True):
            to = wording.formula(own[number].to, kind.character.pl, kind.character.minion)
            fill(record, number=number, to=to, uses=_uses(own[number]))
            record.least, record.most = BOUNDS[name]
    aiming = [rule for rule in own.values() if _is_aiming(rule)]
    fill(
        profile,
        reads_round=_reads(
            [rule for rule in own.values() if rule.changes in _NUMBERS[custom.ATTACK :]], "round"
        ),
        reads_effect=_reads([*own.values()], "has"),
        reads_wounds=_reads(aiming, "bruises", "staggered"),
        reads_hit=_reads([rule for rule in own.values() if rule not in aiming], "hit_by"),
    )


def _uses(rule: CustomRule) -> int:
    return LARGEST if rule.uses is None else min(rule.uses, LARGEST)


def _is_aiming(rule: CustomRule) -> bool:
    return custom.ATTACK <= _NUMBERS.index(rule.changes) <= custom.RANK


def _supposed(word: str, name: str, roll: Roll, late: bool) -> int:
    """Early, all is as it starts. Late, tasks are done, and those named are hurt and then out."""
    if word == "done":
        return int(late)
    fighters = [roll.fighters[place] for place in roll.group(name)]
    if late:
        return len(fighters) * {"out": 1, "staggered": 1, "bruises": 5}.get(word, 0)
    if word == "standing":
        return sum(each.arrives is None for each in fighters)
    return sum(getattr(each, word) for each in fighters) if word in ("bruises", "staggered") else 0


def fill_rules(
    fight: Fight,
    laid: Formulas,
    encounter: Encounter,
    kinds: Sequence[tuple[Profile, Kind]],
    attacks: Sequence[Attack],
) -> None:
    image, given, wording = laid.image, encounter.rules.custom, _Wording(laid, attacks)
    for profile, kind in kinds:
        _fill_profile(profile, kind, given, wording)
    unused, used_up = image.table(custom.Ledger, 2)
    uses = [*map(_uses, given), *[0] * MOST_RULES][:MOST_RULES]
    used_up.spent = [each * (each < LARGEST) for each in uses]
    fill(
        fight.custom,
        limited=sum((rule.uses is not None) << number for number, rule in enumerate(given)),
        aiming=sum(_is_aiming(rule) << number for number, rule in enumerate(given)),
        uses=uses,
        unused=unused,
        used_up=used_up,
    )
    words = fight.words
    fill(fight, has_rules=1, rules_vary=bool(wording.counts) or _reads(given, "round"))
    fill(fight.fresh, ledger=unused, own_ledger=unused)
    words.whole_attacks, words.counts = PARTS * len(attacks), image.table(formulas.Step, len(wording.counts))
    for record, (word, name) in zip(words.counts, wording.counts, strict=True):
        fill(record, **laid.fields(Step(word, name=name)))
    counted = [_supposed(*each, laid.roll, late) for late in (False, False, True) for each in wording.counts]
    words.counted = image.listing(int, counted)
    for rule in given:
        watch(fight, laid.roll, rule.to, [])
    for place, fighter in enumerate(fight.fighters):
        fighter.role.ledger = fight.ledgers[place] if len(fight.ledgers) else unused


def lay_out_memories(fight: Fight, image: Image) -> None:
    for memory in (fight.custom.reckoned, fight.aimed, fight.resisted):
        memory.keys = image.blank(Wide, 2 * _REMEMBERED)
    fight.custom.reckonings = image.blank(float, _REMEMBERED)
    fight.aims, fight.resistings = image.blank(Aim, _REMEMBERED), image.blank(Resisting, _REMEMBERED)
