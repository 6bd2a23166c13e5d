"""The key under which a choice of attack is remembered, for one who does not weigh the whole fight."""

from mmstats.combat.policy.views import glance_key, suffered_from
from mmstats.combat.queries.modifiers import is_blind, is_debilitated
from mmstats.combat.state import statuses
from mmstats.combat.state.codes import DAMAGE, FIGHTING, HEROES, NOBODY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined
from mmstats.combat.state.memories import keyed
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.whole_fight import Fight


def note_habits(fight: Fight, actor: Profile) -> None:
    """Distances, custom rules and flaws read too much for a key, as do a hold and an area's conditions."""
    actor.remembers = not (actor.calculates | actor.intricate | fight.has_field | fight.has_rules)
    for slot in range(actor.listed_attacks):
        attack = actor.attacks[slot]
        actor.remembers *= attack.parts > 0
        for part in range(attack.parts):
            if attack.effects[part].kind != DAMAGE:
                actor.inflicts = 1
                actor.remembers *= not (attack.area and actor.has_choices)


@inlined
def may_remember(fight: Fight, actor: Fighter) -> bool:
    """Prices follow from the survey only while that is up to date."""
    profile, powers = actor.profile, actor.powers
    bound = (
        actor.status_kinds & (statuses.HOLDING | statuses.CONCENTRATING) | powers.barred | powers.nullified
    )
    stale = profile.has_choices * fight.changes
    return profile.remembers != 0 and not bound | stale and fight.turn.ordered == NOBODY


def _with_state(actor: Fighter, foe: Fighter, key: int) -> int:
    """What only an attack that inflicts something goes by."""
    profile, seen = actor.profile, 2 * glance_key(actor, foe) + foe.staggered * actor.profile.has_choices
    for slot in range(profile.listed_attacks * statuses.has(foe, statuses.AFFLICTED | statuses.WEAKENED)):
        suffered = suffered_from(foe, profile.attacks[slot])
        if suffered:
            key = keyed(key, suffered + slot)
    return keyed(key, seen)


@inlined
def choice_key(fight: Fight, actor: Fighter, foe: Fighter) -> int:
    """It must hold all that the best attack on a fresh foe depends on."""
    seen = 2 * is_blind(actor) + is_debilitated(actor, FIGHTING)
    seen = seen << 12 | foe.team.minions_standing * foe.profile.minion
    seen = 2 * seen + (actor.team == fight.teams[HEROES])
    if fight.has_scene:  # Fighters of one kind may differ in their stakes.
        seen = seen << 12 | (foe.place + 1) * (foe.role.stake != 0)
    key = keyed(fight.survey_key * actor.profile.has_choices, (seen << 12 | actor.kind) << 12 | foe.kind)
    return _with_state(actor, foe, key) if actor.profile.inflicts else key
