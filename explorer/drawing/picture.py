"""A scene as an SVG file of its own, plain enough for slide and drawing programs."""

import re
from xml.etree import ElementTree

from explorer.drawing.scene import Scene

SVG = "http://www.w3.org/2000/svg"
FONT = "Helvetica, Arial, sans-serif"  # "system-ui" means nothing outside a browser
IN_ARIAL = str.maketrans("▶◀", "►◄")  # the same arrows, as that font has them
SCALE = 2
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FOR_PAGES = ("data-", "aria-", "role", "tabindex", "pointer-events")


def picture(scene: Scene) -> str:
    """The file's text: with a size and a title, and with nothing that only a browser reads."""
    root = ElementTree.fromstring(_NOT_XML.sub("\ufffd", scene.svg()).translate(IN_ARIAL))
    title = root.get("aria-label")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {k: v for k, v in element.attrib.items() if not k.startswith(_FOR_PAGES)}
        for paint in ("fill", "stroke"):
            _plain_paint(element, paint)
    size = {"width": f"{scene.width * SCALE:g}", "height": f"{scene.height * SCALE:g}"}
    root.attrib = {"xmlns": SVG, **size, **root.attrib, "font-family": FONT}
    root.insert(0, ElementTree.Element("title"))
    root[0].text = title
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _plain_paint(element: ElementTree.Element, paint: str) -> None:
    """SVG 1.1 has no see-through colours, and programs that stop there draw them black."""
    colour = element.get(paint, "")
    if colour == "transparent":
        element.set(paint, "none")
    elif re.fullmatch(r"#([0-9a-fA-F]{4}){1,2}", colour):
        digits = colour[1:] if len(colour) == 9 else "".join(2 * digit for digit in colour[1:])
        opacity = float(element.get(f"{paint}-opacity", 1)) * int(digits[6:], 16) / 255
        element.set(paint, f"#{digits[:6]}")
        element.set(f"{paint}-opacity", f"{opacity:.3g}")
