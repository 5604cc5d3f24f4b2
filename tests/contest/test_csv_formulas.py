from webapp.cli import main


def test_a_bots_last_words_do_not_become_a_formula(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.py").write_text("raise SystemExit('a;=1+1;b')")
    flags = "--rules=quick --games=1 --strategy=sweep --jobs=1 --bot=x=x.py --csv=out.csv"
    main.battleship(["bench", *flags.split()])
    assert "a;'=1+1;b" in (tmp_path / "out.csv").read_text()
