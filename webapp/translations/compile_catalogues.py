"""Compiles each .po file here. A wrong placeholder would break a page, so it stops the build."""

import gettext
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


def wrong_placeholders(catalogue: Catalog) -> Iterator[str]:
    form_of = gettext.c2py(catalogue.plural_expr)
    forms = [form_of(count) for count in range(200)]
    for message in catalogue:
        if not (message.id and message.string) or message.fuzzy:
            continue
        english = message.id if isinstance(message.id, str) else message.id[1]
        texts = [message.string] if isinstance(message.string, str) else message.string
        for form, text in enumerate(texts):
            # A form for one number alone, such as Arabic's dual, need not repeat that number.
            implied = {"{count}"} if message.pluralizable and forms.count(form) == 1 else set()
            if text and {*PLACEHOLDER.findall(text), *implied} != {*PLACEHOLDER.findall(english)}:
                yield f"{text!r} must have the same placeholders as {english!r}"


def compile_catalogue(path: Path) -> None:
    with path.open("rb") as source:
        catalogue = read_po(source, abort_invalid=True)
    if faults := [f"{path}: {fault}" for fault in wrong_placeholders(catalogue)]:
        sys.exit("\n".join(faults))
    with path.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, catalogue)


if __name__ == "__main__":
    for each in Path(__file__).parent.glob("*/LC_MESSAGES/messages.po"):
        compile_catalogue(each)
