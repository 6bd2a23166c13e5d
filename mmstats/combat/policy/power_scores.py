"""The scores of the standard actions of further powers and advantages."""

from mmstats.combat.policy.danger import cost_of_being_open
from mmstats.combat.policy.estimates import NEARLY
from mmstats.combat.policy.maneuvers import WARD, contest_chance, hit_chance, spared
from mmstats.combat.policy.orders import guards
from mmstats.combat.policy.outlook import draw_sample
from mmstats.combat.policy.pairs import pair_of
from mmstats.combat.policy.prices import point_value, price
from mmstats.combat.policy.scenes import SURELY
from mmstats.combat.policy.staying import kept_when_fresh
from mmstats.combat.queries.ground import is_stranded
from mmstats.combat.queries.legal_powers import deflect_bonus, disarm_aim
from mmstats.combat.queries.powers import index_with
from mmstats.combat.state import options
from mmstats.combat.state.choices import Action
from mmstats.combat.state.codes import DAZING, DODGE, FIRST, NOBODY, PARRY, STRONGEST, UNAIMED
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.odds import row
from mmstats.combat.state.profiles import Pair, Profile
from mmstats.combat.state.scenes import CALLABLE
from mmstats.combat.state.whole_fight import SAMPLE, Fight
from mmstats.rules.checks import MAJOR, MINOR
from mmstats.rules.conditions import STUNNED
from mmstats.rules.effects import recheck_dc

_HORIZON, _SUMMONS_HORIZON = 4.0, 8.0
"""The most rounds ahead for which something that lasts is counted, and creatures are."""
_CLEARLY = 1.25
_DECOY = 0.3
"""The share of a turn that a creature draws from a foe who picks its targets by lot."""
_WHILE_THEY_LAST = 0.6
"""The share of their attacks that creatures are counted on for."""


def _rounds_left(actor: Fighter, most: float) -> float:
    """After this one, until the foes are beaten or the actor is."""
    foes, rounds = actor.team.foes, -1.0
    for at in range(min(foes.standing, 8)):
        rounds += foes.roster[at].outlook.fresh / (1 + foes.roster[at].staggered)
    return min(max(min(rounds, actor.worth.ends), 0.0), most)


def _rounds_unstunned(fight: Fight, actor: Fighter) -> float:
    """How long it can expect to keep up a power, if that draws half of its foes' attacks."""
    lost = NEARLY
    for index in range(draw_sample(fight, actor.team.foes)):
        lost += (
            fight.stands_for[index] * pair_of(fight, fight.sample[index].profile, actor.profile).hinders / 2
        )
    return 1 / lost


def _losses(fight: Fight, actor: Fighter, creature: Profile, count: int) -> tuple[float, float]:
    """How many of so many the foes drop in a round: if they set out to, and by areas that they use anyway."""
    meant, in_passing = NEARLY, NEARLY
    for index in range(draw_sample(fight, actor.team.foes)):
        foe, many = fight.sample[index].profile, fight.stands_for[index]
        pair, usual = pair_of(fight, foe, creature), pair_of(fight, foe, actor.profile)
        mown = min(1 + 2 * (foe.mows > 0) * creature.minion, count)
        by_area = pair.area * min(foe.widest_area, count)
        meant += many * max((pair.damage + pair.drops) * mown, by_area)
        if 2 * usual.area > usual.damage + usual.drops:
            in_passing += many * pair.area * min(foe.widest_area - 1, count)
    return meant, in_passing


def _summoning(fight: Fight, actor: Fighter, creature: Fighter, foe: Fighter) -> float:
    """The foes may bear with the creatures or stop to clear them, and do what costs them less."""
    if actor.profile.attacking == FIRST:
        return SURELY
    count = 1
    for place in range(creature.place + 1, actor.role.end_summon * (creature.role.horde != 0)):
        other = fight.fighters[place]
        count += other.away == CALLABLE and other.role.horde == creature.role.horde
    pair, (meant, in_passing) = (
        pair_of(fight, creature.profile, foe.profile),
        _losses(fight, actor, creature.profile, count),
    )
    share = count * (
        min((pair.damage + pair.drops) * foe.outlook.fresh, 1.0) + pair.hinders * foe.outlook.share
    )
    rounds = min(_rounds_left(actor, _SUMMONS_HORIZON), _rounds_unstunned(fight, actor))
    rounds, cleared = min(rounds, max(count / in_passing - 1, 0.0)), count / meant
    gain = _WHILE_THEY_LAST * share * rounds
    if foe.profile.targeting != FIRST and not foe.profile.calculates:
        gain += count * _DECOY * (1 if creature.profile.minion else 3) * min(rounds, 1.0) / foe.team.standing
    gain = min(gain, cleared + share * max(cleared - 1, 0.0) / 2)
    return gain - cost_of_being_open(fight, actor) if creature.role.horde else gain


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


def _share_in_the_dark(fight: Fight, attacker: Profile, pair: Pair, points: int) -> float:
    """It can turn to an attack that needs no check."""
    if pair.best_attack == NOBODY or pair.arrives == UNAIMED:
        return 1.0
    if attacker.accurate_sense or attacker.gifts.obscures or attacker.attacks[pair.best_attack].precise:
        return 1.0
    hits = fight.odds.hits
    return max(hits[row(pair.aim - points)] / hits[row(pair.aim)], pair.unaimed / (pair.damage + pair.drops))


def _harm_kept(fight: Fight, team: Team, points: int) -> float:
    """The share of a team's harm that would be left in darkness, tried on its strongest foes."""
    kept, whole, foes = 0.0, 1e-9, team.foes.orders[STRONGEST]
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
            # Regeneration undoes a fixed amount, so a loss counts for more than its share.
            lost = (1 - _share_in_the_dark(fight, each, pair, points)) / kept_when_fresh(
                fight, each.weights, foes[at]
            )
            kept += harm * max(1 - lost, 0.0)
            whole += harm
    return max(kept / whole, 0.1)


def _obscuring(fight: Fight, actor: Fighter) -> float:
    """Allies are hampered too, so it must clearly favor them."""
    points = actor.profile.gifts.obscures - fight.gloom
    lead = _harm_kept(fight, actor.team, points) / _harm_kept(fight, actor.team.foes, points)
    return (min(lead, 2.0) - _CLEARLY) * min(
        _rounds_left(actor, _HORIZON) + 0.5, _rounds_unstunned(fight, actor)
    )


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
        return from_afar * _spared(fight, actor, ally, MINOR) * _rounds_left(actor, _HORIZON)
    if kind == options.OBSCURE:
        return _obscuring(fight, actor)
    if kind == options.DISARM:
        return _disarming(fight, actor, action)
    if kind == options.LEAD:
        return _leading(fight, actor, ally)
    # The dazed can still attack, so it pays only against one who has ground to cover.
    lost = 0.5 * foe.outlook.share * (fight.has_field != 0 and is_stranded(foe))
    return lost * contest_chance(fight, actor, foe, DAZING, actor.profile.gifts.daze_against, 0)
