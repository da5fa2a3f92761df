"""LaTeX as MathML, spaced as TeX would space it. Browsers take each operator for a binary one."""

import html
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_TIGHT = set("/|‖()[]⟨⟩′″")
_ORDINARY = set("∞∂")
_OPENING = set("([⟨=,;<>≤≥→≠")
_THIN = "0.17em"


def mathml(latex: str, display: str = "inline") -> str:
    root = convert_to_element(latex, display=display)
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        _restyle(element)
    for row in root.iter():
        if row.tag in ("mrow", "mstyle", "msqrt"):
            _space(row)
    return tostring(root, encoding="unicode")


def _restyle(element: Element) -> None:
    text = element.text or ""
    if element.tag == "mo" and (text in _ORDINARY or (text.isalpha() and len(text) > 1)):
        element.tag, element.attrib = "mi", {"mathvariant": "normal"} if text == "∞" else {}
    elif element.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
        element.attrib.setdefault("mathvariant", "normal")
    elif element.tag == "mo" and text in _TIGHT:
        element.attrib |= {"lspace": "0", "rspace": "0"}
    elif element.tag == "msup" and html.unescape(element[1].text or "") in ("′", "″"):
        element.tag = "mrow"  # the glyph of a prime is raised already


def _space(row: Element) -> None:
    for before, after in pairwise(row):
        starts_name = _is_name(after) and before.tag not in ("mo", "mspace")
        if starts_name or (_is_name(before) and after.tag in ("mi", "mn", "msub", "msup", "mfrac")):
            after.set("style", f"margin-left: {_THIN}")
        elif after.text == "−" and before.text in _OPENING:
            after.set("form", "prefix")


def _is_name(element: Element) -> bool:
    return element.tag == "mi" and len(element.text or "") > 1
