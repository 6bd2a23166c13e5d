"""Who can keep away from whom on a field."""

from mmstats.characters.field import field_of
from mmstats.combat.setup.layouts import Layout
from mmstats.combat.state.codes import NOBODY


class Gaps:
    """Reads the speeds and reaches that the kernel was given."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.encounter = layout, layout.encounter
        self.names, self.starts = layout.encounter.names, field_of(layout.encounter).starts

    def obstacle(self, place: int, foe: int) -> str:
        """How the foe keeps clear of this fighter's own attacks, with the foe as "it"; or empty."""
        own, other = (self.layout.profiles[self.layout.kind_of[each]] for each in (place, foe))
        gait, theirs, target = own.gait, other.gait, self.encounter.fighters[foe]
        # One who must come close to attack, and cannot leave again, gives up its height and its lead.
        if target.attacks and not (theirs.shoots or theirs.move_by):
            return ""
        but = ", but for a throw" * (gait.throw_slot != NOBODY)
        height = max(self.starts[foe][2], theirs.perch * theirs.tactical)
        if not own.flies and height > gait.farthest + gait.jump[0]:
            return f"it flies too high for {self.names[place]}{but}"
        if theirs.tactical and not gait.shoots and theirs.ground[0] > 2 * gait.ground[0] + gait.farthest:
            return f"it is too fast for {self.names[place]}{but}"
        return ""
