"""What an attack costs its user, by its flaws or by a foe's aura; and a puppet's choice of attack."""

from mmstats.combat.policy.danger import cost_of_being_open
from mmstats.combat.policy.flaws import backlash, less_its_cost, share_after_flaws
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.prices import price_once
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.queries.ground import gap
from mmstats.combat.queries.modifiers import can_use
from mmstats.combat.queries.powers import can_retry, is_retry, needs_activation
from mmstats.combat.state import options
from mmstats.combat.state.choices import CRUSHING, Action
from mmstats.combat.state.codes import CLOSE, NOBODY, NULLIFY
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.powers import BY_STANDARD
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.conditions import EXHAUSTED

_EXHAUSTING, _A_TURN_LATER, _RETRYING = 0.6, 0.7, 0.4


@seldom
def after_drawbacks(fight: Fight, actor: Fighter, action: Action, value: float) -> float:
    attack, foe, profile = actor.profile.attacks[action.slot], action.target, actor.profile
    modifiers, harm, share = attack.modifiers, 0.0, 1.0
    if attack.arrives == CLOSE and foe.profile.gifts.end_aura:
        harm += action.hit * pair_of(fight, foe.profile, profile).aura
    if attack.modified and action.manner != CRUSHING:
        harm += backlash(fight, profile, actor.bruises, actor.staggered, attack, action.hit)
        # One who makes extra effort would lose the one that costs it little.
        fatigue = actor.fatigue + actor.fatigue_due + 1 + (profile.repertoire & options.EXTRA_EFFORT != 0)
        share *= _EXHAUSTING if modifiers.tiring and fatigue >= EXHAUSTED else 1.0
        # The share below is for the foes who would turn on it, and this for those who attack it already.
        if modifiers.distracting and profile.calculates:
            price_once(fight, actor)
            value = less_its_cost(value, cost_of_being_open(fight, actor))
        share *= share_after_flaws(attack)
        share *= (
            _A_TURN_LATER if needs_activation(actor, attack) and modifiers.activation == BY_STANDARD else 1.0
        )
        if attack.effects[0].kind == NULLIFY and is_retry(actor, attack, foe):
            share *= _RETRYING * can_retry(actor)
        share /= (
            1
            + profile.weights.dc_point * max(modifiers.armor - actor.unshielded, 0)
            + 0.1 * (modifiers.off != 0)
        )
    worth = max(actor.outlook.fresh, 1.0) if profile.has_choices else 1.0
    return share * less_its_cost(value, harm * worth)


def _puppet_slot(fight: Fight, puppet: Fighter, ally: Fighter) -> int:
    """Its best attack, or else the first that is any use."""
    profile = puppet.profile
    for tried in range(-1, profile.listed_attacks):
        slot = tried if tried >= 0 else pair_of(fight, profile, ally.profile).best_attack
        attack = profile.attacks[max(slot, 0)]
        plain = attack.parts and not attack.modifiers.grab_based
        if (
            slot != NOBODY
            and plain
            and can_use(puppet, attack)
            and matchup_of(profile, attack, ally.profile).possible
        ):
            return slot
    return NOBODY


def puppet_attack(fight: Fight, puppet: Fighter) -> tuple[Fighter, int]:
    """Its controller picks the ally that it would hurt most; on a field, the nearest."""
    victim, slot, most = puppet, NOBODY, 0.0
    for turn in range(fight.size * (puppet.profile.listed_attacks > 0)):
        ally = fight.order[turn]
        if (
            ally.team != puppet.team
            or ally.out
            or ally == puppet
            or _puppet_slot(fight, puppet, ally) == NOBODY
        ):
            continue
        pair = pair_of(fight, puppet.profile, ally.profile)
        worth = (
            (pair.damage + pair.drops + 0.01) * (1 + ally.staggered) * (0.1 if ally.profile.minion else 1.0)
        )
        worth /= max(gap(puppet, ally), 30.0) if fight.has_field else 1.0
        if worth > most:
            victim, slot, most = ally, _puppet_slot(fight, puppet, ally), worth
    return victim, slot
