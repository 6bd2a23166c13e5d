"""Invented characters, as Hero Lab and Foundry export them."""

import io
import zipfile

PLAYER = "PrivatePlayer7"
ABILITIES = ("Strength", "Stamina", "Agility", "Dexterity", "Fighting", "Intellect", "Awareness", "Presence")
DEFENSES = ("Dodge", "Parry", "Fortitude", "Toughness", "Will")
STAT_BLOCK = """Tin Héron PL8
STR 2 STA 3 AGL 4 DEX 2 FGT 5 INT 0 AWE 1 PRE 1
Powers: Teleport 4
Offense: Initiative +4, Beak +7 (Close, Damage 7), Screech +6 (Ranged, Affliction 6, Will DC 16)
Defense: Dodge 8, Parry 9, Fortitude 7, Toughness 6, Will 5
"""
POWERS = """
<power name="Kiln Heart" active="yes"><otherpowers>
  <power name="Cinder: Damage 9" range="225/450/900 ft." summary="DC 24; Multiattack, Penetrating 4">
    <descriptors><descriptor name="Fire"/></descriptors>
    <extras><extra name="Alternate Resistance: Fortitude" info="Fortitude"/></extras></power>
  <power name="Smother: Burst Area Affliction 8" summary="DC 18"><elements>
    <element name="1st degree: Impaired" info="Impaired"/><element name="2nd degree: Stunned" info="Stunned"/>
    <element name="3rd degree: Asleep" info="Asleep"/><element name="Resisted by: Will" info="Will"/>
  </elements></power>
  <power name="Glaze: Immunity 30" summary="Will Effects"/>
</otherpowers></power>
<power name="Tongs: Strength-based Damage 3" summary="DC 22" range="10ft." active="yes"/>
<power name="Refire: Regeneration 5" active="yes"/>
<power name="Flue: Teleport 3" active="yes"/>
<power name="Potter's Luck" summary="Something homemade" active="yes"/>
"""
ATTACKS = """
<attack name="Cinder: Damage 9" attack="+8" dc="24" crit="18-20"/>
<attack name="Smother: Burst Area Affliction 8" attack="+2" dc="18" crit="20"/>
<attack name="Tongs: Strength-based Damage 3" attack="+6" dc="22" crit="20"/>
<attack name="Grab" attack="+5" dc="14" crit="20"/>
"""


def hero(name="Kiln Témoin", nature="normal", powers=POWERS, attacks=ATTACKS, more=""):
    abilities = "".join(
        f'<attribute name="{ability}" text="{rank}" base="0" modified="{rank}"/>'
        for ability, rank in zip(ABILITIES, (4, 3, 2, 1, 5, 0, -1, 2), strict=True)
    )
    defenses = "".join(
        f'<defense name="{defense}" text="{rank}" modified="{rank}" impervious="{4 * (rank == 9)}"/>'
        for defense, rank in zip(DEFENSES, (7, 8, 6, 9, 5), strict=True)
    )
    return f"""<character name="{name}" playername="{PLAYER}" nature="{nature}">
<powerlevel value="9"/><attributes>{abilities}</attributes><defenses>{defenses}</defenses>
<initiative total="+6"/><skills><skill name="Stealth" value="+7"/><skill name="Treatment" value="-"/></skills>
<advantages><advantage name="Defensive Roll 2" ranks="2"/><advantage name="Evasion" ranks="2"/></advantages>
<powers>{powers}</powers><attacks>{attacks}</attacks>{more}</character>"""


def document(*characters):
    body = "".join(characters or [hero()])
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<document><public>\n{body}\n</public></document>'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return data.getvalue()


def index_entry(file, more=""):
    statblock = f'<statblock format="xml" folder="statblocks_xml" filename="{file}"/>'
    return f'<character playername="{PLAYER}"><statblocks>{statblock}</statblocks>{more}</character>'


def portfolio(files=None, entries=None, game="Mutants &amp; Masterminds (3rd Edition)", **options):
    files = files or {"1.xml": document()}
    entries = entries or "".join(map(index_entry, files))
    index = f'<document><game name="{game}"/><characters>{entries}</characters></document>'
    return zipped({"index.xml": index} | {f"statblocks_xml/{k}": v for k, v in files.items()}, **options)


def power(key, name, effect, rank, *extras, **system):
    modifiers = {str(place): {"name": extra} for place, extra in enumerate(extras)}
    fields = {"effetsprincipaux": effect, "cout": {"rang": rank}, "extras": modifiers, "activate": True}
    return {"_id": key, "name": name, "type": "pouvoir", "system": fields | system, "effects": []}


def talent(name, rank=0):
    return {"_id": name, "name": name, "type": "talent", "system": {"rang": rank}}


def attack(label, kind, **fields):
    saves = {"dmg": {"type": "robustesse", "effet": "0"}, "affliction": {"type": "volonte", "effet": 10}}
    return {"label": label, "type": kind, "critique": 20, "save": saves, "links": {"pwr": 0}} | fields


def actor(name="Marée"):
    keys = [
        "force",
        "endurance",
        "agilite",
        "dexterite",
        "combativite",
        "intelligence",
        "sensibilite",
        "presence",
    ]
    abilities = {key: {"base": rank, "divers": None, "total": 0} for rank, key in enumerate(keys, 1)}
    abilities["force"]["divers"] = "3"
    bought = {"esquive": 5, "parade": 2, "vigueur": 4, "robustesse": 7, "volonte": 1}
    attacks = [
        attack(
            "Jet ", "combatdistance", isDmg=True, effet=2, critique=19, links={"pwr": "jet", "skill": "aim"}
        ),
        attack("Slap", "combatcontact", isDmg=True, attaque=6, links={"ability": "force"}, mod={"eff": 1}),
        attack(
            "Undertow",
            "area",
            isAffliction=True,
            effet=7,
            repeat={
                "affliction": [
                    {"status": ["slow", "vulnerability"]},
                    {"status": ["stun"]},
                    {"status": ["sleep"]},
                ]
            },
        ),
    ]
    return {
        "name": name,
        "type": "personnage",
        "system": {
            "puissance": 9,
            "caracteristique": abilities,
            "defense": {key: {"base": rank, "total": 0} for key, rank in bought.items()},
            "initiative": {"base": 4},
            "competence": {
                "discretion": {"rang": 4, "autre": 1},
                "combatdistance": {
                    "list": {"1": {"_id": "aim", "label": "Ranged Combat (Water)", "rang": 4}}
                },
            },
            "attaque": {str(place): each for place, each in enumerate(attacks, 1)},
        },
        "items": [
            power("jet", "Water Jet", "Blast 9", 9, "Multiattack", descripteurs={"0": "Ice"}),
            power("shell", "Shell", "Protection", 4, "Impervious 6"),
            power("swim", "Fins", "Swimming 5", 5),
            power("odd", "Tide Tables", "", 2),
            talent("Evasion undefined", 2),
        ],
        "effects": [],
        "ownership": {PLAYER: 3},
        "_stats": {"systemId": "mutants-and-masterminds-3e", "lastModifiedBy": PLAYER},
    }
