import subprocess
import sys

import pytest
from wasmtime import Engine

from webapp.course.marking.sandbox import building


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Builds an empty component in place of Python, and lists each build."""
    made = []
    monkeypatch.setattr(building, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(building, "_componentize", lambda: made.append(1) or "(component)")
    return made


def test_it_is_built_once_and_again_if_the_cache_is_damaged(builds, tmp_path, capsys):
    for _ in range(2):
        building.load_component(Engine())
    assert (len(builds), capsys.readouterr().err.count("Building")) == (1, 1)
    (cached,) = (tmp_path / "cache").iterdir()
    cached.write_text("junk")
    building.load_component(Engine())
    assert len(builds) == 2


def test_it_still_works_where_the_cache_cannot_be_written(builds, tmp_path, capsys):
    (tmp_path / "cache").write_text("This is not a folder.")
    assert building.load_component(Engine())
    assert (len(builds), "cannot be kept" in capsys.readouterr().err) == (1, True)


@pytest.mark.parametrize("package", ["wasmtime", "componentize_py"])
def test_without_the_extra_check_says_in_one_line_how_to_install_it(package):
    code = (
        f"import sys; sys.modules['{package}'] = None; from webapp.cli.main import battleship; "
        "assert battleship(['--help']) == 0; sys.exit(battleship(['check', 'any.py']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, 'pip install ".[course]"' in line) == (2, True)
