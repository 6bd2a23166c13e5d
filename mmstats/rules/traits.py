"""Abilities and what they feed, advantages, descriptors, and power level."""

ABILITIES = ("strength", "stamina", "agility", "dexterity", "fighting", "intellect", "awareness", "presence")
DEFENSES = {
    "dodge": "agility",
    "parry": "fighting",
    "fortitude": "stamina",
    "toughness": "stamina",
    "will": "awareness",
}
"""Each defense and the ability that feeds it."""
SKILLS = {
    "Acrobatics": "agility",
    "Athletics": "strength",
    "Close Combat": "fighting",
    "Deception": "presence",
    "Expertise": "intellect",
    "Insight": "awareness",
    "Intimidation": "presence",
    "Investigation": "intellect",
    "Perception": "awareness",
    "Persuasion": "presence",
    "Ranged Combat": "dexterity",
    "Sleight of Hand": "dexterity",
    "Stealth": "agility",
    "Technology": "intellect",
    "Treatment": "intellect",
    "Vehicles": "dexterity",
}
TRAINED_ONLY = frozenset(
    ["Acrobatics", "Expertise", "Investigation", "Sleight of Hand", "Technology", "Treatment", "Vehicles"]
)
COMBAT_SKILLS = ("Close Combat", "Ranged Combat")
LOWEST_ABILITY = -5
"""Below this an ability is debilitated."""
_COLLAPSED = ("defenseless", "immobile", "stunned")
DEBILITATED = {
    "strength": _COLLAPSED,
    "agility": _COLLAPSED,
    "dexterity": _COLLAPSED,
    "stamina": ("dying", "incapacitated", "defenseless", "stunned", "unaware"),
    "fighting": ("dazed", "defenseless"),
    "intellect": ("unaware",),
    "awareness": ("unaware",),
    "presence": ("unaware",),
}
DEBILITATED_STAMINA = 5
"""The penalty on Fortitude checks while Stamina is debilitated."""
NEED_AWARENESS = ("Perception", "Insight", "Deception", "Intimidation", "Persuasion")
"""The skills that an unaware character cannot use."""
ABILITY_COST = 2
ABSENT_COST = -10
POINTS_PER_LEVEL = 15
SKILL_LIMIT = 10
"""How far a skill modifier may pass the power level."""
IMPROVED_INITIATIVE = 4
BEGINNERS_LUCK = 5
ACCURATE = 2

POWER_ADVANTAGES = {
    "Daze": 2,
    **dict.fromkeys(("Favored Environment", "Favored Foe", "Fearless", "Improved Disarm", "Leadership"), 1),
}
MODELLED_ADVANTAGES = {
    **POWER_ADVANTAGES,
    **dict.fromkeys(("Close Attack", "Defensive Roll", "Improved Initiative", "Luck", "Ranged Attack"), 1000),
    "Evasion": 2,
    "Improved Critical": 4,
    "Inspire": 5,
    "Precise Attack": 4,
    "Set-up": 1000,
    "Takedown": 2,
    **dict.fromkeys(
        (
            *("Accurate Attack", "Agile Feint", "All-out Attack", "Beginner's Luck", "Defensive Attack"),
            *("Extraordinary Effort", "Fast Grab", "Improved Defense", "Improved Grab", "Improved Hold"),
            *("Improved Trip", "Interpose", "Jack-of-all-trades", "Power Attack", "Prone Fighting"),
            *("Second Chance", "Seize Initiative", "Skill Mastery", "Startle", "Taunt", "Teamwork"),
            *("Ultimate Effort", "Uncanny Dodge"),
        ),
        1,
    ),
}
"""The advantages that change some figure here, and the highest rank of each."""
FIELD_ADVANTAGES = ("Move-by Action", "Throwing Mastery")
"""Those of the other advantages that are played on a field."""
PEACEFUL_ADVANTAGES = (
    *("Animal Empathy", "Artificer", "Assessment", "Attractive", "Benefit", "Connected", "Contacts"),
    *("Diehard", "Eidetic Memory", "Equipment", "Great Endurance", "Improvised Tools", "Instant Up"),
    *("Inventor", "Languages", "Quick Draw", "Ritualist", "Tracking", "Trance", "Well-informed"),
)
"""Advantages with no bearing on a fight as it is modelled."""
OTHER_ADVANTAGES = (
    *("Chokehold", "Fascinate", "Grabbing Finesse"),
    *("Hide in Plain Sight", "Improved Aim", "Improved Smash", "Improvised Weapon"),
    *("Minion", "Move-by Action", "Redirect", "Sidekick", "Throwing Mastery", "Weapon Bind"),
    "Weapon Break",
)

ENERGY = frozenset(
    (
        *("energy", "fire", "heat", "flame", "cold", "electricity", "electric", "electrical", "lightning"),
        *("light", "laser", "radiation", "sonic", "plasma", "cosmic", "magic", "magical", "darkness"),
    )
)
"""Descriptors that make an effect on the body energy. Any other such effect is physical."""


def implied_level(total: int) -> int:
    """The power level whose limit a pair of traits with this total just fits."""
    return (total + 1) // 2


def is_lopsided(first: int, second: int) -> bool:
    """Whether one trait of a pair is under half of the other, which deserves a second look."""
    return 2 * min(first, second) < max(first, second)


def highest_luck(pl: int) -> int:
    return pl // 2
