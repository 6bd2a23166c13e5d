"""For a trait that is not modelled, something generous of the same rank that is."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from mmstats.characters.attack_traits import parts_of
from mmstats.characters.character import Character
from mmstats.characters.registry import ADVANTAGES, EFFECTS, MINOR_OPTIONS, Bearing
from mmstats.characters.traits import capped
from mmstats.display import in_words
from mmstats.errors import fold
from mmstats.rules.traits import ABILITIES, DEFENSES, MODELLED_ADVANTAGES

Changes = dict[str, Any]
"""As in a character's `conditional`."""
_BROAD_IMMUNITY = 20
"""From this rank an Immunity can stop all of an ordinary foe's Damage."""


class StandIn(NamedTuple):
    """`words` follow the trait's name in "if Illusion 10 ...". `helps` is false for a flaw."""

    words: str
    given: Callable[[Character, Sequence[Character]], Character]
    """From the fighter and its foes."""
    helps: bool = True


class _Holder(NamedTuple):
    fighter: Character
    foes: Sequence[Character]
    rank: int

    def attack(self, rank: int | None = None, **fields: Any) -> Changes:
        """As accurate as the fighter's best, or its PL, as far as the limits allow."""
        pl, rank = self.fighter.pl, self.rank if rank is None else rank
        fields = {"name": "Stand-in", "range": "ranged", "rank": rank} | fields
        if fields.get("effect") == "affliction":  # Or it could hardly ever drop a foe of its own level.
            fields["cumulative"] = True
        if fields["range"] != "perception" and not fields.keys() & {"reaction", "area"}:
            best = max([pl, *(each.bonus or 0 for each in self.fighter.attacks)])
            fields["bonus"] = max(min(best, 2 * pl - rank), 0)
        return fields

    def enhanced(self, **more: int) -> Changes:
        return {"enhanced": {name: self.fighter.enhanced.get(name, 0) + more[name] for name in more}}

    def active_defenses(self, step: int) -> Changes:
        totals = {name: getattr(self.fighter, name) for name in ("dodge", "parry")}
        return {name: total + step for name, total in totals.items() if isinstance(total, int)}


def _attack(holder: _Holder, **fields: Any) -> Changes:
    return {"attacks": [holder.attack(**fields)]}


def _any_attack(holder: _Holder, rank: int | None = None) -> Changes:
    kinds = [{}, *({"effect": "affliction", "resisted_by": each} for each in ("fortitude", "will"))]
    return {"attacks": [holder.attack(rank, **kind) for kind in kinds]}


def _variable(holder: _Holder) -> Changes:
    """Five points a rank, spent once on attacks and again on Toughness."""
    fighter, points = holder.fighter, 5 * holder.rank
    numbers = [each for each in (fighter.dodge, fighter.parry) if isinstance(each, int)]
    tough = fighter.toughness if isinstance(fighter.toughness, int) else 2 * fighter.pl
    room = max(2 * fighter.pl - max(numbers, default=0) - tough, 0)
    best = max([fighter.pl, *(each.rank for each in fighter.attacks)])
    return _any_attack(holder, min(points // 2, best)) | {
        "protection": fighter.protection + min(points, room)
    }


def _ally(holder: _Holder, ranks_a_level: int = 1, minion: bool = False) -> Changes:
    level = min(-(-holder.rank // ranks_a_level), holder.fighter.pl)
    return {"summons": [{"creature": {"name": "Stand-in", "pl": level, "minion": minion}, "present": True}]}


def _growth(holder: _Holder) -> Changes:
    return holder.enhanced(strength=holder.rank, stamina=holder.rank) | holder.active_defenses(
        -holder.rank // 2
    )


def _immunity(holder: _Holder) -> Changes:
    parts = (part for foe in holder.foes for attack in foe.attacks for part in parts_of(attack))
    return {
        "immunities": sorted({"affliction", "weaken", *(word for part in parts for word in part.descriptors)})
    }


def _more(holder: _Holder, field: str) -> Changes:
    return {field: capped(field, getattr(holder.fighter, field) + holder.rank)}


def _advantage(holder: _Holder, name: str) -> Changes:
    rank = min(holder.fighter.advantage(name) + holder.rank, MODELLED_ADVANTAGES[name])
    return {"advantages": [f"{name} {rank}" if rank > 1 else name]}


_Rule = tuple[str, Callable[[_Holder], Changes]]
_MENTAL: dict[str, Any] = {"effect": "affliction", "range": "perception", "resisted_by": "will"}
_WEARY = ("hindered and fatigued", "exhausted", "incapacitated")
_RULES: dict[str, _Rule] = {
    "illusion": ("a Will Affliction", partial(_attack, **_MENTAL)),
    "mind reading": (
        "a Will Affliction that leaves a foe defenseless",
        partial(_attack, **_MENTAL, conditions=["vulnerable", "defenseless"]),
    ),
    "transform": ("a Fortitude Affliction", partial(_attack, effect="affliction")),
    "nullify": ("Nullify of any power", partial(_attack, effect="nullify")),
    **dict.fromkeys(("variable", "shapeshift", "mimic"), ("any attack and full Toughness", _variable)),
    **dict.fromkeys(("magic", "energy control", "element control"), ("any attack", _any_attack)),
    **dict.fromkeys(("summon", "duplication"), ("an ally", _ally)),
    "minion": ("a minion", partial(_ally, minion=True)),
    "sidekick": ("an ally", partial(_ally, ranks_a_level=3)),
    "create": ("cover and a trap", lambda holder: _more(holder, "create") | _snare(holder)),
    "deflect": ("Deflect with Reflect", lambda holder: {"deflect": holder.rank, "reflect": True}),
    "luck control": ("Luck Control", partial(_more, field="luck_control")),
    "environment": ("darkness that only it sees through", lambda _: {"obscures": "total"}),
    "concealment": ("concealment", lambda holder: {"concealment": "total" if holder.rank > 1 else "partial"}),
    "growth": ("Growth on top of its totals", _growth),
    "shrinking": ("Shrinking on top of its totals", lambda holder: holder.active_defenses(holder.rank // 2)),
    "energy aura": ("an aura", partial(_attack, range="close", reaction=True)),
    **dict.fromkeys(
        ("immortality", "energy absorption"), ("Regeneration", partial(_more, field="regeneration"))
    ),
    "immunity": ("Immunity to Affliction, Weaken and every foe's descriptors", _immunity),
    **dict.fromkeys(
        ("senses", "sense"), ("a sense that defeats concealment", lambda _: {"accurate_sense": True})
    ),
}


def _snare(holder: _Holder) -> Changes:
    return _attack(holder, effect="affliction", **EFFECTS["snare"].implies)


_APART_FROM_SIGHT: dict[str, tuple[str, _Rule]] = {
    "environment": (
        "impede movement|cold|heat|radiation|extreme|intense",
        (
            "a tiring Affliction on an area",
            partial(_attack, effect="affliction", area=True, selective=True, conditions=_WEARY),
        ),
    ),
    "concealment": (
        "auditory|hearing|olfactory|smell|radio|mental|electronic|detection|senses?",
        ("partial concealment", lambda _: {"concealment": "partial"}),
    ),
}
"""For a power that is described in these words alone, and so hides nobody from view."""


def _rule_of(name: str, further: str) -> _Rule | None:
    """Those above, or else what we do model, where a sheet has it switched off or out of use."""
    effect = EFFECTS.get(name)
    if name in _APART_FROM_SIGHT:
        words, rule = _APART_FROM_SIGHT[name]
        if re.fullmatch(rf"(\W*\b({words})\b)+\W*", further):
            return rule
    if name in _RULES:
        return _RULES[name]
    if effect and effect.bearing is Bearing.ATTACK:
        return "an attack on any foe", partial(_attack, effect=effect.played_as, **effect.implies)
    if effect and effect.bearing is Bearing.MODELLED and effect.fields:
        return f"{name.title()} at all times", partial(_more, field=effect.fields[0])
    if (trait := name.removeprefix("enhanced ")) in (*ABILITIES, *DEFENSES):
        return f"more {trait.title()}", lambda holder: holder.enhanced(**{trait: holder.rank})
    known = next((each for each in MODELLED_ADVANTAGES if each.lower() == name), None)
    return (known, partial(_advantage, name=known)) if known else None


_SLIGHT = {
    *(name for name, effect in EFFECTS.items() if effect.bearing is Bearing.MINOR),
    *(name.lower() for name, bearing in ADVANTAGES.items() if bearing in (Bearing.MINOR, Bearing.HARMLESS)),
    *MINOR_OPTIONS,
} - {*_RULES}
_NAMES = sorted(
    {*_RULES, *EFFECTS, *_SLIGHT, *map(str.lower, MODELLED_ADVANTAGES)}
    | {f"{opening}{trait}" for trait in (*ABILITIES, *DEFENSES) for opening in ("", "enhanced ")},
    key=lambda name: (-len(name), name),
)
_POWER = re.compile(
    rf"(?P<name>{'|'.join(map(re.escape, _NAMES))})\b(?P<subject>[a-z /'-]*?)"
    r" ?(?:\+?(?P<rank>\d{1,3}))? ?(?P<detail>\(.*\))?"
)
_OUT_OF_USE = re.compile(r" \((switched off in|in an array|dynamic, and)[^()]*\)$")
_UNSET = re.compile(r"(Improved Critical(?: \d)?)\b[^()]*\(not set in .*")
_FLAWS = re.compile(
    r"(limited|only|unreliable|fades|distracting|tiring|side effect|check required|feedback|resistible"
    r"|sense-? ?dependent|uncontrolled|increased action|grab-? ?based|activation|quirk|no critical hits)\b"
)
_EXTRAS = re.compile(r"(homing|contagious|incurable|split|triggered|variable conditions?|concentration)\b")
_SWEEPING = re.compile(
    r"damage|toughness|physical|bludgeon|slash|pierc|impact|ballistic|attack|not stated|\ball\b"
)


def _with(fighter: Character, changes: Changes) -> Character:
    name = f"stand-in {len(fighter.conditional)}"
    return fighter.replace(
        conditional={**fighter.conditional, name: changes}, switched_on=[*fighter.switched_on, name]
    )


def _of_powers(pieces: Sequence[str], pl: int) -> StandIn | None:
    """Every piece must be understood, or the stand-in would pass for more than it is."""
    found: list[tuple[_Rule, int]] = []
    for piece in pieces:
        if not (power := _POWER.fullmatch(piece)):
            return None
        name, further = power["name"], f"{power['subject']} {power['detail'] or ''}"
        if name in _SLIGHT and not further.strip():
            continue
        counted = name in _RULES or name in EFFECTS
        rank = int(power["rank"] or (pl if counted and name != "immunity" else 1))
        if name == "immunity" and (rank >= _BROAD_IMMUNITY or _SWEEPING.search(further)):
            return None
        if name == "weaken" and (trait := power["subject"].strip()) in (*ABILITIES, *DEFENSES):
            rule: _Rule | None = "Weaken on any foe", partial(_attack, effect="weaken", weakens=trait)
        else:
            rule = _rule_of(name, further)
        if rule is None or (name != "immunity" and re.search(r"\d|linked|attack|reaction", further)):
            return None
        found.append((rule, rank))

    def given(fighter: Character, foes: Sequence[Character]) -> Character:
        for (_, changes), rank in found:
            fighter = _with(fighter, changes(_Holder(fighter, foes, rank)))
        return fighter

    words = in_words(list(dict.fromkeys(words for (words, _), _ in found)))
    return StandIn(f"works as well as {words}", given) if found else None


def _of_modifiers(name: str, pieces: Sequence[str]) -> StandIn | None:
    """The worst that a flaw can do is to stop the attack."""

    def without(fighter: Character, _: Sequence[Character]) -> Character:
        kept = [each for each in fighter.replace(switched_on=None).attacks if fold(each.name) != name]
        return fighter.replace(attacks=kept or [{"added_to_strength": 0}] * fighter.is_built)

    def stronger(fighter: Character, _: Sequence[Character]) -> Character:
        named = (each for each in fighter.attacks if fold(each.name) == name)
        return _with(fighter, {"attacks": [each.replace(rank=each.rank + 2 * len(pieces)) for each in named]})

    def linked(fighter: Character, foes: Sequence[Character]) -> Character:
        rank = int(link[1]) if link and link[1] else None
        further = {"effect": "affliction", "rank": rank, "cumulative": True}
        named = (each for each in fighter.attacks if fold(each.name) == name)
        return _with(fighter, {"attacks": [each.replace(linked=[*each.linked, further]) for each in named]})

    if link := re.fullmatch(r"linked to [a-z ]+?(?: (\d{1,3}))?", ", ".join(pieces)):
        return StandIn("works as well as a linked Fortitude Affliction", linked)
    if all(map(_FLAWS.match, pieces)):
        return StandIn("stops that attack altogether", without, helps=False)
    return (
        StandIn(f"is worth {2 * len(pieces)} more ranks", stronger)
        if all(map(_EXTRAS.match, pieces))
        else None
    )


def stand_in(trait: str, fighter: Character) -> StandIn | None:
    """For an entry of `all_not_modelled`, such as "Mirage: Illusion 10". None if nothing would do."""
    if unset := _UNSET.fullmatch(trait):  # Its subject is dropped, so that it holds for every attack.
        return _of_powers([unset[1].lower()], fighter.pl)
    words = _OUT_OF_USE.sub("", trait).lower()
    label, rest = parts.groups() if (parts := re.fullmatch(r"([^:]*):(.*)", words)) else ("", words)
    pieces = [each.strip() for each in re.split(r"[,;](?![^()]*\))", rest)]
    limited = (each for changes in fighter.conditional.values() for each in changes.get("attacks", ()))
    names = {fold(each.name) for each in (*fighter.attacks, *limited)}
    if fold(label) in names and (modified := _of_modifiers(fold(label), pieces)):
        return modified
    # In "Minion 4: Hounds" the trait comes first.
    return _of_powers(pieces, fighter.pl) or (
        _of_powers([label], fighter.pl) if re.fullmatch(r"(minion|sidekick) \d+", label) else None
    )
