"""Compile every module that has a .pxd beside it, or else none of them.

Each is plain Python, typed for Cython by its .pxd. They reach into each other's C structures, so a
mixture of compiled and interpreted ones would crash.
"""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Fused multiply-add is off so that both ways round alike, and so break ties alike.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "--param=max-inline-insns-single=2000"]
SHARED = "astar_cli._cython"  # its own helpers, which each module would else set up on import
TYPES = sorted(Path("astar_cli").rglob("*.pxd"))


class AllOrNone(build_ext):
    def run(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        try:
            self.translate()
            super().run()
        except Exception as error:
            self.warn(f"astar will run as plain Python, since it could not be compiled: {error}")
            for extension in self.extensions:
                built = self.get_ext_filename(extension.name)
                Path(self.build_lib, built).unlink(missing_ok=True)
                Path(built).unlink(missing_ok=True)
            self.extensions.clear()

    def translate(self) -> None:
        """Write all the C first. Only the C compiler is safe to run in several threads."""
        from Cython.Build import cythonize

        translated = cythonize(self.extensions, shared_utility_qualified_name=SHARED, quiet=True)
        sources = {each.name: each.sources for each in translated}
        for each in self.extensions:
            each.sources = sources[each.name]


def extension(name: str, sources: list[str]) -> Extension:
    return Extension(name, sources, extra_compile_args=[] if os.name == "nt" else GCC_FLAGS)


setup(
    cmdclass={"build_ext": AllOrNone},
    ext_modules=[
        extension(SHARED, []),
        *(
            extension(".".join(types.with_suffix("").parts), [types.with_suffix(".py").as_posix()])
            for types in TYPES
        ),
    ],
)
