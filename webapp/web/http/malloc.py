"""Suits glibc's allocator to the bots' tables: megabytes, made and dropped all the time."""

import ctypes
import platform

MEGABYTE = 2**20
# The parameters of mallopt(3).
TRIM_THRESHOLD, MMAP_THRESHOLD, ARENA_MAX = -1, -3, -8


def tune() -> None:
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(ARENA_MAX, 1)  # Or each thread keeps, for itself, the most that it ever needed.
        # Or a third of a review goes on giving pages back to the system and asking for them again.
        mallopt(MMAP_THRESHOLD, 8 * MEGABYTE)
        mallopt(TRIM_THRESHOLD, 24 * MEGABYTE)
