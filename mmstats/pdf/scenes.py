"""The sections of an encounter report on its scene and its custom rules."""

from collections.abc import Iterator

from mmstats.characters.encounters import Encounter
from mmstats.characters.scene_summary import scene_blocks
from mmstats.display import Bullets, plural
from mmstats.fights.outcomes import FightResult
from mmstats.fights.tables import scene_tables
from mmstats.pdf import fight_charts
from mmstats.pdf.blocks import Piece, Section, Small


def scene(fight: FightResult) -> Iterator[Piece]:
    encounter = fight.encounter
    described: list[Piece] = [*scene_blocks(encounter, encounter.gm_rerolls)]
    if encounter.gm_rerolls:
        described.append(f"A fight takes {fight.gm_rerolls_used:.1f} of those rerolls on average.")
    if encounter.bystanders:
        count = plural(len(encounter.bystanders), "bystander")
        described.append(f"Of {count}, {fight.bystanders_fallen:.1f} fall on average.")
    if described:
        yield Section("The scene")
        yield from described
    if tables := scene_tables(fight):
        yield Section("How it ends")
        yield from tables
        yield Small("The round is the mean over the fights in which it happens.")
    if encounter.endings:
        yield fight_charts.endings(fight)


def custom_rules(encounter: Encounter) -> Iterator[Piece]:
    if encounter.rules.custom:
        yield Section("Custom rules")
        yield "They apply in this order. In a formula, value is the number so far."
        yield Bullets(
            [
                f"{rule.name}: for {rule.who or 'everyone'}, changes {rule.changes} to {rule.to}"
                + ("." if rule.uses is None else f", at most {plural(rule.uses, 'time')} each in a fight.")
                for rule in encounter.rules.custom
            ]
        )
