"""Times the example encounters on a field against the same without one, by the turn and on one worker.

Run `python benchmarks/field.py`. The status is 1 if any keeps under 40% of the speed.
"""

import sys

from scenes import EXAMPLES, seconds_a_turn

import mmstats as mm

LEAST, DISTANCE = 0.4, 60

if __name__ == "__main__":
    kept = []
    for name in ("lone-boss", "rival-team", "leader-and-minions"):
        for tactics in ("simple", "typical", "expert"):
            without = mm.load_encounter(EXAMPLES / f"{name}.toml").replace(tactics=tactics)
            slow, quick = seconds_a_turn((without.replace(distance=DISTANCE), without))
            kept.append(quick / slow)
            print(f"{name}, {tactics}: {slow * 1e9:.0f} ns a turn, {kept[-1]:.0%} of the speed")
    for count in (5, 50):
        crowd = mm.Encounter(heroes=f"{count} x pl10", villains=f"{count} x pl10", distance=DISTANCE)
        (seconds,) = seconds_a_turn((crowd,))
        print(f"{2 * count} fighters: {seconds * 1e9:.0f} ns a turn")
    sys.exit(0 if min(kept) >= LEAST else 1)
