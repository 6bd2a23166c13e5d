"""The same numbers on threads, processes and a Dask cluster, and sweeps that go on from a checkpoint."""

import json
import multiprocessing
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

import mmstats as mm
from mmstats.cli.app import run
from mmstats.fights import batches
from mmstats.parallel import clusters
from mmstats.parallel.checkpoints import Checkpoint
from mmstats.parallel.pools import Pool
from mmstats.parallel.progress import listening, tracked

BRAWL = mm.Encounter(heroes="brick pl10, pl9", villains="pl11, 2 x pl4 minion")
BRICK = mm.lineup("brick pl10")[0]
ATTACK = {"bonus": 10, "rank": 10, "defense": 10}
LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "threads_per_worker": 1}
LOOPBACK |= {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}


def fights(encounter=BRAWL, **more):
    asked = {"party_size": [1, 2, 3], "villain_pl": [10, 11, 12], "trials": 300, "seed": 1}
    return mm.sweep(mm.fight, encounter, **asked | more)


def drops(**more):
    return mm.sweep(
        mm.attacks_to_drop, **ATTACK | {"resistance": range(6, 15), "trials": 500, "seed": 1} | more
    )


def rolls(function, **arguments):
    return lambda **more: mm.sweep(function, **arguments, trials=2000, seed=1, **more)


def tool(function, subject, **arguments):
    return lambda **more: function(subject, **arguments, trials=300, seed=1, **more)


SWEEPS = {
    "check": rolls(mm.check, bonus=range(12), dc=[10, 20], hero_point=[False, True], die=["d20", "3d6"]),
    "attack": rolls(mm.attack, character=BRICK, target=mm.lineup("pl8, pl12"), power_attack=[0, 2]),
    "opposed": rolls(mm.opposed, character=BRICK, trait="Athletics", against=[0, 5]),
    "team": rolls(mm.team_check, bonus=[0, 8], dc=20, helpers=[[], [4, 2]]),
    "solved": rolls(mm.bonus_needed, dc=[10, 25], chance=[0.55, 0.9]),
    "drops": drops,
    "fights": fights,
}
QUESTIONS = SWEEPS | {
    "balance": tool(mm.balance, BRAWL, win=0.6),
    "compare": tool(mm.compare, BRAWL, die=["d20", "3d6"]),
    "effective pl": tool(mm.effective_pl, BRICK),
}


class Counting(ThreadPoolExecutor):
    """Counts the tasks that it is given."""

    def __init__(self):
        super().__init__(1)
        self.tasks = 0

    def submit(self, *arguments):
        self.tasks += 1
        return super().submit(*arguments)


def resumed(question, path, **more):
    """The answer, and how many tasks it took."""
    with Counting() as executor:
        return question(checkpoint=path, executor=executor, **more).to_dict(), executor.tasks


def interrupt(question, path, **more):
    def stop(label, share):
        if share > 0.4:
            raise KeyboardInterrupt

    with listening(stop), pytest.raises(KeyboardInterrupt):
        question(checkpoint=path, **more)
    return len(path.read_text().splitlines()) - 1


@pytest.fixture(scope="module")
def expected():
    """This also compiles the kernel, before several processes would."""
    return {name: question(workers=1).to_dict() for name, question in QUESTIONS.items()}


@pytest.fixture(scope="module")
def checkpoint_of(tmp_path_factory):
    @cache
    def finished(question):
        question(checkpoint=(path := tmp_path_factory.mktemp("finished") / "run"))
        return path

    return finished


@pytest.fixture(scope="module")
def client(expected):
    from distributed import Client, LocalCluster  # It takes seconds, which each worker would spend.

    with LocalCluster(n_workers=2, **LOOPBACK) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def command(capsys):

    def call(line, status=0):
        assert run(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return call


def test_threads_give_the_same_numbers(expected):
    for name, question in QUESTIONS.items():
        assert question(workers=2).to_dict() == expected[name], name


def test_processes_give_the_same_numbers(expected):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        for name, question in QUESTIONS.items():
            assert question(executor=executor).to_dict() == expected[name], name


def test_a_cluster_gives_the_same_numbers(expected, client):
    for name, question in QUESTIONS.items():
        assert question(executor=client.get_executor()).to_dict() == expected[name], name


@pytest.mark.parametrize(
    "line",
    [
        "sweep check --bonus 0..5 --dc 15",
        "sweep fight --heroes pl10 --villains pl10 --villain-pl 9..11",
        "balance --heroes pl10 --villains pl10",
        "compare --heroes pl10 --villains pl10 --rule die=d20,3d6",
        "upgrades --heroes pl10 --villains pl10",
        "tradeoffs --pl 2",
        "effective-pl pl10",
    ],
)
def test_commands_run_on_the_scheduler(command, client, line):
    def tasks():
        return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    line, before = f"{line} --trials 200 --seed 1 --format json", tasks()
    assert command(f"{line} --scheduler {client.scheduler.address}") == command(f"{line} --workers 2")
    assert tasks() > before


def test_a_cluster_of_another_version_is_refused(command, client, monkeypatch):
    monkeypatch.setattr(mm, "__version__", "99")
    assert "version 99 on every" in command(f"tradeoffs --scheduler {client.scheduler.address}", 2)
    with pytest.raises(mm.InputError, match="not 99, and could give other numbers"):
        drops(executor=client.get_executor(), resistance=[10])


def test_the_address_of_a_worker_is_refused(command, client):
    assert "not its scheduler" in command(f"tradeoffs --scheduler {next(iter(client.nthreads()))}", 2)


def test_a_worker_lost_in_the_middle_changes_nothing(client):
    asked, processes, lost = {"villain_pl": range(8, 16), "trials": 3000}, client.run(os.getpid), []

    def kill_a_busy_worker(label, share):
        if share > 0.1 and not lost:
            lost.extend([address for address, tasks in client.processing().items() if tasks][:1])
            os.kill(processes[lost[0]], getattr(signal, "SIGKILL", signal.SIGTERM))

    with listening(kill_a_busy_worker), clusters.cluster(client.scheduler.address) as executor:
        result = fights(**asked, executor=executor)
    assert lost[0] not in client.nthreads()
    assert result.to_dict() == fights(**asked).to_dict()
    client.wait_for_workers(2, timeout=60)  # Its replacement must be up before the cluster can close.


def test_an_unreachable_scheduler_is_reported(command, monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as closed:
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
    assert f"no Dask scheduler answered at {address}" in command(f"tradeoffs --scheduler {address}", 2)


def test_a_port_that_never_answers_is_reported(command, monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        line = f"tradeoffs --scheduler 127.0.0.1:{silent.getsockname()[1]}"
        assert "no Dask scheduler answered" in command(line, 2)


def test_a_scheduler_without_workers_is_reported(command, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(clusters, "PATIENCE", 1)
    with LocalCluster(n_workers=0, **LOOPBACK) as cluster:
        assert "has no workers" in command(f"tradeoffs --scheduler {cluster.scheduler_address}", 2)


def test_bad_scheduler_options(command, monkeypatch):
    assert "takes an address such as" in command("tradeoffs --scheduler=", 2)
    assert "takes an address such as" in command("tradeoffs --scheduler 8786", 2)
    assert "--workers or --scheduler, not both" in command("tradeoffs --scheduler= --workers 2", 2)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in command("tradeoffs --scheduler=", 2)


def test_bad_executors(client):
    with pytest.raises(mm.InputError, match=r"pass client\.get_executor"):
        fights(executor=client)
    with pytest.raises(mm.InputError, match="workers or executor, not both"):
        fights(executor=client.get_executor(), workers=2)


def test_a_failure_stops_the_tasks_that_are_running():
    started, finished = threading.Event(), []

    def work(task, workers):
        if task == 0:
            started.wait()
            raise mm.InputError("the first")
        for _ in tracked(range(10**7), 10**7, "Working"):
            started.set()
        finished.append(task)

    with pytest.raises(mm.InputError, match="the first"):
        Pool(workers=2).map(work, range(20), "Working")
    assert not finished


@pytest.mark.parametrize("name", SWEEPS)
def test_a_finished_sweep_is_read_back(name, expected, tmp_path):
    assert SWEEPS[name](checkpoint=tmp_path / "run").to_dict() == expected[name]
    assert resumed(SWEEPS[name], tmp_path / "run") == (expected[name], 0)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("name", ["fights", "drops"])
def test_an_interrupted_sweep_does_only_what_is_left(name, workers, expected, tmp_path):
    done = interrupt(SWEEPS[name], tmp_path / "run", workers=workers)
    assert 0 < done < 9
    assert resumed(SWEEPS[name], tmp_path / "run") == (expected[name], 9 - done)


def test_cut_off_and_damaged_lines_are_done_again(expected, tmp_path):
    done = interrupt(fights, path := tmp_path / "run")
    path.write_text(path.read_text().replace('"win": [0.', '"win": [0.1', 1)[:-40])
    assert resumed(fights, path) == (expected["fights"], 9 - done + 2)
    assert resumed(fights, path) == (expected["fights"], 0)


def test_without_a_seed_the_checkpoint_supplies_it(tmp_path):
    done = interrupt(fights, path := tmp_path / "run", seed=None)
    answer, tasks = resumed(fights, path, seed=None)
    assert (answer, tasks) == (fights(seed=answer["seed"]).to_dict(), 9 - done)


def test_another_process_goes_on_from_the_file(command, tmp_path):
    line = f"sweep attack --from pl10 --target pl9 --power-attack 0..2 --checkpoint {tmp_path / 'run'}"
    first, saved = command(line), (tmp_path / "run").read_bytes()
    again = subprocess.run([sys.executable, "-m", "mmstats", *line.split()], capture_output=True, check=True)
    assert (again.stdout.decode(), (tmp_path / "run").read_bytes()) == (first, saved)


@pytest.mark.parametrize(
    "question, change",
    [
        (fights, {"seed": 2}),
        (fights, {"trials": 301}),
        (fights, {"die": "3d6"}),
        (fights, {"tactics": "simple"}),
        (fights, {"heroes.will": 3}),
        (fights, {"encounter": BRAWL.replace(surprised="heroes")}),
        (drops, {"seed": 2}),
        (drops, {"trials": 501}),
        (drops, {"rank": 11}),
        (drops, {"damage_dc": 16}),
        (drops, {"measure": "median"}),
        (drops, {"resistance": range(15, 24)}),
    ],
)
def test_a_changed_question_reuses_nothing(question, change, checkpoint_of, tmp_path):
    shutil.copy(checkpoint_of(question), tmp_path / "run")
    assert resumed(question, tmp_path / "run", **change) == (question(**change).to_dict(), 9)


def test_another_version_reuses_nothing_and_a_wider_sweep_all(tmp_path, monkeypatch):
    fights(checkpoint=tmp_path / "run")
    assert resumed(fights, tmp_path / "run", villain_pl=[10, 11, 12, 13], measure="mean_rounds")[1] == 3
    monkeypatch.setattr(mm, "__version__", "99")
    assert resumed(fights, tmp_path / "run")[1] == 9


def test_another_engine_plays_fights_again_and_keeps_single_rolls(tmp_path, monkeypatch):
    for question in (fights, drops):
        question(checkpoint=tmp_path / "run")
    monkeypatch.setattr(batches, "engine_digest", lambda: "rebuilt")
    assert [resumed(question, tmp_path / "run")[1] for question in (fights, drops)] == [9, 0]


def test_a_worker_with_another_engine_is_refused():
    task = batches.FightTask.of(mm.Encounter(heroes="pl1", villains="pl1"), 10, 1)
    with pytest.raises(mm.InputError, match="another build of the fight engine"):
        task._replace(engine="older").result(1)


def test_a_file_of_the_first_format_is_read(tmp_path):
    path = shutil.copy(Path(__file__).parent / "data" / "checkpoint-1.jsonl", tmp_path)
    assert len(Checkpoint(path, 1, drawn=False).done) == 3
    assert drops(checkpoint=path, seed=None).to_dict() == drops(seed=77).to_dict()


def test_the_first_releases_cells_of_rolls_are_reused(tmp_path, monkeypatch):
    """A new argument of attacks_to_drop changes their keys, unless keys leave it out at its default."""
    monkeypatch.setattr(mm, "__version__", "0.1.0")
    sample = Path(__file__).parent / "data" / "checkpoint-1.jsonl"
    drops(checkpoint=(path := shutil.copy(sample, tmp_path)), seed=None)
    saved, fresh = Checkpoint(sample, 1, drawn=False).done, tmp_path / "fresh.jsonl"
    drops(checkpoint=fresh, seed=77)
    assert saved.items() <= Checkpoint(fresh, 1, drawn=False).done.items()
    assert len(Checkpoint(path, 1, drawn=False).done) == len(Checkpoint(fresh, 1, drawn=False).done)


@pytest.mark.parametrize(
    "content, message",
    [
        (b"format = 1\n", "not a checkpoint"),
        (b"\n\nnotes", "not a checkpoint"),
        (b"\x89PNG\xff\0", "not a checkpoint"),
        (b'{"kind": "other", "format": 1, "seed": 1}', "not a checkpoint"),
        (json.dumps({"kind": "mmstats checkpoint", "format": 2}).encode(), "from a newer mmstats"),
    ],
)
def test_a_foreign_file_is_refused_and_untouched(content, message, tmp_path):
    (path := tmp_path / "mine").write_bytes(content)
    with pytest.raises(mm.InputError, match=message):
        drops(checkpoint=path)
    assert path.read_bytes() == content


def test_bad_input_leaves_no_checkpoint(tmp_path):
    for asked, message in [
        ({"checkpoint": tmp_path / "run", "rank": "ten"}, "rank must be"),
        ({"checkpoint": tmp_path / "missing" / "run"}, "its folder does not exist"),
        ({"checkpoint": tmp_path}, "not a checkpoint"),
        ({"checkpoint": 3}, "must be the name of a file"),
    ]:
        with pytest.raises(mm.InputError, match=message):
            drops(**asked)
    assert not list(tmp_path.iterdir())
