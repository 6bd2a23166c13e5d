"""Where the evening goes wrong, in words."""

from collections.abc import Iterator
from functools import partial

from mmstats.adventures.figures import AdventureFigures
from mmstats.display import Table, decimal, percent

ASSUMPTIONS = (
    "A minute of rest removes one mark of Damage, the worst first, and an hour one level of fatigue. "
    "Regeneration and the party's Healing work meanwhile.",
    "Afflictions, Weaken and being dazed pass between scenes. Bruises, being staggered or out, fatigue, "
    "hero points and Luck carry over.",
)
SAFE, WORN, STARTS_OUT = 0.98, 0.05, 0.1
"""No scene is blamed above this chance of completing. Wear is blamed if it costs this much of a scene's
chance. A warning is given if a hero starts a scene out more often than this."""
share = partial(percent, digits=1, sampled=True)


def advice(result: AdventureFigures) -> str:
    rows = result._frame.records()
    told = f"The heroes get through {result.completed} of adventures"
    told += f", and win every scene in {result.win}." if result.win != result.completed else "."
    place = max(range(len(rows)), key=lambda at: rows[at]["ends_here"])
    worst = rows[place]
    if not any(each.must_win for each in result.adventure.scenes):
        return f"No scene has to be won. The heroes win them all in {result.win} of adventures."
    if result.completed >= SAFE:
        return f"{told} No scene is likely to stop them."
    name, _, _ = max(
        (each for each in result._endings_of(place) if each[1] != "win"), key=lambda each: each[2]
    )
    told += f" It goes wrong most in {worst['scene']}, where {share(worst['ends_here'])} of them end"
    told += f', most often with "{name}".' if result.adventure._staged[place].endings else "."
    both = (
        f"they win it {share(worst['won_if_reached'])} of the time, and fresh {share(worst['won_if_fresh'])}"
    )
    if not place:
        return f"{told} To change that, balance that scene by itself."
    if worst["won_if_fresh"] - worst["won_if_reached"] > WORN:
        return (
            f"{told} The scenes before it tell: as they arrive {both}. More rest or an award would ease it."
        )
    return f"{told} That is the scene itself, and not wear: as they arrive {both}."


def warnings(result: AdventureFigures) -> Iterator[str]:
    for row in result._frame.records():
        if not row["reached"]:
            yield f"{row['scene']} was never reached."
    for row in result._party.records():
        if row["out"] > STARTS_OUT:
            yield f"{row['hero']} starts {row['scene']} out of the fight {share(row['out'])} of the time."
    for name, fresh in result.fresh.items():
        yield from (f"{name}, played fresh: {line}" for line in fresh.warnings)


def scenes_block(result: AdventureFigures) -> Table:
    columns = ("reached", "won", "ends_here", "won_if_reached", "won_if_fresh")
    rows = [[row["scene"], *(share(row[name]) for name in columns)] for row in result._frame.records()]
    certain = True
    for row, scene in zip(rows, result.adventure.scenes, strict=True):
        row[1], row[3] = "100%" if certain else row[1], row[3] if scene.must_win else "never"
        certain = certain and not scene.must_win
    return Table(["scene", *(name.replace("_", " ") for name in columns)], rows)


def party_block(result: AdventureFigures) -> Table:
    shown = {"out": "heroes out", "staggered": "staggered", "bruises": "bruises", "fatigue": "fatigue"}
    shown |= {"hero_points": "hero points", "luck": "Luck"}
    table = result._frame
    kept = [name for name in shown if name not in ("fatigue", "luck") or (table[name] > 0).any()]
    rows = [[row["scene"], *(decimal(row[name], 1) for name in kept)] for row in table.records()]
    return Table(["on entering", *(shown[name] for name in kept)], rows)
