"""The key under which a choice of attack is remembered, for one who does not weigh the whole fight."""

from mmstats.combat.policy.views import glance_key, suffered_from
from mmstats.combat.queries.modifiers import is_blind, is_debilitated
from mmstats.combat.state import options, statuses
from mmstats.combat.state.codes import BYSTANDERS, DAMAGE, FIGHTING, HEROES, NOBODY, STRONGEST
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import apart, inlined
from mmstats.combat.state.memories import keyed
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.whole_fight import SAMPLE, Fight


def note_habits(fight: Fight, actor: Profile) -> None:
    """Distances, custom rules and flaws read too much for a key, as does a hold."""
    actor.remembers = not (actor.calculates | actor.intricate | fight.has_field | fight.has_rules)
    for slot in range(actor.listed_attacks):
        attack = actor.attacks[slot]
        actor.remembers *= attack.parts > 0
        actor.mows |= attack.mows
        for part in range(attack.parts):
            if attack.effects[part].kind != DAMAGE:
                actor.inflicts = 1
                actor.inflicts_all |= attack.area * actor.has_choices
    if actor.inflicts_all and fight.sides[1 - actor.side].size > SAMPLE:  # Their states would seldom repeat.
        actor.remembers = 0
    trades = actor.all_out_attack | actor.defensive_attack
    torn = trades | actor.repertoire & (options.POWERS | options.QUICK_FEINT)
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
def _with_state(actor: Fighter, foe: Fighter, key: int) -> int:
    """What only an attack that inflicts something goes by."""
    key += 2 * glance_key(actor, foe) + foe.staggered * actor.profile.has_choices
    suffers = statuses.has(foe, statuses.AFFLICTED | statuses.WEAKENED)
    return _with_suffering(actor, foe, key) if suffers else key


@apart
def _with_team(actor: Fighter, foes: Team, key: int) -> int:
    for at in range(foes.size):
        if not foes.orders[STRONGEST][at].out:
            key = keyed(_with_state(actor, foes.orders[STRONGEST][at], key), 0)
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
    if profile.inflicts:
        key = _with_state(actor, foe, _with_team(actor, foe.team, key) if profile.inflicts_all else key)
    return keyed(key, (seen << 12 | actor.kind) << 12 | foe.kind)
