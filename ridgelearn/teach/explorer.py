"""Sliders over a figure: live in JupyterLab, drawn in advance for the book."""

import functools
import os
from collections.abc import Callable

import ipywidgets as widgets
from IPython.display import display

from ridgelearn.teach.figures import bundle, encode, shown_width
from ridgelearn.teach.flipbook import flipbook
from ridgelearn.teach.scene import Position, Scene, Slider


def explore(
    draw: Callable[..., object], alt: str, *, panels: int = 1, **sliders: Slider
) -> None:
    """Show a figure that follows its sliders.

    ``draw`` receives one Axes for each of the ``panels``, then each slider's value
    by keyword. It should plot on those Axes and add no others. ``alt`` describes the
    figure for readers who cannot see it.

    With ``RIDGELEARN_FRAMES=1``, as when the book is built, every position is drawn
    at once and the output needs no kernel.
    """
    scene = Scene(draw, sliders, panels)
    if os.environ.get("RIDGELEARN_FRAMES") == "1":
        still = tuple(slider.still for slider in sliders.values())
        data, metadata = bundle(scene.picture(still), alt)
        data["text/html"] = flipbook(scene, alt)
    else:
        data, metadata = bundle(scene.first, alt)
        data = live(scene, alt)._repr_mimebundle_() | data
    display(data, metadata=metadata, raw=True)


def live(scene: Scene, alt: str) -> widgets.VBox:
    """The scene as a widget that redraws whenever a slider moves."""

    @functools.lru_cache(maxsize=256)
    def jpeg(position: Position) -> bytes:  # six times quicker to make than a PNG
        picture = scene.first if position == scene.start else scene.picture(position)
        return encode(picture, "jpeg", quality=95, subsampling=0)

    def redraw(change: object) -> None:
        image.value = jpeg(tuple(control.index for control in controls))

    width = f"{shown_width(scene.first)}px"
    image = widgets.Image(
        value=jpeg(scene.start),
        format="jpeg",
        layout={"width": width, "max_width": "100%"},
    )
    # An Image widget takes no alt text, so screen readers get an invisible label.
    spoken = widgets.Label(alt, layout={"height": "1px", "width": "1px", "margin": "0"})
    controls = [_control(slider, width) for slider in scene.sliders.values()]
    for control in controls:
        control.observe(redraw, "index")
    return widgets.VBox([spoken, *controls, image])


def _control(slider: Slider, width: str) -> widgets.SelectionSlider:
    return widgets.SelectionSlider(
        options=slider.texts,
        index=slider.start,
        description=slider.label,
        style={"description_width": "13em"},
        layout={"width": width, "max_width": "98%"},
    )
