"""What the results tell only when they are asked."""

import math
from typing import Any

from mmstats.browser.encounters import Keys, encounter_of
from mmstats.browser.fights import result_from
from mmstats.tools import matchup_grids


def matchups(encounter: Keys, seed: int) -> dict[str, Any]:
    found = matchup_grids.matchups(encounter_of(encounter), trials=0, seed=seed)
    pairs = [
        {name: row[name] for name in ("side", "attacker", "target", "attack")}
        | {"never": row["exact"] == math.inf, "attacks": None if row["exact"] == math.inf else row["exact"]}
        for row in found._found
    ]
    return {"pairs": pairs, "findings": found.findings, "notes": found.notes}


def expert_wins(**played: Any) -> dict[str, float]:
    """The heroes' chance, by the side that plays as experts. These are the ends of `win_range`."""
    result = result_from(**played)
    return {side: float(win) for side, win in result._expert_wins.items()} | {"given": float(result.win)}
