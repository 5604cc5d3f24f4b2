"""Write the files that students get for the assignment. It overwrites nothing."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from webapp.course.starter import starter_files
from webapp.support.output_files import write_new_files
from webapp.support.terminal import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="made if it does not exist")


def command(options: Namespace) -> int:
    files = starter_files()
    write_new_files(options.folder, files)
    print(
        printable(f"Wrote {len(files)} files to {options.folder}. Students begin with README.md.")
    )
    return 0
