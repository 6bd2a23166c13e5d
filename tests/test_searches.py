"""What `design`, `spend` and `suggest` share: one answer for a seed, progress, stopping and files."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import mmstats as mm
from mmstats.cli.app import run

DUEL = mm.Encounter(heroes=[mm.Character(name="Hero", pl=6)], villains="pl6")
QUICK = {"trials": 100, "seed": 1}
SEARCHES = {
    "design": partial(mm.design, DUEL, lock=["tradeoffs", "minions", "numbers", "arrivals"], **QUICK),
    "spend": partial(mm.spend, [DUEL, DUEL.replace(villains="pl5")], points=1, fighter="Hero", **QUICK),
    "suggest": partial(mm.suggest, "2 x pl8", roster="brick pl8, pl4 minion", options=2, **QUICK),
}
every_search = pytest.mark.parametrize("search", SEARCHES.values(), ids=SEARCHES)


@every_search
def test_one_thread_reports_its_progress_and_gives_the_answer_of_many(search, monkeypatch):
    shares = []
    with monkeypatch.context() as patch, mm.progress(lambda label, share: shares.append(share)):
        patch.setattr(threading.Thread, "start", lambda self: pytest.fail("a thread was started"))
        alone = search(workers=1).to_dict()
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(set(shares)) > 4
    with ThreadPoolExecutor(3) as executor:
        assert search(executor=executor).to_dict() == alone


@every_search
def test_an_interrupt_stops_it_and_leaves_no_thread(search):
    def interrupt(label, share):
        if share > 0.1:
            raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt), mm.progress(interrupt):
        search(workers=2)
    assert set(threading.enumerate()) <= before


def test_progress_needs_a_function():
    with pytest.raises(mm.InputError, match="callback must be a function"), mm.progress(True):
        mm.fight(DUEL, **QUICK)


@pytest.mark.parametrize(
    "line", ["design --lock pl,tradeoffs,minions,numbers --rounds 4", "spend --points 0 --within-budget"]
)
@pytest.mark.parametrize("ending", ["csv", "json", "pdf"])
def test_commands_write_their_files(line, ending, tmp_path):
    out, saved = tmp_path / f"out.{ending}", tmp_path / "best.toml"
    words = f"{line} --heroes pl8 --villains pl8 --trials 50 --seed 1".split()
    assert run([*words, "--out", str(out), "--save", str(saved)]) == 0
    assert out.stat().st_size and mm.load_characters(saved)
