"""The three ways to load a plugin, and what happens when loading goes wrong."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mapgen

MARK = "world.data['depth'] = options.depth"
USE = ("--set", "populate=[probe]")


def saved_data():
    return mapgen.load("out/Small").data


def test_by_flag(cli, plugin):
    cli("build", "small.yaml", "--plugin", plugin(MARK), *USE, "--set", "populate.probe.depth=5")
    assert saved_data() == {"depth": 5}


def test_by_preset_relative_to_it_and_only_once(cli, plugin):
    path = plugin(MARK, file="sub/probe.py")
    Path("sub/mine.yaml").write_text("extends: ../small.yaml\nplugins: [probe.py]\npopulate: probe")
    cli("build", "sub/mine.yaml")
    assert saved_data() == {"depth": 3}
    cli("build", "sub/mine.yaml", "--plugin", path)


def test_a_folder_imports_its_own_modules_and_an_error_names_the_module(cli, plugin):
    plugin(MARK, file="kit/inner.py")
    Path("kit/__init__.py").write_text("from .inner import probe\n")
    cli("build", "small.yaml", "--plugin", "kit", *USE)
    assert saved_data() == {"depth": 3}
    Path("kit/inner.py").write_text("\nraise KeyError('lost')\n")
    assert "(inner.py:2)" in cli("build", "small.yaml", "--plugin", "kit", *USE, status=2).stderr


def test_a_file_that_nobody_names_is_not_run(cli, plugin):
    plugin(MARK)
    assert "unknown stage 'probe'" in cli("build", "small.yaml", *USE, status=2).stderr


def test_shipped_plugins_load_by_name_and_are_suggested(cli):
    arguments = ("build", "small.yaml", "--set", "style=compass")
    assert "plugins: [compass]" in cli(*arguments, status=2).stderr
    assert "Did you mean 'compass'" in cli(*arguments, "--plugin", "compas", status=2).stderr
    cli(*arguments, "--plugin", "compass")
    assert mapgen.load("out/Small").surface.decorations


def test_a_missing_file_is_refused_with_the_presets_line(cli):
    Path("mine.yaml").write_text("players: 2\nplugins: [gone.py]\n")
    message = cli("build", "mine.yaml", status=2).stderr
    assert "mine.yaml:2" in message
    assert "gone.py is not an existing .py file" in message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\nimport no_such_module", "No module named 'no_such_module' (broken.py:2)"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("x = 1", "defines no stage"),
        ("import mapgen\n@mapgen.stage('style')\ndef probe(world): ...", "(world, options, rng)"),
        (
            "import io, mapgen\nclass Bad(mapgen.Options):\n  x: io.BytesIO\n"
            "@mapgen.stage('style')\ndef probe(world, options: Bad, rng): ...",
            "BytesIO",
        ),
    ],
)
def test_a_broken_plugin_harms_only_builds_that_use_it(cli, source, cause):
    Path("broken.py").write_text(source)
    arguments = ("build", "small.yaml", "--plugin", "broken.py")
    assert cause in cli(*arguments).stderr
    assert cause in cli(*arguments, *USE, status=2).stderr
    listing = cli("stages", "--plugin", "broken.py", "--json")
    assert cause in json.loads(listing.stdout)["failures"][0]


def test_two_stages_of_one_name_name_both_sources(cli, plugin):
    both = ("--plugin", plugin(file="one.py"), "--plugin", plugin(file="two.py"))
    message = cli("build", "small.yaml", *both, status=2).stderr
    assert "one.py and " in message
    assert "two.py" in message
    message = cli("build", "small.yaml", "--plugin", plugin(name="terrain"), status=2).stderr
    assert "built in and " in message
    assert "terrain.py" in message


def test_what_a_plugin_prints_stays_out_of_the_json(cli, plugin):
    path = plugin("print('running')")
    path.write_text(path.read_text() + "print('loading')\n")
    result = cli("build", "small.yaml", "--plugin", path, *USE, "--json")
    assert json.loads(result.stdout)["name"] == "Small"
    assert "loading" in result.stderr
    assert "running" in result.stderr


def write_wheel(path, files):
    info = "probe_pack-1.0.dist-info"
    files = files | {
        f"{info}/METADATA": "Metadata-Version: 2.1\nName: probe-pack\nVersion: 1.0\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": "[mapgen.stages]\n"
        + "".join(f"{Path(name).stem} = {Path(name).stem}\n" for name in files),
    }
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in [*files, f"{info}/RECORD"])
    with zipfile.ZipFile(path, "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)


def test_by_an_installed_entry_point(cli, plugin, tmp_path, monkeypatch, request):
    wheel = "probe_pack-1.0-py3-none-any.whl"
    sources = {
        "pack_good.py": plugin(MARK).read_text(),
        "pack_bad.py": "raise OSError('no disk')",
        "pack_clash.py": plugin(name="voronoi", phase="tessellate").read_text(),
    }
    write_wheel(wheel, sources)
    pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "install"]
    subprocess.run([*pip, "-q", "--no-index", "--target", "site", wheel], check=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    request.addfinalizer(lambda: [sys.modules.pop(Path(name).stem, None) for name in sources])

    assert "no disk (pack_bad.py:1)" in cli("build", "small.yaml", *USE).stderr
    assert saved_data() == {"depth": 3}
    listing = cli("stages")
    assert "probe-pack" in listing.stdout
    assert "two stages are named 'voronoi': built in and package probe-pack" in listing.stderr
    assert (
        "two stages" in cli("build", "small.yaml", "--set", "tessellate=voronoi", status=2).stderr
    )
