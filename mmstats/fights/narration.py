"""A fight's events in the rulebook's words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mmstats.characters.attacks import Attack
from mmstats.combat import events
from mmstats.combat.arenas import Layout
from mmstats.combat.profiles import parts_of
from mmstats.combat.records import PARTS, ROUND_LIMIT, TRAITS
from mmstats.display import plural
from mmstats.rules import conditions, effects
from mmstats.rules.attacks import CRITICAL, FUMBLE, MISS, hit_degrees

ENDINGS = ("The heroes win.", "The villains win.", f"It is a stalemate after {ROUND_LIMIT} rounds.")
_DODGES = ("caught by the full rank", "the rank is halved", "avoided")
_HOLDS = ("resists the grab", "is restrained (immobile and vulnerable)", "is bound")
_KINDS = ("Damage", "Affliction", "Weaken")
_CONSEQUENCES = (
    events.DEFENSE_ROLL,
    events.AREA_DODGE,
    events.UNHARMED,
    events.RESISTANCE,
    events.LINKED_CHECK,
    events.NO_CHECK,
    events.POINT,
    events.LUCK,
    events.SECOND_CHANCE,
    events.ULTIMATE_EFFORT,
    events.HURT,
    events.AFFLICTED,
    events.WEAKENED,
    events.STUN_LIFTED,
    events.FALLS,
    events.RISES,
    events.RESTORED,
    events.INTERPOSE,
    events.SET_UP,
    events.HOLD_CHECK,
    events.FREED,
)


class Line(NamedTuple):
    """`depth` is 0 for a heading, 1 for what someone does, and 2 for what comes of it."""

    depth: int
    text: str


class _Event(NamedTuple):
    """An event, with its fighters by name."""

    who: str
    other: str
    detail: int
    face: int
    bonus: int
    dc: int
    result: int

    @property
    def total(self) -> str:
        return f"{self.face} {'-' if self.bonus < 0 else '+'} {abs(self.bonus)} = {self.face + self.bonus}"

    @property
    def check(self) -> str:
        return f"{self.total} against DC {self.dc}"

    @property
    def degrees(self) -> str:
        return f"{plural(abs(self.result), 'degree')} of {'success' if self.result > 0 else 'failure'}"

    @property
    def grade(self) -> str:
        if self.result <= MISS:
            return "a fumble, which misses" if self.result == FUMBLE else "a miss"
        degrees = hit_degrees(self.result)
        hit = "a critical hit" if self.result >= CRITICAL else "a hit"
        return f"{hit} by {degrees} degrees" if degrees > 1 else hit


def story(layout: Layout, outcome: int, log: Any) -> list[Line]:
    names, lines = layout.encounter.names, [Line(0, "Initiative")]
    wording = _wording(layout)
    for kind, who, other, *numbers in log.tolist():
        told = _Event(names[who], names[other], *numbers)
        depth = 0 if kind == events.NEW_ROUND else 2 if kind in _CONSEQUENCES else 1
        lines.append(Line(depth, wording[kind](told)))
    return [*lines, Line(0, ENDINGS[outcome])]


def _trade(told: _Event) -> str:
    shift, stance = told.detail, told.result
    made = []
    if shift:
        made.append(f"{'Power' if shift > 0 else 'Accurate'} Attack (attack {-shift:+}, rank {shift:+})")
    if stance:
        name = "Defensive" if stance > 0 else "All-out"
        made.append(f"{name} Attack (attack {-stance:+}, Dodge and Parry {stance:+})")
    return f"{told.who} uses {' and '.join(made)}."


def _hurt(told: _Event) -> str:
    if not told.dc:
        return f"{told.who} resists the Damage."
    outcome = effects.DAMAGE_OUTCOMES[told.result] if told.result else "unhurt"
    bruises = f", with {plural(told.detail, 'bruise')} in all" * (told.result != effects.INCAPACITATED)
    return f"{plural(told.dc, 'degree').capitalize()} of failure: {told.who} is {outcome}{bruises}."


def _restored(told: _Event) -> str:
    lifted = [
        name for bit, name in ((4, "incapacitated"), (2, "staggered"), (1, "dazed")) if told.detail & bit
    ]
    parts = [f"is no longer {' or '.join(lifted)}"] * bool(lifted)
    parts += [f"loses {plural(told.result, 'bruise')}"] * bool(told.result)
    return f"{told.who} {' and '.join(parts) or 'has nothing to mend'}."


def _lost_turn(told: _Event) -> str:
    causes = [
        name for bit, name in enumerate(conditions.BASIC) if told.detail & conditions.LOSES_TURN & 1 << bit
    ]
    return f"{told.who} is {' and '.join(causes)}, and loses the turn."


def _wording(layout: Layout) -> dict[int, Callable[[_Event], str]]:
    names = layout.encounter.names

    def attack(told: _Event) -> str:
        return layout.named_attacks[told.detail].name

    def part(told: _Event) -> Attack:
        number, index = divmod(told.detail, PARTS)
        return parts_of(layout.named_attacks[number])[index]

    def unharmed(told: _Event) -> str:
        name = part(told).name
        return {
            -2: f"{told.who} is immune to {name}.",
            -1: f"{told.who} is Impervious to {name} at this rank.",
            0: f"{told.who} resists {name}.",
        }.get(told.result, f"{told.who} fails against {name}, but is no worse off than before.")

    def opposed(verb: str) -> Callable[[_Event], str]:
        return lambda e: (
            f"{e.who} {verb} {e.other}"
            + (", who cannot oppose it." if e.detail < 0 else f": {e.total} against {e.dc}, {e.degrees}.")
        )

    return {
        events.NEW_ROUND: lambda e: f"Round {e.detail}{' (surprise round)' * e.result}",
        events.INITIATIVE: lambda e: (
            f"{e.who}: {e.total}{', and a hero point to Seize Initiative' * e.result}."
        ),
        events.LOST_TURN: _lost_turn,
        events.IDLE: lambda e: f"{e.who} has no attack that can reach a foe.",
        events.DEADLOCK: lambda e: "Nobody left can put a foe out.",
        events.TRADE: _trade,
        events.ATTACK_CHECK: lambda e: f"{e.who} attacks {e.other} with {attack(e)}: {e.check}, {e.grade}.",
        events.ROUTINE_ATTACK: lambda e: (
            f"{e.who} attacks {e.other} with {attack(e)} as a routine check: {e.check}, {e.grade}."
        ),
        events.UNAIMED_ATTACK: lambda e: f"{e.who} uses {attack(e)} on {e.other}, with no attack check.",
        events.SQUEEZE: lambda e: f"{e.who} crushes the grabbed {e.other} with {attack(e)}.",
        events.SPREAD: lambda e: f"{e.who} spreads a Multiattack over {e.detail} targets, at -{e.detail}.",
        events.TAKEDOWN: lambda e: f"Takedown gives {e.who} a free attack.",
        events.DEFENSE_ROLL: lambda e: f"{e.who} is defending, and rolls {e.total}.",
        events.AREA_DODGE: lambda e: f"{e.who} rolls Dodge against the area: {e.check}, {_DODGES[e.result]}.",
        events.UNHARMED: unharmed,
        events.RESISTANCE: lambda e: (
            f"{e.who} rolls {TRAITS[e.detail // 2].title()}: {e.check}"
            f"{', one degree better for a critical success' * (e.detail % 2)}."
        ),
        events.LINKED_CHECK: lambda e: f"The same roll against the linked {_KINDS[e.detail]}: {e.check}.",
        events.NO_CHECK: lambda e: f"As a minion, {e.who} gets no check against a critical hit.",
        events.POINT: lambda e: f"{e.who} spends a hero point to reroll, and keeps the better result.",
        events.LUCK: lambda e: f"{e.who} uses Luck to reroll, and keeps the better result.",
        events.SECOND_CHANCE: lambda e: f"{e.who} uses Second Chance, and keeps the better result.",
        events.ULTIMATE_EFFORT: lambda e: f"{e.who} spends a hero point on Ultimate Effort.",
        events.HURT: _hurt,
        events.AFFLICTED: lambda e: (
            f"{e.who} is {part(e).conditions[e.result - 1]} "
            f"({effects.AFFLICTION_OUTCOMES[e.result]} of {part(e).name})."
        ),
        events.WEAKENED: lambda e: (
            f"{e.who} is down {plural(e.result, 'point')} of {TRAITS[e.detail].title()}."
        ),
        events.RECHECK: lambda e: (
            f"{e.who} rolls {str(part(e).overcome_by).title()} to overcome {part(e).name}: {e.check}, "
            f"and it {'persists' if e.result else 'ends'}."
        ),
        events.WORSENS: lambda e: f"{part(e).name} is Progressive, and worsens for {e.who}.",
        events.WEARS_OFF: lambda e: (
            f"The attack breaks {e.who}'s trance." if e.result else f"{part(e).name} ends for {e.who}."
        ),
        events.STUN_LIFTED: lambda e: f"{e.who} spends a hero point, and is no longer stunned.",
        events.FALLS: lambda e: f"{e.who} is out of the fight.",
        events.RISES: lambda e: f"{e.who} is back in the fight.",
        events.SHIELD: lambda e: (
            f"{e.who} raises {e.detail} ranks of sustained Toughness again."
            if e.result
            else f"{e.who} cannot sustain {e.detail} ranks of Toughness."
        ),
        events.REPEAT: lambda e: f"The Secondary Effect of {e.who}'s {attack(e)} strikes {e.other}.",
        events.REGENERATES: lambda e: f"{e.who} regenerates.",
        events.HEALING: lambda e: f"{e.who} uses Healing on {e.other}: {e.check}, {e.degrees}.",
        events.RESTORED: _restored,
        events.RECOVER: lambda e: f"{e.who} takes the turn to Recover, and has +2 to Dodge and Parry.",
        events.DEFEND: lambda e: f"{e.who} Defends.",
        events.AID: lambda e: (
            f"{e.who} Aids {e.other}: {e.check}, for {e.result:+} to "
            f"{'defense' if e.detail % 2 else 'attack'} against {names[e.detail // 2]}."
        ),
        events.JOINS_TEAM: lambda e: (
            f"{e.who} waits to join {e.other} in a team attack on {names[e.detail]}."
        ),
        events.TEAM_ATTACK: lambda e: (
            f"{e.other} resists {e.who}'s hit alone, at {e.result:+} rank for the others."
            if e.detail
            else f"{e.who} leads the team attack on {e.other}."
        ),
        events.INSPIRE: lambda e: (
            f"{e.who} spends a hero point to Inspire: allies have +{e.detail} on checks."
        ),
        events.EXTRA_EFFORT: lambda e: (
            f"{e.who} uses extra effort for {plural(e.detail, 'more standard action')}."
        ),
        events.TIRES: lambda e: (
            f"After extra effort{' and a hero point' * e.detail}, {e.who} is {conditions.FATIGUE[e.result]}."
        ),
        events.INTERPOSE: lambda e: f"{e.who} uses Interpose, and takes the hit for {e.other}.",
        events.RIVAL_ROLL: lambda e: f"{e.who} rolls to oppose {e.other}: {e.total}.",
        events.FEINT: opposed("feints at"),
        events.SET_UP: lambda e: f"Set-up hands the opening to {e.other}.",
        events.DEMORALIZE: opposed("tries to demoralize"),
        events.GRAB: lambda e: f"{e.who} {'grabs at' if e.result else 'tries to grab'} {e.other}.",
        events.HOLD_CHECK: lambda e: f"{e.who} rolls Strength or Dodge: {e.check}, and {_HOLDS[e.result]}.",
        events.FREED: lambda e: f"{e.other} no longer holds {e.who}.",
        events.ESCAPE: lambda e: f"{e.who} tries to escape from {e.other}: {e.check}, {e.degrees}.",
        events.TRIP: lambda e: f"{e.who} tries to trip {e.other}.",
        events.TRIP_CHECK: opposed("tries to unbalance"),
        events.STANDS: lambda e: f"{e.who} {'stands up' if e.result else 'is prone'}.",
    }
