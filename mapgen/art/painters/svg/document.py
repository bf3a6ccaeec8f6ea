"""The only module that knows svgwrite."""

import re
from collections import Counter
from typing import Any
from xml.etree import ElementTree

import svgwrite

from mapgen.geometry.fields import Box

Element = Any

_NOT_XML = re.compile("[^\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _text(value: object) -> str:
    """svgwrite escapes markup, but lets through the control characters that XML forbids."""
    return _NOT_XML.sub(" ", str(value))


class _Markup:
    """Stands in for many elements that are already text: built one by one, the sprites would
    take most of the time. They hold numbers, colours and our own names, never a user's text."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.parts: list[str] = []

    def get_xml(self) -> ElementTree.Element:
        return ElementTree.Element(f"markup-{self.number}")


class Document:
    """Attributes are given as keywords, with _ for -. Those that are None are left out."""

    def __init__(self, size: tuple[int, int], box: Box, title: str, **attributes: object) -> None:
        """It shows `box` of its own coordinates, at `size` pixels."""
        left, top, right, bottom = box
        self.root = svgwrite.Drawing(size=size, debug=False)
        self.root["viewBox"] = f"{left} {top} {right - left} {bottom - top}"
        self.root["xmlns:inkscape"] = "http://www.inkscape.org/namespaces/inkscape"
        self.set(self.root, stroke_linecap="round", stroke_linejoin="round", **attributes)
        self.entitle(self.root, title)
        self.defs = self.root.defs
        self._markups: list[_Markup] = []
        self._counts: Counter[str] = Counter()

    def set(self, element: Element, **attributes: object) -> Element:
        for key, value in attributes.items():
            if value is not None:
                element[key.replace("_", "-")] = value
        return element

    def add(self, parent: Element, tag: str, *arguments: object, **attributes: object) -> Element:
        return parent.add(self.set(getattr(self.root, tag)(*arguments), **attributes))

    def unique_id(self, stem: str) -> str:
        self._counts[stem] += 1
        return f"{stem}-{self._counts[stem]}"

    def place(self, parent: Element, name: str, x: int = 0, y: int = 0) -> None:
        """Show the element of this name again, moved."""
        at = f' x="{x}" y="{y}"' if x or y else ""
        self._append(parent, f'<use xlink:href="#{name}"{at}/>')

    def scaled(self, name: str, original: str, scale: float) -> None:
        """Define a copy at another size."""
        copy = f'<use id="{name}" xlink:href="#{original}" transform="scale({scale})"/>'
        self._append(self.defs, copy)

    def path(self, parent: Element, data: str, **paint: object) -> None:
        given = (f' {k.replace("_", "-")}="{v}"' for k, v in paint.items() if v is not None)
        self._append(parent, f'<path d="{data}"{"".join(given)}/>')

    def _append(self, parent: Element, text: str) -> None:
        if not (parent.elements and isinstance(parent.elements[-1], _Markup)):
            self._markups.append(_Markup(len(self._markups)))
            parent.elements.append(self._markups[-1])
        parent.elements[-1].parts.append(text)

    def layer(
        self, name: str, parent: Element = None, label: str = "", **attributes: object
    ) -> Element:
        layer = self.add(self.root if parent is None else parent, "g", id=name, **attributes)
        layer["inkscape:groupmode"] = "layer"
        self.label(layer, label or name.capitalize())
        return layer

    def group(self, parent: Element, name: str, **attributes: object) -> Element:
        """With a name that both editors and browsers show."""
        group = self.add(parent, "g", **attributes)
        self.label(group, name)
        self.entitle(group, name)
        return group

    def label(self, element: Element, name: str) -> None:
        element["inkscape:label"] = _text(name)

    def span(self, text: Element, line: str, path: str = "", **attributes: object) -> None:
        """One line of a text, which runs along the path of this name if there is one."""
        if path:
            self.add(text, "textPath", f"#{path}", _text(line), **attributes)
        else:
            self.add(text, "tspan", _text(line), **attributes)

    def text(self, parent: Element, text: str, **attributes: object) -> Element:
        return self.add(parent, "text", _text(text), **attributes)

    def entitle(self, element: Element, title: str) -> None:
        element.set_desc(title=_text(title))

    def blur(self, name: str, deviation: float, size: tuple[int, int]) -> str:
        """Define a blur over a whole plane of this size, and return the reference to it."""
        (width, height), margin = size, round(0.02 * max(size))
        region = {
            "x": -margin,
            "y": -margin,
            "width": width + 2 * margin,
            "height": height + 2 * margin,
        }
        blur = self.add(self.defs, "filter", id=name, filterUnits="userSpaceOnUse", **region)
        blur["color-interpolation-filters"] = "sRGB"
        blur.feGaussianBlur(stdDeviation=round(deviation, 2))
        return f"url(#{name})"

    def __str__(self) -> str:
        def markup(match: re.Match[str]) -> str:
            return "".join(self._markups[int(match[1])].parts)

        body = re.sub(r"<markup-(\d+) />", markup, self.root.tostring())
        return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'
