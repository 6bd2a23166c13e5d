"""Getting a result to the user: progress while it is worked out, then text, files and charts."""

import io
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any

from mmstats.display import as_markdown, as_text
from mmstats.errors import InputError, choice, fold
from mmstats.formats.output import check_writable, ending_of, write_whole
from mmstats.formats.spreadsheets import csv_pieces, result_workbook, utf8
from mmstats.frames import Frame
from mmstats.input_files import guard
from mmstats.parallel.progress import listening
from mmstats.results import Result, json_pieces
from mmstats.sweeps.grids import Sweep

FORMATS = {".txt": "table", ".csv": "csv", ".json": "json", ".md": "markdown"}
SWEEP_CHARTS = ("heat map", "lines", "gain", "outcomes")
CHART_ENDINGS = (".png", ".svg", ".pdf")


@dataclass(frozen=True)
class Delivery:
    """Where a result goes, and in what form."""

    format: str | None = None
    out: str | None = None
    plot: str | None = None
    chart: str | None = None
    outcomes: bool = False
    checkpoint: str | None = None
    """Written by the work itself. It is named here so that nothing is written over it."""

    def send(self, work_out: Callable[[], Any], charts: Collection[str] = ()) -> Any:
        """Refuse what cannot be written, then work the result out, write it and return it.

        With the names of the result's `charts`, a mistyped one is refused before a long run.
        """
        form = self._form()
        if self.chart is not None and self.plot is None:
            raise InputError("--chart chooses what --plot draws; give --plot FILE too.")
        if self.chart is not None and charts:
            choice("chart", self.chart, charts)
        chart_ending = "" if self.plot is None else ending_of(self.plot, CHART_ENDINGS, "--plot")
        if self.out is not None and self.plot and os.path.realpath(self.out) == os.path.realpath(self.plot):
            raise InputError(f"--out and --plot both name {self.out}. Give each its own file.")
        if self.checkpoint:
            guard(self.checkpoint, "this command's checkpoint")
        for path in filter(None, (self.out, self.plot)):
            check_writable(path)
        with progress():
            result = _in_background(work_out)
            notes: list[str] = []
            if form == "pdf":
                report, notes = typeset(result)
                written: Iterable[bytes] = [report]
            elif form == "xlsx":
                written = [result_workbook(self._table(result), _cautions(result))]
            else:
                text = self._pieces(result, form)
                written = map(utf8, text)
            if self.plot:
                write_whole(self.plot, [self._drawn(result, chart_ending)])
            if self.out:
                write_whole(self.out, written)
        if self.out is None:
            print_pieces(text)
        if form == "csv" or self.out is not None:
            warn(*_cautions(result), *notes)
        for path in filter(None, (self.out, self.plot)):
            print(f"Wrote {path}", file=sys.stderr)
        return result

    def check_full(self) -> None:
        if (form := self._form()) not in ("table", "markdown"):
            raise InputError(
                f"--full is for printed text, and {form} leaves nothing out to fit. Leave it out."
            )

    def _form(self) -> str:
        if self.format is not None and fold(self.format) in ("xlsx", "excel"):
            raise InputError("a workbook cannot be printed. Give --out FILE.xlsx, without --format.")
        named = None if self.format is None else choice("format", self.format, FORMATS.values())
        if self.out is None:
            return named or "table"
        # A report has no place for whole distributions, nor for what a subclass adds to the text.
        forms = FORMATS | {".xlsx": "xlsx"}
        forms |= {".pdf": "pdf"} if type(self) is Delivery and not self.outcomes else {}
        form = forms[ending_of(self.out, forms, "--out")]
        if named not in (None, form):
            raise InputError(f"--format {named} contradicts --out {self.out}, whose ending means {form}.")
        return form

    def _drawn(self, result: Any, ending: str) -> bytes:
        import matplotlib

        matplotlib.use("agg")
        from mmstats import plots

        plots.save(self._chart(result).figure, image := io.BytesIO(), ending[1:])
        return image.getvalue()

    def _chart(self, result: Any) -> Any:
        return result.plot(self.chart)

    def _table(self, result: Any) -> Frame:
        """What CSV and xlsx hold."""
        table: Frame = result._flat(result._outcome_frame if self.outcomes else None)
        return table

    def _pieces(self, result: Any, form: str) -> Iterable[str]:
        if form == "csv":
            return csv_pieces(self._table(result))
        if form == "json" and isinstance(result, Sweep):
            return json_pieces(
                result._whole() | ({"outcomes": result._outcome_frame} if self.outcomes else {})
            )
        return [self._render(result, form)]

    def _render(self, result: Any, form: str) -> str:
        if form == "json":
            return json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n"
        blocks = result._outcome_blocks() if self.outcomes else result._blocks()
        return (as_markdown if form == "markdown" else as_text)(blocks) + "\n"


def _cautions(result: Any) -> list[str]:
    return result._cautions() if isinstance(result, Result) else list(result.notes)


def typeset(subject: object, **settings: Any) -> tuple[bytes, list[str]]:
    """A PDF report, and the notes on it."""
    with suppress(ImportError):  # Only some reports need it.
        import matplotlib

        matplotlib.use("agg")
    from mmstats.pdf.reports import pages

    # A signal ends the program without waiting for the typesetter, so its files go where this thread tidies.
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            usual, tempfile.tempdir = tempfile.tempdir, folder
            try:
                made: tuple[bytes, list[str]] = _in_background(lambda: pages(subject, **settings))
            finally:
                tempfile.tempdir = usual
    except OSError as error:
        raise InputError(f"cannot write the report's temporary files: {error.strerror}.") from None
    return made


def _in_background(work_out: Callable[[], Any]) -> Any:
    """The main thread only waits, because a long call into Typst or numpy would put off a Ctrl-C."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(copy_context().run, work_out)
    pool.shutdown(wait=False)
    while not future.done():
        wait([future], 0.1)  # A signal that lands on another thread would not end an endless wait.
    return future.result()


def print_pieces(pieces: Iterable[str]) -> None:
    try:
        for piece in pieces:
            print(piece, end="", flush=True)
    except OSError as error:
        # Python would try the unwritten text again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write the result: {error.strerror}.") from None


def warn(*notes: str) -> None:
    for note in notes:
        print(as_text([f"Note: {note}"]), file=sys.stderr)


@contextmanager
def progress() -> Iterator[None]:
    """A bar on standard error, if that is a terminal, once a run has lasted half a second."""
    began, bar = time.monotonic(), None

    def show(label: str, share: float) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - began > 0.5:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True)
            bar.add_task(label, total=1)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=share, description=label)

    try:
        with listening(show if sys.stderr.isatty() else None):
            yield
    finally:
        if bar is not None:
            bar.stop()
