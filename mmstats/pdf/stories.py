"""A replay as a report sets it."""

from mmstats.display import plural
from mmstats.fights.replays import Replay
from mmstats.pdf.blocks import Story

_LINES, _BRIEF, _END = 330, 220, 60


def story(replay: Replay, brief: bool = False) -> Story:
    """Initiative takes one line, and a long fight loses its middle."""
    lines, before = list[tuple[int, str]](), ""
    for event, (depth, text) in zip(replay._events, replay._lines, strict=True):
        if event.event == before == "initiative":
            text = f"{lines.pop()[1]} · {text}"
        lines.append((depth, text))
        before = event.event
    if len(lines) > (most := _BRIEF if brief else _LINES):
        # Both cuts fall between actions.
        starts = [at for at, (depth, _) in enumerate(lines) if depth < 2]
        stop = max(at for at in starts if at <= most - _END)
        resume = min(at for at in starts if at >= len(lines) - _END + 1)
        lines[stop:resume] = [(0, f"Left out here: {plural(resume - stop, 'line')}.")]
    return Story(lines)
