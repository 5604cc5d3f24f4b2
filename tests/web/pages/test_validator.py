import pytest

CLEAN = "a b\n3 2\n.b.\n.b.\naaa\n"


def validate(visitor, text="", **more):
    return visitor.get("/validate").press("Check", text=text, **more)


def verdicts(page):
    return [result["data-verdict"] for result in page.all("[data-verdict]")]


def test_a_fault_is_explained_and_marked_and_the_text_stays_in_the_box(ann):
    text = "\r\na b\r\n3 2\r\nab.\r\n.b.\r\naaa"
    page = validate(ann, text)
    assert verdicts(page) == ["invalid"]
    assert "the stray one is at line 4, column 1" in page.text(".problems")
    assert page.one(".fault")["data-cell"] == "A1"
    assert page.form("Check")[1]["text"] == text
    assert not page.all("[name=start]")


@pytest.mark.parametrize(
    "text", ["Title\n\na\n2\n  a a .\n  . . .\n  . . a", "a\n1\na….\n#....\n.....\n…..\n….#"]
)
def test_a_marked_cell_is_named_as_its_message_names_it(ann, text):
    page = validate(ann, text)
    places = [tag.text.rstrip(":") for tag in page.soup.select(".problems b")]
    faults = page.soup.select(".fault")
    assert [cell["aria-label"].rsplit(", ", 2)[0] for cell in faults] == places != []
    for cell, place in zip(faults, places, strict=True):
        heading = page.soup.select("th[scope=col]")[int(cell["data-cell"][1:])].text
        assert f"Line {cell.parent.th.text}, column {heading}" == place


def test_every_sample_loads_in_one_click(ann):
    links = ann.get("/validate").all(".samples a")
    assert len(links) == 20
    for link in links:
        assert verdicts(ann.get(link["href"])) == ["valid" if "game" in link.text else "invalid"]
    assert ann.get("/validate?sample=../README.md").code == 404


def test_an_untidy_file_is_valid_after_tidying_unless_strict(ann):
    page = validate(ann, CLEAN.upper())
    assert (verdicts(page), page.text(".verdict")) == (["valid"], "valid after tidying")
    assert page.press("Download the clean file").response.text == CLEAN
    assert verdicts(validate(ann, CLEAN.upper(), strict="y")) == ["invalid"]


@pytest.mark.parametrize(
    ("text", "words"), [("", "empty"), ("\0\1", "binary"), ("." * 70_000, "64 KB")]
)
def test_what_is_not_a_text_file_is_refused(ann, text, words):
    assert words in validate(ann, text).text("[data-verdict=invalid]")


def test_pasted_text_stays_text(ann):
    text = '</textarea><img src=x> "b"\n3 2\n<i>'
    page = validate(ann, text)
    assert page.text("td.lettered") == "< i >"
    assert ">&lt;</td>" in page.response.text
    assert (page.all("img, i"), page.form("Check")[1]["text"]) == ([], text)


def test_a_file_that_fills_its_grid_is_played_as_my_fleet_and_downloads_again(ann):
    text = "a b c d\n2 2 2 3\naab\nccb\nddd\n"
    game = validate(ann, text).press("[name=start]", level="admiral")
    assert (game.status, len(game.cells("fleet", "ship"))) == ("your-turn", 9)
    assert ann.get(f"{game.url}/fleet.txt").response.text == text
    assert game.fire("B2").cells("target", "hit") == ["B2"]


@pytest.mark.parametrize(("width", "playable"), [(2, True), (26, True), (27, False)])
def test_a_grid_of_another_shape_is_invalid_but_playable_within_the_limits(ann, width, playable):
    text = "a\n1\n" + "a".ljust(width, ".")
    page = validate(ann, text)
    assert (verdicts(page), bool(page.all("[name=start]"))) == (["invalid"], playable)
    played = validate(ann, CLEAN).press("[name=start]", text=text)
    assert played.code == (200 if playable else 422)


def test_the_word_cell_is_explained_only_where_a_problem_uses_it(ann):
    page = ann.get("/validate")
    assert "one square" in page.press("Check", text="a\n2\na.\n..").text("#cell-means")
    assert "cell" not in page.press("Check", text=CLEAN).text()
