"""Who is in a fight at each moment, and where."""

from mmstats.characters.encounters import Encounter
from mmstats.characters.field import field_of
from mmstats.combat.setup.casts import cast_by_name
from mmstats.combat.state.powers import COMPANION
from mmstats.fights.events import Event
from mmstats.formulas import SIDE_NAMES

STATES = {"arrive": "", "rise": "", "fall": "out", "flee": "fled", "summoned": "", "vanish": "gone"}
LATER, UNCALLED = "later", "not yet summoned"


class Whereabouts:
    """Follows a fight's events. A state is empty for one who is in the fight. Only a field has `spots`."""

    def __init__(self, encounter: Encounter) -> None:
        members = cast_by_name(encounter)
        starts = [] if encounter.distance is None else field_of(encounter).starts
        self.fighters = {name: each.character for name, each in members.items()}
        self.sides = {name: SIDE_NAMES[each.side] for name, each in members.items()}
        self.spots = {name: starts[each.master] for name, each in members.items() if starts}
        self.states = {
            name: LATER * (encounter.fighters[each.master].arrives not in (None, 1))
            if each.summoned in (0, COMPANION)
            else UNCALLED
            for name, each in members.items()
        }

    def follow(self, event: Event) -> None:
        name = str(event.fighter)
        if event.event in STATES:
            self.states[name] = STATES[event.event]
        if event.event in ("move", "summoned") and self.spots:
            self.spots[name] = event.x or 0, event.y or 0, event.height or 0
        elif event.event == "plummet":
            self.spots[name] = *self.spots[name][:2], 0
