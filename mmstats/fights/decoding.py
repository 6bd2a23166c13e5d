"""One fight played again, with the kernel's log turned into events."""

from collections.abc import Sequence
from typing import Any

from mmstats.characters.attack_traits import empty_degrees, parts_of
from mmstats.characters.attacks import NO_CONDITION, Attack
from mmstats.combat.playing import watch
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state import events as codes
from mmstats.combat.state import reasons
from mmstats.combat.state.codes import BYSTANDERS, PARTS, ROUND_LIMIT, STALEMATE, TRAITS, USUAL
from mmstats.display import plural
from mmstats.fights import power_events
from mmstats.fights.events import ENDINGS, HERO_POINT, Entry, Event, Fields
from mmstats.fights.field_events import FieldReader
from mmstats.rules import conditions, effects
from mmstats.rules.attacks import CRITICAL, FUMBLE, MISS, hit_degrees
from mmstats.rules.resistance import failure_degrees

_BARE: dict[int, Fields] = {
    codes.IDLE: {"event": "idle"},
    codes.POINT: {"event": "reroll", "detail": HERO_POINT},
    codes.LUCK: {"event": "reroll", "trait": "Luck"},
    codes.SECOND_CHANCE: {"event": "reroll", "trait": "Second Chance"},
    codes.ULTIMATE_EFFORT: {"event": "ultimate effort", "detail": HERO_POINT},
    codes.STUN_LIFTED: {"event": "stun lifted", "detail": HERO_POINT},
    codes.FALLS: {"event": "fall"},
    codes.RISES: {"event": "rise"},
    codes.REGENERATES: {"event": "regeneration"},
    codes.RECOVER: {"event": "recover"},
    codes.DEFEND: {"event": "defend"},
    codes.ARRIVES: {"event": "arrive"},
    codes.FLEES: {"event": "flee"},
}
"""Entries that name a fighter and no more."""
_AIMED = {
    codes.TAKEDOWN: "takedown",
    codes.INTERPOSE: "interpose",
    codes.SET_UP: "set-up",
    codes.TRIP: "trip",
    codes.WAKE: "wake",
}
"""Entries that name a fighter and its target."""
_CHECKS = {
    codes.HEALING: "healing",
    codes.ESCAPE: "escape",
    codes.FEINT: "feint",
    codes.DEMORALIZE: "demoralize",
    codes.TRIP_CHECK: "trip check",
    **power_events.CHECKS,
}
"""Checks on a target, whose result is their degrees."""
_REASONS = {
    reasons.ORDERS: "by order",
    reasons.POINTLESS: "nothing would work",
    reasons.HEALER: "to stop the healing",
    reasons.FINISH: "to finish a staggered foe",
    reasons.OPENING: "while the foe's guard is down",
    reasons.SUITED: "the foe that it is best against",
    reasons.EASY: "the quickest to drop",
    reasons.WEAR_DOWN: "to wear one foe down",
    reasons.THREAT: "the most dangerous for the effort",
    reasons.CROWD: "to catch several foes",
    reasons.HINDER: "to cost the foe its turns",
    reasons.SOFTEN: "to soften the foe up",
    reasons.WEAK_DEFENSE: "its best chance to drop the foe",
    reasons.RAISE: "to bring an ally back",
    reasons.KEEP_UP: "before the wounds tell",
    reasons.UNDER_ATTACK: "to blunt the attacks to come",
    reasons.WHOLE_TEAM: "worth the hero point",
    reasons.TEAMWORK: "more help than attacking alone",
    reasons.NO_ATTACK: "having no attack that works",
    reasons.DECISIVE: "to drop one whose fall could end the fight",
    reasons.AT_TASK: "to stop the work at the task",
    reasons.PLAY_FOR_TIME: "playing for time",
    reasons.NO_FOE: "with no foe there",
    reasons.SPARING: "since dropping the foe would lose the scene",
    reasons.QUICKER_THAN_TASK: "a better chance than the task",
    reasons.OUT_OF_REACH: "unable to get at the foe",
    reasons.CONTROLLER: "to free an ally's mind",
    reasons.GUARDING: "to protect another",
}
_CHOSEN = {"attack", "idle", "healing", "wake", "recover", "defend", "aid", "join team", "inspire", "feint"}
_CHOSEN |= {"demoralize", "grab", "trip", "ready", "cover", "deflect", "obscure", "summon"}
"""The events that a reason can be for."""

_ON_A_TURN = {"move", "task", "flee", "overcome", "escape", "regeneration", "lost turn", "stand"}
"""What a bystander may do. The initiative of one who does none of it is left out."""


def events_of(
    layout: Layout, seed: int, number: int, script: Sequence[int] = (), party: Any = None
) -> list[Event]:
    """Fight `number` from start to end. With a `script`, those are the dice; its last one repeats."""
    ending, log = watch(layout, seed, number, script, party)
    outcome, own = layout.results[ending], layout.encounter.endings
    name = own[ending - USUAL].name if ending >= USUAL else None
    reader = _Reader(layout)
    events = [Event(0, "start"), *(each for row in log.tolist() for each in reader.events(*row))]
    idle = {name for name, each in zip(layout.names, layout.cast, strict=True) if each.side == BYSTANDERS}
    idle -= {each.fighter for each in events if each.event in _ON_A_TURN}
    brought = {name for name, each in zip(layout.names, layout.cast, strict=True) if each.summoned}
    idle |= brought - {each.fighter for each in events if each.round}
    events = [each for each in events if each.round or each.event == "start" or each.fighter not in idle]
    # A deadlock is called off early, but counts in full.
    return [
        *events,
        Event(
            ROUND_LIMIT if ending == STALEMATE else max(reader.round, 1),
            "end",
            result=ENDINGS[outcome],
            detail=name,
        ),
    ]


def _if(condition: object, word: str) -> str | None:
    return word if condition else None


def _failure(degrees: int) -> int | None:
    return -degrees or None


def _grade(grade: int) -> Fields:
    if grade <= MISS:
        return {"result": "fumble" if grade == FUMBLE else "miss"}
    return {"result": "critical hit" if grade >= CRITICAL else "hit", "degrees": int(hit_degrees(grade))}


def _trade(rank: int, defense: int) -> Fields:
    made = ["Power Attack" if rank > 0 else "Accurate Attack"] * bool(rank)
    made += ["Defensive Attack" if defense > 0 else "All-out Attack"] * bool(defense)
    return {"event": "trade", "trait": " and ".join(made), "bonus": -rank - defense, "amount": rank}


class _Reader:
    """Reads a log in order, since an entry leaves out what the ones before it have said."""

    def __init__(self, layout: Layout) -> None:
        self.names, self.attacks = layout.names, layout.named_attacks
        self.rules, self.tasks = layout.encounter.rules, layout.encounter.tasks
        self.minions = {
            name for name, each in zip(self.names, layout.cast, strict=True) if each.character.minion
        }
        self.field, self.round = FieldReader(layout), 0
        self.reason: str | None = None
        self.last_attack: dict[str, str] = {}
        self.source: Fields = {}  # The attacker and the attack that are being resisted.
        self.resisting = 0  # The detail of the last resistance check, whose roll linked effects share.

    def events(self, kind: int, who: int, other: int, *numbers: int) -> list[Event]:
        """One, or none for an entry that only gives the reason for the next action."""
        entry = Entry(kind, self.names[who], self.names[other], *numbers)
        if kind == codes.REASON:
            self.reason = _REASONS.get(entry.detail)
            return []
        if (fields := self.field.fields(entry)) == {}:
            return []
        if kind in (codes.PLUMMETS, codes.RECOIL):
            self.source = {"attack": self.attacks[-1].name}
        fields = fields or self._attacking(entry) or self._resisting(entry) or self._suffering(entry)
        fields = fields or self._acting(entry) or self._passing(entry) or self._with_powers(entry)
        if fields is None:
            raise NotImplementedError(f"the log's entry {kind} has no event")
        if fields["event"] in _CHOSEN:
            fields, self.reason = fields | {"reason": self.reason}, None
        spot = self.field.spots.get(fields.get("fighter", entry.who), {})
        fields = {"fighter": entry.who} | spot | fields
        return [Event(self.round, **fields)]

    def _with_powers(self, entry: Entry) -> Fields | None:
        fields = power_events.power_fields(entry, self.attacks)
        if entry.kind == codes.SIDE_EFFECT:
            self.source = {"attack": power_events.SIDE_EFFECT}
        elif entry.kind == codes.AURA:
            self.source = {"other": entry.who, "attack": self.attacks[entry.detail].name}
        return fields

    def _part(self, entry: Entry) -> Attack:
        number, index = divmod(entry.detail, PARTS)
        return parts_of(self.attacks[number])[index]

    def _strike(self, entry: Entry, event: str, detail: str | None = None) -> Fields:
        name = self.last_attack[entry.who] = self.attacks[entry.detail].name
        self.source = {"other": entry.who, "attack": name}
        return {"event": event, "target": entry.other, "attack": name, "detail": detail}

    def _attacking(self, entry: Entry) -> Fields | None:
        match entry.kind:
            case codes.ATTACK_CHECK | codes.ROUTINE_ATTACK:
                routine = _if(entry.kind == codes.ROUTINE_ATTACK, "routine")
                return self._strike(entry, "attack", routine) | entry.check | _grade(entry.result)
            case codes.UNAIMED_ATTACK:
                return self._strike(entry, "attack", "no check")
            case codes.SQUEEZE:
                return self._strike(
                    entry, "attack", "concentration" if self.attacks[entry.detail].concentration else "crush"
                )
            case codes.REPEAT:
                return self._strike(entry, "secondary effect")
            case codes.TRADE:
                return _trade(entry.detail, entry.result)
            case codes.SPREAD:
                return {"event": "multiattack", "bonus": -entry.detail, "amount": entry.detail}
            case codes.JOINS_TEAM:
                return {"event": "join team", "target": self.names[entry.detail], "other": entry.other}
            case codes.TEAM_ATTACK if entry.detail:
                name = self.last_attack[entry.who]
                self.source = {"other": entry.who, "attack": name}
                return {"event": "team hit", "target": entry.other, "attack": name, "amount": entry.result}
            case codes.TEAM_ATTACK:
                return {"event": "team attack", "target": entry.other}
        return None

    def _resistance(self, entry: Entry) -> Fields:
        trait, critical = divmod(self.resisting, 2)
        failure = int(failure_degrees(self.rules, entry.face, critical, entry.bonus - entry.dc))
        graded = {"degrees": _failure(failure), "result": "failure" if failure else "success"}
        return self.source | entry.check | graded | {"trait": TRAITS[trait].title()}

    def _resisting(self, entry: Entry) -> Fields | None:
        match entry.kind:
            case codes.RESISTANCE:
                self.resisting, critical = entry.detail, _if(entry.detail % 2, "critical success")
                return self._resistance(entry) | {"event": "resistance", "detail": critical}
            case codes.LINKED_CHECK:
                effect = effects.EFFECTS[entry.detail].title()
                return self._resistance(entry) | {"event": "linked resistance", "detail": effect}
            case codes.NO_CHECK:
                return self.source | {"event": "no resistance"}
            case codes.AREA_DODGE:
                result = ("full rank", "halved", "avoided")[entry.result]
                return self.source | entry.check | {"event": "area dodge", "trait": "Dodge", "result": result}
            case codes.DEFENSE_ROLL:
                return entry.roll | {"event": "defense roll", "other": entry.other}
            case codes.RIVAL_ROLL:
                return entry.roll | {"event": "opposing roll", "other": entry.other}
            case codes.HOLD_CHECK:
                result = ("resisted", "restrained", "bound")[entry.result]
                return entry.check | {"event": "grab resistance", "other": entry.other, "result": result}
            case codes.RECHECK:
                part = self._part(entry)
                return entry.check | {
                    "event": "overcome",
                    "attack": part.name,
                    "trait": str(part.overcome_by).title(),
                    "degrees": _failure(entry.result),
                    "result": "failure" if entry.result else "success",
                }
        return None

    def _suffering(self, entry: Entry) -> Fields | None:
        match entry.kind:
            case codes.HURT:
                failure = entry.dc
                result = "unhurt" if failure and not entry.result else effects.DAMAGE_OUTCOMES[entry.result]
                graded = {"degrees": _failure(failure), "result": result, "amount": entry.detail}
                return self.source | graded | {"event": "damage"}
            case codes.UNHARMED:
                part = self._part(entry)
                counts = part.cumulative or part.progressive or entry.who in self.minions
                felt = counts or effects.degree_imposed(entry.result, empty_degrees(part))
                failed = "no worse" if felt else "no condition"
                return self.source | {
                    "event": "no effect",
                    "attack": part.name,
                    "degrees": _failure(max(entry.result, 0)),
                    "result": {-2: "immune", -1: "impervious", 0: "resisted"}.get(entry.result, failed),
                }
            case codes.AFFLICTED:
                part = self._part(entry)
                imposed = effects.degree_imposed(entry.result, empty_degrees(part))
                suffered = {"result": (NO_CONDITION, *part.conditions)[imposed], "amount": entry.result}
                return self.source | suffered | {"event": "affliction", "attack": part.name}
            case codes.WEAKENED:
                lost = {"trait": TRAITS[entry.detail].title(), "amount": entry.result}
                return self.source | lost | {"event": "weaken"}
            case codes.WORSENS:
                self.source = {}  # The degree that follows is no attacker's doing.
                return {"event": "progressive", "attack": self._part(entry).name}
            case codes.WEARS_OFF:
                cause = _if(entry.result, "attacked")
                return {"event": "affliction ends", "attack": self._part(entry).name, "detail": cause}
            case codes.RESTORED:
                bits = {"incapacitated": 4, "staggered": 2, "dazed": 1}
                lifted = " and ".join(name for name, bit in bits.items() if entry.detail & bit)
                return {"event": "mend", "result": lifted or None, "amount": entry.result}
            case codes.SHIELD:
                result = "raised" if entry.result else "dropped"
                return {"event": "sustain", "trait": "Toughness", "result": result, "amount": entry.detail}
            case codes.TIRES:
                spent = _if(entry.detail, HERO_POINT)
                return {"event": "fatigue", "result": conditions.FATIGUE[entry.result], "detail": spent}
            case codes.FREED:
                return {"event": "freed", "other": entry.other}
            case codes.STANDS:
                return {"event": "stand" if entry.result else "prone"}
        return None

    def _acting(self, entry: Entry) -> Fields | None:
        match entry.kind:
            case kind if kind in _BARE:
                return _BARE[kind]
            case kind if kind in _AIMED:
                return {"event": _AIMED[kind], "target": entry.other}
            case kind if kind in _CHECKS:
                graded = {"degrees": entry.result, "result": "success" if entry.result > 0 else "failure"}
                rolled = {"detail": "unopposed"} if entry.detail < 0 else entry.check
                return graded | rolled | {"event": _CHECKS[kind], "target": entry.other}
            case codes.GRAB:
                manner = _if(entry.result, "after a hit") or _if(entry.detail, "all limbs")
                return {"event": "grab", "target": entry.other, "detail": manner}
            case codes.AID:
                foe, defending = divmod(entry.detail, 2)
                given = {"amount": entry.result, "detail": "defense" if defending else "attack"}
                return entry.check | given | {"event": "aid", "target": entry.other, "other": self.names[foe]}
            case codes.TASK_CHECK:
                task = self.tasks[entry.detail]
                graded = {"degrees": entry.result, "result": "success" if entry.result > 0 else "failure"}
                return (
                    entry.check | graded | {"event": "task", "trait": task.skill.title(), "detail": task.name}
                )
            case codes.TASK_PROGRESS:
                task = self.tasks[entry.detail]
                result = "done" if entry.result >= task.successes else f"{entry.result} of {task.successes}"
                return {"event": "progress", "detail": task.name, "amount": entry.result, "result": result}
            case codes.GM_REROLL:
                paid = {"other": entry.other} if entry.detail else {}
                return paid | {"event": "reroll", "trait": "game master", "amount": entry.result}
            case codes.INSPIRE:
                return {"event": "inspire", "amount": entry.detail, "detail": HERO_POINT}
            case codes.EXTRA_EFFORT:
                return {"event": "extra effort", "amount": entry.detail}
        return None

    def _passing(self, entry: Entry) -> Fields | None:
        """The passing of turns and rounds."""
        match entry.kind:
            case codes.INITIATIVE:
                seized = {"trait": "Seize Initiative", "detail": HERO_POINT} if entry.result else {}
                return entry.roll | seized | {"event": "initiative"}
            case codes.NEW_ROUND:
                self.round = entry.detail
                return {"event": "round", "fighter": None, "detail": _if(entry.result, "surprise")}
            case codes.LOST_TURN:
                bits = entry.detail & conditions.LOSES_TURN
                causes = [name for bit, name in enumerate(conditions.BASIC) if bits & 1 << bit]
                return {"event": "lost turn", "detail": " and ".join(causes)}
            case codes.RULE:
                rule = self.rules.custom[entry.detail]
                left = None if rule.uses is None else f"{plural(rule.uses - entry.dc, 'use')} left"
                changed = {"trait": rule.changes, "total": entry.result, "amount": entry.result - entry.bonus}
                return changed | {"event": "rule", "detail": rule.name, "result": left}
            case codes.DEADLOCK:
                return {"event": "deadlock", "fighter": None}
        return None
