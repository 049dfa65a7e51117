"""The tables and the plots of a report."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

from hwsd_resource._io.display import format_cell, markdown_table


@dataclass(frozen=True)
class Table:
    """Rows of any values, under a title."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __str__(self) -> str:
        return f"{self.title}\n\n{markdown_table(self.header, self.rows)}"


@dataclass(frozen=True)
class Plot:
    """A figure, under a title."""

    title: str
    figure: Figure

    def data_url(self) -> str:
        """The figure as a PNG image that a page can hold in itself."""
        image = io.BytesIO()
        self.figure.savefig(image, format="png", dpi=110)
        return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"


def beside(ours: object, papers: object) -> str:
    """A cell with our figure, and in brackets the paper's, unless that is None."""
    return format_cell(ours) + ("" if papers is None else f" ({format_cell(papers)})")
