"""What happened to a map's countries, towns and other places, in words."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from mapgen.editing.counterparts import place_label
from mapgen.editing.differences import Difference
from mapgen.model.places import Place, kind_of
from mapgen.report.cells import counted

_OF_SHAPE = ("line", "outline", "flow", "ports")


def place_changes(found: list[Difference]) -> Iterator[tuple[Place | None, str]]:
    """Place by place, and then a line for each kind with those that only changed their shape."""
    reshaped: dict[str, list[str]] = defaultdict(list)
    for place, group in groupby(found, lambda each: each.place):
        assert place
        differences = list(group)
        if all(each.field in _OF_SHAPE for each in differences):
            reshaped[kind_of(place)].append(place_label(place))
        elif differences[0].field == "place":
            kind = f", {'an' if kind_of(place)[0] in 'aeiou' else 'a'} {kind_of(place)},"
            label = place.name + kind if place.name else place_label(place)
            yield place, f"{label} is {'new' if differences[0].new else 'gone'}"
        else:
            phrases = dict.fromkeys(map(_phrase, differences))
            yield place, f"{place_label(place)}: {', '.join(phrases)}"
    for kind, labels in reshaped.items():
        names = ", ".join(each.removeprefix(f"the {kind} ") for each in labels)
        yield None, f"{counted(len(labels), kind)} changed shape: {names}"


def _phrase(difference: Difference) -> str:
    old, new = difference.old, difference.new
    match difference.field:
        case "name":
            return f"was called {old}" if old else "now has a name"
        case "provinces":
            was, now = ({each.id for each in provinces} for provinces in (old, new))
            moves = {"gains": len(now - was), "loses": len(was - now)}
            phrases = [f"{verb} {counted(n, 'province')}" for verb, n in moves.items() if n]
            return " and ".join(phrases) or "has its provinces in another order"
        case "capital":
            instead = f", in place of {place_label(old)}" if old else ""
            return f"its capital is now {place_label(new)}{instead}" if new else "has no capital"
        case "x" | "y":
            return "moved"
        case "province":
            return f"now lies in {new.name or 'another province'}"
        case "port":
            return "now a port" if new else "no longer a port"
        case "label_at":
            return "its label moved" if new else "its label is placed automatically again"
        case "into":
            return f"now flows into {place_label(new)}" if new else "now ends on land"
        case "kind" | "population":
            return f"{difference.field} {old} to {new}"
    return "changed shape" if difference.field in _OF_SHAPE else f"its {difference.field} changed"
