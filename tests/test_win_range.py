"""The heroes' chance with each side in turn as experts."""

import csv
import io
import json

import pytest

import mmstats as mm
from mmstats.fights import outcomes

BOSS = mm.Encounter(heroes="3 x pl10", villains="pl12, 2 x pl6")
RUN = {"trials": 400, "seed": 3}
COMMAND = "fight --heroes '3 x pl10' --villains 'pl12, 2 x pl6' --trials 400 --seed 3"


@pytest.fixture
def run(mmstats):
    return lambda command: mmstats(command).out


@pytest.fixture
def played(monkeypatch):
    """The encounters that are set up from here on."""
    found, real = [], outcomes.result_of
    monkeypatch.setattr(outcomes, "result_of", lambda each, *rest: found.append(each) or real(each, *rest))
    return found


def test_each_end_has_one_side_expert_and_the_other_as_given():
    given = BOSS.replace(tactics="simple")
    ends = [
        mm.fight(given.replace(**{side: "expert"}), **RUN).win for side in ("villain_tactics", "hero_tactics")
    ]
    assert ends[0] != ends[1]
    assert mm.fight(given, **RUN).win_range == tuple(sorted(ends))


def test_own_tactics_become_expert_too():
    stubborn = BOSS.replace(heroes=[each.replace(tactics="simple") for each in BOSS.heroes])
    assert mm.fight(BOSS.replace(hero_tactics="expert"), **RUN).win in mm.fight(stubborn, **RUN).win_range


def test_it_is_played_once_and_only_when_asked_for(played):
    result = mm.fight(BOSS, **RUN)
    assert "experts" not in str(result) and "win_range" not in result.to_dict() and len(played) == 1
    assert result.win_range == result.win_range and len(played) == 3


def test_a_side_that_is_expert_already_is_not_played_again(played):
    result = mm.fight(BOSS.replace(villain_tactics="expert"), **RUN)
    assert any(end is result.win for end in result.win_range) and len(played) == 2


def test_an_exact_answer_has_no_range():
    with pytest.raises(mm.InputError, match="trials"):
        _ = mm.fight(mm.Encounter(heroes="pl10", villains="pl10", tactics="simple"), trials=0).win_range


def test_the_flag_adds_it_to_every_format(run):
    low, high = mm.fight(BOSS, **RUN).win_range
    assert "play as experts" not in run(COMMAND)
    text = " ".join(run(f"{COMMAND} --win-range").split())
    assert f"{low} if" in text and f"{high} if" in text
    assert json.loads(run(f"{COMMAND} --win-range --format json"))["win_range"] == [
        low.to_dict(),
        high.to_dict(),
    ]
    for more in ("", "--replay 0"):
        row = next(csv.DictReader(io.StringIO(run(f"{COMMAND} --win-range --format csv {more}"))))
        assert (float(row["win_range_low"]), float(row["win_range_high"])) == (low, high)
