"""A fight's tables as they are printed."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.combat.state.codes import END_STATES
from mmstats.display import Block, Table, decimal, percent
from mmstats.fights.figures import FightFigures
from mmstats.frames import Frame

_COMINGS = {
    "arrives": "A latecomer's states at the end add up to its chance of arriving.",
    "flees": "Whoever flees has not fallen, and is counted in the state in which it left.",
}


def _share(value: float) -> str:
    return percent(value, 1, sampled=True)


def grouped(fighters: Frame) -> list[dict[str, Any]]:
    """Numbered copies share a row, which has their means."""
    groups = defaultdict[tuple[str, str], list[dict[str, Any]]](list)
    for row in fighters.records():
        groups[stem(row["fighter"]), row["side"]].append(row)
    return [
        rows[0] if len(rows) == 1 else _mean(f"{name} ×{len(rows)}", rows)
        for (name, _), rows in groups.items()
    ]


def _mean(name: str, rows: Sequence[dict[str, Any]]) -> dict[str, Any]:
    means = {key: fmean(row[key] for row in rows) for key in rows[0] if key not in ("fighter", "side")}
    fell = [row for row in rows if row["falls"]]
    when = fmean([row["fall_round"] for row in fell], [row["falls"] for row in fell]) if fell else math.nan
    return means | {"fighter": name, "side": rows[0]["side"], "fall_round": when}


def short_table(fighters: Frame, encounter: Encounter, most: int | None) -> Table:
    """With copies grouped. Beyond `most` rows, the last of the longest side share one."""
    sides = defaultdict[str, list[dict[str, Any]]](list)
    for row in grouped(fighters):
        sides[row["side"]].append(row)
    room = {side: len(rows) for side, rows in sides.items()}
    while most is not None and sum(room.values()) > max(most, len(room)):
        room[max(reversed(room), key=room.__getitem__)] -= 1
    shown = []
    for side, rows in sides.items():
        if room[side] < len(rows):
            rows = rows[: room[side] - 1]
            named = {stem(row["fighter"].rpartition(" ×")[0] or row["fighter"]) for row in rows}
            rest = [
                row for row in fighters.records() if row["side"] == side and stem(row["fighter"]) not in named
            ]
            rows.append(_mean(f"{len(rest)} {'more' if rows else 'in all'}", rest))
        shown += rows
    return _table(shown, _moves(fighters, encounter), encounter)


def _moves(fighters: Frame, encounter: Encounter) -> list[str]:
    moves = ["arrives"] * bool((fighters["arrives"] < 1).any())
    return moves + ["flees"] * any(each.flees is not None for each in encounter.fighters)


def fighters_blocks(fighters: Frame, encounter: Encounter) -> list[Block]:
    """The table, and how to read it if anyone may be missing or flee."""
    moves = _moves(fighters, encounter)
    table = _table(fighters.records(), moves, encounter)
    return [table, *[" ".join(map(_COMINGS.__getitem__, moves))] * bool(moves)]


def _table(records: Sequence[dict[str, Any]], moves: Sequence[str], encounter: Encounter) -> Table:
    given = dict(zip(encounter.names, encounter.fighters, strict=True))

    def move(row: dict[str, float], name: str, key: str) -> str:
        usual = getattr(given[name], key) is None if name in given else row[key] == (key == "arrives")
        return "" if usual else _share(row[key])

    rows = [
        [
            row["fighter"],
            row["side"],
            *(move(row, row["fighter"], key) for key in moves),
            _share(row["falls"]),
            decimal(row["fall_round"], 1),
            *(_share(row[state]) for state in END_STATES[:3]),
            _share(row[END_STATES[3]] + row[END_STATES[4]]),
            decimal(row["foes_dropped"]),
        ]
        for row in records
    ]
    ends = ["ends unhurt", *END_STATES[1:3], "out"]
    return Table(["fighter", "side", *moves, "falls", "in round", *ends, "foes dropped"], rows, 2)


def _chance_cells(row: dict[str, float]) -> list[str]:
    interval = f"{percent(row['low'], 1)} to {percent(row['high'], 1)}"
    return [
        _share(row["simulated"]) if row["simulated"] else "never",
        interval,
        decimal(row["mean_round"], 1),
    ]


def scene_tables(result: FightFigures) -> list[Table]:
    """Its own endings, with those of the usual three that came about, and its tasks."""
    tables = []
    if result.encounter.endings:
        rows = [
            [row["ending"], row["result"], *_chance_cells(row)]
            for row in result._endings.records()
            if row["simulated"] or row["ending"] not in USUAL_ENDINGS
        ]
        tables.append(Table(["ending", "result", "simulated", "95% interval", "in round"], rows, 2))
    if result.encounter.tasks:
        rows = [[row["task"], *_chance_cells(row)] for row in result._tasks.records()]
        tables.append(Table(["task", "done", "95% interval", "in round"], rows))
    return tables


def with_scene(figures: Table, result: FightFigures) -> Table:
    """The figures, with the scene's endings and tasks as further rows."""
    rows = list(figures.rows)
    for table in scene_tables(result) if result.trials else ():
        for row in table.rows:
            name = f"{row[0]} ({row[1]})" if table.labels > 1 else f"{row[0]} (done)"
            rows.append([name, *row[-3:-1], ""][: len(figures.header)])
    return Table(figures.header, rows, figures.labels)
