"""The colours of charts and reports."""

from collections.abc import Sequence

INK, MUTED, RULE, FAINT, WHITE = "#1c2330", "#586170", "#aab1bb", "#e6e9ed", "#ffffff"
NAVY, BLUE, SKY = "#14375e", "#2a6ea6", "#a3c6e2"
RUST, ORANGE, SAND, TEAL = "#a8430f", "#e08a3c", "#f6cf9f", "#1d7a74"
# Every ramp darkens steadily, so that its order survives in grey.
BLUES = ("#f6f9fb", "#bcd9e8", "#69a8cd", BLUE, NAVY)
ORANGES = ("#fdeedb", SAND, ORANGE, RUST)
HARM = ("#e9eef3", "#f3cd8c", "#dd8443", "#9c3a3c", "#33203f")


def channels(colour: str) -> list[float]:
    """Red, green and blue, from 0 to 1."""
    return [each / 255 for each in bytes.fromhex(colour[1:7])]


def shade(ramp: Sequence[str], share: float) -> str:
    """The colour that lies `share` of the way along a ramp."""
    place = min(max(share, 0), 1) * (len(ramp) - 1)
    step = min(int(place), len(ramp) - 2)
    pairs = zip(channels(ramp[step]), channels(ramp[step + 1]), strict=True)
    return "#" + bytes(round(255 * (low + (place - step) * (high - low))) for low, high in pairs).hex()


def is_light(rgb: Sequence[float]) -> bool:
    """Whether dark text reads better on it than white."""
    return bool(
        sum(each**2.2 * weight for each, weight in zip(rgb, (0.2126, 0.7152, 0.0722), strict=True)) > 0.23
    )
