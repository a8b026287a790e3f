"""`scabbard-notebooks`, which never overwrites. test_install.py runs it from a wheel."""

import resource
import sys

import pytest

from tests.support.tools import ROOT, run
from tests.sw.pynq import installs

NOTEBOOKS = sorted((ROOT / "sw/pynq/scabbard/notebooks").glob("*.ipynb"))


@pytest.fixture
def copy(scabbard, tmp_path):
    env = installs.variables(PYTHONPATH=scabbard.__path__[0] + "/..", PYTHONDONTWRITEBYTECODE=1)
    command = sys.executable, "-m", "scabbard._copy_notebooks"
    return lambda *arguments, **options: run(*command, *arguments, env=env, cwd=tmp_path, **options)


def test_it_keeps_what_is_there_and_says_so(copy, tmp_path):
    assert copy().stdout.count(": copied\n") == len(NOTEBOOKS)
    edited, removed, linked, *others = copies = sorted((tmp_path / "scabbard-notebooks").iterdir())
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in NOTEBOOKS]

    edited.write_text("my work")
    removed.unlink()
    linked.unlink()
    linked.symlink_to(tmp_path / "elsewhere")
    said = [line.split(": ")[1].split(",")[0] for line in copy().stdout.splitlines()]
    assert said == ["kept", "copied", "kept", *["already there"] * len(others)]
    assert edited.read_text() == "my work"
    assert not (tmp_path / "elsewhere").exists()


def test_a_file_is_no_folder(copy, tmp_path):
    (tmp_path / "file").touch()
    failed = copy("file/inside", check=False)
    assert failed.returncode == 1
    assert failed.stderr == "scabbard-notebooks: cannot copy into file/inside: Not a directory\n"


def test_a_full_disk_leaves_no_fragment(copy, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert "File too large" in copy("a/b", check=False, preexec_fn=limit).stderr
    assert not list((tmp_path / "a/b").iterdir())
