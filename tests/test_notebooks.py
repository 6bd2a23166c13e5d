"""Every notebook runs from top to bottom, and is committed with outputs that a code host can show."""

import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest

import mmstats as mm

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def assert_clean(notebook):
    outputs = outputs_of(notebook)
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert not [each for each in outputs if each.get("name") == "stderr" or each.output_type == "error"]
    assert "widgets" not in notebook.metadata
    texts = [each.get("text") or each.data["text/plain"] for each in outputs]
    assert not [text for text in texts if re.search(r"(?<![\w.])/\w+/|\w:\\| at 0x", text)]


@pytest.fixture(scope="module")
def compiled():
    """Or the first notebook with a fight would say that it is compiling."""
    mm.fight(mm.Encounter(heroes="2 x pl10", villains="pl12"), trials=10)


@each_notebook
@pytest.mark.thorough
def test_notebook_runs(path, compiled, tmp_path, monkeypatch):
    from jupyter_client import AsyncKernelManager  # Only here, since they are slow to load.
    from nbclient import NotebookClient

    monkeypatch.delenv("MPLBACKEND", raising=False)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (folder := tmp_path / "notebooks").mkdir()
    notebook = nbformat.read(path, as_version=4)
    # An installed "python3" kernel may belong to another environment.
    manager = AsyncKernelManager(kernel_name="python3")
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    client = NotebookClient(notebook, km=manager, timeout=600, resources={"metadata": {"path": folder}})
    client.execute(cleanup_kc=True)
    assert_clean(notebook)


@each_notebook
def test_notebook_is_committed_as_one_clean_run(path):
    notebook = nbformat.read(path, as_version=4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert path.stat().st_size < 400_000
    assert_clean(notebook)
