"""The commands that say what to change: in an encounter, or on a character."""

import os
from typing import Annotated, Any

import typer

import mmstats
from mmstats.characters.adventures import Adventure
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.tactics import Tactics
from mmstats.cli import adventure_options, encounters, options, switches, values
from mmstats.cli.delivery import SWEEP_CHARTS, Delivery
from mmstats.cli.encounters import tactics_from, takes_encounter, taking
from mmstats.cli.rules import typed_rules
from mmstats.cli.runs import Settings
from mmstats.cli.saving import check_save, save_found, show_stat_blocks
from mmstats.cli.versions import Scene, Versions, takes_versions
from mmstats.errors import InputError
from mmstats.formats.output import ending_of
from mmstats.input_files import release
from mmstats.rules.options import Rules

EXAMPLES = {
    "balance": '--heroes "4 x pl10" --villains pl12 --win 75%',
    "compare": '--heroes "4 x pl10" --villains pl14 --rule die=d20,3d6',
    "upgrades": '--heroes "brick pl10" --villains pl10',
    "tradeoffs": '--pl 8 --against "brick pl8"',
    "effective-pl": '"brick pl10"',
    "matchups": '--heroes "brick pl10, pl8" --villains "pl13, 6 x pl4 minion"',
}
CHARTS = {
    "balance": ("neighbours",),
    "compare": ("win", "difference"),
    "upgrades": ("gain",),
    "tradeoffs": SWEEP_CHARTS,
    "effective-pl": ("duels",),
    "matchups": SIDES,
}


def _option(name: str, help: str, metavar: str, panel: str | None = None) -> Any:
    return options.option(name, help=help, metavar=metavar, panel=panel)


Trials = Annotated[str | None, _option("--trials", "How many fights for each figure.", "N", "Rules and dice")]
Win = Annotated[str | None, _option("--win", "The heroes' chance to aim at; 75% unless given.", "CHANCE")]
Rounds = Annotated[str | None, _option("--rounds", "Aim at this mean length instead.", "N")]
Vary = Annotated[
    str,
    _option(
        "--vary",
        "pl (the default), count, a trait such as toughness, distance, spread, room, ceiling, targets, "
        "NAME.arrives, TASK.dc or ENDING.round; in an adventure also rest or award.",
        "WHAT",
    ),
]
Varied = Annotated[str | None, _option("--fighter", "Who is changed; the villains unless given.", "NAME")]
Save = Annotated[
    str | None,
    _option(
        "--save", "Write the best encounter as .toml, or its fighters as .txt or .json.", "FILE", "Output"
    ),
]
StatBlock = Annotated[
    bool,
    options.option("--stat-block", help="Also print the stat blocks of those who changed.", panel="Output"),
]
Upgraded = Annotated[str | None, _option("--fighter", "Who gets them; a lone hero unless given.", "NAME")]
Subject = Annotated[str | None, typer.Argument(metavar="CHARACTER", help=values.WHO, show_default=False)]
NamedSubject = Annotated[
    str | None, options.option("--character", "--from", help="The same, as an option.", metavar="FILE")
]
Against = Annotated[str | None, _option("--against", "The foe; a plain fighter unless given.", "FILE")]
PL = Annotated[
    str | None, _option("--pl", "Without a character, the plain fighter's PL; 10 unless given.", "N")
]
DuelTactics = Annotated[
    str | None, _option("--tactics", "simple, typical or expert, with any changes.", "TACTICS")
]


def add_commands(app: typer.Typer) -> None:
    for command in (balance, compare, upgrades, tradeoffs, effective_pl, matchups):
        name = command.__name__.replace("_", "-")
        app.command(name, epilog=f"Example: mmstats {name} {EXAMPLES[name]}")(command)


@adventure_options.takes_either
def balance(
    encounter: Encounter | Adventure,
    context: typer.Context,
    win: Win = None,
    rounds: Rounds = None,
    vary: Vary = "pl",
    fighter: Varied = None,
    scene: Scene = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    save: Save = None,
    stat_block: StatBlock = False,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Find the nearest encounter or adventure with a chosen chance, or encounter of a chosen length."""
    settings = Settings(trials, seed, workers, scheduler)
    aim = {
        name: values.number(text) for name, text in {"win": win, "rounds": rounds}.items() if text is not None
    }
    delivery, read = Delivery(format, out, plot, chart), context.params["file"]
    if stat_block and out is None and delivery._form() != "table":
        raise InputError(f"--stat-block cannot be printed after {format}. Use --save FILE.txt, or --out.")
    if save and read and os.path.realpath(read) == os.path.realpath(save) and save.lower().endswith(".toml"):
        release(save)
    check_save(save, out, plot)
    if save and isinstance(encounter, Adventure):
        ending_of(save, (".toml",), "--save, for an adventure,")
    result = delivery.send(
        lambda: settings.call(mmstats.balance, encounter, **aim, vary=vary, fighter=fighter, scene=scene),
        CHARTS["balance"],
    )
    if save:
        save_found(result.best, save)
    if stat_block:
        # Copies differ only in their numbers, so one block serves for all.
        old, new = map(adventure_options.scenes_of, (encounter, result.best))
        pairs = zip(old, new, strict=True)
        changed = [each for was, now in pairs for each in now.fighters if each not in was.fighters]
        villains = [each for now in new for each in now.villains]
        kinds = {each.replace(name="any"): each for each in reversed(changed or villains)}
        show_stat_blocks([*reversed(kinds.values())], after_text=out is None)


@takes_versions
def compare(
    versions: Versions,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Put encounters, adventures, tactics or rules side by side, each measured against the first."""
    if not versions.several:
        raise InputError(
            "nothing to compare: give several files, or a list such as --tactics typical,expert "
            "or --rule die=d20,3d6."
        )
    settings = Settings(trials, seed, workers, scheduler)
    Delivery(format, out, plot, chart).send(
        lambda: settings.call(mmstats.compare, versions.encounters, **versions.changes), CHARTS["compare"]
    )


@takes_encounter
def upgrades(
    encounter: Encounter,
    fighter: Upgraded = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """What one more rank of each trait, or one more advantage, is worth for each point spent."""
    settings = Settings(trials, seed, workers, scheduler)
    Delivery(format, out, plot, chart).send(
        lambda: settings.call(mmstats.upgrades, encounter, fighter=fighter), CHARTS["upgrades"]
    )


def _duellist(
    subject: Subject = None,
    character: NamedSubject = None,
    tactics: DuelTactics = None,
    rule: options.Rule = None,
) -> dict[str, Any]:
    """The arguments that the tools which play duels share."""
    if subject is not None and character is not None:
        raise InputError("the character is given twice: first, and after --character.")
    text = character if subject is None else subject
    return {
        "character": None if text is None else values.one("character", "character", text),
        "tactics": None if tactics is None else tactics_from("--tactics", tactics, Tactics()),
        "rules": Rules(**typed_rules(rule)),
    }


@taking(_duellist)
def tradeoffs(
    arguments: dict[str, Any],
    against: Against = None,
    pl: PL = None,
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Map attack against rank, and defense against Toughness, by the chance of winning a duel."""
    settings = Settings(trials, seed, workers, scheduler)
    foe = None if against is None else values.one("against", "character", against)
    Delivery(format, out, plot, chart).send(
        lambda: settings.call(mmstats.tradeoffs, **arguments, against=foe, pl=values.count(pl)),
        CHARTS["tradeoffs"],
    )


@taking(_duellist)
def effective_pl(
    arguments: dict[str, Any],
    trials: Trials = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """The PL of the plain fighter whom a character beats half the time."""
    if arguments["character"] is None:
        raise InputError(f"the character is missing. {values.WHO}")
    settings = Settings(trials, seed, workers, scheduler)
    Delivery(format, out, plot, chart).send(
        lambda: settings.call(mmstats.effective_pl, **arguments), CHARTS["effective-pl"]
    )


def matchups(
    file: encounters.File = None,
    heroes: encounters.Heroes = None,
    villains: encounters.Villains = None,
    trades: Annotated[
        bool, options.option("--trades", help="Make the trades, such as Power Attack, that the fight makes.")
    ] = False,
    tactics: encounters.BothTactics = None,
    hero_tactics: encounters.HeroTactics = None,
    villain_tactics: encounters.VillainTactics = None,
    rule: options.Rule = None,
    switch: switches.Switch = None,
    trials: options.Trials = None,
    seed: options.Seed = None,
    format: options.Format = None,
    out: options.Out = None,
    plot: options.Plot = None,
    chart: options.Chart = None,
) -> None:
    """Every hero against every villain and back: the best attack, and who cannot hurt whom."""
    chosen = (tactics, hero_tactics, villain_tactics)
    if not trades and any(each is not None for each in chosen):
        raise InputError("tactics bear only on the trades here. Give --trades too, or leave them out.")
    # Surprise and distance play no part in a pairing.
    encounter = encounters.build(file, heroes, villains, *chosen, rule=rule, switch=switch)
    Delivery(format, out, plot, chart).send(
        lambda: mmstats.matchups(
            encounter, trades=trades, trials=values.count(trials), seed=values.count(seed)
        ),
        CHARTS["matchups"],
    )
