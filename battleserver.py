#!/usr/bin/env python3
"""Runs battleserver from a checkout. See docs/command-line.md, or give --help."""

import sys

from webapp.cli.main import battleserver

if __name__ == "__main__":
    sys.exit(battleserver())
