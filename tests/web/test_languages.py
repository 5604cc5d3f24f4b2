import re

import pytest

from tests.helpers.site import IN_ROWS, TINY, Visitor, sql, win
from webapp.rules.cells import LOOK_ALIKES
from webapp.support.paths import STATIC, TEMPLATES


@pytest.fixture
def zoe(app):
    return Visitor(app, "fr")


def language_of(page):
    return page.root.get("lang")


def ships(page):
    return [each.text for each in page.all(".enemy .roster bdi")]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("ja, *;q=0.5", "en"),
        ("ja,de-AT;q=0.8,en;q=0.5", "de"),
        ("en-US,en;q=0.9,fr;q=0.8", "en"),
        ("en;q=0.1, ES-419", "es"),
        ("fr;q=0, ru;q=0.2", "ru"),
        ("pt-PT,en;q=0.5", "pt-BR"),
        ("zh", "zh-Hans"),
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"),
        ("zh-TW,zh;q=0.9,en-US;q=0.8", "en"),
        ("zh-Hant-HK,en", "en"),
        ("zh-TW,zh-CN;q=0.9,en;q=0.8", "zh-Hans"),
        ("zh-TW", "zh-Hans"),
        ("../x,;;q=,de-CH-1996", "de"),
    ],
)
def test_the_first_visit_follows_the_browser(app, header, language):
    page = Visitor(app, header).get("/")
    assert (language_of(page), page.response.headers["Content-Language"]) == (language, language)


def test_the_menu_names_each_language_in_itself_and_is_remembered(zoe):
    page = zoe.get("/history")
    assert {"English", "Deutsch", "Русский", "العربية"} < set(page.text("footer option").split())
    url, fields = page.form(".languages button", {"language": "ar"})
    page = zoe.post(url, fields, headers={"Referer": "http://localhost/history"})
    assert (page.url, language_of(page), page.root.get("dir")) == ("/history", "ar", "rtl")
    assert page.one("footer [selected]")["value"] == "ar"
    assert language_of(zoe.get("/nowhere")) == "ar"
    assert page.press(".languages button", language="xx").code == 422


def test_a_page_varies_with_the_language_and_a_static_file_does_not(zoe):
    page = zoe.get("/how-to-play")
    assert {"accept-language", "cookie"} <= page.response.vary.as_set()
    sheet = zoe.client.get(page.all("[rel=stylesheet]")[0]["href"])
    assert sheet.vary.as_set() <= {"accept-encoding"}


def test_two_friends_read_one_game_each_in_their_own_language(app, zoe):
    typed = {"ships-0-title": "Cruiser 1", "player": "Zoé"}
    host = zoe.start(IN_ROWS | typed, mode="friend", turn="again")
    guest = Visitor(app, "ru").get(host.one("#invite")["href"]).press("[name=start]", IN_ROWS)
    host = host.reload().fire_all(["D1", "D2", "D3"]).press("[value=good_luck]")
    guest = guest.reload()
    assert (ships(host)[0], ships(guest)[0]) == ("Cruiser 1", "Cruiser 1")
    assert ("Sous-marin" in host.text(".log"), "Подлодка" in guest.text(".log")) == (True, True)
    assert (host.text("#said b"), guest.text("#said")) == ("Bonne chance !", "Zoé: Удачи!")


def test_a_typed_name_stays_as_typed_even_if_it_is_the_english_name(app, zoe):
    solo = {"mode": "solo"} | TINY | {"width": "2", "height": "1"}  # So the setups are the same.
    typed, standard = (
        zoe.start(solo | {"ships-4-title": "Destroyer"}),
        Visitor(app, "fr").start(solo),
    )
    assert ships(typed.reload()) == ["Destroyer"] != ships(standard.reload())


@pytest.mark.parametrize(
    ("host", "guest", "typed"), [("en", "fr", "Porte-avions"), ("fr", "en", "Carrier")]
)
def test_a_typed_name_may_be_a_standard_name_of_another_language(app, host, guest, typed):
    waiting = Visitor(app, host).start({"ships-1-title": typed}, mode="friend")
    game = Visitor(app, guest).start(url=waiting.one("#invite")["href"])
    assert ships(game)[:2] == [typed, typed]
    assert Visitor(app, guest).start({"ships-1-title": typed}).code == 422


def test_the_menu_leads_back_to_the_rooms_after_a_wrong_code(zoe):
    refused = zoe.get("/rooms").press("[name=find]", code="0")
    url, fields = refused.form(".languages button")
    back = zoe.post(url, fields, headers={"Referer": f"http://localhost{refused.url}"})
    assert (back.code, back.url) == (200, "/rooms")


def test_markup_and_braces_in_a_name_stay_text(zoe):
    name = '"><i>{ship}&amp;'
    page = zoe.get("/new").press("[name=preview]", {"ships-0-title": name})
    assert name in page.one("#ships-0-start")["aria-label"]
    assert not page.all("main i")


@pytest.mark.parametrize("names", [{}, {"ships-0-title": "Le Redoutable"}])
def test_a_classic_game_earns_a_trophy_whatever_its_ships_are_called(app, zoe, names):
    win(app, zoe.start(names))
    assert len(zoe.get("/history").records()) == 1


def test_a_form_and_a_remembered_setup_follow_a_change_of_language(zoe):
    french = zoe.get("/new")
    assert french.one("#ships-0-title")["value"] == "Porte-avions"
    french.press(".languages button", language="en")
    assert ships(french.press("[name=start]", {"ships-1-title": "Bob"}))[:2] == ["Carrier", "Bob"]
    french.press(".languages button", language="fr")
    assert ships(zoe.start())[:2] == ["Porte-avions", "Bob"]


def test_a_setup_that_release_1_remembered_gets_the_readers_names(app, zoe):
    zoe.start()
    old = """json_set(json_remove(value, '$."ships-0-code"'), '$."ships-0-title"', 'Carrier')"""
    assert sql(app, f"UPDATE session_values SET value = {old} WHERE name = 'setup' RETURNING 1")
    assert ships(zoe.start())[0] == "Porte-avions"


def test_counts_dates_and_lists_follow_the_language(app, clock):
    clock.set("2030-03-01T12:00:00")
    ivan = Visitor(app, "ru")
    page, tallies = ivan.start(mode="solo"), []
    for cell in ("A1", "A2", "A3", "A4", "A5"):
        page = page.fire(cell)
        tallies.append(page.text("#tally"))
    assert tallies[::2] == ["1 выстрел", "3 выстрела", "5 выстрелов"]
    assert ") и " in page.text(".rules-line")
    clock.advance(minutes=3)
    assert "3 минуты назад" in ivan.get("/").text(".games")
    assert ivan.get("/daily").text(".poster time") == "1 мар. 2030 г."


def test_a_constant_in_a_template_follows_the_language_too(app, ann, zoe):
    pages = [win(app, each.start(TINY)).visitor.get("/history") for each in (zoe, ann)]
    assert ["100%" in page.text("#finished, p.quiet") for page in pages] == [False, True]


def test_in_arabic_a_value_keeps_its_own_direction(app):
    page = Visitor(app, "ar").get("/validate").press("Check", text="a b\n21\naa\nb.")
    assert "\u20682 1\u2069" in page.text(".problems")


@pytest.mark.parametrize("typed", ["ｂ７", "B٧", "۷b", "в7", "В7。", "\u2068B7\u2069"])
def test_a_cell_can_be_typed_on_any_keyboard(ann, typed):
    assert ann.start(mode="solo").fire(typed).text(".log").startswith("You: B7 ")


def test_the_scripts_know_the_same_look_alikes_as_the_rules():
    script = (STATIC / "js/grid.js").read_text("utf-8")
    assert f'["{"".join(LOOK_ALIKES)}", "{"".join(LOOK_ALIKES.values())}"]' in script


def test_each_sentence_that_a_script_asks_for_is_on_a_page():
    def found(pattern, paths):
        return {key for path in paths for key in re.findall(pattern, path.read_text("utf-8"))}

    asked = found(r'\bsay\("([\w-]+)"', STATIC.glob("js/*.js"))
    assert len(asked) > 10
    assert asked <= found(r"data-say-([\w-]+)=", TEMPLATES.rglob("*.html"))
