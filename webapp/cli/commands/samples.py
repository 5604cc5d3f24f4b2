"""Write fresh game files, valid and faulty, and an answers.csv. It overwrites nothing."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

from webapp.course.samples import ANSWERS, write_samples
from webapp.support.terminal import printable


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="made if it does not exist")
    add("--seed", type=int, metavar="N", help="default: a new one, which is printed")


def command(options: Namespace) -> int:
    folder = options.folder
    seed = Random().randrange(10**6) if options.seed is None else options.seed
    count = write_samples(folder, Random(seed))
    print(printable(f"Wrote {count} game files and {ANSWERS} to {folder}, from seed {seed}."))
    return 0
