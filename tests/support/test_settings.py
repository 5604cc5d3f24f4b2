import pytest

from webapp.cli import main
from webapp.support.settings import load_settings

SERVICE = "tcp://192.0.2.1:80"  # Kubernetes sets this for a service called "battleship".


@pytest.mark.parametrize(
    ("variables", "flag", "port"),
    [
        ({}, None, 8000),
        ({"PORT": "1"}, None, 1),
        ({"PORT": "1", "BATTLESHIP_PORT": "2"}, None, 2),
        ({"PORT": "1", "BATTLESHIP_PORT": "2"}, "3", 3),
        ({"BATTLESHIP_PORT": SERVICE}, None, 8000),
        ({"PORT": "1", "BATTLESHIP_PORT": SERVICE}, None, 1),
    ],
)
def test_the_port_comes_from_the_flag_or_either_variable(monkeypatch, variables, flag, port):
    monkeypatch.delenv("PORT", raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert load_settings({"PORT": flag})["PORT"] == port


@pytest.mark.usefixtures("app")
def test_a_command_that_does_not_listen_ignores_a_bad_port(monkeypatch, tmp_path):
    monkeypatch.setenv("BATTLESHIP_PORT", "http")
    assert main.battleship(["stats", "--data-dir", str(tmp_path)]) == 0
