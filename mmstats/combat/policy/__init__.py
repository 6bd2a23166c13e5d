"""What is chosen. These are the decision points: all that the mechanics may ask of the policy."""

from mmstats.combat.policy.appraisal import appraise_encounter, appraise_every_pair, note_arrival
from mmstats.combat.policy.attacks import plan_attack, takes_routine
from mmstats.combat.policy.drawbacks import puppet_attack
from mmstats.combat.policy.footwork import spare_move
from mmstats.combat.policy.free_actions import (
    extra_actions,
    fast_grabs,
    favors_defense,
    feints_first,
    interposer,
    takes_opening,
    tries_to_escape,
)
from mmstats.combat.policy.habits import always_repeats, has_habits, settles_for, stands_fast
from mmstats.combat.policy.hero_points import (
    benefactor,
    lifts_stun,
    may_reroll_miss,
    rerolls_miss,
    rerolls_resistance,
    seizes_initiative,
    spares_fatigue,
    uses_ultimate_effort,
)
from mmstats.combat.policy.noticing import note_change, note_leaving, note_rising, note_wanted
from mmstats.combat.policy.placing import place_around
from mmstats.combat.policy.pursuit import MOST_FURTHER, catch, further_minions
from mmstats.combat.policy.reasons import reason_for
from mmstats.combat.policy.scenes import content_until, note_scene, rerolls_task
from mmstats.combat.policy.scores import choose_action, is_futile, will_attack
from mmstats.combat.policy.targets import aim_at, choose_further_targets, choose_target, first_thought

__all__ = [
    "MOST_FURTHER",
    "aim_at",
    "always_repeats",
    "appraise_encounter",
    "appraise_every_pair",
    "benefactor",
    "catch",
    "choose_action",
    "choose_further_targets",
    "choose_target",
    "content_until",
    "extra_actions",
    "fast_grabs",
    "favors_defense",
    "feints_first",
    "first_thought",
    "further_minions",
    "has_habits",
    "interposer",
    "is_futile",
    "lifts_stun",
    "may_reroll_miss",
    "note_arrival",
    "note_change",
    "note_leaving",
    "note_rising",
    "note_scene",
    "note_wanted",
    "place_around",
    "plan_attack",
    "puppet_attack",
    "reason_for",
    "rerolls_miss",
    "rerolls_resistance",
    "rerolls_task",
    "seizes_initiative",
    "settles_for",
    "spare_move",
    "spares_fatigue",
    "stands_fast",
    "takes_opening",
    "takes_routine",
    "tries_to_escape",
    "uses_ultimate_effort",
    "will_attack",
]
