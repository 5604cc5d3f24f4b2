"""Writes marks for other systems. docs/teaching.md says where each format comes from."""

import json
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from webapp.course.marking.feedback import about_function, about_rules, mark_of
from webapp.course.marking.marker import Marks
from webapp.course.uploads.spreadsheet import to_csv
from webapp.support.terminal import printable

CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def as_canvas(results: list[Marks], title: str) -> bytes:
    """Canvas looks for the ID, then for the login, and then for the name."""
    rows: list[tuple[str | float, ...]] = [(*CANVAS_COLUMNS, title)]
    rows += [("Points Possible", "", "", "", "", result.score.total) for result in results[:1]]
    for result in results:
        student = result.submission
        # Another system's number could be the Canvas id of somebody else.
        canvas_id = student.system_id if student.from_canvas else ""
        login = "" if student.system_id else student.name
        rows.append((student.name, canvas_id, "", login, "", result.score.mark))
    return to_csv(rows, "utf-8")  # Canvas cannot read a byte-order mark before a quotation mark.


def as_gradescope(result: Marks) -> bytes:
    """The score at the top includes the deductions. Gradescope prefers it to the tests' sum."""
    score = result.score
    tests = [
        {
            "name": name,
            "score": earned,
            "max_score": score.weights[name],
            "output": about_function(result, name),
        }
        for name, earned in score.earned.items()
    ]
    output = f"Mark: {mark_of(result)}\n{about_function(result, None)}{about_rules(result)}"
    results = {"score": score.mark, "output": output, "tests": tests}
    return json.dumps(results, indent=2).encode()


def as_junit(results: list[Marks]) -> bytes:
    root = Element("testsuites", name="battleship")
    root.extend([_test_suite(result) for result in results])
    _count(root)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _test_suite(result: Marks) -> Element:
    """Has a test for each function, and one more if the file as a whole has a fault."""
    student = printable(f"{result.submission.name} {result.submission.system_id}".strip())
    suite = Element("testsuite", name=student)
    properties = SubElement(suite, "properties")
    for name, value in (("mark", result.score.mark), ("total", result.score.total)):
        SubElement(properties, "property", name=name, value=f"{value:g}")
    whole_file = about_function(result, None)
    for name, status in result.functions.items():
        case = SubElement(suite, "testcase", classname=student, name=name)
        if status not in ("pass", "rule") or name in result.score.zeroed:
            text = about_function(result, name) or whole_file
            SubElement(
                case, "error" if status == "error" else "failure", message=status
            ).text = text
    if faults := whole_file + about_rules(result):
        case = SubElement(suite, "testcase", classname=student, name="the file and its style")
        SubElement(case, "failure", message=faults.partition("\n")[0]).text = faults
    _count(suite)
    return suite


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        element.set(attribute, str(len(list(element.iter(tag)))))
