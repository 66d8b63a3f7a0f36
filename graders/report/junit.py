"""Formats a report as JUnit XML: a suite for each part, and a test case for each group."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from problems.catalog import find_part

from .console import Paint
from .model import PartReport, Report, Verdict
from .plain import plain
from .terminal import part_lines

_COUNTED_TAGS = {"failures": "failure", "errors": "error", "skipped": "skipped"}
"""Each attribute of a suite that holds a count, with the XML tag that it counts."""


def junit_xml(report: Report, every_part: bool) -> str:
    """Return `report` as a complete JUnit XML document.

    A part that was not attempted fails if `every_part` was asked for, or if none was attempted.
    """
    is_needed = every_part or all(part.verdict is Verdict.NOT_ATTEMPTED for part in report.parts)
    root = Element("testsuites", name=plain(report.submission))
    root.extend([_suite(report, part, is_needed) for part in report.parts])
    return _document(root)


def junit_refusal(name: str, reason: str) -> str:
    """Return a document with one failure: the `reason` why the submission `name` was not graded."""
    root = Element("testsuites", name=plain(name))
    suite = SubElement(root, "testsuite", name="submission")
    case = SubElement(suite, "testcase", classname="submission", name="readable", time="0")
    SubElement(case, "failure", type=Verdict.NOT_ATTEMPTED.value, message=plain(reason))
    _set_totals(suite)
    return _document(root)


def _document(root: Element) -> str:
    _set_totals(root)
    del root.attrib["skipped"]  # JUnit's schema allows this attribute only on a suite.
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _suite(report: Report, part: PartReport, is_needed: bool) -> Element:
    """Return the <testsuite> element for one `part`. Only its first failure is explained."""
    suite = Element("testsuite", name=part.part)
    properties = SubElement(suite, "properties")
    for name, value in (("seed", report.seed), ("sandboxed", str(report.sandboxed).lower())):
        SubElement(properties, "property", name=name, value=plain(value))
    ran = {group.name: group for group in part.groups}
    explained = False
    for group in find_part(part.part).groups:
        result = ran.get(group.name)
        time = f"{result.seconds if result else 0:.3f}"
        case = SubElement(suite, "testcase", classname=part.part, name=group.name, time=time)
        verdict = result.verdict if result else part.verdict
        if (verdict is Verdict.NOT_ATTEMPTED and not is_needed) or (explained and not result):
            SubElement(case, "skipped", message="not run" if explained else "not attempted")
        elif verdict is not Verdict.ACCEPTED:
            tag = "error" if verdict is Verdict.JUDGE_ERROR else "failure"
            message = verdict.value if explained else plain(part.message)
            problem = SubElement(case, tag, type=verdict.value, message=message)
            problem.text = "" if explained else "\n".join(part_lines(part, Paint(colour=False)))
            explained = True
    _set_totals(suite)
    return suite


def _set_totals(element: Element) -> None:
    """Set `element`'s counts of tests, failures, errors and skips, and its total time."""
    cases = element.findall(".//testcase")
    element.set("tests", str(len(cases)))
    for attribute, tag in _COUNTED_TAGS.items():
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
    element.set("time", f"{sum(float(case.attrib['time']) for case in cases):.3f}")
