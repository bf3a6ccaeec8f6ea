"""Peaks, hills, dunes and stones."""

from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import SHADOW, Pen, Point, curve, moved, towards

_SNOW = Tint("snow")


def _slope(pen: Pen, top: Point, foot: Point) -> list[Point]:
    """A jagged skyline from a summit down: steep at first, with a shoulder, then spreading."""
    run, drop = foot[0] - top[0], foot[1] - top[1]
    shoulder = pen.between(0.34, 0.5)
    steps = [
        (0.13, 0.15),
        (0.22, shoulder - 0.08),
        (0.36, shoulder - pen.between(0, 0.1)),
        (0.52, shoulder + 0.2),
        (0.68, 0.76),
        (0.8, 0.9),
    ]
    inner = [(top[0] + run * (a + pen.about(0.03)), top[1] + drop * b) for a, b in steps]
    return [top, *inner, foot]


def crag(pen: Pen, foot: Point, half: float, height: float, rock: Tint, cap: Tint) -> None:
    """One summit: a lit face and a shaded one, either side of a crooked spine."""
    x, y = foot
    top = (x + pen.about(half * 0.14), y - height)
    left, right = (_slope(pen, top, (x + side * half, y)) for side in (-1, 1))
    spine = [top] + [
        (top[0] + half * (sway + pen.about(0.04)), top[1] + height * drop)
        for sway, drop in ((0.03, 0.16), (-0.07, 0.33), (0.1, 0.52), (-0.02, 0.72), (0.2, 1.1))
    ]
    lit, shaded = rock.toned(0.3), rock.toned(-0.34)
    left_hem = [(x - half * 0.62, y + height * 0.07), (x - half * 0.3, y + height * 0.04)]
    pen.fill([*left, *left_hem, *spine[::-1]], lit)
    pen.fill([*right, (x + half * 0.6, y + height * 0.06), *spine[::-1]], shaded)
    # Spurs: each shows a sliver of the other face's light.
    for start, end in ((left[3], left_hem[1]), (spine[2], (x - half * 0.08, y))):
        knee = towards(start, end, 0.5)
        sliver = [start, (knee[0] - half * 0.07, knee[1]), end, (knee[0] + half * 0.1, knee[1] + 1)]
        pen.fill(sliver, rock.toned(-0.06))
    end = (x + half * 0.52, y)
    knee = towards(right[3], end, 0.55)
    pen.fill([right[3], (knee[0] - half * 0.17, knee[1]), end, knee], rock.toned(-0.1))
    for side, tint in ((left, cap), (right, cap.toned(-0.3))):
        outer, inner = side[2], spine[2]
        teeth = [
            moved([towards(outer, inner, share)], 0, height * drop)[0]
            for share, drop in ((0.1, 0.08), (0.4, -0.04), (0.6, 0.09), (0.8, -0.02))
        ]
        pen.fill([*side[:3], *teeth, *spine[2::-1]], tint)
    for step in (3, 4, 5):
        start = moved([right[step]], -half * 0.05, height * 0.05)[0]
        pen.line([start, (start[0] - half * 0.12, start[1] + height * 0.12)], rock.edge, 0.5)
    pen.line(spine[:5], rock.edge, 0.6)
    pen.line([*left[::-1], *right[1:]], rock.edge, min(0.65 + height / 70, 1.2))


def _cast_shadow(pen: Pen, half: float) -> None:
    corners = [(-0.8, 0.05), (0.3, -0.5), (1.3, -0.12), (1.1, 0.14), (0.3, 0.28), (-0.4, 0.2)]
    pen.fill([(x * half, y * half) for x, y in corners], SHADOW)


def peak(pen: Pen) -> None:
    """Tall, grey and capped with snow: no army crosses it."""
    rock, side = Tint("cliff", pen.about(0.05)), pen.random.choice((-1, 1))
    _cast_shadow(pen, 31)
    crag(pen, (side * 14, -3), 18, pen.between(24, 31), rock, _SNOW)
    crag(pen, (0, 0), 29, pen.between(39, 50), rock, _SNOW)
    crag(pen, (-side * 15, 5), 14, pen.between(13, 19), rock, rock.toned(0.3).under_snow)


def low_peak(pen: Pen) -> None:
    """Low, red and bare: it flanks a pass."""
    rock, side = Tint("pass", pen.about(0.05)), pen.random.choice((-1, 1))
    cap = rock.toned(0.45).under_snow
    _cast_shadow(pen, 21)
    crag(pen, (0, 0), 22, pen.between(29, 36), rock, cap)
    crag(pen, (side * 10, 4), 10, pen.between(11, 15), rock, cap)


def _mound(pen: Pen, x: float, y: float, half: float, height: float, ground: Tint) -> None:
    top = (x + pen.about(half * 0.2), y - height)
    left = curve(
        (x - half, y), (x - half * 0.6, y - height * 0.3), (top[0] - half * 0.45, top[1]), top
    )
    right = curve(
        top, (top[0] + half * 0.42, top[1]), (x + half * 0.6, y - height * 0.25), (x + half, y)
    )
    hem = curve((x + half, y), (x, y + height * 0.36), (x - half, y), steps=6)
    pen.fill([*left, *right, *hem], ground)
    glow = curve(top, (top[0] - half * 0.1, y - height * 0.45), left[1])
    pen.fill([*left[1:], *glow], ground.toned(0.38).under_snow)
    dusk = curve(
        hem[3], (x + half * 0.45, y - height * 0.2), (top[0] + half * 0.2, top[1] + 3), top
    )
    pen.fill([*right, *hem[:3], *dusk], ground.toned(-0.28))
    for step in (2, 3, 4, 5):
        a, b = right[step]
        pen.line([(a - 1.2, b + 1.6), (a - 2.6, b + height * 0.3)], ground.edge, 0.45)
    pen.line([*left[1:], *right[:-1]], ground.edge, 1)


def hill(pen: Pen) -> None:
    ground, side = Tint("highland", pen.about(0.05)), pen.random.choice((-1, 0, 1))
    if side:
        _mound(pen, side * 10, -5, pen.between(12, 15), pen.between(10, 14), ground)
    _mound(pen, -side * 3, 0, pen.between(19, 24), pen.between(13, 20), ground)


def foothill(pen: Pen) -> None:
    """A low ridge of a range's own rock, too small to be taken for highland."""
    _mound(pen, 0, 0, pen.between(11, 15), pen.between(7, 10), Tint("foothill", pen.about(0.06)))


def dune(pen: Pen) -> None:
    """A crescent: a long lit back, and a curled face in shade."""
    half, height, sand = pen.between(22, 33), pen.between(6, 10), Tint("waste")
    top, toe = (pen.between(0, 8), -height), (pen.between(-14, -4), 6)
    back = curve((-half, 1), (-half * 0.6, 0), (top[0] - half * 0.5, -height * 1.1), top)
    crest = curve(top, (top[0] - 13, -height * 0.45), (top[0] + 9, 1), toe)
    lee = curve(top, (top[0] + half * 0.35, -height), (half * 0.6, -1), (half, 0))
    foot = curve(lee[-1], (half * 0.5, 1), (half * 0.3, 6), toe, steps=4)
    pen.fill([*back, *crest], sand.toned(0.45).under_snow)
    pen.fill([*lee, *foot, *crest[::-1]], Tint("soil", 0.22))
    pen.line([*back[2:], *lee[:-1]], Tint("soil", -0.12, inked=True), 0.7)


def outcrop(pen: Pen) -> None:
    """Bare red rocks."""
    rock, side = Tint("soil", 0.02), pen.random.choice((-1, 1))
    pen.shadow(10)
    for x, y, size in ((side * 7, -1, 5), (0, 0, pen.between(7, 9)), (-side * 8, 2, 3.5)):
        stone(pen, x, y, size, rock)


def cracks(pen: Pen) -> None:
    for across, down in ((-1, -0.3), (1, -0.4), (0.4, 0.5), (-0.7, 0.4)):
        points = [(0.0, 0.0)] + [
            (across * reach + pen.about(1.6), down * reach + pen.about(1.3)) for reach in (4, 8, 11)
        ]
        pen.line(points[: pen.random.randint(3, 4)], Tint("waste", -0.34, inked=True), 0.6)


def stone(pen: Pen, x: float, y: float, size: float, rock: Tint) -> None:
    top = (x + pen.about(size * 0.3), y - size * pen.between(1, 1.35))
    left = [top, (x - size * 0.75, y - size * pen.between(0.6, 0.95)), (x - size, y)]
    right = [(x + size, y), (x + size * 0.75, y - size * pen.between(0.6, 0.95))]
    front, knuckle = (x + size * 0.15, y + size * 0.28), (x + size * 0.2, y - size * 0.55)
    pen.fill([*left, front, *right], rock.toned(-0.3))
    pen.fill([*left, front, knuckle], rock.toned(0.06))
    pen.fill([*left[:2], knuckle], rock.toned(0.3).under_snow)
    pen.ring([*left, front, *right], rock.edge, 0.7)


def stones(pen: Pen) -> None:
    size = pen.between(3, 5)
    pen.shadow(size * 1.2)
    stone(pen, 0, 0, size, Tint("cliff", 0.1))
    stone(pen, pen.random.choice((-1.2, 1.2)) * size, 1.5, size * 0.55, Tint("cliff", 0.1))
