"""Which of a fight's figures each chart draws, and under what title."""

from typing import TYPE_CHECKING, Any

from mmstats.characters.scenes import USUAL_ENDINGS
from mmstats.fights.events import ENDINGS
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
    rounds = result.rounds
    if result._undecided is not result.stalemate:
        undecided = result._endings_by_round[USUAL_ENDINGS[-1]]
        rounds = rounds.assign(stalemate=undecided, called_off=rounds["stalemate"] - undecided)
    return plots.fight_length(rounds, mean=float(result.mean_rounds), ax=ax, **captions)


def _standing(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    going = 1 - result.rounds.sum(axis=1).cumsum()
    shown = result.standing.iloc[: max(int((going > 0.01).sum()) + 1, 2)]
    fighters = zip(result.encounter.names, result.encounter.fighters, strict=True)
    late = [name for name, each in fighters if each.arrives is not None]
    captions = _captions(result, "who is still standing")
    return plots.standing(shown, result.table["side"], late=late, ax=ax, **captions)


def _risk(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    return plots.risk(result.table, ax=ax, **_captions(result, "each fighter's risk"))


def _endings(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats import plots

    table = result.endings
    table = table[(table["simulated"] > 0) | ~table.index.isin(USUAL_ENDINGS)]
    names = [name for each in ENDINGS for name in table.index[table["result"] == each]]
    rounds, captions = result._endings_by_round.to_pandas()[names], _captions(result, "how it ends")
    return plots.endings(rounds, table["result"], undecided=USUAL_ENDINGS[-1], ax=ax, **captions)


def _field(result: FightFigures, ax: "Axes | None") -> "Axes":
    from mmstats.fights.maps import opening_map

    return opening_map(result.encounter, ax)


CHARTS = {"length": _length, "standing": _standing, "risk": _risk, "endings": _endings, "field": _field}
