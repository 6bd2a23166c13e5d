"""The system's keys, which are French in every language."""


def _pairs(text: str) -> dict[str, str]:
    return dict(each.split("=") for each in text.split(", "))


ABILITIES = _pairs(
    "force=strength, endurance=stamina, agilite=agility, dexterite=dexterity, combativite=fighting, "
    "intelligence=intellect, sensibilite=awareness, presence=presence"
)
SHORT_ABILITIES = dict(
    zip(("for", "end", "agi", "dex", "cbt", "int", "sns", "prs"), ABILITIES.values(), strict=True)
)
DEFENSES = _pairs("esquive=dodge, parade=parry, vigueur=fortitude, robustesse=toughness, volonte=will")
BASED_ON = _pairs("dodge=agility, parry=fighting, fortitude=stamina, toughness=stamina, will=awareness")
ABSENT_RANK = -5
"""What an absent ability adds to initiative. To a defense it adds nothing."""
SKILLS = _pairs(
    "acrobaties=Acrobatics, athletisme=Athletics, duperie=Deception, perspicacite=Insight, "
    "intimidation=Intimidation, investigation=Investigation, perception=Perception, persuasion=Persuasion, "
    "habilete=Sleight of Hand, discretion=Stealth, technologie=Technology, soins=Treatment, "
    "vehicules=Vehicles"
)
SKILL_LISTS = _pairs("combatcontact=Close Combat, combatdistance=Ranged Combat, expertise=Expertise, new=")
ATTACK_ADVANTAGES = _pairs("combatcontact=Close Attack, combatdistance=Ranged Attack")
MANEUVERS = _pairs(
    "attaqueprecision=Accurate Attack, attaqueoutrance=All-out Attack, attaquedefensive=Defensive Attack, "
    "attaquepuissance=Power Attack"
)
CONDITIONS = _pairs(
    "decreased=impaired, tired=fatigued, slow=hindered, stuck=immobile, vulnerability=vulnerable, "
    "stun=stunned, eye=compelled, enthralled=entranced, insensitive=unaware, chanceling=staggered, "
    "neutralized=incapacitated, paralysis=paralyzed, sleep=asleep, tied=bound, restrain=restrained, "
    "invalid=debilitated, downgrade=weakened, dead=dead"
)
ATTACK_TYPES = _pairs(
    "combatcontact=close, combatdistance=ranged, combatperception=perception, area=area, other="
)
RANGES = _pairs("contact=close, distance=ranged, perception=perception, personnelle=, rang=")
ACTIONS = _pairs("aucune=, simple=, mouvement=move, libre=free, reaction=reaction")
DURATIONS = _pairs(
    "instantane=, continu=, prolonge=Sustained, concentration=Concentration, permanent=Permanent"
)
SLOTS = _pairs("standard=, alternatif=alternate, dynamique=dynamic")
BOOKKEEPING = "_id _key _stats img folder sort flags ownership permission"
"""Foundry's own fields on every document."""
