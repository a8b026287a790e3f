"""The `scabbard-notebooks` command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path


def _copy(notebook: Path, target: Path) -> str:
    """Says what became of it."""
    content = notebook.read_bytes()
    try:
        file = target.open("xb")
    except FileExistsError:
        if target.is_file() and target.read_bytes() == content:
            return "already there"
        return "kept, though it differs from the package's. Rename yours to get that one too"
    try:
        with file:
            file.write(content)
    except OSError:
        target.unlink()  # or the next run would take the fragment for the user's work
        raise
    return "copied"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scabbard-notebooks",
        description="Copies Scabbard's notebooks into a folder. It never overwrites a file.",
    )
    parser.add_argument(
        "folder", nargs="?", default="scabbard-notebooks", help="by default, ./%(default)s"
    )
    folder = Path(parser.parse_args().folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for notebook in sorted((Path(__file__).parent / "notebooks").glob("*.ipynb")):
            target = folder / notebook.name
            print(f"{target}: {_copy(notebook, target)}")
    except OSError as error:
        sys.exit(f"{parser.prog}: cannot copy into {folder}: {error.strerror}")


if __name__ == "__main__":
    main()
