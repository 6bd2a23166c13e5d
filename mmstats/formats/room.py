"""How many characters the caller can use, so that a reader stops as soon as there are more."""

from typing import NamedTuple

from mmstats.characters.lineups import MAX_FIGHTERS
from mmstats.errors import InputError
from mmstats.input_files import MAX_CHARACTERS


class Room(NamedTuple):
    most: int
    reason: str

    def check(self, size: int) -> None:
        if size > self.most:
            raise self.refusal()

    def refusal(self) -> InputError:
        return InputError(f"{self.reason}, and this holds more.")


FOR_A_FILE = Room(
    MAX_CHARACTERS,
    f"a file may give at most {MAX_CHARACTERS:,} characters, counting copies and included files",
)
FOR_A_FIGHT = Room(MAX_FIGHTERS, f"an encounter may have at most {MAX_FIGHTERS} fighters")
