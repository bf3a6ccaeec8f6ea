"""How the source fits together, beyond what `lint-imports` holds."""

import ast
import subprocess
import sys
from pathlib import Path

import grimp
import networkx as nx

import mapgen

MOST_PRIVATE_NAMES = 40


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("mapgen", cache_dir=None)
    imports = nx.DiGraph({m: graph.find_modules_directly_imported_by(m) for m in graph.modules})
    assert [each for each in nx.strongly_connected_components(imports) if len(each) > 1] == []


def private_names(path):
    """What a file takes from mapgen that plugins lack. Of a module, each member used counts."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    modules = [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
    assert not any(name.startswith("mapgen.") for name in modules), "write 'from mapgen... import'"
    for node in nodes:
        if not isinstance(node, ast.ImportFrom) or not node.module.startswith("mapgen."):
            continue
        for alias in node.names if not node.module.startswith("mapgen.stages") else []:
            name = f"{node.module}.{alias.name}"
            place = Path(mapgen.__file__).parents[1].joinpath(*name.split("."))
            if not place.with_suffix(".py").exists():
                yield name
                continue
            for use in nodes:
                if isinstance(use, ast.Attribute) and ast.unparse(use.value) == alias.name:
                    yield f"{name}.{use.attr}"


def test_built_in_stages_need_few_names_that_plugins_lack():
    files = (Path(mapgen.__file__).parent / "stages").rglob("*.py")
    names = sorted({name for path in files for name in private_names(path)})
    assert 0 < len(names) <= MOST_PRIVATE_NAMES, "\n".join(names)


def test_the_commonest_commands_do_not_wait_for_scipy(tmp_path):
    """A bare `import scipy` is quick, and loads each subpackage when it is first used."""
    built = str(Path(__file__).parent / "released/frozen/e0aaa49/out/Built")
    commands = [["check", built], ["import", built, "--players", "2", "--out", str(tmp_path)]]
    program = (
        "import sys; from mapgen.cli import main\n"
        f"for each in {commands}: assert not main(each, standalone_mode=False)\n"
        "assert not {'scipy.sparse', 'scipy.special'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
