"""Right answers through the unmodified pynq."""

import asyncio
import os

import known_answers
import numpy as np
import pynq
import pytest
import scabbard
from board import LONG, echo, is_wiped, works
from scabbard.simulation import SimulatedDevice


class Seeded:
    def __init__(self, kem):
        self.kem = kem

    def keygen(self, coins):
        keys = self.kem.keygen(coins=coins)
        return keys.public_key, keys.secret_key

    def encaps(self, pk, coins):
        sent = self.kem.encaps(pk, coins=coins)
        return sent.ciphertext, sent.shared_secret


@pytest.fixture(scope="module", params=["compact", "fast"])
def each_overlay(request):
    return scabbard.ScabbardOverlay(device=SimulatedDevice(core=request.param))


def test_the_device_holds_the_core_that_was_asked_for():
    def cycles(backend):
        kem = scabbard.KEM("espada", backend)
        kem.keygen()
        return kem.last_cycles

    compact, fast = cycles("sim"), cycles("sim-fast")
    loaded = cycles(scabbard.ScabbardOverlay(device=SimulatedDevice(core="fast")))
    assert abs(loaded - fast) < abs(loaded - compact)
    with pytest.raises(ValueError, match="core must be 'compact' or 'fast', not 'quick'"):
        SimulatedDevice(core="quick")


def test_a_product_in_blocks(each_overlay):
    a, b = np.arange(701) * 77, np.arange(701) % 3 - 1
    assert np.array_equal(scabbard.multiply(a, b, backend=each_overlay), scabbard.multiply(a, b))
    assert is_wiped(each_overlay.device)


@pytest.mark.parametrize(("offload", "trips"), [("multiply", 4), ("full", 3)])
@pytest.mark.parametrize("name", known_answers.DIGESTS)
def test_known_answers(each_overlay, name, offload, trips):
    kem = scabbard.KEM(name, each_overlay, offload=offload)
    jobs = kem.accelerator.usage.jobs
    cases = list(known_answers.cases(Seeded(kem), 100 if LONG else 1))
    first = known_answers.case_text(0, cases[0])
    assert known_answers.digest(first) == known_answers.FIRST_CASE_DIGESTS[name]
    if LONG:
        whole = known_answers.rsp_text(kem.scheme.title, cases)
        assert known_answers.digest(whole) == known_answers.DIGESTS[name]
    assert all(kem.decaps(case["sk"], case["ct"]) == case["ss"] for case in cases)
    assert kem.accelerator.usage.jobs - jobs == trips * len(cases)
    assert is_wiped(each_overlay.device)


def test_operations_can_be_awaited(overlay):
    kem, coins = scabbard.KEM("lightsable", overlay, offload="auto"), os.urandom(96)

    async def three_at_once():
        return await asyncio.gather(*(kem.keygen_async(coins=coins) for _ in range(3)))

    expected = scabbard.KEM("lightsable", "cpu").keygen(coins=coins)
    assert asyncio.run(three_at_once()) == [expected] * 3
    assert is_wiped(overlay.device)


def test_a_batch_that_needs_two_jobs(overlay):
    kem, coins = scabbard.KEM("firesable", overlay), [os.urandom(96) for _ in range(33)]
    jobs = kem.accelerator.usage.jobs
    expected = scabbard.KEM("firesable", "cpu").keygen_batch(33, coins=coins)
    assert kem.keygen_batch(33, coins=coins) == expected
    assert kem.accelerator.usage.jobs - jobs == 2


@pytest.mark.parametrize("limit", [1 << 13, 1 << 14, 1 << 18])
def test_requests_round_each_limit(overlay, limit):
    """The smallest buffer, a 14-bit length register and the largest job."""
    for request_bytes in (limit - 8, limit, limit + 8):
        data = os.urandom(request_bytes - 16)
        if request_bytes <= 1 << 18:
            assert echo(overlay, data) == data
        else:
            with pytest.raises(ValueError, match="commands must be whole words, up to 262136"):
                echo(overlay, data)


def test_the_backend_by_name_programs_the_fabric_once(device):
    assert scabbard.backends()[0] == "pynq"
    first = scabbard.KEM("lightsable", "pynq")
    loaded = device.timestamp
    with scabbard.KEM("lightsable", "PYNQ") as second:
        assert works(second)
    assert works(first)
    assert device.timestamp == loaded
    assert (first.backend, first.accelerator.simulated) == ("pynq", True)


def test_plain_pynq_and_a_forgotten_flush():
    device = SimulatedDevice()
    dma = pynq.Overlay(device.bitfile, device=device).dma
    request, response = (pynq.allocate(size, "u8", target=device) for size in (3, 2))

    def exchange():
        dma.recvchannel.transfer(response)
        dma.sendchannel.transfer(request)
        dma.sendchannel.wait()
        dma.recvchannel.wait()
        return response[0]

    request[:] = np.array([0x0002_0003_1001_5CAB, 0x0102, 1234], "u8")
    assert exchange() == 1234
    request[2], request.coherent = 5678, True
    assert exchange() == 1234
    request.coherent, response.coherent, response[0] = False, True, 0
    assert exchange() == 0
    response.coherent = False
    response.invalidate()
    assert response[0] == 5678


def test_plain_pynq_is_stopped_where_a_board_would_spin(device, monkeypatch):
    monkeypatch.setattr("scabbard.simulation._fabric._FUTILE_READS", 100)
    with pytest.raises(scabbard.DeadlineError, match="for ever"):
        pynq.Overlay(device.bitfile).dma.recvchannel.wait()


def test_simulated_memory_is_reused_and_has_an_end(device):
    addresses = {pynq.allocate(1 << 20, "u1").physical_address for _ in range(3)}
    kept = pynq.allocate(4, "u1")[1:]
    assert addresses == {kept.physical_address - 1}
    assert pynq.allocate(4, "u1").physical_address not in addresses
    with pytest.raises(MemoryError):
        pynq.allocate(128 << 20, "u1")
