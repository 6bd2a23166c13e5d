"""Each fighter's bruises and lasting conditions, as a fight's turns go by."""

from dataclasses import dataclass, field

from mmstats.characters.attacks import NO_CONDITION
from mmstats.characters.character import Character
from mmstats.combat.setup.powers import CAGE
from mmstats.fights.events import Event
from mmstats.rules.conditions import FATIGUE


@dataclass
class Ailments:
    """Of one fighter. What lasts only for a round, such as a trade or being demoralized, is left out."""

    bruises: int
    fatigue: str
    marks: set[str]
    """Those of "staggered", "dazed" and "prone" that no Affliction is the cause of."""
    hold: str = ""
    afflictions: dict[str | None, list[str]] = field(default_factory=dict)
    weakened: dict[str | None, int] = field(default_factory=dict)

    @classmethod
    def of(cls, fighter: Character) -> "Ailments":
        return cls(fighter.bruises, FATIGUE[fighter.fatigue], {"staggered"} if fighter.staggered else set())

    @property
    def conditions(self) -> list[str]:
        imposed = [each for conditions in self.afflictions.values() for each in conditions]
        marks = [each for each in ("staggered", "dazed", "prone") if each in self.marks]
        lost = [f"{trait} weakened by {points}" for trait, points in self.weakened.items()]
        named = [*marks, *imposed, self.hold, self.fatigue, *lost]
        return [each for each in dict.fromkeys(named) if each not in ("", FATIGUE[0], NO_CONDITION)]

    def lift(self, condition: str) -> None:
        for name, conditions in self.afflictions.items():
            self.afflictions[name] = [each for each in conditions if each != condition]

    def follow(self, event: Event) -> None:
        """An event that befalls this fighter."""
        result = event.result or ""
        match event.event:
            case "damage" if result != "resisted":
                self.bruises = event.amount or 0
                self.marks |= {result} & {"dazed", "staggered"}
            case "mend":
                self.bruises -= event.amount or 0
                self.marks -= set(result.split(" and "))
            case "affliction":
                self.afflictions[event.attack] = result.replace(", ", " and ").split(" and ")
            case "affliction ends" if event.detail == "attacked":
                self.lift("entranced")
            case "affliction ends" | "overcome" if result != "failure":
                self.afflictions.pop(event.attack, None)
            case "break out" if result == "broken":
                self.afflictions.pop(CAGE, None)
            case "stun lifted":
                self.lift("stunned")
            case "leadership":
                self.lift(result)
            case "weaken" if event.amount:
                self.weakened[event.trait] = event.amount
            case "grab resistance" if result != "resisted":
                self.hold = result
            case "freed":
                self.hold = ""
            case "prone" | "rise":
                self.marks.add("prone")
            case "stand":
                self.marks.discard("prone")
            case "fatigue":
                self.fatigue = result

    def end_turn(self) -> None:
        """The log does not tell of what wears off with the fighter's turn."""
        self.marks.discard("dazed")
        self.weakened = {trait: points - 1 for trait, points in self.weakened.items() if points > 1}
