import csv
import io

import pytest
from itsdangerous import URLSafeSerializer

from tests.helpers.site import Visitor, upload
from tests.helpers.zips import unicode_path, zipped

VALID, SHORT = b"a b\n3 2\n.b.\n.b.\naaa\n", b"a b\n3 2\n.b.\n...\naa.\n"
CLASS = {
    "ann.txt": VALID.decode().encode("utf-16"),
    "<b>.txt": SHORT,
    "cy.pdf": b"%PDF-1.7\n" + b"x" * 600_000,
    "=Zoë.txt": VALID,
}


def table(page):
    rows = page.all("tr[data-verdict]")
    return [(row.th.text, row.select_one(".verdict").text) for row in rows]


def spreadsheet(page):
    response = page.press("Download a spreadsheet").response
    assert (response.mimetype, response.data[:3]) == ("text/csv", b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_several_files_give_a_table_with_the_invalid_on_top_and_a_board_a_press_away(ann):
    page = upload(ann, CLASS, text="left in the box")
    assert table(page) == [
        ("<b>.txt", "invalid"),
        ("cy.pdf", "cannot be read"),
        ("ann.txt", "valid after tidying"),
        ("=Zoë.txt", "valid"),
    ]
    for words in (
        "2 of 4 passed",
        "seems to be a PDF",
        "Line 3, column 2: ship b",
        "and 1 more",
    ):
        assert words in page.text()
    assert not page.all(".board")
    opened = page.press("<b>.txt")
    assert (table(opened), len(opened.all("[data-verdict]"))) == (table(page), 4)
    assert (len(opened.all(".opened .fault")), len(opened.all(".problems li"))) == (3, 2)
    assert opened.form("Check")[1]["text"] == "left in the box"
    assert not opened.press("<b>.txt").all(".board")
    assert opened.press("ann.txt").press("[name=start]").status == "your-turn"


def test_the_spreadsheet_has_a_row_for_each_file_and_no_formula(ann):
    headings, *rows = spreadsheet(upload(ann, CLASS, strict="y"))
    assert headings[:5] == ["file", "verdict", "needs_tidying", "problems", "first_problem"]
    assert [row[:4] for row in rows] == [
        ["ann.txt", "invalid", "yes", "1"],
        ["<b>.txt", "invalid", "no", "2"],
        ["cy.pdf", "unreadable", "no", "0"],
        ["'=Zoë.txt", "valid", "no", "0"],
    ]
    assert rows[1][4] == "Line 3, column 2: ship b has 1 cell, but line 2 says 2"


def test_editing_keeps_strict_the_name_and_the_other_results(ann):
    before = upload(ann, CLASS, strict="y")
    page = before.press("<b>.txt").press("Edit in the box")
    fields = page.form("Check")[1]
    assert (fields["text"], fields["strict"]) == (SHORT.decode(), "y")
    assert (page.text("label[for=text]"), table(page)) == ("Editing <b>.txt", table(before))
    assert table(page.press("Check", text=fields["text"].replace("\n", "\r\n"))) == table(before)
    fixed = page.press("Check", text=VALID.decode()).press("Check", text="a\n1\na")
    assert fixed.text(".result h2") == "<b>.txt (edited): valid"
    assert dict(table(fixed))["ann.txt"] == "invalid"
    assert spreadsheet(fixed) == spreadsheet(before)
    for stopped in (fixed.press("Stop editing"), fixed.press("Check", text="")):
        assert (table(stopped), stopped.all(".editing")) == (table(before), [])
    again = fixed.press("Check", files=(io.BytesIO(VALID), "new.txt"))
    assert again.form("Check")[1]["text"] == ""


def test_one_upload_is_shown_in_full_and_can_be_edited(ann):
    page = upload(ann, {"a.txt": SHORT}, text="left over").press("Edit in the box")
    assert page.one("[data-verdict]").h2.text == "a.txt: invalid"
    assert page.press("Check", text=VALID.decode()).text(".verdict") == "valid"


def test_strict_can_be_ticked_afterwards_and_pasted_text_leaves_the_table(ann):
    page = upload(ann, CLASS)
    assert "1 of 4 passed" in page.press("Check", strict="y").text()
    pasted = page.press("Check", text="a\n1\na")
    assert (pasted.text(".result h2"), table(pasted)) == ("Pasted text: valid", table(page))
    beside_one = upload(ann, {"a.txt": VALID}, text="left over").press("Check", strict="y")
    assert table(beside_one) == [("a.txt", "valid")]
    assert beside_one.press("a.txt").text(".result h2") == "a.txt: valid"


def test_a_zip_keeps_each_students_path(ann):
    contents = {"Ann Lee/game.txt": VALID, "Bo/Game.TXT": SHORT, "Bo/essay.pdf": "%PDF-"}
    page = upload(ann, {"class.zip": zipped(contents | {"__MACOSX/Bo/._Game.TXT": "\0"})})
    assert table(page) == [("Bo/Game.TXT", "invalid"), ("Ann Lee/game.txt", "valid")]
    assert "1 other file was not judged" in page.press("Bo/Game.TXT").text()
    beside = upload(ann, {"class.zip": zipped(contents), "cut.zip": zipped(contents)[:-30]})
    assert [name for name, _ in table(beside)][:2] == ["class.zip/Bo/Game.TXT", "cut.zip"]
    assert "This zip is damaged" in beside.text()


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ({f"{n}.txt": VALID for n in range(201)}, "more than 200 game files"),
        ({"a.zip": zipped({f"{n}.txt": VALID for n in range(201)})}, "more than 200 game files"),
        ({"a.zip": zipped({f"{n}/": "" for n in range(201)})}, "more than 200 game files"),
        ({"a.zip": zipped({f"{n}.txt": "." * 60_000 for n in range(9)})}, "over 512 KB"),
        ({"a.zip": zipped({f"{n}.txt": "a\n" * 30_000 for n in range(3)})}, "over 20,000 lines"),
        ({"a.zip": zipped({f"{n:60000}": "" for n in range(20)})}, "list of contents"),
        ({f"{n}.txt": VALID for n in range(1001)}, "too many files"),
        ({"a.pdf": b"x" * 4200 * 1024}, "up to 4,096 KB"),
    ],
    ids=range(8),
)
def test_too_much_is_refused_on_the_validators_own_page(ann, contents, words):
    page = upload(ann, contents)
    assert (page.code, page.text("h1")) == (413, "Check a game file")
    assert words in page.text(".error")


def test_a_refused_upload_loses_neither_the_text_nor_the_earlier_results(ann):
    page = upload(ann, CLASS)
    files = [(io.BytesIO(VALID), f"{n}.txt") for n in range(201)]
    refused = page.press("Check", text="mine", files=files)
    assert (table(refused), refused.form("Check")[1]["text"]) == (table(page), "mine")


def test_kept_uploads_that_were_tampered_with_are_not_read(ann):
    page = upload(ann, CLASS)
    for button in ("ann.txt", "Download a spreadsheet"):
        refused = page.press(button, kept=page.form("Check")[1]["kept"][1:])
        assert (refused.code, "Upload them again" in refused.text(".error")) == (422, True)


@pytest.mark.parametrize(
    ("contents", "allowed"),
    [
        ({"a.txt": VALID}, 6),
        ({f"{n}.txt": VALID for n in range(20)}, 2),
        ({"a.zip": zipped({"a.txt": "." * 20_000})}, 2),
        ({"a.pdf": b"x" * 150_000}, 2),
    ],
    ids=range(4),
)
def test_a_request_is_charged_for_what_it_holds(make_app, contents, allowed):
    ann = Visitor(make_app(COSTLY_RATE="6/hour"))
    assert [upload(ann, contents).code for _ in range(allowed + 1)] == [200] * allowed + [429]


EXPORT = {"ann_1_91_game.txt": VALID, "ann_2_92_game.rtf": "{", "bo_LATE_3_93_game1": SHORT}


@pytest.mark.parametrize(
    "files",
    [{"c.zip": zipped(EXPORT)}, EXPORT | {"ann_2_92_game.rtf": b"{"}],
    ids=["zip", "unpacked"],
)
def test_every_student_has_a_name_and_an_id_in_the_table_and_the_spreadsheet(ann, files):
    page = upload(ann, files)
    assert "1 of 3 passed" in page.text()
    assert [cell.bdi.text for cell in page.all("td.student")] == ["ann", "bo", "ann"]
    assert [cell.text for cell in page.all("td.system-id")] == ["2", "3", "1"]
    assert "The student sent ann_2_92_game.rtf" in page.text()
    headings, *rows = spreadsheet(page)
    assert headings[5:] == ["student", "id", "student_note"]
    assert [(*row[5:7], "same name" in row[7]) for row in rows] == [
        ("ann", "1", True),
        ("ann", "2", True),
        ("bo", "3", False),
    ]
    editing = page.press("bo_LATE_3_93_game1").press("Edit in the box")
    assert "Student: bo (3)" in editing.press("Check", text=VALID.decode()).text(".result")


def test_a_name_in_a_unicode_path_field_is_shown(ann):
    data = zipped({unicode_path("Lukasz/a.txt", "Łukasz/a.txt"): VALID, "Bo/a.txt": VALID})
    assert [cell.text for cell in upload(ann, {"c.zip": data}).all("td.student")] == [
        "Bo",
        "Łukasz",
    ]


def test_uploads_kept_by_a_page_of_release_1_1_0_still_unpack(make_app):
    app = make_app()
    files = [["a.txt", VALID.decode(), "UTF-8", ""], ["b.txt", "", "UTF-8", "This is empty."]]
    kept = URLSafeSerializer(app.config["SECRET_KEY"], salt="uploads").dumps([files, 1])
    page = upload(Visitor(app), CLASS).press("Check", kept=kept)
    assert table(page) == [("b.txt", "cannot be read"), ("a.txt", "valid")]
    assert not page.all(".student")
