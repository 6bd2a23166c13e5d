"""Characters in Hero Lab's XML. Its totals are those of the powers that were on at export."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from mmstats.characters import names
from mmstats.characters.character import Character
from mmstats.characters.notes import UNREAD, noted
from mmstats.errors import InputError, at
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.complications import read_weaknesses
from mmstats.importers.common.creatures import with_followers
from mmstats.importers.common.other_programs import few, integer, plain, without_vehicles
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.hero_lab import totals
from mmstats.importers.hero_lab.attacks import read_attacks
from mmstats.importers.hero_lab.equipment import read_gear
from mmstats.importers.hero_lab.nodes import NONE, Node, figures
from mmstats.importers.hero_lab.powers import Powers
from mmstats.rules.traits import ABILITIES, DEFENSES

_GAMES = re.compile(
    r"Pathfinder|Starfinder|Shadowrun|Savage Worlds|Call of Cthulhu|World of Darkness|d20 System"
)
_NATURES = ("", "normal", "minion", "sidekick", "construct")
_MOST_UNREAD = 20


def read_hero_lab(documents: Sequence[tuple[Element, Sequence[Element]]]) -> list[Character]:
    """Each document comes with those of its minions, which it may or may not hold itself."""
    characters, vehicles, unread = list[Character](), list[str](), list[str]()
    for document, minions in documents:
        family = [each for top in _characters(document, unread) for each in _with_followers(top, "")]
        held = {each["name"] for each, owner in family if owner}
        for minion in (each for root in minions for each in _characters(root, unread)):
            if minion["name"] not in held:
                followers = list(_with_followers(minion, family[0][0]["name"] or "another character"))
                family += followers
                held |= {each["name"] for each, _ in followers[1:]}
        members: list[tuple[Character, str, str]] = []
        for node, owner in family:
            name = node["name"][:80]
            if re.search("vehicle|headquarter", _nature(node)):
                vehicles.append(name or "unnamed")
                continue
            _check_game(node.element, document)
            with at(name or "a character"):
                members.append((assembled(_draft(node, name, owner)), node["name"], owner))
        characters += _households(members)
    if not characters and not vehicles:
        raise InputError("it holds no characters.")
    notes = [f"{UNREAD}{each}" for each in dict.fromkeys(unread)][:_MOST_UNREAD]
    return noted(without_vehicles(characters, vehicles), notes)


def _households(members: list[tuple[Character, str, str]]) -> list[Character]:
    """Each comes with its name and its owner's. A follower that a trait accounts for goes with its owner."""
    found: list[Character] = []
    taken: list[Character] = []
    for character, name, _ in members:
        if not any(character is each for each in taken):
            followers = [each for each, _, owner in members if owner == (name or "another character")]
            whole, brought = with_followers(character, [each for each in followers if each is not character])
            found.append(whole)
            taken += brought
    return found


def _nature(character: Node) -> str:
    return " ".join(character[key] for key in ("nature", "type", "role")).lower()


def _characters(root: Element, unread: list[str]) -> list[Node]:
    if root.tag != "document" or root.find("public") is None:
        raise InputError("this XML is not an export of Hero Lab, the only XML that mmstats reads.")
    public = Node(root).first("public")
    if not (found := public.hand_over("character")):
        raise InputError("it holds no characters.")
    unread += public.unread()
    return list(map(Node, found))


def _with_followers(character: Node, owner: str) -> Iterator[tuple[Node, str]]:
    yield character, owner
    for minions in character.all("minions"):
        for each in few("the list of minions", minions.hand_over("character")):
            yield from _with_followers(Node(each), character["name"] or "another character")


def _check_game(character: Element, document: Element) -> None:
    if any(each.get("name", "").strip().lower() == "parry" for each in character.findall("defenses/defense")):
        return
    if character.find("powerlevel") is None:
        game = _GAMES.search(document.findtext("public/program/programinfo", ""))
        raise InputError(
            f"this Hero Lab file is for {game[0] if game else 'another game'}, not Mutants & Masterminds."
        )
    if any(each.get("name") in ("Reflex", "Constitution") for each in character.iter()):
        raise InputError(
            "this is a second edition sheet. mmstats reads the third edition; convert the character first."
        )


def _draft(character: Node, name: str, owner: str) -> Draft:
    nature = _nature(character)
    draft = Draft(name=name, minion="minion" in nature or bool(owner and "sidekick" not in nature))
    draft.sources |= {"name": character.quoted("name")} if name else {}
    draft.sources |= {"minion": character.quoted("nature", "type")} if draft.minion else {}
    if owner:
        kind = "minion" if draft.minion else "sidekick"
        draft.notes.append(f"It comes with {owner[:80]}, and is taken to be one {kind}.")
    elif character["nature"].lower() not in _NATURES:
        draft.unread.append(character.quoted("nature"))
    draft.notes += ["The export gives no name."] * (not name)
    _read_level(draft, character)
    _read_totals(draft, character)
    _read_skills(draft, character)
    _read_advantages(draft, character)
    troubles = (
        f"{each.get('name', '')}: {each.findtext('description', '')}"
        for each in character.element.findall("complications/complication")
    )
    read_weaknesses("\n".join(map(plain, troubles)), draft)
    powers = Powers(draft, character)
    armor = read_gear(draft, character, powers)
    powers.report()
    read_attacks(draft, character, powers)
    # Advantages after a Benefit would be taken for the rest of its name.
    draft.advantages.sort(key=lambda each: each.startswith("Benefit"))
    totals.compare_toughness(draft, powers.changes, armor)
    totals.compare_initiative(draft, powers.changes)
    totals.compare_skills(draft, character, powers.changes)
    totals.compare_points(draft, character)
    draft.unread += character.unread()
    return draft


def _read_level(draft: Draft, character: Node) -> None:
    level, resources = character.first("powerlevel"), character.first("resources")
    others = figures(f"{level['text']} {resources['currentpl']}")
    if value := level["value"] or resources["currentpl"]:
        draft.pl = integer("the power level", value)
        draft.sources["pl"] = level.quoted("value") if level["value"] else resources.quoted("currentpl")
        # For an NPC the two others may differ from each other.
        if others and draft.pl not in others:
            draft.disagreements.append(f"the PL is given as {draft.pl}, which is used, and as {others[0]}")


def _read_totals(draft: Draft, character: Node) -> None:
    if (initiative := character.first("initiative"))["total"]:
        draft.totals["initiative"] = integer("initiative", initiative["total"])
        draft.sources["initiative"] = initiative.quoted("total")
    for path, known, found in (
        ("attributes/attribute", ABILITIES, draft.abilities),
        ("defenses/defense", DEFENSES, draft.totals),
    ):
        for each in character.all(path):
            name, source = each["name"].lower(), each.quoted("name", "text", "modified")
            if name not in known or name in found:
                draft.unread.append(source)
                continue
            found[name], draft.sources[name] = _total(draft, each, name), source
            if name in DEFENSES:
                _read_impervious(draft, each, name)


def _total(draft: Draft, node: Node, name: str) -> int | str:
    text = node["text"].lower()
    if "immun" in text:
        return "immune"
    if text and text in NONE:
        return "absent"
    total = integer(name.title(), node["modified"])
    if text and total not in figures(text):
        draft.disagreements.append(
            f"{name.title()} is {total}, which is used, but is shown as {node['text'][:20]}"
        )
    return total


def _read_impervious(draft: Draft, defense: Node, name: str) -> None:
    rank = integer(f"Impervious {name.title()}", defense["impervious"] or 0)
    if rank and name in ("dodge", "parry"):
        draft.not_modelled.append(f"Impervious {name.title()} {rank}")
    elif rank:
        field = "impervious" if name == "toughness" else f"impervious_{name}"
        draft.traits[field], draft.sources[field] = rank, defense.quoted("name", "impervious")


def _read_skills(draft: Draft, character: Node) -> None:
    trained = []
    for each in character.all("skills/skill"):
        # Of two figures, the first has every power on.
        name, total, ranks = each["name"][:80], each["value"].partition("/")[0], figures(each["base"])[:1]
        if total in NONE and not any(ranks):
            continue
        # "Expertise (AWE): Tracking" names the ability that it uses, which its total holds.
        name = re.sub(r" ?\([A-Z]{3}\)(?=:)", "", name)
        try:
            names.skill("skill", name)
        except InputError:
            draft.unread.append(each.quoted("name", "value"))
            continue
        draft.skills[name] = (ranks[0], None) if total in NONE else (None, integer("a skill's value", total))
        trained += [f"{each['name'][:80]} {total}"] * (any(ranks) or not each["base"])
    draft.sources |= {"skills": ", ".join(trained)} if trained else {}


def _read_advantages(draft: Draft, character: Node) -> None:
    listed = character.all("advantages/advantage")
    for each in listed:
        name, ranks = each["name"], each["ranks"]
        if not re.match(r"[^\W\d]", name):
            draft.unread.append(each.quoted("name", "ranks"))
            continue
        if name.startswith("Benefit"):
            # Its kind follows a comma, and bears on no fight. Its ranks count in the cost.
            name = f"Benefit {int(each.cost or 0) or (figures(name) or [1])[0]}"
        if not re.match(r"[^:]*\d", name) and ranks not in ("", "0", "1"):
            head, colon, subject = name.partition(":")
            name = f"{head} {integer('an advantage rank', ranks)}{colon}{subject}"
        rank = (figures(name.partition(":")[0].replace("-", " ")) or [1])[0]
        if (each.cost or 0) > rank:
            draft.disagreements.append(f"{name[:80]} costs {each.cost:g} points, but is read as rank {rank}")
        draft.advantages.append(name)
    draft.sources |= {"advantages": ", ".join(each["name"] for each in listed)} if listed else {}
