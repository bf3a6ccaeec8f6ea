"""`mapgen build` and `mapgen export`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from mapgen.cli.tuning import tune_for_one_build

Command = TypeVar("Command", bound=Callable[..., Any])


def _note_debug(ctx: click.Context, _parameter: click.Parameter, debug: bool) -> None:
    ctx.meta["debug"] = debug


plugin_option = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Load stages and figures from a Python file. May be repeated.",
)

figures_option = click.option(
    "--figures", is_flag=True, help="Print every fairness figure of every start."
)

_SHARED_OPTIONS = [
    click.option(
        "--set",
        "changes",
        multiple=True,
        metavar="KEY=VALUE",
        help="Change the preset, as in export.dominions.image=d6m. May be repeated.",
    ),
    click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        default="out",
        show_default=True,
        help="The map is written to a folder of its name in here.",
    ),
    plugin_option,
    click.option("--force", is_flag=True, help="Replace files that are changed or not mapgen's."),
    click.option("--zip", "archive", is_flag=True, help="Also write the game's files as NAME.zip."),
    click.option(
        "--install",
        is_flag=False,
        flag_value="",
        metavar="[FOLDER]",
        help="Copy the game's files to the game's maps folder, or to FOLDER.",
    ),
    click.option(
        "--workshop", is_flag=True, help="Also write the Steam Workshop's banner and text file."
    ),
    figures_option,
    click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object."),
    click.option(
        "--debug",
        is_flag=True,
        expose_value=False,
        callback=_note_debug,
        help="Show the traceback of an error.",
    ),
]


def required(ctx: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """--install, whose folder is optional, takes in an argument that follows it."""
    if value is None and (taken := ctx.params.get("install")):
        raise click.UsageError(
            f"--install took '{taken}' as its folder. Write: {ctx.command_path} {taken} --install"
        )
    if value is None:
        raise click.MissingParameter(ctx=ctx, param=parameter)
    return value


def shared_options(command: Command) -> Command:
    for option in reversed(_SHARED_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("preset", metavar="PRESET", required=False, callback=required)
@click.option("--seed", type=int, help="The same preset and seed give the same map.")
@click.option("--players", type=int, help="Replace the preset's players with this many.")
@click.option(
    "--lobby", metavar="FILE", help="Or with those of a pasted text, a CSV or another preset."
)
@click.option(
    "--count",
    type=click.IntRange(1, 100),
    help="Build this many candidates on all cores, with a contact sheet.",
)
@click.option(
    "--trace",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a picture after every stage, to a folder of the map's name in here.",
)
@shared_options
def build(
    preset: str,
    seed: int | None,
    players: int | None,
    lobby: str | None,
    count: int | None,
    trace: Path | None,
    **shared: Any,
) -> None:
    """Build a map from PRESET, a file or a shipped preset's name."""
    if count and (trace or shared["install"] is not None):
        raise click.UsageError("--count does not go with --trace or --install: choose a map first.")
    tune_for_one_build()
    from mapgen.cli import building
    from mapgen.pipeline.presets.lobby.files import draft_with_lobby

    flags = building.Flags(**shared)
    given = {"seed": seed, "players": players}
    overrides = flags.overrides({key: value for key, value in given.items() if value is not None})
    draft = draft_with_lobby(preset, lobby, overrides)
    if count:
        building.build_candidates(draft, flags, count)
    else:
        building.build_one(draft, flags, trace)


@click.command()
@click.argument(
    "world", metavar="WORLD", type=click.Path(path_type=Path), required=False, callback=required
)
@shared_options
def export(world: Path, **shared: Any) -> None:
    """Export and validate a saved WORLD (a world.json) again.

    --set can change its name, game, theme, places, export and validate, and their stages' options.
    """
    tune_for_one_build()
    from mapgen.cli import building

    building.export_again(world, building.Flags(**shared))
