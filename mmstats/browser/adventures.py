"""Adventures as the page holds them: a table whose scenes each have an encounter's table."""

from typing import Any

from mmstats.adventures import verdicts
from mmstats.adventures.outcomes import adventure as played
from mmstats.browser.encounters import EXAMPLES, Keys, encounter_of
from mmstats.browser.exports import file_of
from mmstats.browser.requests import plain_blocks
from mmstats.characters.adventures import Adventure
from mmstats.errors import at
from mmstats.formats.adventure_files import adventure_bytes, load_adventure
from mmstats.formats.toml_files import table_of
from mmstats.parallel.progress import rising

TRIALS = 10_000
"""Fewer than on the command line, since one core plays them after each edit."""
ROUGH_TRIALS = 500


def _adventure_of(table: Keys) -> Adventure:
    scenes = []
    for place, scene in enumerate(table["scenes"], 1):
        with at(f"scene {place}"):
            # Only the first scene needs heroes.
            own = {"heroes": table["scenes"][0]["encounter"].get("heroes", [])} | scene["encounter"]
            scenes.append(scene | {"encounter": encounter_of(own)})
    return Adventure(**table | {"scenes": scenes})


def keys_of(adventure: Adventure) -> Keys:
    scenes = [{**each._given, "encounter": table_of(each.encounter)} for each in adventure.scenes]
    for scene, name in zip(scenes, adventure.names, strict=True):
        scene["encounter"].setdefault("name", name)
    return {**adventure._given, "scenes": scenes}


def example() -> Keys:
    return keys_of(load_adventure(EXAMPLES / "night.toml"))


def play(adventure: Keys, seed: int, rough: bool = False) -> dict[str, Any]:
    with rising():
        result = played(_adventure_of(adventure), trials=ROUGH_TRIALS if rough else TRIALS, seed=seed)
        told = ("completed", "doubt", "warnings", "not_modelled", "notes", "assumptions", "trials")
        return {name: getattr(result, name) for name in told} | {
            "word": result._word,
            "advice": verdicts.advice(result),
            "scenes": result._frame,
            "tables": plain_blocks([verdicts.scenes_block(result), verdicts.party_block(result)]),
            "stories": [each.story.splitlines() for each in result._usual_fights()],
        }


def toml(adventure: Keys) -> dict[str, Any]:
    found = _adventure_of(adventure)
    return file_of(found.name, ".toml", adventure_bytes(found))


def pdf(adventure: Keys, seed: int, paper: str) -> dict[str, Any]:
    from mmstats.pdf.reports import pages

    found = _adventure_of(adventure)
    with rising():
        return file_of(found.name, "-report.pdf", *pages(played(found, trials=TRIALS, seed=seed), paper))
