"""Repacks the wheels as the archives that the page loads.

It runs in Pyodide, so that the bytecode is that Python's. Compiling at each visit would double the wait.
"""

import hashlib
import importlib.util
import io
import json
import marshal
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

LATER = {"workbooks": ("openpyxl", "et_xmlfile", "xlsxwriter"), "pdf": ("typst",)}
"""Archives that load when one of their modules is first imported."""
UNUSED = re.compile(
    r"/tests/|_tests\.|^numpy/.*\.(pyi|pxd|pyx|h|a|c)$|/RECORD$|^mmstats/(cli|plots)/"
    r"|^numpy/(f2py|testing|polynomial|fft|_pyinstaller|random/_examples)/"
)
Files = dict[str, bytes]


def bytecode(name: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    unchecked = (1).to_bytes(4, "little") + importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + unchecked + marshal.dumps(code)


def compiled(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name.endswith("/") or UNUSED.search(name):
                continue
            data = archive.read(name)
            if not name.endswith(".py"):
                yield name, data
            elif name.startswith("mmstats/"):  # The kernel is checked against its source.
                yield name, data
                yield importlib.util.cache_from_source(name), bytecode(name, data, 0)
            else:
                yield f"{name}c", bytecode(name, data, 2)


def write(name: str, files: Files, folder: str) -> None:
    """An archive is named by its contents, so that a browser may keep it for ever."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for inner, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(inner), data, zipfile.ZIP_DEFLATED)
    digest = hashlib.sha256(packed.getvalue()).hexdigest()[:12]
    Path(folder, f"{name}-{digest}.zip").write_bytes(packed.getvalue())


def pack_libraries(folder: str) -> None:
    archives: dict[str, Files] = {name: {} for name in ("libraries", *LATER)}
    for wheel in Path(folder).glob("*.whl"):
        module = wheel.name.partition("-")[0]
        name = next((name for name, modules in LATER.items() if module in modules), "libraries")
        archives[name].update(compiled(wheel))
    (standard,) = (Path(each) for each in sys.path if each.endswith(".zip"))
    for name, files in (archives | {"python": dict(compiled(standard))}).items():
        write(name, files, folder)


def pack_package(folder: str, examples: str, out: str) -> None:
    (wheel,) = Path(folder).glob("*.whl")
    beside = {f"examples/{each.name}": each.read_bytes() for each in Path(examples).glob("*.*")}
    write("mmstats", dict(compiled(wheel)) | beside, out)


def manifest(out: str) -> str:
    """As `EngineFiles`, in src/engine/files.ts."""
    paths = {path.name.partition("-")[0]: path for path in Path(out).glob("*.zip")}
    later = {name: {"file": paths[name].name, "bytes": paths[name].stat().st_size} for name in LATER}
    return json.dumps(
        {
            "python": paths["python"].name,
            "first": [paths["libraries"].name, paths["mmstats"].name],
            "later": {module: later[name] for name, modules in LATER.items() for module in modules},
            "bytes": sum(path.stat().st_size for name, path in paths.items() if name not in LATER),
        }
    )
