import ast
import sys
from pathlib import Path

import rules


def test_the_rules_import_only_the_standard_library_and_no_clock_or_files():
    trees = [ast.parse(path.read_text("utf-8")) for path in Path(rules.__file__).parent.glob("*.py")]
    found = [node for tree in trees for node in ast.walk(tree)]
    modules = {node.module for node in found if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in found if isinstance(node, ast.Import) for alias in node.names}
    allowed = {"rules", *sys.stdlib_module_names} - {"time", "datetime", "os", "pathlib", "sqlite3", "secrets"}
    assert {module.partition(".")[0] for module in modules} <= allowed
