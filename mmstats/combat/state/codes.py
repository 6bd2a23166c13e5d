"""The numbers that stand for words in the kernel. A truth value is 0 or 1."""

from mmstats.rules.effects import ROUND_LIMIT as ROUND_LIMIT
from mmstats.rules.traits import ABILITIES, DEFENSES

ROUND = 1024
"""The clock gains this much in a round, and 1 with each place in the initiative order."""
NOBODY = -1
"""In place of a position in a list."""
WIN, LOSS, STALEMATE, USUAL = range(4)
"""How a fight ends. A scene's own endings are numbered from USUAL."""
HEROES, VILLAINS, BYSTANDERS, RESERVE = range(4)
"""The teams. The reserve holds those who are not in the fight."""
END_STATES = ("unhurt", "hurt", "staggered", "incapacitated", "afflicted")

DAMAGE, AFFLICTION, WEAKEN, NULLIFY = range(4)
PARTS = 3
"""The most effects that one attack links."""
TRAITS = (*DEFENSES, *ABILITIES, "damage")
"""The last is a fighter's best Damage, or its Sleight of Hand, with which it breaks free."""
DODGE, PARRY, FORTITUDE, TOUGHNESS, WILL, STRENGTH, STAMINA, AGILITY, DEXTERITY, FIGHTING = range(10)
INTELLECT, AWARENESS, PRESENCE, BREAKING = range(10, 14)
CLOSE, RANGED, UNAIMED = range(3)
"""How an attack arrives: by a close or a ranged attack check, or with none."""
FEINTING, SEEING_THROUGH, DAUNTING, KEEPING_NERVE, BALANCE, WORSE_BALANCE = range(6)
"""What a fighter rolls, each the better of the skills that the rules allow; the last is the worse."""
DAZING, WITHSTANDING = 6, 7
"""The same for Daze. It is withstood with one skill if it is by Deception, and the next by Intimidation."""
LISTED, MINIONS, FOCUS, STRONGEST = range(4)
"""The orders in which a team is kept."""

FIRST, RANDOM, FOCUSED, OBVIOUS = range(4)
BEST, ADAPTIVE = 1, 2
ROLL, ROUTINE_HIT, BETTER = range(3)
KEEP_POINTS, ON_KNOCKOUT, ON_STAGGERED, WHERE_BEST = range(4)
IGNORES, FOLLOWS, WEIGHS = range(3)
"""The choices of `Tactics`, in its order."""
