"""How far the heroes' chance moves when one side or the other plays as well as it can."""

from collections.abc import Mapping

from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.presets import with_preset
from mmstats.fights.figures import FightFigures
from mmstats.sampling.estimates import Chance

_TURNS, _FEWEST, _MOST = 400_000, 1000, 20_000


def version_trials(fight: FightFigures) -> int:
    """The fights for another version of this one: about `_TURNS` turns, so that long fights are fewer."""
    wanted = min(max(int(_TURNS / max(fight.mean_turns, 1)), _FEWEST), _MOST)
    return min(round(wanted, -3), fight.trials)


def with_experts(encounter: Encounter) -> dict[str, Encounter]:
    """By the side that is expert, while the other plays as given."""
    return {side: with_preset(encounter, "expert", [side]) for side in SIDES}


def ordered(wins: Mapping[str, Chance]) -> tuple[Chance, Chance]:
    """Noise, or an expert's mistake, can put the ends the other way round."""
    low, high = sorted(wins.values())
    return low, high


def sentence(wins: Mapping[str, Chance]) -> str:
    return (
        f"The heroes win {wins['villains']} if the villains play as experts, "
        f"and {wins['heroes']} if they do so themselves."
    )
