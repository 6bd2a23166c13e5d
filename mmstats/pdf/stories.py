"""How a run usually goes: the story of a win and of a loss."""

from collections.abc import Iterator, Sequence

from mmstats.adventures.outcomes import AdventureResult
from mmstats.display import percent, plural
from mmstats.fights.events import ENDINGS
from mmstats.fights.outcomes import FightResult
from mmstats.fights.replays import Replay
from mmstats.fights.stories import story_of
from mmstats.pdf.blocks import Piece, Section, Small, Story
from mmstats.pdf.maps import fight_map


def _often(chance: float) -> str:
    return percent(chance, 0, sampled=True)


def fight_stories(fight: FightResult, replays: Sequence[Replay]) -> Iterator[Piece]:
    chances = {row["ending"]: row["simulated"] for row in fight._endings.records()}
    yield Section("How it usually goes")
    for each in replays:
        named = f' by "{each.ending}"' * bool(fight.encounter.endings)
        aside = f"{_often(chances[each.ending])} of fights end so · this is fight {each.number}"
        yield Story(f"A usual {each.outcome}{named}", aside, [("", each.story)], each.outcome == "win")
    never = [way for way in ENDINGS[:2] if not getattr(fight, way).simulated]
    yield from (f"There was no {way} in {plural(fight.trials, 'fight')}." for way in never)
    yield Small(
        f"To read one roll by roll: mmstats fight with --seed {fight.seed} --replay {replays[0].number}."
    )


def adventure_stories(result: AdventureResult) -> Iterator[Piece]:
    yield Section("How it usually goes")
    for replay in result._usual_fights():
        won = replay.outcome == "win"
        chance = result.completed if won else 1 - result.completed
        aside = f"{_often(chance)} of adventures end so · this is adventure {replay.number}"
        scenes = [(name, story_of(each, events)) for name, each, events in replay._played]
        yield Story(f"A usual {replay.outcome}", aside, scenes, won)
        yield from (fight_map(*scene) for scene in replay._played if scene[1].distance is not None)
