"""HTML elements with BeautifulSoup's names, over lxml, which parses a page 20 times faster."""

from functools import cache

from cssselect import HTMLTranslator
from lxml import etree


def parse_html(text):
    # The parser would drop carriage returns, and tests check that a text box keeps them.
    return Element(etree.HTML(text.replace("\r", "&#13;") or "<html></html>"))


@cache
def _compiled(selector):
    return etree.XPath(HTMLTranslator().css_to_xpath(selector, prefix="descendant::"))


class Element:
    def __init__(self, node):
        self.node, self.name = node, node.tag

    def __getitem__(self, attribute):
        return self.node.attrib[attribute]

    def __getattr__(self, tag):
        """`row.th` is the first `<th>` in the row."""
        if (found := self.node.find(f".//{tag}")) is None:
            raise AttributeError(tag)
        return Element(found)

    def __repr__(self):
        return etree.tostring(self.node, encoding="unicode", method="html", with_tail=False)

    def __eq__(self, other):
        return repr(self) == repr(other)

    __hash__ = None

    @property
    def text(self):
        return self.node.xpath("string()", smart_strings=False)

    @property
    def parent(self):
        return Element(self.node.getparent())

    def get(self, attribute, default=None):
        return self.node.get(attribute, default)

    def has_attr(self, attribute):
        return attribute in self.node.attrib

    def select(self, selector):
        return [Element(node) for node in _compiled(selector)(self.node)]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    def find_parent(self, tag):
        return Element(next(self.node.iterancestors(tag)))
