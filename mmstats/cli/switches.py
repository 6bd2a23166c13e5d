"""The option that settles a condition of the fighters' conditional traits."""

from collections.abc import Sequence
from typing import Annotated

from mmstats.cli import options
from mmstats.errors import InputError, choice, fold, quoted

_WORDS = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
Switch = Annotated[
    list[str] | None,
    options.option(
        "--switch",
        help='Turn conditional traits on, as in "in darkness"; or NAME=off. Repeatable.',
        metavar="NAME",
        panel="Encounter",
    ),
]
Switches = Annotated[
    list[str] | None,
    options.option(
        "--switch",
        help='Conditional traits: "in darkness=off,on". Repeatable.',
        metavar="NAME=off,on",
        panel="What to vary: a..b, a..b:step or a,b,c",
    ),
]


def listed(texts: Sequence[str] | None) -> dict[str, list[bool]]:
    """The settings that are typed for each name."""
    found: dict[str, list[bool]] = {}
    for text in texts or ():
        name, words = text.rsplit("=", 1) if "=" in text else (text, "on")
        if fold(name) in map(fold, found):
            raise InputError(f"--switch sets {quoted(name)} twice. Give it once.")
        found[name.strip()] = [
            _WORDS[choice(f"setting of the switch {quoted(name)}", word, _WORDS)] for word in words.split(",")
        ]
    return found


def typed(texts: Sequence[str] | None) -> dict[str, bool]:
    found = listed(texts)
    for name in (name for name, settings in found.items() if len(settings) > 1):
        raise InputError(f"--switch takes one setting of {quoted(name)} here. For both, use mmstats compare.")
    return {name: settings[0] for name, settings in found.items()}
