"""Charts for the pages, in the reader's language."""

from collections.abc import Sequence

from markupsafe import Markup

from webapp.rules.messages import Message
from webapp.support.charts import Point, line_chart
from webapp.web.translating import translate


def page_chart(
    title: Message,
    lines: Sequence[tuple[str, Sequence[Point]]],
    x_label: Message,
    y_label: Message,
    y_top: float,
) -> Markup:
    named = [(translate(name), points) for name, points in lines]
    svg = line_chart(translate(title), named, translate(x_label), translate(y_label), y_top=y_top)
    return Markup(svg)  # noqa: S704 (line_chart escapes its text)
