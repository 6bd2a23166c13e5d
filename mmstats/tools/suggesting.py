"""Encounters for a party that has none yet, from the bestiary or from a roster."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import islice
from typing import TYPE_CHECKING, Any

from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.foes import checked_tags
from mmstats.characters.tactics import Tactics
from mmstats.combat.kernel_file import engine_digest
from mmstats.display import Block, Bullets, Heading, Table, decimal, in_words, percent, plural
from mmstats.errors import InputError, choice, flag, whole
from mmstats.fights.batches import fight_all, other_seed, tool_trials
from mmstats.fights.field_notes import unused_traits
from mmstats.fights.outcomes import FightResult, checked_encounter
from mmstats.fights.scene_slips import some
from mmstats.fights.verdicts import VERDICTS, verdict_word
from mmstats.frames import Frame
from mmstats.parallel.pools import Pool
from mmstats.parallel.progress import finished, portion
from mmstats.results import Chart, Result
from mmstats.rules.options import Rules
from mmstats.sampling.runs import checked_seed
from mmstats.sweeps.fight_sweeps import sheet_notes
from mmstats.tools.suggest_lineups import Candidate, Ladder, Lots, from_bestiary, from_roster
from mmstats.tools.suggest_search import Fit, FitTask, Touching, aim, band, best_fit, staged

if TYPE_CHECKING:
    from matplotlib.axes import Axes

USUAL_OPTIONS, MOST_OPTIONS = 5, 20
_TRIALS = 5000
"""A chance is then within a point and a half, which is enough to tell a verdict."""
_SPARE_ROUNDS = 3
TO_BE_FOUND = Character(name="To be found", pl=1)
"""Holds the villains' place in the encounter that they are sought for."""
_COLUMNS = (
    *("kind", "villains", "defenses", "verdict"),
    *("simulated", "low", "high", "mean_rounds", "any_hero_falls"),
)


class Suggestions(Result):
    """Encounters for a party. `table` has a row for each, numbered from 1.

    Attributes:
        options: The encounters, of as many kinds as could be found.
        fights: The whole result of each, from fights that had no part in the search.
        reached: False if none earns the verdict. The options are then the nearest that were found, if any.
    """

    fights: tuple[FightResult, ...]
    reached: bool
    _fits: Sequence[Fit]
    _stage: Encounter

    @property
    def options(self) -> tuple[Encounter, ...]:
        return tuple(each.encounter for each in self.fights)

    @property
    def best(self) -> Encounter:
        """The first option."""
        return self._option(1)

    def _option(self, number: object) -> Encounter:
        if not self.fights:
            raise InputError(f"there is no option to take. {self.advice}")
        return self.options[whole("option", number, 1, len(self.fights)) - 1]

    def save(self, path: str | os.PathLike[str], option: int = 1) -> None:
        """Write an option, by its number in the table, as an encounter file."""
        from mmstats.formats.files import save

        save(self._option(option), path)

    @property
    def advice(self) -> str:
        verdict, found = str(self.inputs["verdict"]), len(self.fights)
        least, most = band(verdict)
        wanted = f"{verdict}, with the heroes winning {least:.0%} to {most:.0%} of fights"
        if self.reached:
            fewer = f" No more were found, of the {self.inputs['options']} that were asked for."
            told = f"{plural(found, 'encounter')} that {'is' if found == 1 else 'are'} {wanted}."
            return told + fewer if found < self.inputs["options"] else told
        if found:
            return f"Nothing that was tried is {wanted}. These came nearest."
        return f"Nothing is {wanted}: at the strength that it needs, each foe is beyond some hero's touch."

    @property
    def _frame(self) -> Frame:
        rows = [
            (
                *(fit.kind, ", ".join(map(str, fit.rung)), -_lowered(fit), fight.verdict),
                *(fight.win.simulated, fight.win.low, fight.win.high),
                *(float(fight.mean_rounds), float(fight.any_hero_falls)),
            )
            for fit, fight in zip(self._fits, self.fights, strict=True)
        ]
        columns = {name: [row[at] for row in rows] for at, name in enumerate(_COLUMNS)}
        return Frame(columns, {"option": range(1, len(rows) + 1)})

    def _data(self) -> dict[str, Any]:
        told = {name: [getattr(each, name) for each in self.fights] for name in ("warnings", "not_modelled")}
        return (
            {"reached": self.reached, "advice": self.advice, "table": self._frame}
            | told
            | {"options": self.options}
        )

    def _flat(self, table: Frame | None = None) -> Frame:
        flat = super()._flat(table)
        # The verdict that was asked for would be hidden by the column of those that were found.
        return flat.with_constants({"aim_verdict": self.inputs["verdict"]})

    def _cautions(self) -> list[str]:
        own = [
            f"Option {number}: {line}"
            for number, (fit, fight) in enumerate(zip(self._fits, self.fights, strict=True), 1)
            for line in remarks(fit, fight)
        ]
        return [self.advice] * (len(self.fights) < self.inputs["options"] or not self.reached) + [
            *own,
            *self.notes,
        ]

    def _trial_words(self) -> str:
        return f"{plural(self.trials, 'fight')} each, on dice that the search never saw"

    def _method(self, rolled: bool = True) -> str:
        return f"Tactics: {self._stage.tactics}. {super()._method()}"

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [Heading(f"Encounters for {some(_heroes(self._stage))}"), self.advice]
        rows, details = [], list[Block]()
        for number, (fit, fight) in enumerate(zip(self._fits, self.fights, strict=True), 1):
            figures = [str(fight.win), fight.win.cells()[1], decimal(fight.mean_rounds, 1)]
            falls = percent(fight.any_hero_falls, 0, sampled=True)
            rows.append([str(number), fit.kind, fight.verdict, *figures, falls])
            lines = {group.foe.character.name: group.foe.fights for group in fit.rung}
            lower = " (lower defenses)" * bool(_lowered(fit))
            details += [
                Heading(f"Option {number}: {', '.join(map(str, fit.rung))}{lower}"),
                Bullets([*(f"{name}: {line}" for name, line in lines.items() if line), *remarks(fit, fight)]),
            ]
        header = ["option", "kind", "verdict", "heroes win", "95% interval", "rounds", "a hero falls"]
        return [*blocks, *[Table(header, rows, 3)] * bool(rows), *details, *self._closing()]

    def _charts(self) -> dict[str, Chart]:
        return {"options": self._plot_options}

    def _plot_options(self, ax: "Axes | None") -> "Axes":
        from mmstats.plots.bestiary import within_band

        if not self.fights:
            raise InputError(f"there is nothing to draw. {self.advice}")
        names = [f"{number}. {each.name}" for number, each in enumerate(self.options, 1)]
        table, verdict = self.table[["simulated", "low", "high"]].set_axis(names), self.inputs["verdict"]
        title = f"Suggested encounters: {verdict}"
        return within_band(table, band(verdict), title=title, subtitle=self._method(), ax=ax)


def _heroes(stage: Encounter) -> list[str]:
    return stage.names[: len(stage.heroes)]


def _lowered(fit: Fit) -> int:
    return max(group.lowered for group in fit.rung)


def remarks(fit: Fit, fight: FightResult) -> list[str]:
    lower = list(dict.fromkeys(group.foe.character.name for group in fit.rung if group.lowered))
    changes = (
        [
            f"For a shorter fight, take {_lowered(fit)} from each defense of {in_words(lower)}, down to 0. "
            "A saved option has these numbers."
        ]
        if lower
        else []
    )
    changes += [
        f"{group.foe.character.name} at PL {group.pl}: {breach}."
        for group in fit.rung
        if not group.foe.character.breaches
        for breach in group.fighter().breaches
    ]
    decisive = [f"{each.fighter}: {each.trait}" for each in fight._omissions if each.decisive]
    doubt = [f"Not modelled, and could decide it: {some(decisive)}."] if decisive else []
    return [*changes, *fight.warnings, *doubt]


def _varied(found: Sequence[Fit]) -> list[Fit]:
    """Those that drag come last. A kind, and then a foe, is repeated as late as it can be."""
    left, ordered, kinds, seen = list(found), list[Fit](), Counter[str](), Counter[Candidate]()
    while left:
        best = min(left, key=lambda each: (each.drags, kinds[each.kind], sum(seen[x.foe] for x in each.rung)))
        left = [each for each in left if set(each.rung) != set(best.rung)]
        ordered.append(best)
        kinds[best.kind] += 1
        seen.update(group.foe for group in best.rung)
    return ordered


def _own_tactics(stage: Encounter, fits: Sequence[Fit]) -> list[str]:
    """A note on the foes who do not play by the tactics that were asked for."""
    asked = stage.tactics._without_orders()
    own = {
        f"{group.foe.character.name} plays {tactics._without_orders()}": None
        for fit in fits
        for group in fit.rung
        if (tactics := group.foe.character.tactics) and str(tactics._without_orders()) != str(asked)
    }
    return [f"A foe's own tactics come before {asked}: {'; '.join(own)}."] if own else []


def _earns(fight: FightResult, verdict: str) -> bool:
    return verdict_word(fight.win, fight.stalemate) == verdict


def suggest(
    heroes: Any,
    *,
    verdict: str = "fair",
    tags: str | Sequence[str] | None = None,
    roster: Any = None,
    options: int = USUAL_OPTIONS,
    rescale: bool = True,
    tactics: str | Tactics | None = None,
    rules: Rules | None = None,
    distance: int | None = None,
    switches: Mapping[str, bool] | Sequence[str] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Suggestions:
    """Build encounters of different kinds that earn a verdict against this party.

    `heroes` and `roster` are given as a side of an `Encounter` is. The foes come from the `roster`, or
    else from the bestiary, where they have any of the `tags`. None is used that some hero cannot touch.
    Their PLs are fitted to the party, and their defenses lowered if the fight would drag; with
    `rescale=False` only their numbers change. `verdict` is "trivial",
    "easy", "fair", "hard", "dire" or "overwhelming". Another `seed` draws other foes.
    """
    setting = {"tactics": tactics, "rules": rules, "distance": distance, "switches": switches}
    return suggest_for(
        Encounter(heroes=heroes, villains=[TO_BE_FOUND], **setting),
        verdict=verdict,
        tags=tags,
        roster=roster,
        options=options,
        rescale=rescale,
        trials=trials,
        seed=seed,
        pool=Pool.of(workers, executor),
    )


def suggest_for(
    stage: Encounter,
    *,
    verdict: str,
    tags: str | Sequence[str] | None = None,
    roster: Any = None,
    options: int = USUAL_OPTIONS,
    rescale: bool = True,
    trials: int | None = None,
    seed: int | None = None,
    pool: Pool | None = None,
) -> Suggestions:
    """`suggest`, in place of the villains of an encounter whose setting and scene are kept."""
    verdict, wanted = choice("verdict", verdict, VERDICTS), whole("options", options, 1, MOST_OPTIONS)
    pool, trials, seed = pool or Pool(), tool_trials(trials, _TRIALS), checked_seed(seed)
    if tags is not None and roster is not None:
        raise InputError("give tags or roster, not both: only the bestiary's foes have tags.")
    stage = checked_encounter(stage)
    chosen_tags = () if tags is None else tuple(checked_tags(tags))
    candidates = from_bestiary(stage, chosen_tags) if roster is None else from_roster(roster)
    touching, avoided, passed_over = Touching(stage), dict[str, list[str]](), set[str]()

    def allowed(foe: Character) -> bool:
        if (helpless := touching.helpless(foe)) and foe.name not in passed_over:
            passed_over.add(foe.name)
            avoided[f"{foe.name} at PL {foe.pl}"] = helpless
        return not helpless

    lots = Lots(stage.heroes, candidates, allowed, rescale := flag("rescale", rescale), seed)
    tried, found, played = list[Ladder](), list[Fit](), dict[Fit, FightResult]()

    def confirm(some_fits: Sequence[Fit]) -> None:
        encounters = [staged(stage, each.kind, each.rung) for each in some_fits]
        played.update(zip(some_fits, fight_all(pool, encounters, trials, seed, "Checking"), strict=True))

    def standing() -> list[Fit]:
        fitting = (each for each in found if each.fits)
        return _varied([each for each in fitting if each not in played or _earns(played[each], verdict)])

    def lacking() -> int:
        return wanted - sum(not each.drags for each in standing())

    # Ladders are drawn and tried only as they are needed. Each pass has most of the progress that is left.
    ladders = (ladder for _ in range(_SPARE_ROUNDS + wanted // 3) for ladder in lots.round())
    fresh, left = (ladder for ladder in ladders if ladder not in tried), 1.0
    while len(standing()) < wanted or (lacking() > 0 and len(tried) < 2 * wanted):
        tasks = []
        for ladder in islice(fresh, max(lacking(), 2)):
            tried.append(ladder)
            tasks.append(FitTask(stage, ladder, verdict, rescale, trials, other_seed(seed), engine_digest()))
        if not tasks:
            break
        with portion(1 - left, 1 - 0.55 * left):
            found += filter(None, pool.map(best_fit, tasks, "Searching"))
        left *= 0.55
        while unchecked := [each for each in standing()[:wanted] if each not in played]:
            with portion(1 - left, 1 - 0.5 * left):
                confirm(unchecked)
            left *= 0.5
    if not (shown := standing()[:wanted]):
        shown = _varied(sorted(found, key=lambda each: each.miss)[:wanted])
        with portion(1 - left, 1):
            confirm([each for each in shown if each not in played])
        shown.sort(key=lambda each: abs(played[each].win - aim(verdict)))
    finished("Checking")
    notes = [f"Passed over {foe}, whom {some(names)} cannot touch." for foe, names in avoided.items()]
    if len(notes) > 3:
        notes = [f"Passed over {some(list(avoided))}, each of whom some hero cannot touch."]
    notes += _own_tactics(stage, shown) if "tactics" in stage._given else []
    if touching.excused:
        notes.append(f"No attack of {in_words(touching.excused)} can drop anyone, so that ruled out no foe.")
    if roster is not None and any(one.pl != one.foe.character.pl for each in shown for one in each.rung):
        notes.append(
            "The roster's characters are rescaled to the PLs shown. A saved option has their traits."
        )
    inputs = {"heroes": stage.heroes, "verdict": verdict, "options": wanted, "rescale": rescale}
    inputs |= {"tags": chosen_tags} if chosen_tags else {}
    inputs |= {} if roster is None else {"roster": tuple(each.character for each in candidates)}
    inputs |= {"tactics": str(stage.tactics)} | (
        {} if stage.distance is None else {"distance": stage.distance}
    )
    inputs |= {"switches": dict(stage.switches)} if stage.switches else {}
    fights, result = tuple(played[each] for each in shown), Suggestions()
    result._set(fights=fights, reached=bool(standing()), _fits=shown, _stage=stage, inputs=inputs)
    # The bestiary's foes leave out only what needs a field, which one note covers.
    party = stage._with(villains=(TO_BE_FOUND,))
    told = sheet_notes([party, *(each.encounter for each in fights if roster is not None)])
    villains = (foe for each in fights for foe in each.encounter.villains)
    if roster is None and any(any(unused_traits(stage, foe)) for foe in villains):
        told.append("Speed, reach and the shapes of areas count only on a field. Give a distance for one.")
    result._set(notes=(*notes, *told), rules=stage.rules, trials=trials, seed=seed)
    return result
