"""The one loop that hands out tasks."""

import threading
from itertools import count, islice

import pytest

from mmstats.parallel.workers import in_threads


@pytest.mark.parametrize("in_order", [True, False])
def test_a_slow_first_task_holds_the_others_back_only_if_order_is_wanted(in_order):
    third_began = threading.Event()

    def work(task):
        if task == 0:
            assert third_began.wait(30)
        if task == 2:
            third_began.set()
        return task

    results = list(in_threads(work, range(20), 2, in_order))
    assert sorted(results) == list(range(20))
    assert results == list(range(20)) if in_order else results[0] == 1


def test_endless_tasks_are_taken_only_a_few_ahead():
    tasks = count()
    assert list(islice(in_threads(abs, tasks, 2), 50)) == list(range(50))
    assert next(tasks) <= 55


def test_a_failure_reaches_the_reader():
    with pytest.raises(ZeroDivisionError):
        list(in_threads(lambda task: 1 / task, [2, 1, 0, 3], 2))
