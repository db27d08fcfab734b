"""What stands around the traces: the axes and the legend, and for a notebook the title, the slider and the caption."""

import math
import textwrap

import numpy as np

from boundarylab.catalog import words
from boundarylab.catalog.model import Json
from boundarylab.core.figure.film import Film
from boundarylab.core.figure.stage import CURVE, GRID, INK, MUTED, PAPER, ROOM, Stage, literal

_FONT = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif'
_LINE = "#dde2ea"
_LEGEND = {"itemsizing": "constant", "itemclick": False, "itemdoubleclick": False}
_LETTERS_A_LINE = 72  # They fit a figure of 600 pixels, as in a notebook on a small laptop.
_LINE_HEIGHT = 18


def plot_layout(stage: Stage) -> Json:
    """The plot keeps its shape at any size, so the picture always fills it."""
    across, up = stage.pixel.tolist()
    return {
        "template": {},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "font": {"family": _FONT, "size": 12, "color": MUTED},
        "margin": {"l": 50, "r": 10, "t": 10, "b": 40},
        "xaxis": _axis(stage, 0),
        "yaxis": _axis(stage, 1) | {"scaleanchor": "x", "scaleratio": across / up},
        "showlegend": True,
        "legend": _LEGEND | {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 1.01, "yanchor": "bottom"},
        "hoverlabel": {"namelength": -1},
        "modebar": {"remove": ["sendChartToCloud", "select2d", "lasso2d"]},
    }


def _axis(stage: Stage, index: int) -> Json:
    axis = stage.fit.points.axes[index]
    low, high = (stage.view.x, stage.view.y)[index]
    described = {
        "type": "linear",
        "range": [low, high],
        "constrain": "domain",
        "title": {"text": literal(axis.name, 60), "standoff": 6},
        "automargin": True,
        "gridcolor": GRID,
        "ticks": "",
        "ticklabelstandoff": 3,
        "zeroline": False,
        "showline": True,
        "mirror": True,
        "linecolor": _LINE,
        "exponentformat": "power",
    }
    if axis.ticks:
        places = list(range(0, len(axis.ticks), math.ceil(len(axis.ticks) / 20)))
        return described | {"tickvals": places, "ticktext": [literal(axis.ticks[place], 20) for place in places]}
    if axis.time:
        # Whole days, hours, minutes or seconds. Plotly's own date axis would move them by the reader's time zone.
        parts = next((parts for parts in (1, 24, 1440) if (high - low) * parts > 5), 86_400)
        days = np.unique(np.round(np.linspace(low, high, 11)[1::2] * parts) / parts).tolist()
        return described | {"tickvals": days, "ticktext": [words.date(day, 1 / parts) for day in days]}
    return described


def remarks(stage: Stage, film: Film) -> str:
    hollow = "Hollow points are held out for testing." if stage.fit.points.test.any() else ""
    return f"{hollow} {film.left_out}".strip()


def figure(stage: Stage, film: Film) -> Json:
    """With Plotly's own controls. Plotly wraps no text, so the caption's lines are cut here."""
    plays = len(film.frames) > 1
    above_caption = 112 if plays else 52
    n_lines = max(len(_lines(caption)) for caption in (film.caption, *film.captions))
    said = remarks(stage, film)
    under_title = 80 if said else 40
    margin = {
        "l": 70,
        "r": 30,
        "t": under_title + 30,
        "b": above_caption + _LINE_HEIGHT * n_lines + 12,
    }

    def captioned(caption: str) -> Json:
        text = "<br>".join(map(literal, _lines(caption)))
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xanchor": "left", "yanchor": "top"}
        style = {"showarrow": False, "align": "left", "font": {"size": 13, "color": INK}}
        return {"annotations": [{"text": text, "yshift": -above_caption} | place | style]}

    title = {"text": literal(stage.fit.spec.entry.title), "font": {"size": 16, "color": INK, "weight": 600}}
    title |= {"subtitle": {"text": said, "font": {"size": 12, "color": MUTED}}}
    layout = plot_layout(stage) | captioned(film.caption) | (_controls(film) if plays else {})
    height = int(ROOM[1]) + margin["t"] + margin["b"]
    layout |= {"height": height, "margin": margin}
    layout["xaxis"] |= {"constraintoward": "left"}
    layout["legend"] |= {
        "x": 0,
        "xanchor": "left",
        "yref": "container",
        "y": 1 - under_title / height,
        "yanchor": "top",
    }
    layout["title"] = title | {"xref": "paper", "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 26}}
    frames = [frame | {"layout": captioned(text)} for frame, text in zip(film.frames, film.captions, strict=True)]
    return {"data": film.data, "layout": layout, "frames": frames}


def _lines(caption: str) -> list[str]:
    """An equation stays on one line."""
    joined = caption.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in textwrap.wrap(joined, _LETTERS_A_LINE)]


def _controls(film: Film) -> Json:
    def go_to(frames: list[str | None] | None, ms: int = 0) -> Json:
        how = {"mode": "immediate", "fromcurrent": True, "transition": {"duration": 0}}
        return {"method": "animate", "args": [frames, how | {"frame": {"duration": ms, "redraw": True}}]}

    under_the_plot = {"x": 0, "y": 0, "xanchor": "left", "yanchor": "top", "bordercolor": _LINE}
    buttons = [{"label": "Play"} | go_to(None, film.ms_a_frame), {"label": "Pause"} | go_to([None])]
    menu = {"type": "buttons", "direction": "left", "showactive": False, "buttons": buttons, "pad": {"t": 58}}
    slider = {
        "active": len(film.frames) - 1,
        "steps": [{"label": frame["name"]} | go_to([frame["name"]]) for frame in film.frames],
        "currentvalue": {"prefix": "Step ", "suffix": f" of {film.n_steps}", "xanchor": "right", "offset": 2},
        "pad": {"t": 40, "l": 135},
        "ticklen": 0,
        "minorticklen": 0,
        "activebgcolor": CURVE,
        "transition": {"duration": 0},
    }
    return {"updatemenus": [under_the_plot | menu | {"font": {"color": INK}}], "sliders": [under_the_plot | slider]}
