"""`mapgen studio`."""

from pathlib import Path

import click

from mapgen.cli.build import plugin_option
from mapgen.cli.tuning import tune_for_the_studio

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="The port to listen on; 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option(
    "--data", type=_FOLDER, help="Keep maps and edits here, instead of in your data folder."
)
@click.option("--maps", type=_FOLDER, help="Install here, instead of in the game's maps folder.")
@plugin_option
def studio(
    port: int, no_browser: bool, data: Path | None, maps: Path | None, plugins: tuple[Path, ...]
) -> None:
    """Roll, inspect and edit maps in your browser."""
    from mapgen.cli.terminal import printable
    from mapgen.studio import serving
    from mapgen.studio.app import create_app
    from mapgen.studio.store import default_folder

    folder = (data or default_folder()).expanduser().absolute()
    with serving.listening(port) as listener:
        app = create_app(folder, plugins, maps and maps.expanduser())
        address = serving.address(listener)
        click.echo(f"The studio is at {address}", err=True)
        click.echo(printable(f"Your maps are kept in {folder}. Ctrl+C stops it."), err=True)
        tune_for_the_studio()
        serving.serve(app, listener, open_browser=not no_browser)
    click.echo("The studio has stopped.", err=True)
