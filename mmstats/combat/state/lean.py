"""The fields that stay zero in a fight with no scene, custom rule, field or further power, unless it is told.

The lean kernel is the same source, compiled with each of these read as zero. So such a fight loads and
runs none of what it does not use.
"""

from mmstats.combat.state.choices import Action
from mmstats.combat.state.fighters import Fighter, Team
from mmstats.combat.state.powers import Gifts, Modifiers, Powers
from mmstats.combat.state.profiles import Attack, Profile
from mmstats.combat.state.records import Record
from mmstats.combat.state.whole_fight import Fight, Turn

ZERO_WHEN_LEAN: dict[type[Record], set[str]] = {
    Fight: {
        *("has_scene", "news", "ending", "deadline", "lull", "hunting"),
        *("has_rules", "rules_vary", "turns_counted", "turns_left", "turns_taken"),
        *("has_field", "has_readied", "falling"),
        *("has_powers", "gloom", "unsettled"),
        *("telling", "scripted"),
    },
    Turn: {"charging", "shared_face", "deflector", "reflecting"},
    Action: {"slam", "splits"},
    Team: {"awaited", "clock", "stalling", "at_work"},
    Fighter: {"bystands", "away", "watched", "fleeing", "busy", "wanted", "stalls"},
    Profile: {"ruled", "reads_round", "reads_wounds", "reads_hit", "reads_effect", "intricate"},
    Attack: {"modified", "restricted"},
    Modifiers: {"homing", "split", "grab_based", "sense_dependent", "concentration", "side_effect"},
    Gifts: {"end_aura", "luck_control", "healing_armor"},
    Powers: {"barred", "nullified", "off"},
}


def is_lean(fight: Fight) -> bool:
    return not (fight.has_scene or fight.has_rules or fight.has_field or fight.has_powers)
