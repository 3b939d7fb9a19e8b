"""Runs in Pyodide, and copies its standard library with what every test imports compiled.

Compiling those modules is two thirds of the time that Pyodide takes to start. The rest stay as
source, which is smaller.
"""

import importlib
import py_compile
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# Beside what Pyodide imports itself: what the harness does, and what searches often do.
USUAL = "ast copy dataclasses heapq json numbers pathlib queue random shutil tracemalloc typing"


def precompile(target: str) -> None:
    for name in USUAL.split():
        importlib.import_module(name)
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as given, ZipFile(target, "w", ZIP_DEFLATED) as written:
        for name in given.namelist():
            path, source = f"{library}/{name}", given.read(name)
            if path in imported:
                written.writestr(f"{name}c", compiled(source, path))
            else:
                written.writestr(name, source)


def compiled(source: bytes, path: str) -> bytes:
    Path("module.py").write_bytes(source)
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("module.py", "module.pyc", path, doraise=True, invalidation_mode=mode)
    return Path("module.pyc").read_bytes()
