"""A figure that depends on sliders, and can be redrawn quickly at any position."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ridgelearn.teach.figures import DPI, photograph

Position = tuple[int, ...]  # the index of each slider's value


class Slider:
    """A labelled list of values to slide through, beginning at ``start``.

    Where it cannot move, as in the PDF, it stands at ``still`` (by default ``start``).

    >>> Slider("penalty α", [0, 0.1, 1e4], start=0.1).texts
    ['0', '0.1', '10,000']
    """

    def __init__(
        self,
        label: str,
        values: Iterable[float | str],
        start: float | str | None = None,
        still: float | str | None = None,
    ) -> None:
        self.label = label
        self.values = list(values)
        if not self.values:
            raise ValueError(f"slider {label!r} has no values; give at least one")
        for name, at in [("start", start), ("still", still)]:
            if at is not None and at not in self.values:
                raise ValueError(f"{name}={at!r} is not among the values of {label!r}")
        self.start = 0 if start is None else self.values.index(start)
        self.still = self.start if still is None else self.values.index(still)
        self.texts = [_text(value) for value in self.values]


def _text(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


class Scene:
    """One figure, kept alive so that only its contents are made anew."""

    def __init__(
        self, draw: Callable[..., object], sliders: dict[str, Slider], panels: int
    ) -> None:
        self.draw = draw
        self.sliders = sliders
        self.start = tuple(slider.start for slider in sliders.values())
        self.canvas = FigureCanvasAgg(Figure(dpi=DPI))
        self.axes = self.canvas.figure.subplots(1, panels, squeeze=False)[0]
        # Lay out once. Doing so at each move is slow, and makes the axes jump about.
        self.draw(*self.axes, **self.values(self.start))
        self.canvas.figure.draw_without_rendering()
        self.canvas.figure.set_layout_engine("none")
        self.scales: list[tuple] = []
        self.first = self.picture(self.start)

    def __len__(self) -> int:
        return math.prod(len(slider.values) for slider in self.sliders.values())

    def positions(self) -> Iterator[Position]:
        """Every position of the sliders, the last slider changing fastest."""
        return itertools.product(*(range(len(s.values)) for s in self.sliders.values()))

    def values(self, position: Position) -> dict[str, float | str]:
        """The keyword arguments that ``draw`` receives at a position."""
        pairs = zip(self.sliders.items(), position, strict=True)
        return {name: slider.values[index] for (name, slider), index in pairs}

    def picture(self, position: Position) -> Image.Image:
        """Draw the figure at a position."""
        for ax in self.axes:
            _wipe(ax)
        self.draw(*self.axes, **self.values(position))
        self._paint_empty_axes()
        for ax in self.axes:
            skipped: list[Artist] = [ax.patch, ax.xaxis, ax.yaxis]
            skipped += [] if ax.axison else ax.spines.values()
            for artist in sorted(ax.get_children(), key=Artist.get_zorder):
                if artist not in skipped:
                    ax.draw_artist(artist)
        return photograph(self.canvas)

    def _paint_empty_axes(self) -> None:
        """Ticks and labels are most of the work, so reuse them while they hold."""
        figure, scales = self.canvas.figure, [_scales(ax) for ax in self.axes]
        if scales == self.scales:
            self.canvas.restore_region(self.background)
            return
        figure.draw_artist(figure.patch)
        for ax in self.axes:
            for artist in (ax.patch, ax.xaxis, ax.yaxis) if ax.axison else ():
                ax.draw_artist(artist)
        self.scales = scales
        self.background: object = self.canvas.copy_from_bbox(figure.bbox)


def _scales(ax: Axes) -> tuple:
    """What decides how an empty Axes looks."""
    look: list[object] = [ax.get_position().bounds, ax.get_facecolor(), ax.axison]
    for axis in (ax.xaxis, ax.yaxis):
        ticks = list(axis.get_majorticklocs())
        look += [axis.get_label_text(), axis.get_scale(), *axis.get_view_interval()]
        look += [ticks, axis.get_major_formatter().format_ticks(ticks)]
        look += [axis.label.get_color(), list(axis.get_minorticklocs())]
        look += [axis.get_tick_params(which) for which in ("major", "minor")]
    return tuple(look)


def _wipe(ax: Axes) -> None:
    """Remove what was plotted. Unlike ``ax.clear``, keep the costly ticks."""
    plotted = [*ax.lines, *ax.collections, *ax.patches, *ax.texts, *ax.images]
    for artist in [*plotted, *ax.artists, *filter(None, [ax.get_legend()])]:
        artist.remove()
    ax.containers.clear()
    ax.set_title("")
    ax.set_prop_cycle(None)
    ax.relim()
    ax.set_autoscale_on(True)
