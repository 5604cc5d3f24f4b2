import pytest

from webapp.cli.main import battleship


@pytest.fixture
def operator(tmp_path, capsys):
    """Runs a command on the app's data folder. Returns its exit code and all that it printed."""

    def run(*words, folder=tmp_path):
        status = battleship([*map(str, words), "--data-dir", str(folder)])
        return status, "".join(capsys.readouterr())

    return run
