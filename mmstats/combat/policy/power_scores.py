"""The scores of the standard actions of further powers and advantages."""

from mmstats.combat.policy.maneuvers import WARD, contest_chance, hit_chance, spared
from mmstats.combat.policy.orders import guards
from mmstats.combat.policy.outlook import draw_sample
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.prices import point_value, price
from mmstats.combat.policy.scenes import SURELY
from mmstats.combat.queries.ground import is_stranded
from mmstats.combat.queries.legal_powers import deflect_bonus, disarm_aim
from mmstats.combat.queries.powers import index_with
from mmstats.combat.state import options
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import DAZING, DODGE, FIRST, NOBODY, PARRY, STRONGEST, UNAIMED
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.odds import row
from mmstats.combat.state.scenes import CALLABLE
from mmstats.combat.state.whole_fight import SAMPLE, Fight
from mmstats.rules.checks import MAJOR, MINOR
from mmstats.rules.conditions import STUNNED
from mmstats.rules.effects import recheck_dc

_HORIZON = 4.0
"""The most rounds ahead for which something that lasts is counted."""
_CLEARLY = 1.25
_DECOY = 0.3
"""The share of a foe's turn that a creature is expected to draw."""


def _rounds_left(fight: Fight, actor: Fighter) -> float:
    """After this one, until the foes are beaten or the actor is."""
    foes, rounds = actor.team.foes, -1.0
    for at in range(min(foes.standing, 8)):
        rounds += foes.roster[at].outlook.fresh / (1 + foes.roster[at].staggered)
    return min(max(min(rounds, actor.worth.ends), 0.0), _HORIZON)


def _summoning(fight: Fight, actor: Fighter, creature: Fighter, foe: Fighter) -> float:
    if actor.profile.attacking == FIRST:
        return SURELY
    count = 1
    for place in range(creature.place + 1, actor.role.end_summon * (creature.role.horde != 0)):
        count += (
            fight.fighters[place].away == CALLABLE and fight.fighters[place].role.horde == creature.role.horde
        )
    pair, rounds = pair_of(fight, creature.profile, foe.profile), _rounds_left(fight, actor)
    share = min((pair.damage + pair.drops) * foe.outlook.fresh, 1.0) + pair.hinders * foe.outlook.share
    decoy = _DECOY * (1 if creature.profile.minion else 3) / actor.team.foes.standing
    return count * (share * rounds * (0.4 if creature.profile.minion else 0.8) + decoy * min(rounds, 1.0))


def _spared(fight: Fight, actor: Fighter, ally: Fighter, points: int) -> float:
    if ally != actor:
        price(fight, actor, ally)
    return spared(fight, ally, max(points, 0)) * (WARD if guards(actor, ally) else 1.0)


def _deflecting(fight: Fight, actor: Fighter, ally: Fighter) -> float:
    """By itself it wins nothing, unless it sends attacks back."""
    traits, reflect = ally.profile.traits, actor.profile.gifts.reflect
    points = deflect_bonus(fight, actor, ally) + MAJOR - (traits[DODGE] + traits[PARRY]) // 2
    sent_back = 0.15 * reflect * _spared(fight, actor, ally, 20)
    allies = 1 - actor.outlook.share
    return (
        actor.profile.weights.defend * allies * (allies >= 0.1) * _spared(fight, actor, ally, points)
        + sent_back
    )


def _harm_kept(fight: Fight, team: Team, points: int) -> float:
    """The share of a team's harm that would be left in darkness, tried on its strongest foes."""
    hits, kept, whole, foes = fight.odds.hits, 0.0, 1e-9, team.foes.orders[STRONGEST]
    for index in range(draw_sample(fight, team)):
        each = fight.sample[index].profile
        for at in range(min(team.foes.size, SAMPLE)):
            pair = pair_of(fight, each, foes[at].profile)
            harm = (
                fight.stands_for[index]
                * (pair.damage + pair.drops)
                * foes[at].outlook.fresh
                * (1 - foes[at].out)
            )
            hampered = pair.arrives != UNAIMED and not (each.accurate_sense or each.gifts.obscures)
            kept += harm * (hits[row(pair.aim - points)] / hits[row(pair.aim)] if hampered else 1.0)
            whole += harm
    return max(kept / whole, 0.1)


def _obscuring(fight: Fight, actor: Fighter) -> float:
    """Allies are hampered too, so it must clearly favor them."""
    points = actor.profile.gifts.obscures - fight.gloom
    lead = _harm_kept(fight, actor.team, points) / _harm_kept(fight, actor.team.foes, points)
    return (min(lead, 2.0) - _CLEARLY) * (_rounds_left(fight, actor) + 0.5)


def _disarming(fight: Fight, actor: Fighter, action: Action) -> float:
    foe, hands = action.target, actor.profile.attacks[action.slot]
    chance = (
        hit_chance(fight, actor, hands, foe, disarm_aim(actor))
        * fight.odds.opposed[row(hands.rank - foe.profile.brawn)]
    )
    price(fight, actor, foe)
    return chance * foe.profile.gifts.disarm_loss * foe.outlook.share * min(foe.worth.ends, _HORIZON)


def _leading(fight: Fight, actor: Fighter, ally: Fighter) -> float:
    """Being dazed costs next to nothing, beside a turn and a hero point."""
    index = index_with(ally, STUNNED)
    if index == NOBODY:
        return 0.0
    status = ally.statuses[index]
    stays = fight.odds.fails[row(ally.profile.traits[status.effect.overcome_by] - recheck_dc(status.rank))][1]
    return min(1 / (1.001 - stays), _HORIZON) * ally.outlook.share - point_value(fight, actor)


@seldom
def power_score(fight: Fight, actor: Fighter, action: Action) -> float:
    kind, foe, ally = action.kind, action.target, action.ally
    if kind == options.SUMMON:
        return _summoning(fight, actor, ally, foe)
    if kind == options.DEFLECT:
        return _deflecting(fight, actor, ally)
    if kind == options.COVER:
        from_afar = (1 - ally.outlook.close) / 2
        return from_afar * _spared(fight, actor, ally, MINOR) * _rounds_left(fight, actor)
    if kind == options.OBSCURE:
        return _obscuring(fight, actor)
    if kind == options.DISARM:
        return _disarming(fight, actor, action)
    if kind == options.LEAD:
        return _leading(fight, actor, ally)
    # The dazed can still attack, so it pays only against one who has ground to cover.
    lost = 0.5 * foe.outlook.share * (fight.has_field != 0 and is_stranded(foe))
    return lost * contest_chance(fight, actor, foe, DAZING, actor.profile.gifts.daze_against, 0)
