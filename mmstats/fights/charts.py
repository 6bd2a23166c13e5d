"""Which of a fight's figures each chart draws, and under what title."""

from typing import TYPE_CHECKING, Any

from mmstats.fights.figures import FightFigures

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _captions(result: FightFigures, title: str) -> dict[str, Any]:
    omitted = " Some traits are not modelled." * bool(result._omissions)
    return {
        "title": f"{result.encounter.name}: {title}",
        "subtitle": f"The heroes win {result.win}. {result._method()}{omitted}",
    }


def _length(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    captions = _captions(result, "how long the fight lasts")
    return plots.fight_length(result.rounds, mean=float(result.mean_rounds), ax=ax, **captions)


def _standing(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    going = 1 - result.rounds.sum(axis=1).cumsum()
    shown = result.standing.iloc[: max(int((going > 0.01).sum()) + 1, 2)]
    return plots.standing(shown, result.table["side"], ax=ax, **_captions(result, "who is still standing"))


def _risk(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    return plots.risk(result.table, ax=ax, **_captions(result, "each fighter's risk"))


CHARTS = {"length": _length, "standing": _standing, "risk": _risk}
