import subprocess
import sys

import pytest

from tests.helpers.servers import ROOT


@pytest.fixture
def script(tmp_path):
    """Runs battleserver.py or battleplayer.py from another folder. No run may show a traceback."""

    def run(name, *flags, typed="", python=()):
        command = [sys.executable, *python, ROOT / f"{name}.py", *flags]
        done = subprocess.run(
            command,
            input=typed,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert "Traceback" not in done.stderr
        return done

    return run
