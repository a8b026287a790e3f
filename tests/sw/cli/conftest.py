from pathlib import Path

import pytest

from tests.support.tools import built
from tests.sw.cli.support import Command, build_sanitized, cases_of


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def release():
    """The command as `make` builds it."""
    return Command(built("bin/scabbard"))


@pytest.fixture(scope="session")
def sanitized():
    """The command under ASan and UBSan. Its `sim` and its devices are fake_core.c."""
    return Command(build_sanitized())


@pytest.fixture(scope="session", params=["release", "sanitized"])
def scabbard(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def listed(sanitized):
    """What `info` says of each listed scheme, on a core with every engine."""
    return sanitized.json("info --backend sim")["schemes"]


@pytest.fixture(scope="session")
def others(sanitized):
    """The same for the schemes that are not listed."""
    return sanitized.json("info --backend sim")["other_schemes"]


@pytest.fixture(scope="session")
def rsp(release):
    return release.ok("kat --scheme sable --count 3")


@pytest.fixture
def case(rsp):
    """A Sable exchange, also saved in the files pk, sk and ct."""
    case = cases_of(rsp)[0]
    for name in ("pk", "sk", "ct"):
        Path(name).write_bytes(case[name])
    return case
