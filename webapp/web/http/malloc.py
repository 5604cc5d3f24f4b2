"""Tunes glibc's malloc for the bots, which create and free arrays of megabytes all the time."""

import ctypes
import platform

MEGABYTE = 2**20
# The parameters of mallopt(3).
TRIM_THRESHOLD, MMAP_THRESHOLD, ARENA_MAX = -1, -3, -8


def tune() -> None:
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(ARENA_MAX, 1)  # Otherwise each thread keeps the most memory that it ever used.
        # Otherwise a review spends a third of its time returning memory and requesting it again.
        mallopt(MMAP_THRESHOLD, 8 * MEGABYTE)
        mallopt(TRIM_THRESHOLD, 24 * MEGABYTE)
