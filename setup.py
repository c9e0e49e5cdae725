"""Compile every module that has a .pxd beside it, or else none of them.

Each is plain Python, typed for Cython by its .pxd. They reach into each other's C structures, so a
mixture of compiled and interpreted ones would crash.

With ASTAR_ABI3=1, they are built on Python's limited API, for a wheel that later Pythons can use
too. That wheel is for people with no compiler, so a failure to compile it is an error.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Fused multiply-add is off so that both ways round alike, and so break ties alike.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "--param=max-inline-insns-single=2000"]
SHARED = "astar_cli._cython"  # its own helpers, which each module would else set up on import
TYPES = sorted(Path("astar_cli").rglob("*.pxd"))
ABI3 = os.environ.get("ASTAR_ABI3") == "1"
# The API is that of the Python which builds. With 3.12's headers, a wheel for 3.11 would miscount
# references to True and None.
MAJOR, MINOR = sys.version_info[:2]

# Typed memoryviews need the buffer protocol, which joined the limited API in 3.11.
if ABI3 and (MAJOR, MINOR) < (3, 11):
    sys.exit("the portable wheel needs Python 3.11 or later: make wheel PYTHON=python3.11")


class AllOrNone(build_ext):
    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        try:
            self.translate()
            super().run()
        except Exception as error:
            if ABI3:
                raise
            self.warn(f"astar will run as plain Python, since it could not be compiled: {error}")
            for extension in self.extensions:
                built = self.get_ext_filename(extension.name)
                Path(self.build_lib, built).unlink(missing_ok=True)
                Path(built).unlink(missing_ok=True)
            self.extensions.clear()

    def translate(self) -> None:
        """Write all the C first. Only the C compiler is safe to run in several threads."""
        from Cython.Build import cythonize

        # It is not quiet, since pip's spinner turns only when the build prints a line.
        translated = cythonize(self.extensions, shared_utility_qualified_name=SHARED)
        sources = {each.name: each.sources for each in translated}
        for each in self.extensions:
            each.sources = sources[each.name]


def extension(name: str, sources: list[str]) -> Extension:
    return Extension(
        name,
        sources,
        extra_compile_args=[] if os.name == "nt" else GCC_FLAGS,
        define_macros=[("Py_LIMITED_API", hex(MAJOR << 24 | MINOR << 16))] if ABI3 else [],
        py_limited_api=ABI3,
    )


setup(
    cmdclass={"build_ext": AllOrNone},
    options={"bdist_wheel": {"py_limited_api": f"cp{MAJOR}{MINOR}"}} if ABI3 else {},
    ext_modules=[
        extension(SHARED, []),
        *(
            extension(".".join(types.with_suffix("").parts), [types.with_suffix(".py").as_posix()])
            for types in TYPES
        ),
    ],
)
