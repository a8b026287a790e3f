"""Writes the files and the manual's tables that come from spec/; --check compares instead."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from spec import render
from spec.markdown import fill_tables

ROOT = Path(__file__).resolve().parents[1]


def generated_files() -> dict[Path, str]:
    files: dict[Path, str] = {}
    tables: dict[str, str] = {}
    for module in pkgutil.iter_modules(render.__path__, "spec.render."):
        renderer = importlib.import_module(module.name)
        files |= {ROOT / name: "\n".join(lines) + "\n" for name, lines in renderer.files().items()}
        tables |= renderer.tables()
    return files | {page: fill_tables(page.read_text(), tables) for page in ROOT.glob("docs/*.md")}


def stale_files() -> dict[Path, str]:
    files = generated_files().items()
    return {path: text for path, text in files if not path.exists() or path.read_text() != text}


def write_stale_files() -> None:
    for path, text in stale_files().items():
        path.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a copy is stale")
    if not parser.parse_args().check:
        write_stale_files()
    elif stale := next(iter(stale_files()), None):
        sys.exit(f"{stale.relative_to(ROOT)} is stale: run `make generate`")


if __name__ == "__main__":
    main()
