"""Every message is marked, and every catalogue is complete."""

import gettext
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from tests.helpers.elements import parse_html
from tests.helpers.languages import CODES, catalogue
from webapp.support.paths import TEMPLATES

ROOT = Path(__file__).parents[2]
PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


def keys(messages):
    return {(message.context, message.id) for message in messages if message.id}


def faults(messages):
    """Yields what is wrong with a catalogue's translations."""
    form_of = gettext.c2py(messages.plural_expr)
    forms = [form_of(count) for count in range(200)]
    for message in list(messages)[1:]:
        texts = message.string if message.pluralizable else [message.string]
        wanted = set(PLACEHOLDER.findall(message.id[1] if message.pluralizable else message.id))
        if message.fuzzy or not all(texts):
            yield f"Not translated: {message.id}"
        for form, text in enumerate(texts):
            # A form for one number alone, such as Arabic's dual, need not repeat that number.
            implied = {"{count}"} if message.pluralizable and forms.count(form) == 1 else set()
            if text and set(PLACEHOLDER.findall(text)) | implied != wanted:
                yield f"Other placeholders: {text}"


def test_each_catalogue_translates_exactly_the_messages_of_the_site(tmp_path):
    command = ["-m", "babel.messages.frontend", "-q", "extract", "--mapping-file=pyproject.toml"]
    subprocess.run(
        [sys.executable, *command, "-o", tmp_path / "all.pot", "."], cwd=ROOT, check=True
    )
    with (tmp_path / "all.pot").open("rb") as file:
        wanted = keys(read_po(file))
    assert {"ar", "de", "es", "fr", "pt_BR", "ru", "zh_Hans"} <= set(CODES)
    for code in CODES:
        messages = catalogue(code)
        assert keys(messages) ^ wanted == set(), f"{code} is out of date. Run `make messages`."
        assert (messages.fuzzy, list(faults(messages))) == (False, []), code


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "Fire"\nmsgstr ""',
        '#, fuzzy\nmsgid "Fire"\nmsgstr "Feu"',
        'msgid "{cell} hit!"\nmsgstr "{case} touché !"',
        'msgid "{cell} hit!"\nmsgstr "{cell} touché {"',
        'msgid "{count} a"\nmsgid_plural "{count} b"\nmsgstr[0] "un"\nmsgstr[1] "{count} c"',
    ],
)
def test_a_missing_fuzzy_or_mismatched_translation_is_found(entry):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
    assert len(list(faults(read_po((header + entry).splitlines())))) == 1


def test_no_template_has_a_word_outside_a_message():
    """This also covers the branches that no walk through the pages reaches."""
    unmarked = []
    for path in set(TEMPLATES.rglob("*.html")) - set(TEMPLATES.glob("reports/*")):
        tree = Environment().parse(path.read_text("utf-8"))
        calls = [call for call in tree.find_all(nodes.Call) if isinstance(call.node, nodes.Name)]
        marking = (call for call in calls if call.node.name in ("_", "ngettext", "pgettext"))
        marked = {id(argument) for call in marking for argument in call.args}
        texts = [each.value for each in tree.find_all(nodes.Const) if id(each) not in marked]
        texts = [text for text in texts if isinstance(text, str)]
        page = parse_html(" ".join(each.data for each in tree.find_all(nodes.TemplateData)))
        texts += [] if page is None else page.xpath("//text() | //@aria-label | //@alt | //@title")
        unmarked += [text for text in texts if re.match(r"\s*[A-Z][a-z]+\b", text)]
    assert set(unmarked) == {"Home", "End"}  # These are the names of keys, for a script.
