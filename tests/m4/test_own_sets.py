"""Sets of one's own in firmware."""

from pathlib import Path

import pytest

from tests.support.m4 import build
from tests.support.own_sets import DEGREES, own_set, random_set

pytestmark = pytest.mark.xdist_group("m4")

PROGRAM = Path(__file__).parent / "own_sets.c"
# In rings that have an NTT, whose exactness ends at some l, q and eta.
NEAR_NAMED_SETS = [
    own_set("saber", w=4),
    own_set("saber", l=16, eta=7),
    own_set("saber", q=16),
    own_set("sable", l=10),
    own_set("florete", l=2, eta=2, w=3),
]


def test_a_build_of_every_scheme_matches_the_model(m4, long):
    image = m4.link(PROGRAM)
    drawn = [random_set(f"m4 {n} {seed}", n) for n in DEGREES for seed in range(4 if long else 1)]
    for chosen in NEAR_NAMED_SETS + drawn:
        pk, sk = chosen.model.keygen(bytes(96))
        ct, ss = chosen.model.encaps(pk, bytes(32))
        wanted = (ss + chosen.model.decaps(sk, ct)).hex()
        assert m4.run(image, chosen.name).strip() == wanted, chosen.name


def test_a_build_of_one_scheme_refuses_changes():
    alone = build("fast", "sable", "")
    assert (
        alone.run(alone.link(PROGRAM), "sable,l=2") == "a build for one scheme takes no changes\n"
    )
