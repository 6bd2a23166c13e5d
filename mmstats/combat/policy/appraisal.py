"""What is worked out once, before the first fight: who is strongest, and whether anyone could ever fall."""

from mmstats.combat.policy.custom_rules import usual_turns
from mmstats.combat.policy.glances import note_habits
from mmstats.combat.policy.noticing import note_rising
from mmstats.combat.policy.outlook import take_census
from mmstats.combat.policy.pairs import first_attack, pair_of, slots_considered
from mmstats.combat.policy.views import note_unread
from mmstats.combat.queries.exposures import matchup_of, rank_felt
from mmstats.combat.state import options
from mmstats.combat.state.codes import STAMINA, STRONGEST, TOUGHNESS, WEAKEN
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.hints import seldom
from mmstats.combat.state.profiles import Profile
from mmstats.combat.state.whole_fight import Fight
from mmstats.rules.checks import MAJOR
from mmstats.rules.resistance import STOPPED

KINDS_MET = 16
"""A kind is weighed against at most this many kinds of foe, so that the work grows in step with them."""


def _weigh(fight: Fight, actor: Profile) -> None:
    foes = fight.sides[1 - actor.side].profiles
    met = min(len(foes), KINDS_MET)
    for slot in range(len(actor.attacks)):
        note_unread(fight, actor, actor.attacks[slot])
    note_habits(fight, actor)
    if fight.has_rules:
        actor.turns = usual_turns(fight, actor)
    for index in range(met):
        target = foes[index * len(foes) // met]
        pair = pair_of(fight, actor, target)
        actor.strength += (
            actor.turns * target.copies * (pair.damage + pair.drops) * (0.2 if target.minion else 1.0)
        )
    for kind in range(len(foes)):
        if pair_of(fight, actor, foes[kind]).affects or actor.pairs[foes[kind].kind].aura > 0:
            actor.can_harm = 1
            break


def _sort(team: Team) -> None:
    fighters = team.orders[STRONGEST]
    for start in range(1, team.size):
        fighter, at = fighters[start], start
        while at and fighters[at - 1].profile.strength < fighter.profile.strength:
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
    fight.hopeless = (
        not fight.has_scene | fight.has_rules | fight.has_field | fight.has_powers
        and _is_hopeless(fight, 0)
        and _is_hopeless(fight, 1)
    )
    for side in range(2):
        for kind in range(len(fight.sides[side].profiles)):
            _weigh(fight, fight.sides[side].profiles[kind])
        _sort(fight.teams[side])
    take_census(fight)


def note_arrival(fight: Fight, fighter: Fighter) -> None:
    _sort(fighter.team)
    note_rising(fight, fighter)


def appraise_every_pair(fight: Fight) -> None:
    """For advice that names two foes who cannot hurt each other."""
    for side in range(2):
        own, foes = fight.sides[side].profiles, fight.sides[1 - side].profiles
        for kind in range(len(own)):
            for other in range(len(foes)):
                pair_of(fight, own[kind], foes[other])
