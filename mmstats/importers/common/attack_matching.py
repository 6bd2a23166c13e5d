"""Which of a sheet's powers each line of its attack list stands for."""

from mmstats.importers.common import effects
from mmstats.importers.common.effects import ALIASES, STRENGTH_BASED
from mmstats.importers.common.phrases import likeness
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft, Line


class Matcher:
    """`used` holds the ids of the attack `powers` that some line has taken."""

    def __init__(self, draft: Draft) -> None:
        self.powers = [
            each for each in draft.powers if each.name in ALIASES and each.text and not each.linked
        ]
        self.claims = {
            id(power): line
            for power in self.powers
            for line in draft.lines
            if likeness(line.name, power.title) == 1
        }
        self.used: set[int] = set()
        self.areas = {id(each) for each in self.powers if effects.is_area(each.text)}

    def power_for(self, line: Line, effect: str | None, rank: int | None) -> Power | None:
        """The power of the same name, or failing that the one with the same effect, rank and area."""
        area = effects.is_area(line.text) or bool(line.known.get("area"))

        def score(power: Power) -> float:
            claimed = self.claims.get(id(power), line) is not line and likeness(line.name, power.title) < 1
            if claimed or effect not in (None, ALIASES[power.name][0]):
                return 0
            named, based = likeness(line.name, power.title), STRENGTH_BASED.search(power.text)
            same = power.rank == rank and not based and area == (id(power) in self.areas)
            free = id(power) not in self.used and "unarmed" not in line.name.lower() and not power.equipment
            fits = same or (named >= 0.5 and (based or named == 1 or rank is None))
            return (named if fits else 0) + (0.3 if same and free else 0)

        best = max(self.powers, key=score, default=None)
        return best if best and score(best) >= 0.3 else None

    def is_linked_part(self, line: Line) -> bool:
        """Hero Lab lists each effect of a linked group as an attack; the first one carries the others."""
        return any(
            part.label != power.label and part.name in ALIASES and likeness(line.name, part.label) == 1
            for power in self.powers
            for part in power.partners
        )
