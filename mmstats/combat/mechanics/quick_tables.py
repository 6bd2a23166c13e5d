"""The tables of the quick turn, filled by running the full turn's steps once for each face of each die."""

from mmstats.combat import policy
from mmstats.combat.mechanics.attack_checks import attack_check
from mmstats.combat.mechanics.resisting import assess_wound, settle_check, threaten
from mmstats.combat.mechanics.wound_tables import SURE, TAKES_FULL_STEPS
from mmstats.combat.queries.custom_rules import aiming_wounds, circumstances
from mmstats.combat.queries.exposures import matchup_of
from mmstats.combat.state.codes import DAMAGE, NOBODY, UNAIMED
from mmstats.combat.state.custom_rules import OF_HARM, OF_RESISTANCE
from mmstats.combat.state.fighters import Fighter
from mmstats.combat.state.hints import inlined, seldom
from mmstats.combat.state.memories import keyed, place_of
from mmstats.combat.state.profiles import FACES, Pair
from mmstats.combat.state.whole_fight import Aim, Fight, Resisting
from mmstats.rules.attacks import MISS, hit_degrees

UNTRIED, QUICK, FULL = range(3)
OF_RESISTING = OF_RESISTANCE | OF_HARM
_MOST_BRUISES = 127


def _plan(fight: Fight, actor: Fighter, target: Fighter, aim: Aim) -> None:
    """Note the attack that the actor would make, and whether that is plain Damage."""
    aim.quick, fight.turn.ordered, fight.turn.moves = FULL, NOBODY, 0
    choice = policy.plan_attack(fight, actor, target)
    if choice.slot == NOBODY or (fight.has_rules and choice.score <= 0):
        return
    attack = actor.profile.attacks[choice.slot]
    if attack.arrives == UNAIMED or attack.parts != 1 or attack.effects[0].kind != DAMAGE or attack.reacts:
        return
    if not matchup_of(actor.profile, attack, target.profile).exposures[0].second_chance:
        aim.quick, aim.slot, aim.shift, aim.routine = QUICK, choice.slot, choice.shift, choice.routine


def _rehearse(fight: Fight, actor: Fighter, target: Fighter, aim: Aim, face: int) -> int:
    """The degrees of the hit that this face gives, with its blow filled in; 0 if nothing is to resist."""
    attack = actor.profile.attacks[aim.slot]
    fight.rehearsed_face, fight.words.rehearsing = face, 1
    grade = attack_check(fight, actor, target, attack, -aim.shift, 0, aim.routine)
    if grade > MISS:
        threaten(fight, actor, target, attack, grade, aim.shift, 0, 0, 0, attack.parts)
    fight.words.rehearsing = 0
    return int(hit_degrees(grade) * fight.blows[0].threatens)


@seldom
def _fill_aim(fight: Fight, actor: Fighter, target: Fighter, aim: Aim) -> None:
    """For each face of the attack die, the lead of the target's resistance check before its bruises.

    Where rules bear on that check, it is instead a number that is the same for hits that are alike.
    """
    _plan(fight, actor, target, aim)
    blow, fight.words.rehearsed = fight.blows[0], 0
    for face in range(FACES * (aim.quick == QUICK)):
        degrees = _rehearse(fight, actor, target, aim, face)
        if target.profile.ruled & OF_RESISTING:
            alike = 2 * min(degrees, 511) * target.profile.reads_hit + blow.unchecked
            aim.leads[face] = (degrees > 0) * ((blow.dc + (1 << 13)) << 10 | alike)
        else:
            lead = -SURE if blow.unchecked else blow.bonus + target.bruises - blow.dc
            aim.leads[face] = lead if degrees else SURE
    if fight.words.rehearsed & fight.custom.limited & fight.custom.aiming:
        aim.quick = FULL


@seldom
def fill_pair(fight: Fight, actor: Fighter, target: Fighter, pair: Pair) -> None:
    """With custom rules the leads depend on more than the pair, and are found turn by turn."""
    pair.quick, pair.on_minion = FULL, 2 * target.profile.minion
    if actor.profile.regeneration or not policy.always_repeats(fight, actor.profile, target.profile):
        return
    pair.quick = QUICK
    if not fight.has_rules:
        _fill_aim(fight, actor, target, fight.aim)
        pair.quick = fight.aim.quick
        for face in range(FACES):
            pair.leads[face] = fight.aim.leads[face]


@inlined
def aim_of(fight: Fight, actor: Fighter, target: Fighter) -> Aim:
    """Under custom rules, as things stand."""
    key = circumstances(fight, actor, aiming_wounds(actor) << 32)
    key = circumstances(fight, target, key + (aiming_wounds(target) << 20 | actor.kind << 10 | target.kind))
    aim = fight.aims[place_of(fight.aimed, key)]
    if fight.aimed.is_new:
        fight.aimed.is_new = 0
        _fill_aim(fight, actor, target, aim)
    return aim


@seldom
def _fill_resisting(
    fight: Fight, actor: Fighter, target: Fighter, aim: Aim, attack_die: int, resisting: Resisting
) -> None:
    words, attack, blow = fight.words, actor.profile.attacks[aim.slot], fight.blows[0]
    words.rehearsed = 0
    lands = _rehearse(fight, actor, target, aim, attack_die)
    before, words.rehearsing = words.rehearsed, 1
    for face in range(FACES):
        wound, words.rehearsed = resisting.wounds[face], before
        wound.outcome = wound.bruises = wound.dazed = wound.staggered = 0
        if lands:
            settle_check(fight, target, attack, attack.effects[0].resisted_by, face, 1)
            bruises = assess_wound(fight, target, blow, wound)
            wound.bruises = min(bruises, _MOST_BRUISES)
            wound.outcome = wound.outcome if bruises <= _MOST_BRUISES else TAKES_FULL_STEPS
        resisting.uses[face] = words.rehearsed & fight.custom.limited
    words.rehearsing = 0


@inlined
def resisting_of(fight: Fight, actor: Fighter, target: Fighter, aim: Aim, attack_die: int) -> Resisting:
    """What each face of the resistance die does, where custom rules bear on it."""
    attack = actor.profile.attacks[aim.slot].number
    key = circumstances(fight, target, (attack << 10 | target.kind) << 32)
    key = keyed(key, aim.leads[attack_die] << 24 | 2 * target.bruises + target.staggered)
    resisting = fight.resistings[place_of(fight.resisted, key)]
    if fight.resisted.is_new:
        fight.resisted.is_new = 0
        _fill_resisting(fight, actor, target, aim, attack_die, resisting)
    return resisting
