"""Writing what has changed in an imported world into its author's text, and nothing else."""

from collections.abc import Iterator

from mapgen.dominions import limits, masks, scripting
from mapgen.dominions.imported.counts import counts_changed, update_counts
from mapgen.dominions.imported.outdated import outdated_lines
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.starts import patch_starts
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.mapfile import LANE_MARK
from mapgen.dominions.masks import Edition
from mapgen.errors import InputError
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Province
from mapgen.model.places import Lane
from mapgen.model.world import Game, World

_GROUND = masks.SEA | masks.DEEP | masks.CAVE | masks.FARM | masks.FOREST
_GROUND |= masks.HIGHLAND | masks.SWAMP | masks.WASTE


def patched(world: World) -> list[MapText]:
    """Each plane's text, but for the names of its pictures."""
    files = files_of(world)
    reading, texts = read(files.game_map(pictures=False)), list(map(MapText, files.planes))
    new_masks = [dict(text.file.terrain) for text in texts]
    planes = zip(imported_planes(world), reading.provinces, texts, new_masks, strict=True)
    for plane, provinces, text, terrain in planes:
        shuns_thrones = bars_thrones_everywhere(terrain, files.game)
        for number, (old, new) in enumerate(zip(provinces, plane.provinces, strict=True), 1):
            mask = terrain.get(number, 0)
            for bits, value in _changed_bits(plane, old, new, files.game, shuns_thrones):
                terrain[number] = mask = mask & ~bits | value
            _patch_province(text, old, new, world.game)
            if old.no_start and not new.no_start:
                running = number + sum(each.file.count for each in texts[: texts.index(text)])
                text.remove(text.about("nostart", number))
                texts[0].remove(texts[0].about("nostart", running))
        _patch_links(text, plane, files.game)
    patch_starts(world, reading, texts, new_masks)
    for text, terrain in zip(texts, new_masks, strict=True):
        write_masks(text, terrain)
    for text, outdated in zip(texts, outdated_lines(world, reading), strict=True):
        text.disable_with_followers(outdated)
        if counts_changed(world, reading):
            update_counts(text, world)
    if world.title != reading.title:  # without a title of its own, a map goes by its name
        title = plain_text(world.title or "", limits.MAX_TITLE) or world.name
        _set_header(texts, "dom2title", title)
    _patch_map(texts, world)
    return texts


def bars_thrones_everywhere(terrain: dict[int, int], game: Edition) -> bool:
    """Generators mark every other province as bad for a throne, which says nothing of any one."""
    bad = masks.HIGH_BITS[game].bad_throne
    return sum(bool(mask & bad) for mask in terrain.values()) > len(terrain) / 2


def write_masks(text: MapText, terrain: dict[int, int]) -> None:
    changed = {n: mask for n, mask in terrain.items() if mask != text.file.terrain.get(n, 0)}
    for statement in text.find("terrain"):
        if len(numbers := statement.numbers) > 1 and numbers[0] in changed:
            text.set_number(statement, 1, changed[numbers[0]])
    unlisted = {number: mask for number, mask in changed.items() if number not in text.file.terrain}
    if unlisted and not text.file.terrain:  # or the count of provinces would end with these
        unlisted.setdefault(text.file.count, 0)
    text.add_beside((f"#terrain {n} {mask}" for n, mask in sorted(unlisted.items())), "terrain")


def _changed_bits(
    plane: ImportedPlane, old: Province, new: Province, game: Edition, shuns_thrones: bool
) -> Iterator[tuple[int, int]]:
    """Groups of bits, each with its new value."""
    high, paths = masks.HIGH_BITS[game], masks.path_bits(game)
    if old.terrain != new.terrain:
        wall = high.wall if new.terrain == Terrain.WALL else 0
        flooded = masks.CAVE if plane.underground and new.terrain.is_water else 0
        yield _GROUND | high.wall, masks.TERRAIN_BITS[new.terrain] | wall | flooded
    if old.size != new.size:
        yield masks.SMALL | masks.LARGE, masks.SIZE_BITS[new.size]
    if old.climate != new.climate:
        yield high.warmer | high.colder, masks.climate_mask(new.climate, game)
    if old.site_paths != new.site_paths:
        yield sum(paths.values()), sum(paths.get(path, 0) for path in set(new.site_paths))
    if old.throne != new.throne:
        unmarked = high.bad_throne if shuns_thrones else 0
        yield high.throne | high.bad_throne, high.throne if new.throne else unmarked
    traits = plane.as_read.traits[new.id]
    flags = [
        (masks.FRESH_WATER, "fresh_water" in traits, plane.has_fresh_water(new)),
        (high.mountains, "mountains" in traits, plane.has_mountains(new)),
        (masks.MANY_SITES, old.many_sites, new.many_sites),
        (masks.NO_START, old.no_start, new.no_start),
    ]
    yield from ((bit, bit if now else 0) for bit, was, now in flags if bool(was) != bool(now))


def _patch_province(text: MapText, old: Province, new: Province, game: Game) -> None:
    number = new.id + 1
    if old.name != new.name:
        name = plain_text(new.name, limits.MAX_PROVINCE_NAME)
        _replace(text, "landname", [number], f'"{name}"' if name else None, "terrain")
    if old.gate != new.gate:
        _replace(text, "gate", [number], new.gate, "neighbour")
    lines = scripting.checked_lines(new.commands, game, "province")
    if old.population != new.population:
        fixed = [each for each in text.find("population") if each.land == number]
        if fixed and new.population is not None:
            text.rewrite(fixed.pop(), f"#population {new.population}")
        elif new.population is not None:
            lines.insert(0, f"#population {new.population}")
        text.remove(fixed)
    if new.start is not None and old.start is None and number in text.file.emptied:
        raise InputError(f"#land on the start {number} would kill that nation's army and god")
    if lines:
        picked = f"#land {number}" if scripting.CLEAR in lines else f"#setland {number}"
        text.add([picked, *(line for line in lines if line != scripting.CLEAR)])


def _replace(text: MapText, command: str, about: list[int], value: object, beside: str) -> None:
    """Leave one line of a command about some provinces or, without a value, none."""
    line, existing = " ".join(map(str, [f"#{command}", *about, value])), text.about(command, *about)
    if value is not None and existing:
        text.rewrite(existing.pop(), line)
    elif value is not None:
        anchors = text.about(beside, *about) or text.find(beside)
        text.add([line], anchors[-1] if anchors else None)
    text.remove(existing)


def _patch_links(text: MapText, plane: ImportedPlane, game: Edition) -> None:
    was = plane.as_read
    for a, b in sorted(was.kinds.keys() - {link.ends for link in plane.links}):
        text.remove(
            text.about("neighbour", a + 1, b + 1) + text.about("neighbourspec", a + 1, b + 1)
        )
    for link in plane.links:
        ends, numbers = link.ends, [end + 1 for end in link.ends]
        is_walled = link.impassable and link.kind != BorderKind.CLIFF
        was_walled = Terrain.WALL in (was.terrains[end] for end in ends)
        if ends not in was.kinds:
            mark = [LANE_MARK] if isinstance(link, Lane) else []
            text.add_beside([*mark, "#neighbour {} {}".format(*numbers)], "neighbour")
        if (was.kinds.get(ends), was_walled) != (link.kind, is_walled):
            mask = masks.IMPASSABLE if is_walled else masks.border_mask(link.kind, game)
            if ends not in was.kinds:
                text.remove(text.about("neighbourspec", *numbers))
                spec = "#neighbourspec {} {} {}".format(*numbers, mask)
                text.add_beside([spec] if mask else [], "neighbour")
            else:
                _replace(text, "neighbourspec", numbers, mask or None, "neighbour")


def _patch_map(texts: list[MapText], world: World) -> None:
    settings = {}
    for line in scripting.checked_lines(world.commands, world.game, "map"):
        if (name := scripting.name_of(line)) in scripting.SETTINGS:
            settings[name] = line.partition(" ")[2]
        else:
            texts[0].add([line])
    for name, arguments in settings.items():
        _set_header(texts, name, arguments)


def _set_header(texts: list[MapText], command: str, arguments: str) -> None:
    """In the first plane's file, and in any other that repeats it."""
    for text in texts:
        if text is texts[0] or text.find(command):
            text.set_header(command, arguments)
