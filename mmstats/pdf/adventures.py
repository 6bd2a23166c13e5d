"""The adventure report."""

from collections.abc import Iterator

import numpy as np

from mmstats.adventures import verdicts
from mmstats.adventures.outcomes import AdventureResult
from mmstats.characters.scene_summary import scene_blocks
from mmstats.colours import BLUE, HARM, ORANGE, RULE
from mmstats.display import Bullets, Heading, Table, decimal, plural
from mmstats.pdf.bars import Bar, divided_bars
from mmstats.pdf.blocks import Callout, Document, Drawing, Piece, Section, Small, Stats
from mmstats.pdf.encounters import opening, roster
from mmstats.pdf.method import method, rules_words
from mmstats.pdf.stories import adventure_stories

_FRONT_WARNINGS = 4
_FATES = {"Won": BLUE, "Not won, but it goes on": HARM[1], "Ends here": ORANGE, "Ended before": RULE}


def adventure_report(result: AdventureResult) -> Document:
    adventure = result.adventure
    pieces = [*_verdict(result), *adventure_stories(result), *_party(result)]
    pieces += [piece for place in range(len(adventure.scenes)) for piece in _scene(result, place)]
    fresh = next(iter(result.fresh.values())).trials
    trials = f"{plural(result.trials, 'adventure')}, and {fresh:,} fights of each scene for a fresh party."
    pieces += method(trials, result.seed, "Each scene names its own rules and tactics", result.assumptions)
    heroes = len(adventure._staged[0].heroes)
    subtitle = f"{heroes} hero{'es' * (heroes > 1)} through {plural(len(adventure.scenes), 'scene')}"
    through = f"the party gets through {verdicts.share(result.completed)} of the time"
    answer = f"{result.verdict.capitalize()}: {through}."
    return Document("Adventure report", adventure.name, subtitle, pieces, answer=answer)


def _verdict(result: AdventureResult) -> Iterator[Piece]:
    rows, heroes = result._frame.records(), len(result.adventure._staged[0].heroes)
    stats = [(verdicts.share(result.completed), "get through")]
    stats += [(verdicts.share(result.win), "win every scene")] * (result.win != result.completed)
    if len(rows) > 1 and rows[-1]["reached"]:
        stats.append((verdicts.share(rows[-1]["reached"]), "reach the last scene"))
        stats.append((decimal(rows[-1]["bruises"] / heroes, 1), "bruises each by then"))
    yield from (Section(f"Verdict: {result.verdict}"), Stats(stats), result.advice)
    yield _progress(result)
    yield verdicts.scenes_block(result)
    if warnings := result.warnings:
        more = ["More stand under the party's state."] * (len(warnings) > _FRONT_WARNINGS)
        yield Callout("What could spoil the evening", " ".join([*warnings[:_FRONT_WARNINGS], *more]), True)
    yield from result._doubt_blocks()
    if result.not_modelled:
        yield from (Heading("Not modelled"), Bullets(result.not_modelled))
    yield from map(Small, result.notes)


def _party(result: AdventureResult) -> Iterator[Piece]:
    yield Section("The party at each door")
    yield "The party's totals on entering each scene, on average over the adventures that reach it."
    yield verdicts.party_block(result)
    yield Bullets(result.warnings[_FRONT_WARNINGS:])


def _scene(result: AdventureResult, place: int) -> Iterator[Piece]:
    adventure, reached = result.adventure, result._reached[place]
    name, scene, encounter = adventure.names[place], adventure.scenes[place], adventure._staged[place]
    after = f"{plural(scene.rest, 'minute')} of rest" if scene.rest else "no rest"
    after += f", and {plural(scene.award, 'hero point')} for each hero" * bool(scene.award)
    told = f"{rules_words(encounter.rules)}. Tactics: {encounter._tactics_words()}."
    told += f" After it: {after}." * (place + 1 < len(adventure.scenes))
    told += " The adventure goes on however it ends." * (not scene.must_win)
    yield from (Section(name), told, roster(encounter), *scene_blocks(encounter, encounter.gm_rerolls))
    if encounter.distance is not None:
        yield from opening(result.fresh[name])
    if not reached:
        return
    endings = [
        [ending, outcome, verdicts.share(count / reached)]
        for ending, outcome, count in result._endings_of(place)
        if count
    ]
    yield Table(["ending", "for the heroes", "where the scene is reached"], endings, 2)
    heroes = [
        [row["hero"], *(verdicts.share(row[key]) for key in ("out", "staggered"))]
        + [decimal(row[key], 1) for key in ("bruises", "fatigue", "hero_points")]
        for row in result._party.records()
        if row["scene"] == name and place
    ]
    if heroes:
        yield Table(["on entering", "out", "staggered", "bruises", "fatigue", "hero points"], heroes)


def _progress(result: AdventureResult) -> Drawing:
    table = result._frame
    reached, won, ended = (table[name] for name in ("reached", "won", "ends_here"))
    shares = np.column_stack([won, reached - won - ended, ended, 1 - reached]).round(12).clip(0).tolist()
    return divided_bars("How far the heroes get", list(map(Bar, result.adventure.names, shares)), _FATES, 20)
