"""What the policy expects: an appraisal of the sides before the first fight, and the attacks that it sees."""

from mmstats.combat.policy.best_attack import NEARLY, first_attack, pair_of, slots_considered, worth_of
from mmstats.combat.queries.matchups import matchup_of, rank_felt
from mmstats.combat.state import options
from mmstats.combat.state.codes import FOCUS, STAMINA, STRONGEST, TOUGHNESS, UNAIMED, WEAKEN
from mmstats.combat.state.fight import Fight
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.profiles import Attack, Profile
from mmstats.rules.checks import MAJOR
from mmstats.rules.resistance import STOPPED, resistance_dc

SAMPLE = 64
"""A kind is appraised against at most this many kinds of foe, so that the work grows in step with them."""
_SHORTEST, _LONGEST = 3.0, 12.0
"""Bounds on the rounds that a fight is expected to last."""


def _sampled(fight: Fight, profile: Profile) -> int:
    return min(len(fight.sides[1 - profile.side].profiles), SAMPLE)


def _foe(fight: Fight, profile: Profile, index: int) -> Profile:
    foes = fight.sides[1 - profile.side].profiles
    return foes[index * len(foes) // _sampled(fight, profile)]


def _scale(fight: Fight, profile: Profile) -> float:
    """How many foes each one in the sample stands for."""
    copies = 0
    for index in range(_sampled(fight, profile)):
        copies += _foe(fight, profile, index).copies
    return fight.sides[1 - profile.side].size / copies


def _usual_attack(fight: Fight, actor: Profile, target: Profile) -> Attack:
    return fight.attacks[
        min(max(actor.first_number + pair_of(fight, actor, target).best_attack, 0), len(fight.attacks) - 1)
    ]


def _lasts(profile: Profile) -> float:
    return 1 / max(profile.outlook.threat, 1e-3)


def _weigh(fight: Fight, side: int) -> float:
    """Weigh the fighters of a side by their offense. Returns the rounds that their foes would last."""
    own, foes, least = fight.sides[side], fight.sides[1 - side].profiles, fight.weights.least_weight
    span, total = 0.0, 0.0
    for kind in range(len(foes)):
        target = foes[kind]
        for index in range(_sampled(fight, target)):
            actor = _foe(fight, target, index)
            target.outlook.threat += actor.copies * pair_of(fight, actor, target).worth
        target.outlook.threat *= _scale(fight, target)
        span += target.copies * _lasts(target)
    for kind in range(len(own.profiles)):
        actor, offense = own.profiles[kind], 0.0
        for index in range(_sampled(fight, actor)):
            # Attacks on a minion are easy but buy little, so each foe counts by how long it lasts.
            target = _foe(fight, actor, index)
            offense += target.copies * pair_of(fight, actor, target).worth * _lasts(target)
        actor.outlook.weight = offense * _scale(fight, actor) + NEARLY
        total += actor.copies * actor.outlook.weight
    for kind in range(len(own.profiles)):
        outlook = own.profiles[kind].outlook
        outlook.weight = (1 - least) * outlook.weight / total + least / own.size
        outlook.prize = outlook.weight + (own.profiles[kind].repertoire & options.HEAL != 0)
    return span


def _expect_output(fight: Fight, actor: Profile) -> None:
    share, foes = (
        _scale(fight, actor) / fight.sides[1 - actor.side].size,
        fight.sides[1 - actor.side].profiles,
    )
    for index in range(_sampled(fight, actor)):
        target = _foe(fight, actor, index)
        weight = target.copies * target.outlook.weight * share
        actor.outlook.output += pair_of(fight, actor, target).worth * weight
        for slot in range(actor.listed_attacks):
            actor.attacks[slot].usual_worth += worth_of(fight, actor, slot, target) * weight
    for kind in range(len(foes)):
        if pair_of(fight, actor, foes[kind]).worth > 0:
            actor.outlook.can_harm = 1
            break


def _expect_attacks(fight: Fight, target: Profile) -> None:
    outlook, scale, rank, lead, threats = target.outlook, _scale(fight, target), 0.0, 0.0, 0.0
    for index in range(_sampled(fight, target)):
        actor = _foe(fight, target, index)
        attack, worth = _usual_attack(fight, actor, target), pair_of(fight, actor, target).worth
        outlook.pressure[attack.arrives] += actor.copies * worth * scale / fight.sides[target.side].size
        rank += actor.copies * actor.outlook.weight * scale * attack.rank
        threat = actor.copies * (worth * (attack.arrives != UNAIMED) + 1e-12)
        lead, threats = lead + threat * (attack.bonus - target.traits[attack.aimed_at]), threats + threat
    outlook.lead = target.traits[TOUGHNESS] - resistance_dc(fight.rules, 1, round(rank), 0, 0)
    outlook.aim = round(lead / threats)


def _expect(fight: Fight, side: int) -> None:
    own, foes, total, harms = fight.sides[side].profiles, fight.sides[1 - side].profiles, 0.0, 0
    for kind in range(len(own)):
        _expect_output(fight, own[kind])
        total, harms = total + own[kind].copies * own[kind].outlook.output, harms | own[kind].outlook.can_harm
    for kind in range(len(own)):
        own[kind].outlook.allies_output = total - own[kind].outlook.output
    for kind in range(len(foes)):
        foes[kind].outlook.foes_output = total + NEARLY
        if harms:
            _expect_attacks(fight, foes[kind])


def _standing_in(fighter: Fighter, order: int) -> float:
    outlook = fighter.profile.outlook
    return outlook.weight if order == STRONGEST else outlook.prize * outlook.threat


def _sort(team: Team, order: int) -> None:
    """Highest first, and equals as they are listed."""
    fighters = team.orders[order]
    for start in range(1, team.size):
        fighter, at = fighters[start], start
        while at and _standing_in(fighters[at - 1], order) < _standing_in(fighter, order):
            fighters[at] = fighters[at - 1]
            at -= 1
        fighters[at] = fighter


def _softens(fight: Fight, side: int) -> bool:
    profiles = fight.sides[side].profiles
    for kind in range(len(profiles)):
        for slot in range(len(profiles[kind].attacks)):
            attack = profiles[kind].attacks[slot]
            for part in range(attack.parts):
                effect = attack.effects[part]
                if effect.kind == WEAKEN and (effect.weakens == TOUGHNESS or effect.weakens == STAMINA):
                    return True
    return False


def _could_drop(fight: Fight, actor: Profile, target: Profile, softened: bool) -> bool:
    """With any attack that the tactics would use, at the most that they could add, and on a critical."""
    teamed = actor.repertoire & options.TEAM_ATTACK and fight.sides[actor.side].size > 1
    added, (first, end) = (
        actor.power_attack + MAJOR * teamed,
        slots_considered(actor, first_attack(actor, target)),
    )
    for slot in range(len(actor.attacks)):
        attack = actor.attacks[slot]
        matchup = matchup_of(actor, attack, target)
        if not (
            (first <= slot < end and matchup.possible)
            or (slot == actor.grab_slot and actor.repertoire & options.GRAB)
        ):
            continue
        for part in range(attack.parts):
            effect, exposure = attack.effects[part], matchup.exposures[part]
            for critical in range(2 * effect.drops * (1 - exposure.immune)):
                if (
                    softened
                    or rank_felt(fight.rules, target, effect, exposure, 0, added, 0, critical) != STOPPED
                ):
                    return True
    return False


def _is_hopeless(fight: Fight, side: int) -> bool:
    own, foes, softens = fight.sides[side].profiles, fight.sides[1 - side].profiles, _softens(fight, side)
    for kind in range(len(own)):
        for other in range(len(foes)):
            if _could_drop(fight, own[kind], foes[other], softens or foes[other].sustained > 0):
                return False
    return True


@seldom
def appraise_encounter(fight: Fight) -> None:
    """Weigh the fighters, order the teams, and see whether anyone could ever fall."""
    fight.turn_worth = 1 / min(max(min(_weigh(fight, 0), _weigh(fight, 1)), _SHORTEST), _LONGEST)
    fight.hopeless = _is_hopeless(fight, 0) and _is_hopeless(fight, 1)
    for side in range(2):
        _expect(fight, side)
        _sort(fight.teams[side], STRONGEST)
        _sort(fight.teams[side], FOCUS)
    for place in range(fight.size):
        fighter = fight.fighters[place]
        for arrives in range(len(fighter.pressure)):
            fighter.pressure[arrives] = fighter.profile.outlook.pressure[arrives]


def appraise_every_pair(fight: Fight) -> None:
    """For advice that names two foes who cannot hurt each other."""
    for side in range(2):
        own, foes = fight.sides[side].profiles, fight.sides[1 - side].profiles
        for kind in range(len(own)):
            for other in range(len(foes)):
                pair_of(fight, own[kind], foes[other])


@inlined
def note_attack(fight: Fight, actor: Fighter, target: Fighter, attack: Attack) -> None:
    if fight.watched:
        target.incoming[attack.arrives] += pair_of(fight, actor.profile, target.profile).worth


@inlined
def note_turn(fight: Fight, actor: Fighter) -> None:
    if fight.watched:
        recency, usual = fight.weights.recency, actor.profile.outlook.pressure
        for arrives in range(len(usual)):
            if fight.round > 1:
                actor.pressure[arrives] = recency * actor.incoming[arrives] + (1 - recency) * usual[arrives]
            actor.incoming[arrives] = 0.0
