"""A digest of all that the compiled code is made from, to tell when a build is out of date."""

import ast
import hashlib

MARK = b"# compiled by mypyc"


def fingerprint(root):
    """Covers the compiled modules, and the declarations of the modules that they import.

    mypyc copies the constants of an uncompiled module into the C, and relies on its types.
    """
    source = root / "src"
    texts = {path: path.read_bytes() for path in source.rglob("*.py") if path.is_file()}
    compiled = {path for path, text in texts.items() if MARK in text.splitlines()}
    parts, waiting = {root / "setup.py": (root / "setup.py").read_bytes()}, [*compiled]
    while waiting:
        path = waiting.pop()
        if path in parts or path not in texts:
            continue
        try:
            tree = ast.parse(texts[path])
        except (SyntaxError, ValueError):  # Python will report it, with its file and line.
            parts[path] = texts[path]
            continue
        if path not in compiled:
            strip_to_declarations(tree)
        parts[path] = texts[path] if path in compiled else ast.dump(tree)
        waiting += imported_files(tree, path, source)
    named = sorted((path.relative_to(root).as_posix(), part) for path, part in parts.items())
    return hashlib.sha256(repr(named).encode()).hexdigest()


def strip_to_declarations(tree):
    """Drop docstrings, and all of a function's body but what gives an attribute its type."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            node.body = [inner for inner in ast.walk(node) if sets_attribute(inner)]
        elif isinstance(node, (ast.Module, ast.ClassDef)):
            node.body = [inner for inner in node.body if not isinstance(inner, ast.Expr)]


def sets_attribute(node):
    return isinstance(node, (ast.Assign, ast.AnnAssign)) and any(
        isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store)
        for part in ast.walk(node)
    )


def imported_files(tree, path, source):
    """Each file that an import could mean, whether or not it exists."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules = [source.joinpath(*alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = path.parents[node.level - 1] if node.level else source
            parent = start.joinpath(*(node.module or "").split("."))
            modules = [parent, *(parent / alias.name for alias in node.names)]
        else:
            continue
        for module in modules:
            yield from (module.with_suffix(".py"), module / "__init__.py")
