"""The probability handbook: its cover, the order of its chapters, its method and the screen sheet."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

import mmstats as mm
from mmstats.display import Heading, Table, plural
from mmstats.parallel.progress import tracked
from mmstats.pdf import handbook_checks as checks
from mmstats.pdf import handbook_fights as fights
from mmstats.pdf.blocks import Callout, Columns, Contents, Document, Piece, Section, Small, Stats
from mmstats.pdf.handbook_odds import USUAL_PARTY, Odds, across, attack_count, chance, shaded, signed
from mmstats.pdf.method import method, rules_words
from mmstats.rules.checks import MAJOR, MINOR
from mmstats.rules.options import MEANINGS, Rules
from mmstats.tools.aims import USUAL_WIN

_SHORT = 70
_COMMANDS = {
    "A check, with a hero point": "check --bonus 8 --dc 20 --hero-point",
    "The odds of a fight": 'fight --heroes "4 x pl10" --villains "brick pl13"',
    "The villain for a party": 'balance --heroes "4 x pl10" --villains "brick pl13"',
    "A handbook for another table": "report --pl 8 --rule die=3d6 --out handbook.pdf",
}


def handbook(pl: int, rules: Rules, run: Mapping[str, Any]) -> Document:
    odds = Odds(pl, rules, run)
    chapters = (
        _cover,
        checks.even_check,
        checks.difficulty,
        checks.degrees,
        checks.routine,
        checks.circumstance,
        checks.hero_points,
        checks.opposed,
        checks.teams,
        fights.attacks,
        fights.damage,
        fights.endurance,
        fights.minions,
        fights.trade_offs,
        fights.villains,
        _closing,
        _screen,
    )
    written = tracked(
        (list(chapter(odds)) for chapter in chapters), len(chapters), "Working out the handbook"
    )
    pieces = [piece for chapter in written for piece in chapter]
    subtitle = f"Power level {pl} · {_rules_in_short(rules)}"
    return Document(
        "For Mutants & Masterminds, third edition", "Probability handbook", subtitle, pieces, cover=True
    )


def _rules_in_short(rules: Rules) -> str:
    words = rules_words(rules)
    count = len(rules.changes().keys() - {"custom"}) + len(rules.custom)
    return words if len(words) <= _SHORT else f"{plural(count, 'house rule')}, on {rules.die}"


def _cover(odds: Odds) -> Iterator[Piece]:
    villain = odds.villains[USUAL_PARTY]
    yield (
        "How hard is that check? What does a hero point buy? How strong should the villain be? This "
        f"handbook gives the odds behind such rulings, worked out for a PL {odds.pl} series. Each chapter "
        "has advice for the table, and the last page is made to be printed for the game master's "
        "screen."
    )
    yield Stats(
        [
            (chance(odds.even), "of even checks succeed"),
            (chance(odds.attack().affected), "of attacks harm an equal"),
            (attack_count(odds.drop().mean), "attacks to drop an equal"),
            (f"PL {villain.value}" if villain.reached else "No", f"villain for {USUAL_PARTY} heroes"),
        ]
    )
    yield Contents()
    yield Callout(
        "Reading the tables",
        f"An equal is a foe whose attack bonus, rank, defense and Toughness are all {odds.pl}, like your "
        "own. A darker cell is a higher chance, and in a table 0% or 100% means certain. A point of chance "
        "is a percentage point."
        + " “The rules in force” says which figures follow each rule of your own."
        * bool(odds.rules.custom),
    )


def _rule_rows(rules: Rules) -> dict[str, str]:
    chosen = rules.replace(custom=()).to_dict() | {
        "critical_from": rules.lowest_critical,
        "fumble_to": rules.highest_fumble or "none",
    }
    return {
        name: ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("/", " / ")
        for name, value in chosen.items()
    }


def _closing(odds: Odds) -> Iterator[Piece]:
    book = _rule_rows(Rules())
    yield Section("The rules in force", new_page=True)
    yield (
        "Every figure here follows the settings below. Change any of them, or the power level, and mmstats "
        "writes a handbook for your own table."
    )
    rows = [
        [name, MEANINGS[name], value if value == book[name] else f"{value} (by the book: {book[name]})"]
        for name, value in _rule_rows(odds.rules).items()
    ]
    yield Table(["setting", "meaning", "in this handbook"], rows, 3)
    yield from odds.reach.pieces()
    yield Heading("Asking your own questions")
    yield Table(["for", "run"], [[wish, f"mmstats {words}"] for wish, words in _COMMANDS.items()], 2)
    widest = max(((each.win.high or 0) - (each.win.low or 0)) / 2 for each in odds.villains.values())
    crowd = next(iter(odds.crowds.values())).trials
    yield from method(
        f"{plural(odds.run['trials'], 'fight')} for each simulated figure, which puts the villains' chances "
        f"within {100 * widest:.1f} points, and {crowd:,} for each crowd of minions. The odds of checks and "
        "attacks are exact.",
        odds.run["seed"],
        rules_words(odds.reach.fights),
        [
            "Everyone in a fight is a plain fighter, with one close Damage attack and every defense at its "
            f"PL. Tactics: {odds.villains[USUAL_PARTY].fight.tactics}.",
            *odds.villains[USUAL_PARTY].fight.assumptions,
        ],
    )


def _screen(odds: Odds) -> Iterator[Piece]:
    """No table grows with the PL or the rules, so the sheet is always one page."""
    ways = {
        signed(-MINOR): odds.by_gap(modifier=-MINOR),
        "plain": odds.plain,
        signed(MINOR): odds.by_gap(modifier=MINOR),
        signed(MAJOR): odds.by_gap(modifier=MAJOR),
        "hero point": odds.by_gap(hero_point=True),
    }
    gaps = pd.DataFrame(ways).rename(index=signed).rename_axis("gap")
    leads = range(-8, 9, 2)
    aimed = odds.aimed(leads)[["hit", "critical"]].rename_axis("lead")
    aimed["hero point"] = odds.row(
        mm.attack, **odds.equals(bonus=[odds.pl + lead for lead in leads]), hero_point=True
    ).to_numpy()
    harm = odds.harm(leads).rename(
        columns={
            "resisted": "none",
            "bruised": "bruise",
            "dazed": "daze",
            "staggered": "stagger",
            "incapacitated": "out",
        }
    )
    villains = fights.villain_table(odds)
    yield Section("The game master's screen", new_page=True)
    left: list[Piece] = [
        Heading("Checks, by DC minus bonus"),
        shaded(gaps),
        Heading("Named DCs, by bonus"),
        shaded(odds.named(checks.spread_of_bonuses(odds, 5))),
    ]
    right: list[Piece] = [
        Heading("Opposed checks"),
        across("lead", {"wins": odds.opposed([0, 1, 2, 4, 6, 8, 10])}),
        Heading("Attacks, by bonus minus defense"),
        shaded(aimed),
        Heading("A plain hit, by rank minus Toughness"),
        shaded(harm.rename_axis("lead")),
        Heading(f"One villain, for about {USUAL_WIN:.0%} wins"),
        Table(["heroes", "PL", "win", "rounds", "PL −1", "PL +1"], villains.rows),
        Heading(f"Minions, for a party of {USUAL_PARTY}"),
        Table(["their PL", "number", "win", "rounds", "fallen"], fights.minion_table(odds).rows),
    ]
    yield Columns([left, right], compact=True)
    yield from fights.unreached([*odds.villains.values(), *odds.crowds.values()])
    yield Small(
        f"PL {odds.pl}. The columns from {signed(-MINOR)} to {signed(MAJOR)} are circumstance modifiers. "
        f"{_rules_in_short(odds.rules)}."
    )
