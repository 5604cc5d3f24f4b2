"""Times the slowest known game files, first alone and then as many as one request allows."""

import time
from string import ascii_lowercase

from tests.helpers.servers import Client
from tests.helpers.zips import zipped
from tests.load.forms import form_fields
from webapp.course.uploads.batch import GameFile
from webapp.course.uploads.verdicts import judge
from webapp.web.forms.uploads import MAX_FILES, MAX_LINES, MAX_TEXT_KB

FLEET = " ".join(ascii_lowercase) + "\n" + "10 " * 26 + "\n"


def different_symbols(count):
    return "".join(chr(0x4E00 + number) for number in range(count))


def in_rows(text, width):
    return "".join(text[start : start + width] + "\n" for start in range(0, len(text), width))


FILES = {
    "a valid 10×10": "a b\n3 2\naaa......b\n.........b\n" + "..........\n" * 8,
    "backticks": "x" + "`" * 65_000 + "x",
    "spaces": "x" + " " * 65_000 + "x",
    "one row of different symbols": FLEET + different_symbols(21_000),
    "255 rows of 255 a": "a\n1\n" + in_rows("a" * 255**2, 255),
    "26×26 different symbols": FLEET + in_rows(different_symbols(676), 26),
    "a column": FLEET + "a\n" * 1_990,
    "an indented column": FLEET + ' "a" \n' * 1_990,
    "a spaced column": FLEET + "a .\n" * 1_990,
    "a column of dashes": "A\n1\n" + "-\n" * 1_990,
    "a long title": "xy\n" * 1_990 + "a\n1\na",
    "a long footer": "a\n1\na\n" + "xy\n" * 1_990,
    "fences": "```\n" * 1_990,
    "blank lines": "a\n1\na" + "\n" * 65_000,
    "spaced rows": FLEET + in_rows("a . b " * 10_000, 600),
    "ellipses": FLEET + in_rows("…" * 21_000 + "a", 250),
    "ragged ships": FLEET + "".join(f"{ascii_lowercase}{'.' * (n % 3)}\n" for n in range(9)),
    "ragged, with no ship": FLEET + "".join("." * (n + 1) + "\n" for n in range(26)),
    "a row too few": FLEET + in_rows((ascii_lowercase * 4)[:90], 10),
    "strays": FLEET + in_rows(ascii_lowercase * 11, 26),
}
ZIPS = {
    "a zip of 40,000 names": lambda: zipped(dict.fromkeys(map(str, range(40_000)), "")),
    "a zip of 10,000 names": lambda: zipped(dict.fromkeys(map(str, range(10_000)), "")),
    "a zip that unpacks to 2 GB": lambda: zipped({f"{n}.txt": b"." * 10**7 for n in range(200)}),
}


def hard_files(port):
    print(f"{'':30}  alone  files  request  page (ms, KB)")
    for name, text in FILES.items():
        data, started = text.encode(), time.perf_counter()
        judge(GameFile(name, text))
        alone = 1000 * (time.perf_counter() - started)
        lines = len(text.splitlines())
        count = min(MAX_FILES, MAX_TEXT_KB * 1024 // len(data), MAX_LINES // lines) or 1
        files = {f"{number}.txt": data for number in range(count)}
        print(f"{name:30}{alone:7.0f}{count:7}{_send(port, files)}")
    for name, make in ZIPS.items():
        print(f"{name:44}{_send(port, {'class.zip': make()})}")
    lines = b"\r\n-" * 1_300_000
    print(f"{'4 MB of line ends':44}{_send(port, {'a.txt': lines})}")


def _send(port, files):
    """Uploads the files. Returns the time and the size of the page, as table columns."""
    with Client(port) as client:
        client.open("/validate")
        fields = form_fields(client.page, 'name="files"')
        started = time.perf_counter()
        status, _, page = client.request("/validate", fields, files)
        taken = 1000 * (time.perf_counter() - started)
    refusal = "" if status == 200 else f"  refused: {status}"
    return f"{taken:9.0f}{len(page) / 1024:6.0f}{refusal}"
