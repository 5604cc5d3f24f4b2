"""Every message is marked, and every catalogue is complete."""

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
from webapp.translations.compile_catalogues import compile_catalogue, wrong_placeholders

ROOT = Path(__file__).parents[2]


def keys(messages):
    return {(message.context, message.id) for message in messages if message.id}


def untranslated(messages):
    return [
        each.id
        for each in messages
        if each.fuzzy or not all(each.string if each.pluralizable else [each.string])
    ]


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
        assert [*untranslated(messages), *wrong_placeholders(messages)] == [], code


HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'


@pytest.mark.parametrize("entry", ['msgid "A"\nmsgstr ""', '#, fuzzy\nmsgid "A"\nmsgstr "B"'])
def test_a_missing_or_fuzzy_translation_is_found(entry):
    assert untranslated(read_po((HEADER + entry).splitlines())) == ["A"]


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "{cell} hit!"\nmsgstr "{case} touche !"',
        'msgid "{cell} hit!"\nmsgstr "{cell} touche {"',
        'msgid "{count} a"\nmsgid_plural "{count} b"\nmsgstr[0] "un"\nmsgstr[1] "{count} c"',
    ],
)
def test_a_wrong_placeholder_stops_the_build(entry, tmp_path):
    (tmp_path / "messages.po").write_text(HEADER + entry)
    with pytest.raises(SystemExit, match="must have the same placeholders"):
        compile_catalogue(tmp_path / "messages.po")
    assert not (tmp_path / "messages.mo").exists()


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
