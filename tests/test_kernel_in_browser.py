"""`InBrowser` copies arenas in and out of one kernel. Here wasmtime stands in for the browser."""

import sys
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from fighting import some_encounter
from scenery import some_scene

from mmstats.combat import machines
from mmstats.combat.arenas import Arena
from mmstats.combat.setup.layouts import Layout

_SIZE = 1 << 26


def _exports(lean):
    kernel = machines.Compiled(_SIZE, lean)

    def entry_point(name):
        return lambda *numbers: kernel.exports[name](kernel.store, *numbers)

    buffer = SimpleNamespace(byteLength=_SIZE, memory=kernel.memory)
    memory = SimpleNamespace(buffer=buffer, grow=lambda pages: None)
    return SimpleNamespace(memory=memory, prepare=entry_point("prepare"), play=entry_point("play"))


def _bytes_of(buffer, start, length):
    view = buffer.memory[start : start + length]
    return SimpleNamespace(
        assign=lambda given: view.__setitem__(slice(None), given),
        assign_to=lambda given: given.__setitem__(slice(None), view),
    )


@pytest.fixture
def browser(monkeypatch):
    monkeypatch.setattr(machines, "_browser_instance", cache(_exports))
    monkeypatch.setattr(machines.InBrowser, "_lodgers", {})
    monkeypatch.setitem(sys.modules, "js", SimpleNamespace(Uint8Array=SimpleNamespace(new=_bytes_of)))
    monkeypatch.setitem(sys.modules, "pyodide.ffi", SimpleNamespace(JsBigInt=int))


def _seen(arena):
    return [each.tobytes() for each in (*arena.tallies, arena.read(arena.fight.log, arena.fight.told))]


@pytest.mark.parametrize("tells", [False, True])
@pytest.mark.parametrize("some", [some_encounter, some_scene])
def test_arenas_that_take_turns_in_one_kernel_play_as_if_each_had_its_own(browser, some, tells):
    layouts = [Layout(some(Random(seed))) for seed in range(3)]
    shared, own = (
        [Arena(layout, 1, machine, tells) for layout in layouts]
        for machine in (machines.InBrowser, machines.Compiled)
    )
    for number, at in enumerate([0, 0, 1, 2, 0, 2, 2, 1]):
        assert shared[at].play(2 * number, 2).tolist() == own[at].play(2 * number, 2).tolist()
        assert _seen(shared[at]) == _seen(own[at])
