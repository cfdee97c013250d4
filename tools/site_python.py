"""Pack the site's two Python archives. This runs in Pyodide, because bytecode is specific to a version.

Compiling would dominate the start-up time, so every module that start-up imports is shipped compiled.
"""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

BUILD = Path("/build")
# These are the largest parts of the standard library that nothing here imports.
UNUSED = (
    *("_pyrepl/", "ctypes/", "email/", "html/", "http/", "multiprocessing/", "unittest/", "wsgiref/"),
    *("xml/", "xmlrpc/", "doctest.", "imaplib.", "optparse.", "pdb.", "pickletools.", "pydoc."),
    *("argparse.", "_pydatetime.", "_pyio."),
    *("encodings/cp1", "encodings/cp8", "encodings/iso", "encodings/mac_"),
)


def pack(target, files, is_compiled):
    # The archive is compressed as a whole later, which makes it smaller.
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in sorted(files.items()):
            if name.endswith(".py") and is_compiled(name):
                # Docstrings are left out. The header's flag says that there is no source to check against.
                code = marshal.dumps(compile(data, name, "exec", dont_inherit=True, optimize=2))
                name, data = f"{name}c", MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + code
            archive.writestr(zipfile.ZipInfo(name), data)


source = BUILD / "source"
game = {path.relative_to(source).as_posix(): path.read_bytes() for path in source.rglob("*") if path.is_file()}
sys.path.insert(0, str(source))
for module in ("standalone.program", "coach.review", "coach.skill"):
    import_module(f"thirtyone.{module}")
imported = {getattr(module, "__file__", None) for module in sys.modules.values()}

[library_path] = [path for path in sys.path if path.endswith(".zip")]
with zipfile.ZipFile(library_path) as whole:
    library = {name: whole.read(name) for name in whole.namelist()}
needed = {name for name in library if f"{library_path}/{name}" in imported}
library = {name: data for name, data in library.items() if name in needed or not name.startswith(UNUSED)}
pack(BUILD / "python_stdlib.zip", library, needed.__contains__)
pack(BUILD / "game.zip", game, lambda _: True)
