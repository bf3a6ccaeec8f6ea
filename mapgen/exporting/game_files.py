"""The files that Dominions loads: a .map and its images for each plane."""

from mapgen.art.heights import heights
from mapgen.dominions import limits, masks
from mapgen.dominions.d6m import write_d6m
from mapgen.dominions.description import description
from mapgen.dominions.from_world import map_files
from mapgen.dominions.install import MAP_FILES, add_game_files
from mapgen.dominions.map_writer import loses_text, map_text, plain_text
from mapgen.dominions.mapfile import MapFile
from mapgen.dominions.nations import edition_of
from mapgen.dominions.numbering import numbers, scan_order
from mapgen.dominions.ownership import Ownership
from mapgen.dominions.scenario.checks import victory_line, with_settings
from mapgen.errors import InputError, OptionError
from mapgen.exporting.game_images import write_images
from mapgen.exporting.game_options import DominionsOptions
from mapgen.exporting.imported import write_imported
from mapgen.model.depths import lower_plane_name
from mapgen.model.plane import Plane
from mapgen.model.world import World


def write_game_files(world: World, options: DominionsOptions) -> None:
    add_game_files(world, MAP_FILES)
    if world.origin:
        write_imported(with_settings(world, _game_settings(options)), options)
        return
    _refuse_what_the_game_cannot_load(world)
    if options.game_caves and len(world.planes) == limits.MAX_PLANES:
        raise OptionError("game_caves", f"the world has all {limits.MAX_PLANES} planes already")
    _warn(world, options)
    files = map_files(with_settings(world, _game_settings(options)))
    for plane, file in zip(world.planes, files, strict=True):
        stem = file.name.removesuffix(".map")
        _apply_options(world, plane, file, options)
        ids = world.output.once(("ownership", plane), plane.ownership)
        ownership = Ownership.from_ids(ids, numbers(plane))
        file.image = f"{stem}.{options.image}"
        if options.image == "d6m":
            _write_relief(world, plane, file, ownership)
        else:
            file.runs = ownership.runs()
            write_images(world, plane, stem, options.looks)
            if world.game == "dom5" and options.looks == "winter":
                file.settings["winterimagefile"] = f"{stem}_winter.tga"
        world.output.write(file.name, map_text(file))


def _refuse_what_the_game_cannot_load(world: World) -> None:
    """A plugin or a saved world can bring what no preset could ask for."""
    if problem := limits.name_problem(world.name):
        raise InputError(problem)
    most = limits.MAX_PLANES if world.game == "dom6" else 1
    if len(world.planes) > most:
        raise InputError(f"the world has {len(world.planes)} planes; {world.game} takes {most}")
    if world.game == "dom5" and any(province.gate is not None for province in world.provinces):
        raise InputError("the world has gates, which need game: dom6")
    if (count := len(world.provinces)) > (most := limits.MAX_PROVINCES[world.game]):
        raise InputError(f"the world has {count} provinces; {world.game} takes {most}")
    for plane in world.planes:
        limits.check_image_size(*plane.torus.size, "the layout")


def _warn(world: World, options: DominionsOptions) -> None:
    if world.game == "dom5" and len(world.provinces) > (safe := limits.SAFE_PROVINCES_DOM5):
        world.warn(f"the map has over {safe} provinces, which Dominions 5 may not load")
    if options.game_caves and world.players:
        world.warn("the game digs caves of its own, whose gates the fairness figures do not count")
    for what, limit, texts in (
        ("title", limits.MAX_TITLE, [options.title]),
        ("description", limits.MAX_DESCRIPTION, [options.description]),
        ("province name", limits.MAX_PROVINCE_NAME, [each.name for each in world.provinces]),
    ):
        if cut := [text for text in texts if text and loses_text(text, limit)]:
            others = f", as are {len(cut) - 1} more" if len(cut) > 1 else ""
            world.warn(
                f"the {what} '{cut[0][:40]}' is cut or left out in the .map{others}: "
                f"it takes only Latin letters, and {limit} characters"
            )


def _apply_options(world: World, plane: Plane, file: MapFile, options: DominionsOptions) -> None:
    file.title = plain_text(options.title or world.title or "", limits.MAX_TITLE) or world.name
    settings = file.settings
    settings["domversion"] = "600" if world.game == "dom6" else "450"
    ink = "0.95 0.92 0.85 1.0" if plane.underground else "0.12 0.08 0.05 1.0"
    settings.setdefault("maptextcol", ink)  # a scenario may have set these
    settings.setdefault("mapdomcol", "255 240 130 36")
    if world.game == "dom6":
        # The game digs its random caves under the first plane that does not forbid them.
        if not (options.game_caves and plane is world.surface):
            settings["nodeepcaves"] = ""
        if not options.game_caves:
            settings["nodeepchoice"] = ""
        if options.reveal:
            settings["mapnohide"] = ""
        if plane.underground:
            settings["planename"] = f"The {lower_plane_name(world.planes.index(plane))}"
    if options.exclusive_starts:
        start = masks.HIGH_BITS[edition_of(world.game)].start
        for number, mask in file.terrain.items():
            file.terrain[number] = mask if mask & start else mask | masks.NO_START
    if plane is not world.surface:
        return
    file.description = description(world, options.description)


def _game_settings(options: DominionsOptions) -> list[str]:
    lines = []
    if options.ascension_points is not None:
        lines.append(victory_line(options.ascension_points))
    if options.site_frequency is not None:
        lines.append(f"#features {options.site_frequency}")
    if options.sail_distance is not None:
        lines.append(f"#saildist {options.sail_distance}")
    return lines


def _write_relief(world: World, plane: Plane, file: MapFile, ownership: Ownership) -> None:
    if plane.underground:
        file.terrain = {number: mask | masks.CAVE_LOOK for number, mask in file.terrain.items()}
    provinces = [
        (province.x, ownership.height - 1 - province.y, file.terrain[number])
        for number, province in enumerate(scan_order(plane), 1)
    ]
    write_d6m(world.output.path(file.image or ""), provinces, heights(world, plane), ownership)
