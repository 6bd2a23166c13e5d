"""The encounter report."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import numpy as np

from mmstats.characters.character import Character
from mmstats.characters.encounters import SIDES, Encounter
from mmstats.characters.field_summary import field_blocks
from mmstats.characters.lineups import stem
from mmstats.characters.orders import has_orders
from mmstats.characters.presets import choices_of, with_preset
from mmstats.characters.switches import switch_words
from mmstats.characters.tactics import PRESETS
from mmstats.combat.state.codes import ROUND_LIMIT
from mmstats.display import Bullets, Heading, Table, decimal, percent, plural
from mmstats.errors import InputError
from mmstats.fights import scene_advice, win_ranges
from mmstats.fights.outcomes import FightResult
from mmstats.fights.replays import Replay
from mmstats.fights.tables import fighters_blocks
from mmstats.fights.verdicts import STALLS
from mmstats.formulas import SIDE_NAMES
from mmstats.frames import Frame
from mmstats.parallel.progress import tracked
from mmstats.pdf import fight_charts
from mmstats.pdf.bars import chance_bars, chance_words
from mmstats.pdf.blocks import Callout, Document, Drawing, Piece, Section, Shaded, Small, Stats
from mmstats.pdf.maps import fight_map, opening_map
from mmstats.pdf.method import method, rules_words
from mmstats.pdf.scenes import custom_rules, scene
from mmstats.pdf.stories import fight_stories
from mmstats.rules.traits import DEFENSES
from mmstats.sampling.estimates import Chance
from mmstats.tools.balancing import BalanceResult, balance
from mmstats.tools.comparing import Comparison, compare
from mmstats.tools.matchup_grids import Matchups, attack_words, matchups

_FRONT_WARNINGS, _LONG_ADVICE = 4, 900


class EncounterReport:
    def __init__(self, fight: FightResult, win: float, workers: int | None) -> None:
        self.fight, self.encounter, self.win = fight, fight.encounter, win
        self.trials = win_ranges.version_trials(fight)
        self.run: dict[str, Any] = {"trials": self.trials, "seed": fight.seed, "workers": workers}

    def document(self) -> Document:
        steps = (
            self._verdict,
            lambda: fight_stories(self.fight, self._usual),
            self._field,
            partial(scene, self.fight),
            partial(custom_rules, self.encounter),
            self._length,
            self._risk,
            self._matchups,
            self._versions,
            self._tactics,
        )
        sections = tracked((list(step()) for step in steps), len(steps), "Working out the report")
        fight, encounter = self.fight, self.encounter
        trials = (
            f"{plural(fight.trials, 'fight')}, and {self.trials:,} for each other version and set of tactics."
        )
        closing = method(
            trials, fight.seed, rules_words(fight.rules), [f"Tactics: {fight.tactics}.", *fight.assumptions]
        )
        heroes, villains = len(encounter.heroes), len(encounter.villains)
        sides = f"{heroes} hero{'es' * (heroes > 1)} against {plural(villains, 'villain')}"
        pieces = [piece for section in sections for piece in section]
        subtitle = f"{sides} · {rules_words(fight.rules)}"
        return Document("Encounter report", encounter.name, subtitle, pieces + closing, answer=self._answer())

    def _answer(self) -> str:
        fight = self.fight
        wins = "the heroes win" if len(self.encounter.heroes) > 1 else "the hero wins"
        told = f"{wins} {chance_words(fight.win)} of fights"
        if fight._undecided > STALLS:
            told += f", and {chance_words(fight.stalemate)} are stalemates"
        else:
            told += f", in about {plural(round(fight.mean_rounds), 'round')}"
        return f"{fight.verdict.capitalize()}: {told}."

    @cached_property
    def _usual(self) -> list[Replay]:
        return self.fight._usual_fights()

    @cached_property
    def _balanced(self) -> list[BalanceResult]:
        vary = partial(balance, self.encounter, win=self.win, **self.run)
        found = list(tracked((vary(vary=each) for each in ("pl", "count")), 2, "Balancing"))
        levers = scene_advice.levers(self.fight, self.fight.win < self.win)
        for lever in [each for each in levers if each.vary][:2]:
            with suppress(InputError):  # Copies that come in different rounds have no one number to vary.
                found.append(vary(vary=str(lever.vary)))
        return found

    def _headlines(self) -> Stats:
        fight, heroes = self.fight, len(self.encounter.heroes)
        items = [
            (chance_words(fight.win, 1), "the heroes win" if heroes > 1 else "the hero wins"),
            (chance_words(fight.stalemate, 1), "stalemate")
            if fight._undecided > STALLS
            else (f"{fight.mean_rounds:.1f}", "rounds on average"),
            (f"{fight.heroes_fallen:.1f}", f"of {heroes} heroes fall")
            if heroes > 1
            else (chance_words(fight.any_hero_falls, 1), "the hero falls"),
            (f"{fight.hero_points_spent:.1f}", "hero points spent"),
        ]
        return Stats(items)

    def _change(self) -> str:
        """The version nearest the target, if any is nearer than the encounter as it stands."""
        aim, now = self._balanced[0]._aim, abs(self.fight.win - self.win)
        changed = [each for each in self._balanced if each.value != each.original]
        best = min(changed, key=lambda each: abs(each.win - self.win), default=None)
        if best is not None and abs(best.win - self.win) < now - 0.005:
            return best.advice
        tried = ", ".join(["power level", *(each._varied for each in self._balanced[2:])])
        told = f"No other {tried} or number of villains comes clearly nearer to {aim}."
        if now < 0.1:
            return f"Nothing. {told}"
        return f"{told} Change what the fighters can do; the matchups show who can drop whom."

    def _verdict(self) -> Iterator[Piece]:
        fight = self.fight
        yield Section(f"Verdict: {fight.verdict}")
        yield self._headlines()
        yield fight_charts.outcome(fight)
        told: list[Piece] = [fight.advice, Callout("What to change", self._change())]
        # Advice that lists many traits must not push the change off page one.
        yield from reversed(told) if len(fight.advice) > _LONG_ADVICE else told
        if fight.warnings:
            more = len(fight.warnings) - _FRONT_WARNINGS
            rest = [f"{more} more stand under each fighter's risk."] * (more > 0)
            yield Callout(
                "What could spoil the evening",
                " ".join([*fight.warnings[:_FRONT_WARNINGS], *rest]),
                warning=True,
            )
        yield Heading("The fighters")
        yield roster(self.encounter)
        if self.encounter.switches:
            yield f"Switches: {switch_words(self.encounter.switches)}."
        yield from fight._doubt_blocks()
        if fight.not_modelled:
            yield Heading("Not modelled")
            yield Bullets(fight.not_modelled)
        yield from map(Small, fight.notes)

    def _field(self) -> Iterator[Piece]:
        if self.encounter.distance is not None:
            yield Section("The field")
            yield from opening(self.fight)
            for each in self._usual:
                yield fight_map(f"The usual {each.outcome}", self.encounter, each._events)

    def _length(self) -> Iterator[Piece]:
        fight = self.fight
        by_round = fight._endings_by_round
        ended = np.sum([by_round[name] for name in fight._ending_names[:-1]], axis=0).cumsum()
        marks = [
            f"{words} by the end of round {(ended >= share).argmax() + 1}"
            for share, words in ((0.5, "Half of the fights are decided"), (0.9, "nine in ten"))
            if ended[-1] >= share
        ]
        told = [", and ".join(marks) + "."] * bool(marks)
        if fight._undecided > STALLS:
            told.append(
                f"After {ROUND_LIMIT} rounds, {chance_words(fight._undecided)} of fights are undecided."
            )
        yield Section("How long it lasts")
        yield " ".join([*told, f"The fighters take {fight.mean_turns:,.0f} turns in all, on average."])
        if ended[-1] and not self.encounter.endings:  # The scene's section has shown it.
            yield fight_charts.endings(fight)
        yield Heading("Who is still standing, in percent")
        yield fight_charts.standing(fight, copies := copies_of(self.encounter))
        averaged = " Copies share a row, which is their average." * (len(copies) < len(self.encounter.names))
        yield Small(f"A fight that is over stays as it ended.{averaged}")

    def _risk_table(self) -> Frame:
        """Copies of a fighter share a row, which is their average."""
        table, rows = self.fight._frame, []
        figures = [name for name in table.names if name not in ("fighter", "side")]
        for name, places in copies_of(self.encounter).items():
            row = {"fighter": name, "side": table["side"][places[0]]}
            row |= {figure: table[figure][places].mean() for figure in figures}
            if row["falls"]:
                falls = table["falls"][places]
                row["fall_round"] = np.nansum(table["fall_round"][places] * falls) / falls.sum()
            rows.append(row)
        return Frame.of_records(rows, index=["fighter"])

    def _risk(self) -> Iterator[Piece]:
        fight, table = self.fight, self._risk_table()
        heroes = {row["fighter"]: row["falls"] for row in table.records() if row["side"] == SIDES[0]}
        most_at_risk = max(heroes, key=heroes.__getitem__)
        falls = heroes[most_at_risk]
        share = partial(percent, digits=1, sampled=True)
        if not falls:
            told = f"No hero fell in {plural(fight.trials, 'fight')}."
        elif len(self.encounter.heroes) == 1:
            told = f"{most_at_risk} falls in {chance_words(fight.any_hero_falls, 1)} of fights."
        else:
            told = f"At least one hero falls in {chance_words(fight.any_hero_falls, 1)} of fights."
            if len(heroes) > 1:
                risk = f"{share(falls)} of fights" if falls < 1 else "every fight that was played"
                told += f" No hero is at more risk than {most_at_risk}, who falls in {risk}."
        averaged = " Copies share a row, which is their average." * (
            len(table) < len(self.encounter.fighters)
        )
        yield Section("Each fighter's risk")
        yield f"{told} A fighter who falls and is healed still counts as having fallen.{averaged}"
        rows, *remarks = fighters_blocks(table, self.encounter)
        yield rows
        yield from (Small(str(each)) for each in remarks)
        yield fight_charts.risk(table, copies_of(self.encounter))
        yield Bullets(fight.warnings[_FRONT_WARNINGS:])

    def _matchups(self) -> Iterator[Piece]:
        found = matchups(self.encounter, trades=True, trials=0, seed=self.fight.seed)
        yield Section("Matchups")
        yield (
            "The mean number of attacks that the fighter in each row needs to drop the foe in each column, "
            "over the attack and trade that do it soonest. A darker cell is quicker."
        )
        yield from (matchup_grid(found, side) for side in SIDES)
        yield Bullets(found.findings)
        yield from (Small(note) for note in found.notes if not note.startswith("Not modelled"))

    def _versions(self) -> Iterator[Piece]:
        yield Section("The nearest balanced versions")
        for each in self._balanced:
            yield Heading(f"By {each._varied}")
            yield each.advice
            yield each._rows()
            yield from map(Small, each._told)
            if each is self._balanced[0]:
                yield neighbours(each)

    def _compared(self) -> tuple[Comparison, dict[str, Chance]]:
        """Each different set of tactics, played once, and the ends of the win range among them."""
        given = f"{self.fight.tactics} tactics" if self.fight.tactics in PRESETS else "the tactics given"
        experts = win_ranges.with_experts(self.encounter)
        versions = {given: self.encounter}
        versions |= {f"{preset} tactics": with_preset(self.encounter, preset) for preset in PRESETS}
        versions |= {f"expert {side}": version for side, version in experts.items()}
        rows: dict[object, str] = {}
        for name, version in versions.items():
            rows.setdefault(choices_of(version), name)
        compared = compare({name: versions[name] for name in rows.values()}, **self.run)
        return compared, {
            side: (self.fight if each is self.encounter else compared.fights[rows[choices_of(each)]]).win
            for side, each in experts.items()
        }

    def _tactics(self) -> Iterator[Piece]:
        compared, expert_wins = self._compared()
        wins = {name: each.win for name, each in compared.fights.items()}
        worst, best = (pick(wins, key=wins.__getitem__) for pick in (min, max))
        differ = not compared._frame["within_noise"].all()
        yield Section("How much tactics matter")
        yield Callout("The win range", win_ranges.sentence(expert_wins))
        yield (
            f"Over all the rows below, the heroes' chance runs from {chance_words(wins[worst], 1)} "
            f"with {worst} to {chance_words(wins[best], 1)} with {best}."
            if differ
            else "Tactics make no clear difference to who wins this fight."
        ) + (
            " Simple fighters use their first attack on the first foe; typical ones choose attacks, finish "
            "off the staggered and use what plainly helps; experts weigh every foe and maneuver. Where one "
            "side is "
            "expert, the other plays as given."
        )
        if has_orders(self.encounter):
            yield f"The orders hold in every row. The tactics given: {self.fight.tactics}."
        yield compared._rows()
        yield Small("The points of chance, their interval and the change in rounds are from the first row.")
        if differ:
            yield chance_bars("The heroes' chance under each set of tactics", wins)


def opening(fight: FightResult) -> Iterator[Piece]:
    """For a fight on a field."""
    yield field_blocks(fight.encounter)[0]
    yield opening_map(fight.encounter)


def copies_of(encounter: Encounter) -> dict[str, list[int]]:
    """The places of each fighter and its numbered copies, by a name for them all."""
    found, names = dict[tuple[int, str, Character], list[int]](), encounter.names
    for place, fighter in enumerate(encounter.fighters):
        key = (encounter._side_of(place), stem(names[place]), fighter._with(name=""))
        found.setdefault(key, []).append(place)
    stems = [name for _, name, _ in found]
    return {
        names[places[0]]
        if len(places) == 1
        else f"{name if stems.count(name) == 1 else names[places[0]]} ×{len(places)}": places
        for (_, name, _), places in found.items()
    }


def quickness(attacks: float) -> float:
    """The tint for a mean number of attacks: full for one, and none from a hundred."""
    return max(1 - math.log10(attacks) / 2, 0) if attacks >= 1 else 0


def matchup_grid(found: Matchups, side: str) -> Shaded:
    cells: dict[str, list[dict[str, Any]]] = {}
    for row in found._found:
        if row["side"] == side:
            cells.setdefault(row["attacker"], []).append(row)
    means = [[math.nan if each["exact"] is None else each["exact"] for each in row] for row in cells.values()]
    rows = [
        [name, *(decimal(mean, 1) or "–" for mean in row)] for name, row in zip(cells, means, strict=True)
    ]
    return Shaded(
        Table([f"{side} attack", *(each["target"] for each in next(iter(cells.values())))], rows),
        [list(map(quickness, row)) for row in means],
        [list(map(attack_words, row)) for row in cells.values()],
    )


def neighbours(balanced: BalanceResult) -> Drawing:
    """For one that aims at a chance."""
    marks = {balanced.original: " (as given)", balanced.value: " (best)"}
    wins = {
        f"{balanced._column} {value}{marks.get(value, '')}": each.win
        for value, each in balanced._results.items()
    }
    return chance_bars(f"The heroes' chance by {balanced._varied}", wins, balanced._target)


def roster(encounter: Encounter) -> Shaded:
    """Each side is under a heading, since a column for it would take the room that attacks need."""
    header = ["fighter", "attacks (bonus/rank)", "PL", "Dodge", "Parry", "Fort", "Tough", "Will"]
    rows, headings = list[list[str]](), dict[int, int]()
    for name, (place, *others) in copies_of(encounter).items():
        fighter, side = encounter.fighters[place], encounter._side_of(place)
        if side not in headings:
            headings[side] = len(rows)
            rows.append([SIDE_NAMES[side].capitalize(), *[""] * (len(header) - 1)])
        attacks = ", ".join(
            f"{attack.name} {'' if attack.bonus is None else f'{attack.bonus:+}/'}{attack.rank}"
            for attack in fighter.attacks
        )
        minion = f" (minion{'s' * bool(others)})" * (fighter.minion and "minion" not in name)
        traits = (str(getattr(fighter, trait)) for trait in ("pl", *DEFENSES))
        rows.append([name + minion, (attacks or "none") * (side < len(SIDES)), *traits])
    return Shaded(Table(header, rows, 2), (), headings=list(headings.values()))
