"""Nullify, and powers coming back on."""

from mmstats.combat.mechanics.conditions import update
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.modifiers import check_modifier
from mmstats.combat.queries.powers import can_retry, is_concentrating, is_retry
from mmstats.combat.state import events, statuses
from mmstats.combat.state.changes import stir
from mmstats.combat.state.dice import draw, roll
from mmstats.combat.state.events import tell, tell_roll
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.powers import NO_EFFORT
from mmstats.combat.state.profiles import Attack
from mmstats.combat.state.statuses import NEVER, NULLIFIED, has, the
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import opposed_degrees

_FOILED = -2


@seldom
def nullify(fight: Fight, actor: Fighter, target: Fighter, attack: Attack, added: int) -> None:
    victim, powers = attack.modifiers.victims[target.kind], target.powers
    if has(target, NULLIFIED) and is_concentrating(fight, actor, target):
        return
    if not victim.exposed or matchup_of(actor.profile, attack, target.profile).exposures[0].immune:
        tell(fight, events.NULLIFIED, target, actor, attack.number, -1)
        return
    if is_retry(actor, attack, target):
        if not can_retry(actor):
            tell(fight, events.NULLIFIED, target, actor, attack.number, NO_EFFORT)
            return
        actor.fatigue_due += 1
        tell(fight, events.EXTRA_EFFORT, actor, actor, 0, 0)
    bonus, opposing = (
        attack.rank + added + check_modifier(fight, actor),
        victim.opposing + check_modifier(fight, target),
    )
    coin, face, their_face = draw(fight, 2), roll(fight), roll(fight)
    degrees = opposed_degrees(fight.rules, face, 1, bonus - opposing, their_face, coin)
    tell_roll(fight, events.RIVAL_ROLL, target, actor, 0, their_face, opposing, 0, 0)
    tell_roll(fight, events.NULLIFY_CHECK, actor, target, 0, face, bonus, their_face + opposing, degrees)
    if degrees <= _FOILED:
        actor.powers.foiled_by = target.place + 1
    if degrees > 0:
        statuses.put(target, NULLIFIED, actor, 0, NEVER)
        stir(target, True)
        target.unshielded, powers.off = max(target.unshielded, victim.armor), powers.off | victim.off
        powers.nullified, fight.unsettled = powers.nullified | victim.slots, 1
        actor.tally.harms += 1
        tell_roll(
            fight,
            events.NULLIFIED,
            target,
            actor,
            attack.number,
            victim.slots != 0,
            victim.armor,
            0,
            victim.off,
        )
        update(fight, target)


@seldom
def turn_back_on(fight: Fight, actor: Fighter) -> None:
    """As its turn starts, unless the one who nullified it is still concentrating."""
    if has(actor, NULLIFIED):
        if is_concentrating(fight, the(actor, NULLIFIED).source, actor):
            return
        statuses.lift(actor, NULLIFIED)
        tell(fight, events.POWERS_BACK, actor, actor, 0, 0)
    actor.powers.nullified = actor.powers.off = 0
