"""A fit's figure as one HTML file, which holds Plotly too and asks nothing of any server."""

import html
from importlib.resources import files
from string import Template

from plotly.offline import get_plotlyjs

from boundarylab.core.figure.film import Film, to_json
from boundarylab.core.figure.layout import plot_layout, remarks
from boundarylab.core.figure.stage import Stage


def write_web_page(title: str, stage: Stage, film: Film) -> str:
    """The caption and the controls are the page's own: unlike Plotly's, they fit a phone and take the keyboard."""
    figure = {
        "data": film.data,
        "layout": plot_layout(stage) | {"dragmode": False},  # So that a finger scrolls the page around it.
        "frames": film.frames,
        "captions": film.captions,
        "nSteps": film.n_steps,
        "duration": film.ms_a_frame,
    }
    width, height = stage.size / stage.pixel
    return Template(files(__package__).joinpath("web_page.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(title),
        shape=f"{height / width:.3f}",
        caption=html.escape(film.caption),
        remarks=html.escape(remarks(stage, film)),
        figure=to_json(figure).decode().replace("<", r"\u003c"),  # No text can then end its script element.
        plotly=get_plotlyjs(),
    )
