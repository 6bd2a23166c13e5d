"""Several versions of an encounter, unlike each other, that meet a chance and a length together."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, NamedTuple

from mmstats.characters.encounters import Encounter
from mmstats.characters.lineups import stem
from mmstats.display import Block, Bullets, Heading, Table, decimal, in_words, percent, plural, spoken
from mmstats.errors import InputError, choice, quoted, whole, within
from mmstats.fights.batches import fight_all, other_seed, tool_trials
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.parallel.progress import portion
from mmstats.results import Chart, Result
from mmstats.sampling.runs import checked_seed
from mmstats.tools.aims import chance_words, checked_rounds, checked_win, length_words
from mmstats.tools.design_search import (
    EARLY_ROUNDS,
    ENOUGH_OPTIONS,
    ROUNDS_SLACK,
    WIN_SLACK,
    Aim,
    Figures,
    Search,
)
from mmstats.tools.knobs import AS_GIVEN, KINDS, Knobs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

DESIGN_TRIALS = 10_000
_SEARCHING = 0.8
"""The search's share of the progress."""
_DRASTIC = 3
"""An option with so much `Knobs.excess` is shown only for want of others."""
_NEAR = 2
"""A setting that the search found further off than this many times the slack is not played afresh."""


class Option(NamedTuple):
    kind: str
    changes: str
    size: float
    fight: FightResult
    miss: float

    @property
    def lands(self) -> bool:
        return self.miss <= 1


class Design(Result):
    """Versions of an encounter that meet an aim. All figures are from fights that the search never saw.

    Attributes:
        options: The encounters that land, one of each kind, the least change first.
        changes, fights: For each of those, what changed in words, and its whole result.
        best: The first option, or the nearest version if none lands; `fight` is its result.
        reached: Whether any lands.
    """

    _rows_found: Sequence[Option]
    _aim: Aim
    _told: tuple[str, ...]

    @property
    def _landing(self) -> list[Option]:
        return [each for each in self._rows_found if each.lands]

    @property
    def options(self) -> tuple[Encounter, ...]:
        return tuple(each.fight.encounter for each in self._landing)

    @property
    def changes(self) -> tuple[str, ...]:
        return tuple(each.changes for each in self._landing)

    @property
    def fights(self) -> tuple[FightResult, ...]:
        return tuple(each.fight for each in self._landing)

    @property
    def fight(self) -> FightResult:
        return self._rows_found[0].fight

    @property
    def best(self) -> Encounter:
        return self.fight.encounter

    @property
    def reached(self) -> bool:
        return self._rows_found[0].lands

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys([*self._told, *self.fight._cautions()]))

    def save(self, path: str | os.PathLike[str], option: int = 1) -> None:
        """Write the version with this number in `table` as an encounter file."""
        from mmstats.formats.files import save

        save(self._numbered(option), path)

    def _numbered(self, option: object) -> Encounter:
        return self._rows_found[whole("option", option, 1, len(self._rows_found)) - 1].fight.encounter

    @property
    def table(self) -> "DataFrame":
        """The options, and then the versions that miss: their `kind`, `changes`, `size` and figures."""
        return self._frame.to_pandas()

    @property
    def _frame(self) -> Frame:
        rows = [
            {"option": number, "kind": each.kind, "lands": each.lands, "changes": each.changes}
            | {"size": round(each.size, 2), "win": each.fight.win.simulated}
            | {"win_low": each.fight.win.low, "win_high": each.fight.win.high}
            | {"mean_rounds": each.fight.mean_rounds.simulated, "mean_rounds_low": each.fight.mean_rounds.low}
            | {"mean_rounds_high": each.fight.mean_rounds.high, "early_out": Figures.of(each.fight).early_out}
            | {"verdict": each.fight.verdict}
            for number, each in enumerate(self._rows_found, 1)
        ]
        return Frame.of_records(rows, index=["option"])

    def _flat(self, table: Frame | None = None) -> Frame:
        # The columns `win` and `early_out` are what was found, so the aims go by other names.
        aims = {f"aim_{name}": value for name, value in self._aim._asdict().items() if value is not None}
        flat = super()._flat(table)
        return Frame({name: flat[name] for name in flat.names if name != "rounds"}).with_constants(aims)

    @property
    def _aim_words(self) -> str:
        win, rounds, early = self._aim
        length = "" if rounds is None else f" in {length_words(rounds)}"
        limit = "" if early is None else f", with no hero out early in over {100 * early:.10g}% of fights"
        return f"{chance_words(win)}{length}{limit}"

    @property
    def advice(self) -> str:
        """What to change, in a sentence or two."""
        first, count = self._rows_found[0], len(self.options)
        found = Figures.of(first.fight)
        outcome = f"the heroes win {_shown(found.win)} of fights, in {found.rounds:.1f} rounds on average"
        if self._aim.early_out is not None:
            outcome += f", and a hero is out early in {_shown(found.early_out)}"
        if not count:
            return f"Nothing that was tried gives {self._aim_words}. At best, {first.changes}: {outcome}."
        few = f" Only {plural(count, 'kind')} of option got there." * (count < ENOUGH_OPTIONS)
        return f"For {self._aim_words}, {first.changes}: {outcome}.{few}"

    def _data(self) -> dict[str, Any]:
        names = ("reached", "advice", "changes", "options", "best")
        return {name: getattr(self, name) for name in names} | {"table": self._frame}

    def _cautions(self) -> list[str]:
        return [self.advice] * (not self.reached) + list(self.notes)

    def _method(self, rolled: bool = True) -> str:
        return f"On dice that the search never saw. {self._as_given.fight._method()}"

    @property
    def _as_given(self) -> Option:
        return next(each for each in self._rows_found if each.kind == AS_GIVEN)

    def _missed(self, option: Option) -> str:
        found, aim = Figures.of(option.fight), self._aim
        faults = (
            "too easy" if found.win > aim.win else "too hard",
            "too long" if found.rounds > (aim.rounds or 0) else "too short",
            "out early",
        )
        return ", ".join(
            word for word, miss in zip(faults, aim.misses(found), strict=True) if round(miss, 9) > 1
        )

    def _rows(self) -> Table:
        rows = [
            [
                f"{row['option']}. {spoken(each.kind)}",
                self._missed(each) or "lands",
                _shown(row["win"]),
                f"{_shown(row['win_low'])} to {_shown(row['win_high'])}",
                decimal(row["mean_rounds"], 1),
                _shown(row["early_out"]),
            ]
            for row, each in zip(self._frame.records(), self._rows_found, strict=True)
        ]
        return Table(["option", "", "heroes win", "95% interval", "rounds", "out early"], rows, 2)

    def _stat_blocks(self) -> list[Block]:
        """One for each kind of villain in `best` whose numbers are new."""
        old = {each.replace(name="-", arrives=None) for each in self._as_given.fight.encounter.villains}
        new = {
            (stem(each.name), each.pl): each
            for each in reversed(self.best.villains)
            if each.replace(name="-", arrives=None) not in old
        }
        return [block for each in reversed(new.values()) for block in each._blocks()]

    def _blocks(self) -> list[Block]:
        changes = [
            f"Option {number}: {each.changes}."
            for number, each in enumerate(self._rows_found, 1)
            if each.kind != AS_GIVEN
        ]
        length = f" and {ROUNDS_SLACK:g} round" * (self._aim.rounds is not None)
        key = (
            f"An option lands within {100 * WIN_SLACK:g} points{length} of the aim. Out early is the chance "
            f"of falling by round {EARLY_ROUNDS}, for the hero most at risk."
        )
        sheets = self._stat_blocks()
        return [
            Heading(f"Designing {self.best.name}"),
            self.advice,
            self._rows(),
            Bullets(changes),
            key,
            *["In option 1, these villains have new numbers."] * bool(sheets),
            *sheets,
            *((Heading("Notes"), Bullets(self.notes)) if self.notes else ()),
            self._method(),
        ]

    def _charts(self) -> dict[str, Chart]:
        return {"options": self._plot_options}

    def _plot_options(self, ax: "Axes | None") -> "Axes":
        from mmstats.plots.aims import near_aim

        table = self.table
        table.index = [f"{number}. {spoken(kind)}" for number, kind in table["kind"].items()]
        return near_aim(
            table,
            win=self._aim.win,
            slack=WIN_SLACK,
            title=f"{self.best.name}: aiming at {self._aim_words}",
            subtitle=self._method(),
            ax=ax,
        )


def _shown(chance: float) -> str:
    return percent(chance, 1, sampled=True)


def _locked(lock: object) -> tuple[str, ...]:
    names = [lock] if isinstance(lock, str) else [] if lock is None else lock
    if not isinstance(names, Iterable):
        raise InputError(f'lock must list knobs, as in ["pl", "minions"], not {quoted(lock)}.')
    chosen = {choice("knob to lock", name, KINDS) for name in names}
    return tuple(kind for kind in KINDS if kind in chosen)


def design(
    encounter: Encounter,
    *,
    win: float | None = None,
    rounds: float | None = None,
    early_out: float | None = None,
    lock: str | Iterable[str] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Design:
    """Find versions of an encounter, unlike each other, that give the heroes a chance in a number of rounds.

    `win` is 75% unless given, and any length will do without `rounds`. With `early_out`, no hero may fall
    in the first two rounds more often than that. `lock` names the knobs to leave alone, of "pl",
    "tradeoffs", "numbers", "minions", "rerolls", "arrivals", "second_turn" and "distance".
    Each version is played `trials` times, 10,000 unless given, and the search's effort is in proportion.
    """
    encounter, pool, locked = checked_encounter(encounter), Pool.of(workers, executor), _locked(lock)
    aim = Aim(
        checked_win(win),
        None if rounds is None else checked_rounds(rounds),
        None if early_out is None else within("early_out", early_out, 0, 1),
    )
    trials, seed, knobs = tool_trials(trials, DESIGN_TRIALS), checked_seed(seed), Knobs(encounter, locked)
    search = Search(knobs, aim, pool, trials, other_seed(seed))
    with portion(0, _SEARCHING):
        found = search.run()
    misses = {kind: aim.miss(search.seen[setting]) for kind, setting in found.items()}
    nearest = sorted(found, key=misses.__getitem__)[:ENOUGH_OPTIONS]
    kinds = [kind for kind in found if kind in (AS_GIVEN, *nearest) or misses[kind] <= _NEAR]
    versions = [search.version(found[kind]) or encounter for kind in kinds]
    with portion(_SEARCHING, 1):
        fights = fight_all(pool, versions, trials, seed, "Checking")
    rows = [
        Option(kind, knobs.sentence(found[kind]), knobs.size(found[kind]), each, aim.miss(Figures.of(each)))
        for kind, each in zip(kinds, fights, strict=True)
    ]
    rows.sort(key=lambda each: (max(each.miss, 1), each.size))
    drastic = [
        each.kind for each in rows if each.kind != AS_GIVEN and knobs.excess(found[each.kind]) >= _DRASTIC
    ]
    if sum(each.lands and each.kind not in drastic for each in rows) < ENOUGH_OPTIONS:
        drastic = []
    rows = [each for each in rows if each.kind not in drastic]
    told = [f"Not tried: {spoken(kind)}, since {why}." for kind, why in knobs.missing.items()]
    if far := [spoken(kind) for kind in found if kind not in kinds]:
        told.append(f"No option of these kinds came near: {in_words(far)}.")
    if drastic:
        told.append(f"Left out, since they took drastic trade-offs: {in_words(list(map(spoken, drastic)))}.")
    if not knobs.all:
        told.append("Every knob is locked or missing, so nothing could be changed.")
    result, aims = Design(), {name: value for name, value in aim._asdict().items() if value is not None}
    result._set(
        _rows_found=rows, _aim=aim, _told=tuple(told), rules=encounter.rules, trials=trials, seed=seed
    )
    result._set(inputs={"encounter": encounter} | aims | ({"lock": locked} if locked else {}))
    return result
