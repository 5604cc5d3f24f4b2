"""Reads a form's fields from a page, so that a script can send the whole form.

This uses regular expressions, because an HTML parser would take CPU time away from the server.
"""

import re
from html import unescape

FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
INPUT = re.compile(r"<input\b([^>]*)>")
SELECT = re.compile(r"<select\b([^>]*)>(.*?)</select>", re.DOTALL)
OPTION = re.compile(r"<option\b([^>]*)>")
TEXTAREA = re.compile(r"<textarea\b([^>]*)>(.*?)</textarea>", re.DOTALL)
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def form_fields(page, marker='name="start"'):
    """Returns the fields that a browser would send for the first form that contains `marker`."""
    form = next(form for form in FORM.findall(page) if marker in form)
    fields = {}
    for control in map(_attributes, INPUT.findall(form)):
        if _is_sent(control):
            fields[control["name"]] = control.get("value", "")
    for tag, content in SELECT.findall(form):
        options = [_attributes(option) for option in OPTION.findall(content)]
        chosen = next((option for option in options if "selected" in option), options[0])
        fields[_attributes(tag)["name"]] = chosen["value"]
    for tag, text in TEXTAREA.findall(form):
        fields[_attributes(tag)["name"]] = unescape(text.removeprefix("\n"))
    return fields


def _attributes(tag):
    return {name: unescape(value) for name, value in ATTRIBUTE.findall(tag)}


def _is_sent(control):
    if "name" not in control or control.get("type") == "file":
        return False
    return "checked" in control or control.get("type") not in ("checkbox", "radio")
