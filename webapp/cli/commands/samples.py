"""Write fresh game files, valid and faulty, and an answers.csv. It overwrites nothing."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

from webapp.course.samples import samples
from webapp.course.uploads.spreadsheet import to_csv
from webapp.support.errors import CommandError
from webapp.support.output_files import writing
from webapp.support.terminal import printable

ANSWERS = "answers.csv"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="made if it does not exist")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="default: a new one, which is printed"
    )


def command(options: Namespace) -> int:
    folder = options.folder
    seed = Random().randrange(10**6) if options.seed is None else options.seed
    made = samples(Random(seed))
    files = {sample.file: sample.text.encode() for sample in made}
    # Students' programs read this one, and it has no accents, so it gets no byte-order mark.
    files[ANSWERS] = to_csv([("file", "verdict", "reason"), *(each[:3] for each in made)], "utf-8")
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise CommandError(f"{folder / taken[0]} exists, so nothing was written. Name a new folder")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                file.write(content)
    print(printable(f"Wrote {len(made)} game files and {ANSWERS} to {folder}, from seed {seed}."))
    return 0
