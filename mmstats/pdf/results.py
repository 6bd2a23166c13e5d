"""A report of any result: its charts, then all that it prints."""

from collections.abc import Sequence

from mmstats.characters.encounters import SIDES
from mmstats.display import Bullets, Heading, in_words, sentence_case
from mmstats.errors import InputError
from mmstats.fights.not_modelled import assumptions
from mmstats.panels import MOST_PANELS
from mmstats.pdf.bars import chance_bars
from mmstats.pdf.blocks import Document, Figure, Piece, Section, Shaded, Small
from mmstats.pdf.encounters import matchup_grid, neighbours
from mmstats.pdf.method import method, rules_words
from mmstats.results import Result, listed
from mmstats.rolls.attacks import AttackResult
from mmstats.rolls.challenges import ChallengeResult
from mmstats.rolls.checks import CheckResult
from mmstats.rolls.contests import InitiativeResult
from mmstats.rolls.repeated_attacks import DropResult
from mmstats.sampling.estimates import Chance
from mmstats.sweeps.adventure_sweeps import AdventureSweep
from mmstats.sweeps.fight_sweeps import FightSweep
from mmstats.sweeps.grids import Sweep
from mmstats.tools.adventure_balancing import AdventureBalance
from mmstats.tools.adventure_comparing import AdventureComparison
from mmstats.tools.balancing import BalanceResult
from mmstats.tools.best_maneuvers import Maneuvers
from mmstats.tools.bestiary_lists import Bestiary
from mmstats.tools.comparing import Comparison
from mmstats.tools.designing import Design
from mmstats.tools.effective_levels import EffectivePL
from mmstats.tools.matchup_grids import Matchups
from mmstats.tools.spending import Spending
from mmstats.tools.suggesting import Suggestions
from mmstats.tools.tradeoff_maps import Tradeoffs
from mmstats.tools.upgrading import Upgrades

MOST_CELLS = 20_000
_MOST_BARS = 36
"""So many fit on a page."""
_PLAYED = (BalanceResult, Comparison, Design, EffectivePL, FightSweep, Spending, Suggestions, Upgrades)
"""The results that rest on whole fights, and so on their assumptions."""
_OF_ADVENTURES = (AdventureBalance, AdventureComparison, AdventureSweep)
_KINDS: dict[type[Result], tuple[str, str]] = {
    AdventureBalance: ("Balance report", "The nearest version and its neighbours"),
    AdventureComparison: ("Comparison report", "The chance of getting through"),
    AttackResult: ("Attack report", "At a glance"),
    BalanceResult: ("Balance report", "The nearest version and its neighbours"),
    Bestiary: ("Bestiary", "At a glance"),
    ChallengeResult: ("Challenge report", "At a glance"),
    CheckResult: ("Check report", "At a glance"),
    Design: ("Design report", "Each version against the aim"),
    DropResult: ("Attack report", "How many attacks it takes"),
    EffectivePL: ("Power level report", "The chance of beating the plain fighter of each power level"),
    InitiativeResult: ("Initiative report", "At a glance"),
    Maneuvers: ("Maneuver report", "What each trade does"),
    Spending: ("Spending report", "What each purchase gains"),
    Suggestions: ("Suggested encounters", "Each option against the aim"),
    Upgrades: ("Upgrade report", "What each upgrade gains for its cost"),
}
"""What a report is called, and the caption of its chart. Any other is of the odds of a roll."""


def result_report(result: Result) -> Document:
    if isinstance(result, Sweep):
        return _sweep(result)
    if isinstance(result, Comparison):
        return _comparison(result)
    if isinstance(result, Matchups):
        return _matchups(result)
    heading, *blocks = _printed(result)
    assert isinstance(heading, Heading)
    kind, caption = _KINDS.get(type(result), ("Odds report", "At a glance"))
    chart: Piece = Figure(result.plot, caption, True)
    if isinstance(result, BalanceResult) and result._measure == "win":
        chart = neighbours(result)
    empty = isinstance(result, Suggestions) and not result.fights
    pieces = [Section("The figures"), *blocks, *[chart] * (not empty)]
    return Document(kind, heading.text, result._method(), pieces + _method(result))


def _printed(result: Result) -> list[Piece]:
    """All but the line on method, which is the subtitle."""
    return list(result._blocks()[:-1])


def _assumed(result: Result) -> Sequence[str]:
    if isinstance(result, FightSweep | AdventureSweep):
        return result._assumptions
    if isinstance(result, AdventureBalance):
        return result.adventure.assumptions
    if isinstance(result, AdventureComparison):
        return list(dict.fromkeys(line for each in result.adventures.values() for line in each.assumptions))
    if isinstance(result, Comparison):
        return assumptions(*(each.encounter for each in result.fights.values()))
    if isinstance(result, Spending | Suggestions):
        return assumptions(*(each.encounter for each in result.fights))
    return (
        result.fight.assumptions if isinstance(result, BalanceResult | Design | Upgrades) else assumptions()
    )


def _method(result: Result, rules: str = "", more: Sequence[str] = (), rolled: bool = True) -> list[Piece]:
    trials = f"{result.trials:,} for each figure." if result.trials and rolled else "none; all is exact."
    played = isinstance(result, (*_PLAYED, *_OF_ADVENTURES))
    assumed = _assumed(result) if played else ["Rolls follow the rulings in the manual."]
    return method(trials, result.seed, rules or rules_words(result.rules), [*more, *assumed])


def _sweep(sweep: Sweep) -> Document:
    if (cells := len(sweep._figures.exact)) > MOST_CELLS:
        raise InputError(
            f"a report holds a sweep of at most {MOST_CELLS:,} cells, not {cells:,}. Save it as CSV."
        )
    pieces: list[Piece] = []
    rows = sweep.grid().index
    if rows.nlevels == 1 or len({row[:-1] for row in rows}) <= MOST_PANELS:
        pieces += [Section("At a glance"), Figure(sweep.plot, sentence_case(sweep._described.label), True)]
    pieces.append(Section("The figures"))
    blocks = iter(_printed(sweep)[1:])
    for block in blocks:
        if block in ("Simulated", "Exact"):  # Each of these words comes before its grid.
            column, grid = str(block).lower(), next(blocks)
            if sweep._described.kind is Chance:
                grid = Shaded(sweep._grid_block(column), sweep.grid(column).to_numpy().tolist())
            pieces += [Heading(str(block)), grid]
        else:
            pieces.append(block)
    varied = [axis.name for axis in sweep._axes if axis.name in ("rules", *sweep.rules.to_dict())]
    rules = rules_words(sweep.rules) + f", with {in_words(varied)} as the sweep varies it" * bool(varied)
    fixed = f"{sentence_case(listed(sweep.inputs))}. " * bool(sweep.inputs)
    closing = _method(sweep, rules, rolled=sweep._rolled)
    kind = "Trade-off report" if isinstance(sweep, Tradeoffs) else "Sweep report"
    return Document(kind, sweep._title(), fixed + sweep._method(sweep._rolled), pieces + closing)


def _comparison(result: Comparison) -> Document:
    fights = result.fights
    wins = [(name, each.win) for name, each in fights.items()]
    title = " against ".join(fights) if len(fights) == 2 else f"{len(fights)} versions"
    pieces: list[Piece] = [
        Section("The figures"),
        result._rows(),
        Small("The points of chance, their interval and the change in rounds are from the first row."),
        Bullets(result.findings),
        Bullets(result.notes),
        Section("At a glance"),
        *(
            chance_bars("The heroes' chance", dict(wins[at : at + _MOST_BARS]))
            for at in range(0, len(wins), _MOST_BARS)
        ),
    ]
    sharing: dict[str, list[str]] = {}
    for name, each in fights.items():
        sharing.setdefault(f"{rules_words(each.rules)}. Tactics: {each.tactics}", []).append(name)
    rules, *more = (f"For {in_words(names)}. " * (len(sharing) > 1) + text for text, names in sharing.items())
    closing = _method(result, rules, [f"{line}." for line in more])
    return Document("Comparison report", title, result._method(), pieces + closing)


def _matchups(result: Matchups) -> Document:
    pieces: list[Piece] = [
        Section("Attacks to drop"),
        "The exact mean for each row against each column, over the attack that does it soonest.",
        *(matchup_grid(result, side) for side in SIDES),
        Bullets([*result.findings, *result.notes]),
    ]
    name, closing = result.inputs["encounter"].name, _method(result, rolled=False)
    return Document("Matchup report", name, result._method(rolled=False), pieces + closing)
