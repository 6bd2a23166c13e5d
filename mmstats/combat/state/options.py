"""What a fighter might do, as bits. Its repertoire is those that its sheet and its tactics allow."""

ATTACK = 1 << 0
RECOVER = 1 << 1
SET_UP = 1 << 2
DEFEND = 1 << 3
AID_ATTACK = 1 << 4
AID_DEFENSE = 1 << 5
TEAM_ATTACK = 1 << 6
DEMORALIZE = 1 << 7
GRAB = 1 << 8
TRIP = 1 << 9
HEAL = 1 << 10
INSPIRE = 1 << 11
# The rest take no standard action of their own.
FEINT = 1 << 12
ESCAPE = 1 << 13
CRUSH = 1 << 14
FAST_GRAB = 1 << 15
HOLD = 1 << 16
INTERPOSE = 1 << 17
EXTRA_EFFORT = 1 << 18
TRADE = 1 << 19
REROLL = 1 << 20
SEIZE_INITIATIVE = 1 << 21
ULTIMATE_EFFORT = 1 << 22

AID = AID_ATTACK | AID_DEFENSE
MANEUVERS = RECOVER | SET_UP | DEFEND | AID | TEAM_ATTACK | DEMORALIZE | GRAB | TRIP
