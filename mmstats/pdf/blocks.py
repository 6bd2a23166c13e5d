"""What a page can hold, besides the blocks that any result prints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mmstats.display import Block, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Section:
    """A heading with a bookmark. A `display.Heading` is the level below."""

    title: str
    new_page: bool = False


@dataclass(frozen=True)
class Figure:
    """A chart that matplotlib draws when the report is typeset. `description` is its alternative text.

    If `captioned`, the description also takes the place of the chart's own title and subtitle,
    and what is left may be given another `height`, in inches.
    """

    draw: "Callable[[], Axes]"
    description: str
    captioned: bool = False
    height: float | None = None


@dataclass(frozen=True)
class Drawing:
    """A chart that typst draws from the shapes of a `Sketch`, under its caption. Its size is in points."""

    caption: str
    width: float
    height: float
    shapes: Sequence[dict[str, Any]]


@dataclass(frozen=True)
class Callout:
    """What a reader in a hurry should take away."""

    title: str
    text: str
    warning: bool = False


@dataclass(frozen=True)
class Stats:
    """A row of large figures, each with its label."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Shaded:
    """A table whose figures are tinted by their `shares`, from 0 to 1, with any `remarks` under them.

    The rows in `headings` are in bold.
    """

    table: Table
    shares: Sequence[Sequence[float]]
    remarks: Sequence[Sequence[str]] = ()
    headings: Sequence[int] = ()


@dataclass(frozen=True)
class Story:
    """How a fight was `won` or not, under a title with an `aside`. A paragraph may have a lead in bold."""

    title: str
    aside: str
    paragraphs: Sequence[tuple[str, str]]
    won: bool


@dataclass(frozen=True)
class Columns:
    """Lists of blocks side by side, in small type if `compact`."""

    columns: "Sequence[Sequence[Piece]]"
    compact: bool = False


@dataclass(frozen=True)
class Small:
    """A note in small type."""

    text: str


@dataclass(frozen=True)
class FinePrint:
    """Blocks in small type, kept on one page."""

    pieces: "Sequence[Piece]"


@dataclass(frozen=True)
class Contents:
    """The list of sections with their pages."""


Piece = (
    Block
    | Section
    | Figure
    | Drawing
    | Callout
    | Stats
    | Shaded
    | Story
    | Columns
    | Small
    | FinePrint
    | Contents
)


@dataclass(frozen=True)
class Document:
    """`kind` stands above the title. With `cover`, the title takes the top of the first page.

    The `answer` stands right under the title.
    """

    kind: str
    title: str
    subtitle: str
    pieces: Sequence[Piece]
    cover: bool = False
    answer: str = ""
