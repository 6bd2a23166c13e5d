"""The commands that play an encounter, or a sweep of its versions."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import Encounter
from mmstats.cli import maps, options, values
from mmstats.cli.delivery import SWEEP_CHARTS, Delivery
from mmstats.cli.encounters import takes_encounter
from mmstats.cli.runs import Settings
from mmstats.cli.versions import Versions, takes_versions
from mmstats.display import Block, Heading, as_markdown, as_text
from mmstats.errors import InputError, fold, whole
from mmstats.frames import Frame
from mmstats.sampling.runs import MAX_TRIALS, checked_trials

EXAMPLE = 'mmstats fight --heroes "4 x pl10" --villains "pl13, 6 x pl4 minion"'
SWEEP_EXAMPLE = "mmstats sweep fight --heroes pl10 --villains pl10 --party-size 2..4 --villain-pl 11..14"
_CHARTS = ("length", "standing", "risk", "endings")
ReplayNumber = Annotated[
    str | None,
    options.option(
        "--replay", help="Also tell this fight roll by roll; the first is 0.", metavar="K", panel="Output"
    ),
]
ExampleEnding = Annotated[
    str | None,
    options.option(
        "--example",
        help="Also tell a usual win, loss, stalemate or named ending.",
        metavar="ENDING",
        panel="Output",
    ),
]
Story = Annotated[
    bool,
    options.option(
        "--story",
        help="Also tell a usual win and a usual loss in a few sentences; or so tell --replay or --example.",
        panel="Output",
    ),
]
WinRange = Annotated[
    bool,
    options.option(
        "--win-range", help="Also give the heroes' chance with each side in turn as experts.", panel="Output"
    ),
]
Full = Annotated[
    bool, options.option("--full", help="Print every figure and caveat, not one screen.", panel="Output")
]


@dataclass(frozen=True)
class WithReplay(Delivery):
    """The result, followed by one of its fights. A spreadsheet holds that fight's events."""

    wanted: int | str = 0
    """A fight's number, or an ending."""
    noun: str = "Fight"
    on_map: dict[str, Any] | None = None
    """The arguments of the replay's map, if that is the chart."""

    def _replay(self, result: Any) -> Any:
        return result.example(self.wanted) if isinstance(self.wanted, str) else result.replay(self.wanted)

    def _chart(self, result: Any) -> Any:
        return super()._chart(result) if self.on_map is None else self._replay(result).plot(**self.on_map)

    def _table(self, result: Any) -> Frame:
        from mmstats.fights.events import FEET

        replay = self._replay(result)
        table: Frame = result._flat(replay._frame.with_constants({"replay": replay.number}))
        return table.ending_with(FEET)

    def _render(self, result: Any, form: str) -> str:
        replay = self._replay(result)
        if form == "json":
            data = result.to_dict() | {"replay": replay.to_dict()}
            return json.dumps(data, indent=2, allow_nan=False) + "\n"
        named = f' by "{self.wanted}"' * (self.wanted != replay.outcome)
        usual = f": a usual {replay.outcome}{named}" * isinstance(self.wanted, str)
        title = f"{self.noun} {replay.number} of seed {result.seed}{usual}"
        if form == "markdown":
            title = as_markdown([Heading(title)])
            replay = "\n".join(f"{'  ' * depth}- {as_markdown([text])}" for depth, text in replay._lines)
        return f"{super()._render(result, form)}\n{title}\n\n{replay}\n"


@dataclass(frozen=True)
class WithStories(WithReplay):
    """The result, followed by the story of the fight that is wanted; or if it is `usual`, of two."""

    usual: bool = False

    def _form(self) -> str:
        if (form := super()._form()) in ("csv", "xlsx"):
            raise InputError(f"--story is told in words, which {form} has no place for. Leave it out.")
        return form

    def _render(self, result: Any, form: str) -> str:
        replays = result._usual_fights() if self.usual else [self._replay(result)]
        if form == "json":
            names = ("number", "outcome", "ending", "rounds", "story")
            stories = [{name: getattr(each, name) for name in names} for each in replays]
            return json.dumps(result.to_dict() | {"stories": stories}, indent=2, allow_nan=False) + "\n"
        blocks: list[Block] = []
        for each in replays:
            usual = f": a usual {each.outcome}" * (self.usual or isinstance(self.wanted, str))
            blocks += [
                Heading(f"{self.noun} {each.number} of seed {result.seed}{usual}"),
                *each.story.splitlines(),
            ]
        told = (as_markdown if form == "markdown" else as_text)(blocks)
        return f"{Delivery._render(self, result, form)}\n{told}\n"


def add_commands(app: typer.Typer, sweeps: typer.Typer) -> None:
    app.command(epilog=f"Example: {EXAMPLE}")(fight)
    sweeps.command("fight", epilog=f"Example: {SWEEP_EXAMPLE}")(sweep_fight)
    example = "Example: mmstats sweep adventure examples/night.toml --rest 0..4"
    help = "Play an adventure for every combination of rests, awards, counts, PLs, traits, tactics and rules."
    sweeps.command("adventure", help=help, epilog=example)(sweep_fight)


@takes_encounter
def fight(
    encounter: Encounter,
    trials: options.Fights = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    replay: ReplayNumber = None,
    example: ExampleEnding = None,
    story: Story = False,
    win_range: WinRange = False,
    full: Full = False,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
    map_rounds: maps.Rounds = None,
) -> None:
    """Play an encounter many times: who wins, how long it takes, and what it costs.

    If it is too easy or too hard, mmstats balance finds a change. mmstats report makes a PDF of it.
    """
    from mmstats.fights.examples import endings_named
    from mmstats.fights.field_notes import require_field
    from mmstats.fights.outcomes import FIGHT_TRIALS

    on_map = maps.wanted(chart, replay is not None or example is not None, map_rounds)
    if fold(chart or "") in ("field", "map"):
        require_field(encounter)
    typed = {"trials": trials, "precision": precision, "seed": seed, "workers": workers}
    settings = {name: values.count(text) for name, text in typed.items()}
    delivery = Delivery(format, out, plot, chart)
    if replay is not None and example is not None:
        raise InputError("give --replay or --example, not both: each chooses the fight to tell.")
    if replay is not None or example is not None:
        played = checked_trials(settings["trials"], MAX_TRIALS if precision else FIGHT_TRIALS)
        if not played:
            flag = "--replay" if example is None else "--example"
            raise InputError(f"--trials 0 plays no fight for {flag} to tell.")
        wanted = (
            whole("--replay", values.count(replay), 0, played - 1)
            if example is None
            else endings_named("--example", example, encounter)[0]
        )
        delivery = (WithStories if story else WithReplay)(
            format, out, plot, chart, wanted=wanted, on_map=on_map
        )
    elif story:
        if settings["trials"] == 0:
            raise InputError("--trials 0 plays no fight for --story to tell.")
        delivery = WithStories(format, out, plot, chart, usual=True)
    if win_range and settings["trials"] == 0:
        raise InputError("--trials 0 plays no fights, and --win-range has no exact answer. Give some trials.")
    if full:
        delivery.check_full()

    def play() -> Any:
        result = mmstats.fight(encounter, **settings)
        result._set(_shows_win_range=win_range, _prints_in_full=full)
        return result

    delivery.send(play, (*_CHARTS, "field", "map"))


@takes_versions
def sweep_fight(
    versions: Versions,
    context: typer.Context,
    trials: options.Fights = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    measure: options.Measure = None,
    outcomes: options.Outcomes = False,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Play an encounter for every combination of counts, PLs, traits, tactics and rules."""
    encounters, changes = versions
    of_adventures = context.command.name == "adventure"
    if any(isinstance(each, Adventure) != of_adventures for each in encounters):
        raise InputError("an adventure goes to sweep adventure, and a single encounter to sweep fight.")
    if not versions.several:
        raise InputError("nothing to sweep: give an option several values, such as --villain-pl 10..15.")
    settings = Settings(trials, seed, workers, scheduler)
    subject = encounters if len(encounters) > 1 else encounters[0]
    arguments = changes | {"measure": measure, "checkpoint": checkpoint}
    delivery = Delivery(format, out, plot, chart, outcomes, checkpoint)
    if outcomes and not of_adventures and delivery._form() in ("table", "markdown"):
        from mmstats.sweeps.fight_sweeps import check_printed_endings

        check_printed_endings(encounters, changes)
    played = mmstats.adventure if of_adventures else mmstats.fight
    delivery.send(lambda: settings.call(mmstats.sweep, played, subject, **arguments), SWEEP_CHARTS)
