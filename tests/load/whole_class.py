"""Times `battleship check` on one correct submission, and on classes of 200.

python -m tests.load.whole_class
"""

import subprocess
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.course.marking.test_variants import RUNS, VARIANTS
from tests.helpers.servers import BATTLESHIP
from tests.helpers.students import LENIENT, OURS, changed

MISTAKEN = [changed(old, new) for _, old, new in VARIANTS]
ENDLESS = changed(RUNS, "while True:\n        pass")
CLASSES = {
    "one correct": [OURS],
    "200 correct": [LENIENT] * 200,
    "200 with a mistake, ten of them an endless loop": [
        *islice(cycle(MISTAKEN), 190),
        *[ENDLESS] * 10,
    ],
}

if __name__ == "__main__":
    for name, sources in CLASSES.items():
        with TemporaryDirectory() as folder:
            for number, source in enumerate(sources):
                Path(folder, f"student{number}.py").write_text(source)
            started = time.perf_counter()
            subprocess.run([*BATTLESHIP, "check", folder], stdout=subprocess.DEVNULL, check=False)
            print(f"{name}: {time.perf_counter() - started:.1f} s")
