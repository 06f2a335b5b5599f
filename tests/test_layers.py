"""The shape of the source. Every import counts, also one inside a function or under `TYPE_CHECKING`."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from dechaff.paths import PACKAGE

# From the bottom up. A package imports from its own layer and from those below.
LAYERS = [
    {"errors", "paths", "util", "cluster"},
    {"text"},
    {"formats", "detect"},
    {"cleaning"},
    {"apply", "learn"},
    {"model", "studies", "reports"},
    {"store"},
    {"services"},
    {"web", "cli"},
    {"__init__", "__main__"},
]
HEIGHT = {package: height for height, layer in enumerate(LAYERS) for package in layer}
MAX_MODULES = 17
SQL = re.compile(r"\b(SELECT .*FROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA \w+)", re.DOTALL)

PATHS = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(PACKAGE.rglob("*.py"))
}
NODES = {module: list(ast.walk(ast.parse(path.read_text("utf-8")))) for module, path in PATHS.items()}


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "Imports are absolute."
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in PATHS else node.module for name in names)


IMPORTS = {module: set(imported(nodes)) for module, nodes in NODES.items()}
OWN_IMPORTS = {module: names & PATHS.keys() for module, names in IMPORTS.items()}


def package_of(module):
    return f"{module}.__init__".split(".")[1]


def importers_of(name):
    return {module for module, names in IMPORTS.items() if any(f"{one}.".startswith(f"{name}.") for one in names)}


def test_every_package_has_a_layer():
    assert set(map(package_of, PATHS)) == HEIGHT.keys()


def test_imports_point_downwards():
    pairs = [(module, name) for module, names in OWN_IMPORTS.items() for name in names]
    assert pairs
    assert [(module, name) for module, name in pairs if HEIGHT[package_of(name)] > HEIGHT[package_of(module)]] == []


def test_no_modules_import_each_other_in_a_cycle():
    assert len(list(TopologicalSorter(OWN_IMPORTS).static_order())) == len(PATHS)


@pytest.mark.parametrize(
    ("name", "packages"),
    [
        ("sqlalchemy", {"store"}),
        ("sqlite3", {"store"}),
        ("alembic", {"store"}),
        ("dechaff.store.tables", {"store"}),
        ("dechaff.store", {"store", "services"}),
        ("flask", {"web"}),
    ],
)
def test_only_its_own_layer_imports(name, packages):
    assert importers_of(name)
    assert {module for module in importers_of(name) if package_of(module) not in packages} == set()


@pytest.mark.parametrize("name", ["numpy", "scipy"])
def test_pages_and_commands_leave_computing_to_services(name):
    assert {module for module in importers_of(name) if package_of(module) in ("web", "cli")} == set()


def holds_sql(node):
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(SQL.search(node.value))
    return isinstance(node, ast.Attribute) and node.attr in ("execute", "exec_driver_sql", "scalar", "scalars")


def test_sql_is_only_in_the_store():
    """DuckDB queries users' files, not the instance's database."""
    found = {module for module, nodes in NODES.items() if any(map(holds_sql, nodes))} - importers_of("duckdb")
    assert found
    assert {module for module in found if package_of(module) != "store"} == set()


def test_a_folder_fits_on_a_screen():
    sizes = Counter(path.parent for path in PATHS.values() if path.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > MAX_MODULES} == {}
