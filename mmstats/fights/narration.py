"""A fight's events in the rulebook's words."""

from collections.abc import Callable
from typing import NamedTuple

from mmstats.characters.attacks import NO_CONDITION
from mmstats.combat.setup.powers import CAGE, DROP
from mmstats.display import plural
from mmstats.fights import power_narration
from mmstats.fights.events import HERO_POINT, Event
from mmstats.fights.wording import check, degrees_of, opposed, total
from mmstats.rules.effects import AFFLICTION_OUTCOMES


class Line(NamedTuple):
    """`depth` is 0 for a heading, 1 for what someone does, and 2 for what comes of it."""

    depth: int
    text: str


def line_of(event: Event) -> Line:
    depth, wording = _WORDINGS[event.event]
    text = wording(event)
    text = text[0].upper() + text[1:] if text.startswith((CAGE, DROP)) else text
    depth -= event.event == "rule" and event.trait in _BEFORE_ACTING
    return Line(depth, f"{text} ({event.reason[0].upper()}{event.reason[1:]}.)" if event.reason else text)


def _amount(event: Event, noun: str) -> str:
    return plural(event.amount or 0, noun)


def _end(event: Event) -> str:
    named = f"{event.detail}: " if event.detail else ""
    if event.result == "stalemate":
        return f"{named}{'it' if named else 'It'} is a stalemate after {plural(event.round, 'round')}."
    if named:
        return f"{named}the heroes {'win' if event.result == 'win' else 'lose'}."
    return f"The {'heroes' if event.result == 'win' else 'villains'} win."


def _scene(event: Event) -> str:
    number, rest = f"Scene {event.total}", f"{_amount(event, 'minute')} of" if event.amount else "no"
    named = number if event.detail == number else f"{number}: {event.detail}"
    return named if event.amount is None else f"{named}, after {rest} rest"


def _enter(event: Event) -> str:
    state = event.result or ("hurt" if event.amount else "unhurt")
    bruises = f"{_amount(event, 'bruise')} and " * bool(event.amount)
    return f"{event.fighter} is {state}, with {bruises}{plural(event.total or 0, 'hero point')}."


def _feet(feet: float | None) -> str:
    return f"{feet or 0:,.0f} {'foot' if round(feet or 0) == 1 else 'feet'}"


def _spot(event: Event) -> str:
    up = f", {_feet(event.height)} up" * (round(event.height or 0) > 0)
    return f"[{round(event.x or 0)}, {round(event.y or 0)}]{up}"


def _healing(event: Event) -> str:
    patient = "itself" if event.target == event.fighter else event.target
    return f"{event.fighter} uses Healing on {patient}: {check(event)}, {degrees_of(event)}."


def _extra_effort(event: Event) -> str:
    aim = f"for {_amount(event, 'more standard action')}" if event.amount else "to try again"
    return f"{event.fighter} uses extra effort {aim}."


def _move(event: Event) -> str:
    feet = _feet(event.amount) if event.amount else "a few inches"
    toward = f"toward {event.target}" if event.target else "toward the task"
    words = {
        "approach": f"moves {feet} {toward}",
        "run": f"spends the turn moving {feet} {toward}",
        "charge": f"charges {feet} at {event.target}",
        "jump": f"leaps or teleports {feet} at {event.target}",
        "land": "comes down",
        "flee": f"flees {feet}",
        "shield": f"rushes {feet} {toward}",
        "line up": f"moves {feet} to place an area",
        "withdraw": f"draws back {feet}",
        "climb": f"climbs {feet} out of reach",
        "spread out": f"moves {feet} so that no area catches the others too",
    }
    return f"{event.fighter} {words[str(event.detail)]}, to {_spot(event)}."


def _area(event: Event) -> str:
    if event.result:
        return f"The cloud of {event.fighter}'s {event.attack} lingers at {_spot(event)}."
    if event.amount is None:
        return f"{event.fighter}'s {event.attack} reaches all who perceive it."
    shape = f"a {event.amount}-foot {'area' if event.detail == 'shapeable' else event.detail}"
    aimed = "" if event.to_x is None else f" toward [{round(event.to_x)}, {round(event.to_y or 0)}]"
    where = f"{'from' if aimed else 'around'} {_spot(event)}{aimed}"
    return f"{event.fighter} places {event.attack}, {shape} {where}."


def _attack(event: Event) -> str:
    if event.detail == "no check":
        return f"{event.fighter} uses {event.attack} on {event.target}, with no attack check."
    if event.detail == "concentration":
        return f"{event.fighter} concentrates, and keeps {event.attack} on {event.target}."
    if event.detail == "crush":
        return f"{event.fighter} crushes the grabbed {event.target} with {event.attack}."
    grade = f"a {event.result}" + ", which misses" * (event.result == "fumble")
    grade += f" by {event.degrees} degrees" * ((event.degrees or 0) > 1)
    if event.target == event.fighter:
        return f"{event.attack} comes back at {event.target}: {check(event)}, {grade}."
    routine = " as a routine check" * (event.detail == "routine")
    return f"{event.fighter} attacks {event.target} with {event.attack}{routine}: {check(event)}, {grade}."


def _trade(event: Event) -> str:
    rank = event.amount or 0
    defense = -(event.bonus or 0) - rank
    terms = [f"attack {-rank:+}, rank {rank:+}"] * bool(rank)
    terms += [f"attack {-defense:+}, Dodge and Parry {defense:+}"] * bool(defense)
    made = zip(str(event.trait).split(" and "), terms, strict=True)
    return f"{event.fighter} uses {' and '.join(f'{name} ({term})' for name, term in made)}."


def _reroll(event: Event) -> str:
    if event.trait == "game master":
        paid = f", and pays {event.other} a hero point" if event.other else ""
        return f"The game master rerolls for {event.fighter}{paid}."
    means = {None: "spends a hero point to reroll", "Luck": "uses Luck to reroll"}
    return f"{event.fighter} {means.get(event.trait, f'uses {event.trait}')}, and keeps the better result."


def _damage(event: Event) -> str:
    if event.result == "resisted":
        return f"{event.fighter} resists the Damage."
    bruises = f", with {_amount(event, 'bruise')} in all" * (event.result != "incapacitated")
    failed = f"{degrees_of(event)}: " * bool(event.degrees)
    return f"{failed}{event.fighter} is {event.result}{bruises}."


def _rule(event: Event) -> str:
    after, left = event.total or 0, f", with {event.result}" * bool(event.result)
    number, shown = _RULED[str(event.trait)]
    change = f"from {after - (event.amount or 0):{shown}} to {after:{shown}}"
    return f'The rule "{event.detail}" changes {event.fighter}\'s {number} {change}{left}.'


def _no_effect(event: Event) -> str:
    return {
        "immune": f"{event.fighter} is immune to {event.attack}.",
        "impervious": f"{event.fighter} is Impervious to {event.attack} at this rank.",
        "resisted": f"{event.fighter} resists {event.attack}.",
        "no worse": f"{event.fighter} fails against {event.attack}, but is no worse off than before.",
        "no condition": f"{event.fighter} fails against {event.attack}, but not by enough to suffer from it.",
    }[str(event.result)]


def _affliction(event: Event) -> str:
    degree = f"{AFFLICTION_OUTCOMES[event.amount or 0]} of {event.attack}"
    if event.result == NO_CONDITION:
        return f"{event.fighter} is at the {degree}, which imposes no condition."
    return f"{event.fighter} is {event.result} ({degree})."


def _mend(event: Event) -> str:
    parts = [f"is no longer {event.result.replace(' and ', ' or ')}"] if event.result else []
    parts += [f"loses {_amount(event, 'bruise')}"] * bool(event.amount)
    return f"{event.fighter} {' and '.join(parts) or 'has nothing to mend'}."


_RULED = {
    "initiative": ("initiative bonus", "+"),
    "turns": ("turns this round", ""),
    "attack": ("attack bonus", "+"),
    "defense": ("defense", ""),
    "rank": ("effect rank", ""),
    "resistance": ("resistance bonus", "+"),
    "degrees": ("degrees of failure", ""),
    "bruises": ("new bruises", ""),
}
_BEFORE_ACTING = ("initiative", "turns", "attack", "defense")
_DODGES = {"full rank": "caught by the full rank", "halved": "the rank is halved", "avoided": "avoided"}
_GRABS = {None: "tries to grab", "after a hit": "grabs at", "all limbs": "uses every limb to grab at"}
_HOLDS = {
    "resisted": "resists the grab",
    "restrained": "is restrained (immobile and vulnerable)",
    "bound": "is bound",
}
_HEADINGS: dict[str, Callable[[Event], str]] = {
    "start": lambda e: "Initiative",
    "round": lambda e: f"Round {e.round}{' (surprise round)' * (e.detail == 'surprise')}",
    "end": _end,
    "scene": _scene,
}
_ACTIONS: dict[str, Callable[[Event], str]] = {
    "initiative": lambda e: (
        f"{e.fighter}: {total(e)}{f', and a hero point to {e.trait}' * (e.detail == HERO_POINT)}."
    ),
    "lost turn": lambda e: f"{e.fighter} is {e.detail}, and loses the turn.",
    "idle": lambda e: f"{e.fighter} {'holds back' if e.reason else 'has no attack that can reach a foe'}.",
    "deadlock": lambda e: "Nobody left can put a foe out.",
    "trade": _trade,
    "attack": _attack,
    "multiattack": lambda e: f"{e.fighter} spreads a Multiattack over {e.amount} targets, at {e.bonus}.",
    "takedown": lambda e: f"Takedown gives {e.fighter} a free attack.",
    "overcome": lambda e: (
        f"{e.fighter} rolls {e.trait} to overcome {e.attack}: {check(e)}, "
        f"and it {'ends' if e.result == 'success' else 'persists'}."
    ),
    "progressive": lambda e: f"{e.attack} is Progressive, and worsens for {e.fighter}.",
    "affliction ends": lambda e: (
        f"The attack breaks {e.fighter}'s trance."
        if e.detail == "attacked"
        else f"{e.attack} ends for {e.fighter}."
    ),
    "sustain": lambda e: (
        f"{e.fighter} raises {e.amount} ranks of sustained {e.trait} again."
        if e.result == "raised"
        else f"{e.fighter} cannot sustain {e.amount} ranks of {e.trait}."
    ),
    "secondary effect": lambda e: f"The Secondary Effect of {e.fighter}'s {e.attack} strikes {e.target}.",
    "regeneration": lambda e: f"{e.fighter} regenerates.",
    "healing": _healing,
    "wake": lambda e: f"{e.fighter} shakes {e.target} awake.",
    "recover": lambda e: f"{e.fighter} takes the turn to Recover, and has +2 to Dodge and Parry.",
    "defend": lambda e: f"{e.fighter} Defends.",
    "aid": lambda e: (
        f"{e.fighter} Aids {e.target}: {check(e)}, for {e.amount:+} to {e.detail} against {e.other}."
    ),
    "join team": lambda e: f"{e.fighter} waits to join {e.other} in a team attack on {e.target}.",
    "team attack": lambda e: f"{e.fighter} leads the team attack on {e.target}.",
    "team hit": lambda e: f"{e.target} resists {e.fighter}'s hit alone, at {e.amount:+} rank for the others.",
    "inspire": lambda e: f"{e.fighter} spends a hero point to Inspire: allies have +{e.amount} on checks.",
    "extra effort": _extra_effort,
    "fatigue": lambda e: (
        f"After extra effort{' and a hero point' * (e.detail == HERO_POINT)}, {e.fighter} is {e.result}."
    ),
    "opposing roll": lambda e: f"{e.fighter} rolls to oppose {e.other}: {total(e)}.",
    "feint": opposed("feints at"),
    "demoralize": opposed("tries to demoralize"),
    "grab": lambda e: f"{e.fighter} {_GRABS[e.detail]} {e.target}.",
    "escape": lambda e: f"{e.fighter} tries to escape from {e.target}: {check(e)}, {degrees_of(e)}.",
    "trip": lambda e: f"{e.fighter} tries to trip {e.target}.",
    "trip check": opposed("tries to unbalance"),
    "prone": lambda e: f"{e.fighter} is prone.",
    "stand": lambda e: f"{e.fighter} stands up.",
    "enter": _enter,
    "move": _move,
    "area": _area,
    "ready": lambda e: f"{e.fighter} readies {e.attack} for a foe who comes within reach.",
    "readied": lambda e: f"{e.target} comes within reach, and {e.fighter} takes the readied action.",
    "slam": lambda e: f"{e.fighter} slams into {e.target}, at rank {e.amount}.",
    "recoil": lambda e: f"{e.fighter} must resist the slam too, at rank {e.amount}.",
    "plummet": lambda e: f"{e.fighter} can no longer fly, and falls {_feet(e.amount)}.",
    "arrive": lambda e: f"{e.fighter} arrives.",
    "flee": lambda e: f"{e.fighter} {'flees' if e.x is None else 'gets away'}.",
    "task": lambda e: f'{e.fighter} rolls {e.trait} for the task "{e.detail}": {check(e)}, {degrees_of(e)}.',
}
_CONSEQUENCES: dict[str, Callable[[Event], str]] = {
    "defense roll": lambda e: f"{e.fighter} is defending, and rolls {total(e)}.",
    "area dodge": lambda e: (
        f"{e.fighter} rolls Dodge against the area: {check(e)}, {_DODGES[str(e.result)]}."
    ),
    "resistance": lambda e: (
        f"{e.fighter} rolls {e.trait}: {check(e)}"
        f"{', one degree better for a critical success' * (e.detail == 'critical success')}."
    ),
    "linked resistance": lambda e: f"The same roll against the linked {e.detail}: {check(e)}.",
    "no resistance": lambda e: f"As a minion, {e.fighter} gets no check against a critical hit.",
    "reroll": _reroll,
    "ultimate effort": lambda e: f"{e.fighter} spends a hero point on Ultimate Effort.",
    "no effect": _no_effect,
    "damage": _damage,
    "affliction": _affliction,
    "weaken": lambda e: f"{e.fighter} is down {_amount(e, 'point')} of {e.trait}.",
    "stun lifted": lambda e: f"{e.fighter} spends a hero point, and is no longer stunned.",
    "fall": lambda e: f"{e.fighter} is out of the fight.",
    "rise": lambda e: f"{e.fighter} is back in the fight.",
    "mend": _mend,
    "interpose": lambda e: f"{e.fighter} uses Interpose, and takes the hit for {e.target}.",
    "set-up": lambda e: f"Set-up hands the opening to {e.target}.",
    "grab resistance": lambda e: (
        f"{e.fighter} rolls Strength or Dodge: {check(e)}, and {_HOLDS[str(e.result)]}."
    ),
    "freed": lambda e: f"{e.other} no longer holds {e.fighter}.",
    "rule": _rule,
    "progress": lambda e: (
        f'The task "{e.detail}" is done.' if e.result == "done" else f"That makes {e.result} successes."
    ),
}
_WORDINGS = {
    name: (depth, wording)
    for depth, wordings in enumerate(
        (_HEADINGS, _ACTIONS | power_narration.ACTIONS, _CONSEQUENCES | power_narration.CONSEQUENCES)
    )
    for name, wording in wordings.items()
}
KINDS = tuple(_WORDINGS)
"""Every word that an event's `event` can be."""
