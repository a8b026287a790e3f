"""The small profile on the host: tests of the CPU, run again on that build of the library.

test_builds.py follows its secrets and measures its stack."""

import pytest

from tests.support import library
from tests.support.kem_model import SCHEMES, hash_h
from tests.support.places import Place
from tests.support.variants import SMALL
from tests.sw.libscabbard.test_kem import (  # noqa: F401 (pytest collects them here too)
    flipped,
    test_a_batch_equals_its_single_operations,
    test_a_secret_out_of_range_is_refused,
    test_an_altered_ciphertext_gives_the_exact_rejection_secret,
    test_any_bytes_are_a_public_key_or_a_ciphertext,
    test_known_answers,
    test_nist_calls,
    test_only_the_key_check_looks_at_the_stored_hash,
)
from tests.sw.libscabbard.test_own_sets import (  # noqa: F401
    test_random_sets_match_the_model_on_the_cpu,
)

pytestmark = pytest.mark.xdist_group("small-profile")


@pytest.fixture(autouse=True, scope="module")
def small_library():
    with library.replaced_by(SMALL[0].build("scabbard") / "lib/libscabbard.so"):
        yield


@pytest.fixture(params=SCHEMES)
def place(request):
    return Place(request.param, "cpu")


def test_the_key_check_compares_every_row(kem, model, rng):
    pk, sk = model.keygen(rng.bytes(96))
    kem.check_secret_key(sk)
    for start in range(0, model.vector_bytes, model.n * model.p_bits // 8):
        other = flipped(pk, start)
        with pytest.raises(library.LibraryError, match="SECRET_KEY_PAIR"):
            kem.check_secret_key(sk[: model.secret_bytes] + other + hash_h(other) + sk[-32:])
