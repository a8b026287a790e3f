import pytest

from bench.m4.machine import PROFILES
from tests.support.m4 import build


@pytest.fixture(params=PROFILES)
def m4(request):
    """Each profile, with every scheme."""
    return build(request.param, "all", "")
