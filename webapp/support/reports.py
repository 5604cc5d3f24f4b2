"""Renders a report: one HTML page that needs no other file, and no server."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from webapp.support.paths import TEMPLATES
from webapp.support.terminal import printable


def render_report(name: str, **values: object) -> bytes:
    loader = FileSystemLoader(TEMPLATES / "reports")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["printable"] = printable
    return pages.get_template(name).render(values).encode(errors="backslashreplace")
