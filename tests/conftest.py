"""What the tests share: the cores, a command line, and the cases and comparisons of single rolls."""

import gc
import os
import shlex
import sys
from collections import defaultdict
from pathlib import Path

import brute_force
import pytest
from xdist.scheduler import LoadFileScheduling

import mmstats as mm

# Every core has a worker already, and numpy's own threads spin while they wait for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Or each of the dozens of processes that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# nbformat would load this optional checker of web addresses, which takes seconds to build its parsers.
sys.modules["rfc3987_syntax"] = None
# Looking for garbage after every 700 objects took a twentieth of the run.
gc.set_threshold(50_000)


def pytest_xdist_auto_num_workers(config):
    """Files that are named run in this process, which starts sooner and can print."""
    return None if any(Path(each).is_dir() for each in config.args) else 0


WEB_APP = "tests/web_app/"
WEB_PLACES = {"test_verdict.py": -1, "test_rolls.py": 1}
"""One needs the first visit, and the other ends by loading the page again."""


class _Scheduling(LoadFileScheduling):
    """A file stays on one worker, to share its fixtures. So do all the web app's, which share a page."""

    def _split_scope(self, nodeid):
        return WEB_APP if nodeid.startswith(WEB_APP) else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


def _place(item):
    """The web app's tests take longest, so they start first."""
    return (0, WEB_PLACES.get(item.path.name, 0)) if item.nodeid.startswith(WEB_APP) else (1, 0)


QUICK_SEEDS = 10


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A random test's first seeds are quick tests, and the others thorough ones. So are those of Dask."""
    items.sort(key=_place)
    seeds = defaultdict(dict)
    for item in items:
        seed = item.callspec.params.get("seed") if hasattr(item, "callspec") else None
        seen = seeds[item.nodeid.partition("[")[0]]
        late = isinstance(seed, int) and seen.setdefault(seed, len(seen)) >= QUICK_SEEDS
        if late or "client" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.thorough)


def pytest_collection_finish():
    """Or every full collection of garbage would walk all the modules and tests."""
    gc.freeze()


@pytest.fixture
def mmstats(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and returns its output and its warnings."""
    from mmstats.cli.app import run  # Not before numpy's threads are limited, above.

    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        assert run(shlex.split(line)) == status
        return capsys.readouterr()

    return call


DICE = ["d20", "2d10", "3d6", "mid3d20"]
HOUSE_RULES = {
    "die": DICE,
    "critical_from": [13, 17],
    "fumble_to": [0, 3, 11],
    "critical_success": ["skills", "none"],
    "miss_by_five_is_two_degrees": [True],
    "raised_reroll_is_natural": [True],
    "critical_beats_impervious": [True],
    "critical_bonus": [0, 3, 10],
    "damage_dc": [10, 18],
    "full_impervious": [True],
    "damage_track": [
        ((1, "none"), (1, "none"), (1, "staggered"), (0, "incapacitated")),
        ((0, "none"), (2, "dazed"), (3, "staggered")),
        ((0, "incapacitated"),),
    ],
    "bruises_apply_to": ["all"],
    "margin_bonus": [1, 2],
    "evasion_negates": [True],
}


def exact(function, rules=None, **arguments):
    """The product's answer with no dice rolled, for a case in the brute force's form."""
    return function(rules=mm.Rules(**rules or {}), trials=0, **arguments)


def close(value):
    return pytest.approx(float(value), rel=1e-10, abs=1e-13)


def assert_table(table, pairs, case):
    found = {label: p for label, p in table.exact.items() if p}
    assert found == {label: close(p) for label, p in brute_force.gather(pairs).items() if p}, case


def assert_graded(function, case):
    """Every figure of a check, team check or opposed check equals the brute force's."""
    result, expected = exact(function, **case), getattr(brute_force, function.__name__)(**case)
    assert_table(result.table, ((degree, p) for (degree, _), p in expected.items()), case)
    assert result.success == close(brute_force.chance(expected, lambda key: key[0] > 0)), case
    aim = case.get("aim", 1)
    assert result.aim_reached == close(brute_force.chance(expected, lambda key: key[0] >= aim)), case
    assert result.point_spent == close(brute_force.chance(expected, lambda key: key[1])), case


def some(random, share, **choices):
    """Each option with this chance, at one of its values."""
    return {name: random.choice(values) for name, values in choices.items() if random.random() < share}


def some_rules(random):
    return some(random, 0.3, **HOUSE_RULES)


def some_roll(random):
    """Options of a check that do not contradict each other."""
    case = some(random, 0.35, modifier=range(-8, 8), routine=[True], extra_effort=[True], aim=[-2, -1, 2, 3])
    spending = [[], ["hero_point"], ["luck"], ["ultimate_effort"], ["second_chance"]]
    return case | dict.fromkeys(random.choice([*spending, ["second_chance", "hero_point"]]), True)


def some_attack(random):
    """Arguments of `attack` that do not contradict each other."""
    rank, bonus = random.randint(1, 14), random.randint(0, 14)
    case = {"rank": rank, "defense": random.randint(-3, 16), "resistance": random.randint(-2, 16)}
    case |= {"effect": random.choice(["damage", "damage", "affliction", "weaken"])}
    flags = ["staggered", "minion", "vulnerable", "defenseless", "prone", "attacker_minion"]
    case |= some(random, 0.2, **dict.fromkeys(flags, (True,)))
    case |= some(random, 0.2, cover=["partial", "total"], concealment=["partial", "total"])
    case |= some(random, 0.3, bruises=range(1, 6), evasion=[1, 2], target_hero_point=[True])
    case |= some(random, 0.3, impervious=[rank, 2 * rank - 1, 2 * rank + 6], penetrating=range(1, rank + 1))
    if case["effect"] == "affliction":
        case |= some(random, 0.3, limited_degree=[1, 2])
    kind = random.choice(["close", "close", "ranged", "ranged", "area", "area", "perception"])
    if kind == "perception":
        return case | {"range": kind} | some(random, 0.3, area=[True])
    if kind == "ranged":
        edges = [feet * rank + over for feet in (25, 50, 100) for over in (0, 1)]
        case |= random.choice([{"range": kind}, {"distance": random.choice(edges)}])
    if kind == "area":
        return case | {"area": True}
    case |= {"bonus": bonus} | some(random, 0.3, modifier=range(-7, 7), extra_effort=[True])
    case |= some(random, 0.3, improved_critical=range(1, 5), multiattack=[True])
    trades = range(min(bonus, rank, 5) + 1)
    case |= some(random, 0.25, power_attack=trades, accurate_attack=trades)
    case |= some(random, 0.5, **{random.choice(["hero_point", "luck", "ultimate_effort"]): [True]})
    if "multiattack" in case:
        case |= some(random, 0.3, targets=[2, 3])
    if "defenseless" in case or ("minion" in case and "attacker_minion" not in case):
        case |= some(random, 0.5, routine=[True])
    if random.random() < 0.3:
        case |= random.choice([{"critical": "added"}, {"critical": "alternate", "critical_rank": 7}])
        case |= some(
            random, 1, critical_effect=["damage", "affliction", "weaken"], critical_resistance=[0, 6]
        )
    return case
