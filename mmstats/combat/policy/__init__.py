"""What is chosen. These are the decision points: all that the mechanics may ask of the policy."""

from mmstats.combat.policy.attacks import plan_attack, takes_routine
from mmstats.combat.policy.free_actions import (
    extra_actions,
    fast_grabs,
    feints_first,
    hands_on_opening,
    interposer,
    tries_to_escape,
)
from mmstats.combat.policy.habits import always_repeats
from mmstats.combat.policy.hero_points import (
    lifts_stun,
    rerolls_miss,
    rerolls_resistance,
    seizes_initiative,
    spares_fatigue,
    uses_ultimate_effort,
)
from mmstats.combat.policy.outlook import appraise_encounter, appraise_every_pair, note_attack, note_turn
from mmstats.combat.policy.scores import choose_action, is_futile
from mmstats.combat.policy.targets import (
    choose_further_targets,
    choose_target,
    first_thought,
    note_leaving,
    note_rising,
)

__all__ = [
    "always_repeats",
    "appraise_encounter",
    "appraise_every_pair",
    "choose_action",
    "choose_further_targets",
    "choose_target",
    "extra_actions",
    "fast_grabs",
    "feints_first",
    "first_thought",
    "hands_on_opening",
    "interposer",
    "is_futile",
    "lifts_stun",
    "note_attack",
    "note_leaving",
    "note_rising",
    "note_turn",
    "plan_attack",
    "rerolls_miss",
    "rerolls_resistance",
    "seizes_initiative",
    "spares_fatigue",
    "takes_routine",
    "tries_to_escape",
    "uses_ultimate_effort",
]
