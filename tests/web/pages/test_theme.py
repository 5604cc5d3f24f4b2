def shown(page):
    return page.root.get("data-theme"), page.one("#dark")["media"]


def test_the_button_goes_through_the_themes_and_the_next_page_arrives_in_the_chosen_one(ann):
    seen = []
    for _ in range(3):
        ann.get("/").press("#theme")
        seen.append(shown(ann.get("/history")))
    assert seen == [
        ("dark", "all"),
        ("light", "not all"),
        ("device", "(prefers-color-scheme: dark)"),
    ]


def test_the_button_leads_back_to_its_page_but_never_to_another_site(ann):
    form = ann.get("/daily").form("#theme")
    assert ann.post(*form, headers={"Referer": "http://localhost/daily"}).url == "/daily"
    elsewhere = {"Origin": "http://localhost", "Referer": "http://localhost.test/daily"}
    assert ann.post(*form, headers=elsewhere).url == "/"


def test_an_unknown_theme_is_refused_and_a_damaged_cookie_is_ignored(ann):
    assert ann.get("/").press("#theme", theme="pink").code == 422
    ann.client.set_cookie("battleship-theme", '"><b>')
    assert shown(ann.get("/"))[0] == "device"
