"""A digest of the installed code and data, which tells whether another machine would give the same results."""

import hashlib
from pathlib import Path

PACKAGES = ("solver", "puzzlegen", "puzzles")
SUFFIXES = (".py", ".json", ".jsonl", ".npz")


def digest_of(root: Path) -> str:
    """The same for a checkout and for a wheel of it, with any line ends."""
    paths = (path for package in PACKAGES for path in (root / package).rglob("[!.]*") if path.suffix in SUFFIXES)
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(root).as_posix() for path in paths):
        digest.update(f"{name}\0".encode() + (root / name).read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:12]


DIGEST = digest_of(Path(__file__).parents[2])  # taken once, as the code that a process has imported stays too
