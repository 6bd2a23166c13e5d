"""A fight's tables as they are printed."""

from mmstats.characters.encounters import Encounter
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


def fighters_blocks(fighters: Frame, encounter: Encounter) -> list[Block]:
    """The table, and how to read it if anyone may be missing or flee."""
    moves = ["arrives"] * bool((fighters["arrives"] < 1).any())
    moves += ["flees"] * any(each.flees is not None for each in encounter.fighters)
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
        for row in fighters.records()
    ]
    ends = ["ends unhurt", *END_STATES[1:3], "out"]
    table = Table(["fighter", "side", *moves, "falls", "in round", *ends, "foes dropped"], rows, 2)
    return [table, *[" ".join(map(_COMINGS.__getitem__, moves))] * bool(moves)]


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
