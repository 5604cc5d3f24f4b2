"""Finds elements with lxml, and gives them to tests as BeautifulSoup tags.

BeautifulSoup takes five times as long to parse a whole page as the site takes to serve it.
"""

from functools import cache

from bs4 import BeautifulSoup
from cssselect import HTMLTranslator
from lxml import etree


def parse_html(text):
    # The parser would drop carriage returns, and tests check that a text box keeps them.
    return etree.HTML(text.replace("\r", "&#13;") or "<html></html>")


@cache
def _compiled(selector):
    return etree.XPath(HTMLTranslator().css_to_xpath(selector, prefix="descendant::"))


def find(node, selector):
    return _compiled(selector)(node)


def text_of(node):
    return node.xpath("string()", smart_strings=False)


def as_tags(nodes):
    """Each tag has its contents but no parents. `tag.node` is its place in the page."""
    html = [etree.tostring(each, method="html", encoding=str, with_tail=False) for each in nodes]
    tags = list(BeautifulSoup("".join(html), "html.parser").children)
    for tag, node in zip(tags, nodes, strict=True):
        tag.node = node
    return tags


def fields_of(form):
    """Returns the fields that a browser sends for this form node, without the pressed button."""
    fields = {}
    for control in find(form, "[name]"):
        name = control.get("name")
        if control.tag == "select":
            fields[name] = (find(control, "[selected]") or find(control, "option"))[0].get("value")
        elif control.tag == "textarea":
            fields[name] = text_of(control).removeprefix("\r\n").removeprefix("\n")
        elif control.tag == "input":
            needs_tick = control.get("type") in ("checkbox", "radio", "file")
            if "checked" in control.attrib or not needs_tick:
                fields[name] = control.get("value", "")
    return fields
