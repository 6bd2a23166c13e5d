"""The encounter that `mmstats new` writes."""

_STARTER = """\
# An encounter for mmstats. Whatever follows a # is a comment.
format = 1
name = "New encounter"
tactics = "typical"          # or "simple" or "expert"; hero_tactics and villain_tactics set one side
# hero_tactics = { attack_first = "The Boss", opening = "Fireball" }   # orders; also guard and never
# surprised = "villains"     # a side that is caught off guard
# gm_rerolls = 2             # the villains' rerolls; each pays a hero point
# distance = 60              # feet between the sides: fight on a field, where speed, range and areas count
# spread = 15                # feet between neighbours; also room and ceiling

[rules]                      # the book's rules, unless changed here
# die = "3d6"

# A house rule of your own. The formula gives the new number.
# [[rules.custom]]
# name = "Escalation"
# changes = "attack"
# to = "value + min(round - 1, 6)"
# who = "heroes"

# A hero given by totals. Whatever is left out equals the PL.
[[heroes]]
name = "Ember"
pl = 10
initiative = 4
dodge = 8
parry = 8
fortitude = 9
toughness = 12
will = 11
advantages = ["Power Attack", "Evasion"]
attacks = [
    { name = "Flame", bonus = 8, rank = 12, range = "ranged", descriptors = ["fire"] },
    { name = "Fireball", rank = 10, range = "ranged", area = true, descriptors = ["fire"] },
]                            # an area may also have a shape, an area_size and selective = true
# weaknesses = ["cold"]      # such an effect has half as much rank again
# deflect = 8                # also create, luck_control and obscures = "partial"

# A hero built from abilities. Those left out are 0, and the totals follow from them.
[[heroes]]
name = "Bulwark"
pl = 10
strength = 12
stamina = 10
agility = 2
fighting = 8
awareness = 2
protection = 2
bought = { dodge = 6, fortitude = 2, will = 6 }
skills = { Athletics = 4, Perception = 6 }
# leaping = 4                # for a field; also speed, teleport and reach
# at = [-20, 10]             # where it starts on a field, in feet from the middle
# bruises = 1                # it comes in hurt; also staggered = true and fatigue = 1

# Characters from another file, relative to this one. Further keys override theirs.
# [[heroes]]
# file = "party.toml"

# A ready-made archetype at any PL from 1 to 20.
[[villains]]
lineup = "brick pl11"
name = "The Boss"
# summons = [{ creature = "pl5", count = 4, horde = true }]

[[villains]]
name = "Thug"
pl = 4
minion = true
count = 4
# arrives = 3                # a round, or a formula such as "staggered('The Boss')"
# flees = "out('The Boss') or out('Thug') >= 3"

# Those on neither side. They never attack.
# [[bystanders]]
# name = "Teller"
# pl = 0
# count = 3

# Work that takes standard actions, until the degrees of success add up.
# [[tasks]]
# name = "Jam the vault"
# by = "Bulwark"
# skill = "Athletics"
# dc = 25
# successes = 3

# Another way for the fight to end: a "win", "loss" or "stalemate" for the heroes.
# [[endings]]
# name = "The vault is emptied"
# when = "round > 8 and not done('Jam the vault')"
# result = "loss"
"""


def starter_text() -> str:
    return _STARTER
