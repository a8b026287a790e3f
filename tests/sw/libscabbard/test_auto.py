"""SCABBARD_OFFLOAD_AUTO takes the fastest way that the core and the scheme allow."""

import pytest

from spec import job_format as fmt
from tests.support import jobs
from tests.support.kem_model import SCHEMES
from tests.support.library import Kem, LibraryError, call
from tests.support.model_core import ModelCore

MULTIPLY, FULL, AUTO = range(3)
ESPADA_ONLY = [service for service in fmt.SERVICES if service.engine.name == "ESPADA"]


@pytest.mark.parametrize(
    ("services", "has_offload", "chosen", "jobs_taken"),
    [
        (fmt.SERVICES, True, ("sable", FULL), 1),
        (fmt.SERVICES, False, ("sable", MULTIPLY), 2),
        (ESPADA_ONLY, True, (None, MULTIPLY), 0),
    ],
)
def test_the_most_that_the_core_can_do(rng, services, has_offload, chosen, jobs_taken):
    core, model = ModelCore(services), SCHEMES["lightsable"]
    core.identity = jobs.identify_results(services, has_offload)
    pk, sk = model.keygen(rng.bytes(96))
    ct, ss = model.encaps(pk, rng.bytes(32))
    with core.open() as accelerator:
        kem = Kem("lightsable", accelerator, full_offload=AUTO)
        assert (kem.engine, call("kem_offload", kem)) == chosen
        assert kem.decaps(sk, ct) == ss
        assert accelerator.usage.jobs == jobs_taken


def test_without_an_accelerator_it_is_the_cpu():
    assert Kem("sable", full_offload=AUTO).engine is None


def test_a_named_engine_is_used_or_refused(accelerator):
    kem = Kem("sable", accelerator, "florete", AUTO)
    assert (kem.engine, call("kem_offload", kem)) == ("florete", FULL)
    with ModelCore(ESPADA_ONLY).open() as other, pytest.raises(LibraryError, match="ENGINE_ABSENT"):
        Kem("sable", other, "florete", AUTO)


def test_ntru_stays_on_the_cpu_unless_an_engine_is_named(accelerator):
    assert Kem("ntruhps2048509", accelerator, full_offload=AUTO).engine is None
    kem = Kem("ntruhps2048509", accelerator, "espada", AUTO)
    assert (kem.engine, call("kem_offload", kem)) == ("espada", MULTIPLY)
