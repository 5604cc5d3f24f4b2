#!/usr/bin/env python3
"""Runs battleplayer from a checkout. See docs/command-line.md, or give --help."""

import sys

from webapp.cli.main import battleplayer

if __name__ == "__main__":
    sys.exit(battleplayer())
