"""Reads a form's fields from a page, so that a script can send the whole form."""

import re

from tests.helpers.elements import fields_of, parse_html

FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)
CONTROL = re.compile(r"<input[^>]*>|<select.*?</select>|<textarea.*?</textarea>", re.DOTALL)


def form_fields(page, marker='name="start"'):
    """Returns the fields that a browser would send for the first form that contains `marker`."""
    form = next(form for form in FORM.findall(page) if marker in form)
    # Parsing the whole page would take CPU time away from the server that is being measured.
    controls = "".join(CONTROL.findall(form))
    return fields_of(parse_html(controls))
