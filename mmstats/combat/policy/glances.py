"""The key under which a choice of attack is remembered, for one who does not weigh the whole fight."""

from mmstats.combat.policy.views import glance_key, suffered_from
from mmstats.combat.queries.modifiers import is_blind, is_debilitated
from mmstats.combat.state import options, statuses
from mmstats.combat.state.codes import BYSTANDERS, DAMAGE, FIGHTING, HEROES, NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.memories import keyed
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.whole_fight import Fight


def note_habits(fight: Fight, actor: Profile) -> None:
    """Distances, custom rules and flaws read too much for a key, as do a hold and an area's conditions."""
    actor.remembers = not (actor.calculates | actor.intricate | fight.has_field | fight.has_rules)
    for slot in range(actor.listed_attacks):
        attack = actor.attacks[slot]
        actor.remembers *= attack.parts > 0
        actor.mows |= attack.mows
        for part in range(attack.parts):
            if attack.effects[part].kind != DAMAGE:
                actor.inflicts = 1
                actor.remembers *= not (attack.area and actor.has_choices)
    torn = (
        actor.repertoire & (options.POWERS | options.QUICK_FEINT)
        | actor.all_out_attack
        | actor.defensive_attack
    )
    ordered = actor.has_orders | len(actor.opening) | (actor.side == BYSTANDERS)
    actor.single_minded = actor.remembers and not torn | ordered


@inlined
def may_remember(fight: Fight, actor: Fighter) -> bool:
    """Prices follow from the survey only while that is up to date."""
    profile, powers = actor.profile, actor.powers
    bound = (
        actor.status_kinds & (statuses.HOLDING | statuses.CONCENTRATING) | powers.barred | powers.nullified
    )
    stale = profile.has_choices * fight.changes
    return profile.remembers != 0 and not bound | stale and fight.turn.ordered == NOBODY


@apart
def _with_suffering(actor: Fighter, foe: Fighter, key: int) -> int:
    for slot in range(actor.profile.listed_attacks):
        suffered = suffered_from(foe, actor.profile.attacks[slot])
        if suffered:
            key = keyed(key, suffered + slot)
    return key


@inlined
def choice_key(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    """It must hold all that the best attack on a fresh foe depends on."""
    profile, seen = actor.profile, 1 * (actor.team == fight.teams[HEROES])
    if actor.involved:
        seen += 2 * is_blind(actor) + 4 * is_debilitated(actor, FIGHTING)
    if profile.mows:
        seen |= foe.team.minions_standing * foe.profile.minion << 3
    if fight.has_scene:  # Fighters of one kind may differ in their stakes.
        seen = seen << 12 | (foe.place + 1) * (foe.role.stake != 0)
    key = fight.survey_key * profile.has_choices
    if profile.inflicts:  # Only such an attack goes by the foe's state.
        key += 2 * glance_key(actor, foe) + foe.staggered * profile.has_choices
        if statuses.has(foe, statuses.AFFLICTED | statuses.WEAKENED):
            key = _with_suffering(actor, foe, key)
    return keyed(key, (seen << 12 | actor.kind) << 12 | foe.kind)
