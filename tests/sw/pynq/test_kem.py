"""The KEM class, on the backends that need no pynq."""

import copy
import gc
import json
import os
import pickle
import random
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.support import kem_model, known_answers
from tests.support.tools import ROOT, cannot_run, run
from tests.sw.pynq import installs

SCHEMES = list(kem_model.SCHEMES)


@pytest.fixture(scope="module")
def places(scabbard):
    def place(name):
        if name not in scabbard.backends():
            cannot_run(f"the {name} backend was not built")
        return name

    return place


def test_schemes_match_the_model(scabbard):
    assert known_answers.DIGESTS.keys() <= scabbard.SCHEMES.keys()
    for name, model in kem_model.SCHEMES.items():
        ours = scabbard.KEM(name, "cpu").scheme
        assert scabbard.SCHEMES.get(name, ours) is ours
        sizes = ours.public_key_bytes, ours.secret_key_bytes, ours.ciphertext_bytes
        assert sizes == (model.pk_bytes, model.sk_bytes, model.ct_bytes)
        assert (ours.title, ours.degree, ours.rank) == (model.title, model.n, model.rank)
        assert (ours.q_bits, ours.secret_bound) == (model.q_bits, model.eta)
    assert scabbard.SCHEMES["sable"].engines == ("sable", "florete")


@pytest.mark.parametrize("way", ["cpu multiply", "sim multiply", "sim full", "sim-fast full"])
@pytest.mark.parametrize("name", SCHEMES)
def test_bytes_match_the_model(scabbard, places, name, way):
    backend, offload = way.split()
    if backend != "cpu" and not scabbard.KEM(name, "cpu").scheme.engines:
        pytest.skip(f"no engine serves {name}")
    kem, model = scabbard.KEM(name, places(backend), offload=offload), kem_model.SCHEMES[name]
    coins = random.Random(name).randbytes(128)
    keys = kem.keygen(coins=coins[:96])
    sent = kem.encaps(keys.public_key, coins=coins[96:])
    assert (keys.public_key, keys.secret_key) == model.keygen(coins[:96])
    assert (sent.ciphertext, sent.shared_secret) == model.encaps(keys.public_key, coins[96:])
    assert kem.decaps(keys.secret_key, sent.ciphertext) == sent.shared_secret
    forged = bytes([sent.ciphertext[0] ^ 1]) + sent.ciphertext[1:]
    assert kem.decaps(keys.secret_key, forged) == model.rejection_secret(keys.secret_key, forged)
    assert kem.prepare_public_key(keys.public_key).encaps(coins=coins[96:]) == sent
    assert kem.prepare_secret_key(keys.secret_key).decaps(sent.ciphertext) == sent.shared_secret


def test_a_prepared_key_lasts_until_it_or_its_kem_is_closed(scabbard):
    kem = scabbard.KEM("sable", "cpu")
    keys = kem.keygen()
    public = kem.prepare_public_key(keys.public_key)
    first, second = public.encaps(), public.encaps()
    assert first != second
    with kem.prepare_secret_key(keys.secret_key) as secret:
        assert secret.decaps(second.ciphertext) == second.shared_secret
        assert repr(secret) == "<PreparedSecretKey of KEM('sable', backend='cpu')>"
    with pytest.raises(ValueError, match="prepared key is closed"):
        secret.decaps(first.ciphertext)
    kem.close()
    with pytest.raises(ValueError, match="KEM is closed"):
        public.encaps()


def test_the_hls_core_gives_the_same_bytes_and_no_cycles(scabbard, places):
    kem = scabbard.KEM("sable", places("hls"))
    assert kem.keygen(coins=bytes(96)) == scabbard.KEM("sable", "cpu").keygen(coins=bytes(96))
    assert (kem.accelerator.core.implementation, kem.last_cycles) == ("hls", None)
    with pytest.raises(scabbard.UnavailableError, match="without the units of full offload"):
        scabbard.KEM("sable", kem.accelerator, offload="full")


@pytest.mark.parametrize(("backend", "count"), [("cpu", 0), ("cpu", 257), ("sim", 5)])
def test_a_batch_equals_its_operations(scabbard, places, backend, count):
    kem, cpu = scabbard.KEM("lightsable", places(backend)), scabbard.KEM("lightsable", "cpu")
    coins = [random.Random(index).randbytes(96) for index in range(count)]
    pairs = kem.keygen_batch(count, coins=coins)
    assert pairs == [cpu.keygen(coins=each) for each in coins]
    sent = kem.encaps_batch((pair.public_key for pair in pairs), coins=[c[:32] for c in coins])
    assert sent == [
        cpu.encaps(p.public_key, coins=c[:32]) for p, c in zip(pairs, coins, strict=True)
    ]
    secrets = kem.decaps_batch([p.secret_key for p in pairs], [each.ciphertext for each in sent])
    assert secrets == [each.shared_secret for each in sent]
    if kem.accelerator:
        assert kem.accelerator.usage.jobs == 4


def test_without_coins_every_result_differs(scabbard):
    kem = scabbard.KEM("lightsable", "cpu")
    pairs = [kem.keygen(), kem.keygen(), *kem.keygen_batch(130)]
    key = pairs[0].public_key
    sent = [kem.encaps(key), kem.encaps(key), *kem.encaps_batch([key] * 130)]
    assert len(set(pairs)) == len(set(sent)) == 132


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("name", ["sable", "espada", "florete", "saber"])
def test_matvec_on_every_engine(scabbard, places, name, transposed):
    scheme, numbers = scabbard.SCHEMES[name], np.random.default_rng(5)
    matrix = numbers.integers(-(1 << 20), 1 << 20, (scheme.rank + 1, scheme.rank, scheme.degree))
    secret = numbers.integers(-scheme.secret_bound, scheme.secret_bound + 1, matrix.shape[1:])
    expected = kem_model.SCHEMES[scheme.name].matvec(matrix, secret) % (1 << scheme.q_bits)
    given, untouched = matrix.swapaxes(0, 1) if transposed else matrix, secret.astype(np.int8)
    backends = {None: "cpu", "wide": places("sim-fast")}
    for engine in (*backends, *scheme.engines):
        kem = scabbard.KEM(name, backends.get(engine) or places("sim"), engine=engine)
        result = kem.matvec(given, untouched, transposed=transposed)
        assert (kem.engine, result.dtype) == (engine, np.uint16)
        assert np.array_equal(result, expected)
        assert np.array_equal(untouched, secret)


def test_cycles_are_those_of_the_last_job(scabbard, places):
    kem = scabbard.KEM("sable", places("sim"))
    ones = np.ones((3, 3, 256), int)
    kem.matvec(ones, ones[0])
    square = kem.last_cycles
    kem.matvec(ones[:1], ones[0])
    assert ones.size // 4 < square
    assert 0 < kem.last_cycles < square
    assert kem.accelerator.usage == scabbard.Usage(2, square + kem.last_cycles, kem.last_cycles)
    assert kem.accelerator.measure_clock() is None
    assert scabbard.KEM("sable", "cpu").last_cycles is None


def test_results_hide_secrets_and_unpack(scabbard):
    kem = scabbard.KEM("sable", "cpu")
    keys = kem.keygen()
    sent = kem.encaps(keys.public_key)
    assert f"{keys}" == (
        f"KeyPair(public_key=<896 bytes {keys.public_key[:4].hex()}...>, secret_key=<hidden>)"
    )
    assert repr(sent).endswith(f"{sent.ciphertext[:4].hex()}...>, shared_secret=<hidden>)")
    assert (*keys, *sent) == (keys.public_key, keys.secret_key, sent.ciphertext, sent.shared_secret)


def test_a_damaged_secret_key_is_named(scabbard):
    kem = scabbard.KEM("sable", "cpu")
    key = bytearray(kem.keygen().secret_key)
    kem.check_secret_key(key)
    key[500] ^= 1
    for call in (kem.check_secret_key, kem.prepare_secret_key):
        with pytest.raises(ValueError, match="secret key is damaged"):
            call(key)


def test_closing_ends_use_and_spares_a_borrowed_accelerator(scabbard, places):
    accelerator = scabbard.open_accelerator(places("sim"))
    with scabbard.KEM("sable", accelerator) as closed:
        other = scabbard.KEM("saber", accelerator)
    with pytest.raises(ValueError, match="KEM is closed"):
        closed.keygen()
    other.keygen()
    accelerator.close()
    gc.collect()
    with pytest.raises(ValueError, match="accelerator is closed"):
        other.keygen()
    with scabbard.KEM("sable", "sim") as owner:
        pass
    with pytest.raises(ValueError, match="accelerator is closed"):
        scabbard.KEM("sable", owner.accelerator)


def test_handles_cannot_be_copied(scabbard, places):
    kem = scabbard.KEM("sable", places("sim"))
    for duplicate in (copy.copy, pickle.dumps):
        for handle in (kem, kem.accelerator, kem.prepare_public_key(bytes(896))):
            with pytest.raises(TypeError, match="cannot be copied"):
                duplicate(handle)


def test_threads_share_a_kem(scabbard, places):
    kem, cpu = scabbard.KEM("lightsable", places("sim")), scabbard.KEM("lightsable", "cpu")
    coins = [bytes([index]) * 96 for index in range(12)]
    with ThreadPoolExecutor(4) as pool:
        pairs = list(pool.map(lambda each: kem.keygen(coins=each), coins))
    assert pairs == cpu.keygen_batch(12, coins=coins)


def test_a_job_of_the_callers_making(scabbard, places, tmp_path):
    with scabbard.open_accelerator(places("sim"), waveform=tmp_path / "echo.vcd") as accelerator:
        assert accelerator.run(b"\x02\x01\0\0\0\0\0\0scabbard", 8) == b"scabbard"
        with pytest.raises(scabbard.AcceleratorError, match="refused the job: unknown opcode"):
            accelerator.run(b"\xff" * 8, 0)
        with pytest.raises(ValueError, match="results_bytes must be whole words"):
            accelerator.run(b"", 7)
    assert "s_axis_tdata" in (tmp_path / "echo.vcd").read_text()
    with pytest.raises(FileNotFoundError, match="nowhere"):
        scabbard.open_accelerator("sim", waveform=tmp_path / "nowhere/echo.vcd")


def test_a_timeline(scabbard, places, tmp_path):
    path = tmp_path / "timeline.json"
    with scabbard.open_accelerator(places("sim-fast"), timeline=path) as accelerator:
        kem = scabbard.KEM("sable", accelerator, offload="full")
        kem.keygen()
        events = json.loads(path.read_text())["traceEvents"]
        assert [e for e in events if e["name"] == "job"][-1]["args"]["cycles"] == kem.last_cycles
    with pytest.raises(ValueError, match="timeline needs the backend 'sim' or 'sim-fast'"):
        scabbard.open_accelerator("hls", timeline=path)
    with pytest.raises(ValueError, match="name the same file"):
        scabbard.open_accelerator("sim", waveform=path, timeline=path)


def test_a_named_backend_never_falls_back(scabbard, tmp_path):
    with pytest.raises(scabbard.UnavailableError, match=r"scabbard0 \(No such .*load the driver"):
        scabbard.KEM("sable", tmp_path / "scabbard0")
    (tmp_path / "plain").write_bytes(b"kept")
    with pytest.raises(scabbard.UnavailableError, match="not a device of the Scabbard driver"):
        scabbard.KEM("sable", str(tmp_path / "plain"))
    assert (tmp_path / "plain").read_bytes() == b"kept"
    with pytest.raises(scabbard.UnavailableError, match=r"pip install '\.\[pynq\]'"):
        scabbard.KEM("sable", "pynq")


def test_the_default_is_the_first_device_or_else_the_cpu(scabbard, tmp_path, monkeypatch):
    monkeypatch.setattr("scabbard._backends._DEVICES", os.fspath(tmp_path / "scabbard"))
    assert repr(scabbard.KEM("SABLE")) == "KEM('sable', backend='cpu')"
    (tmp_path / "scabbard0").touch()
    assert scabbard.backends()[0] == os.fspath(tmp_path / "scabbard0")
    with pytest.raises(scabbard.UnavailableError, match="scabbard0"):
        scabbard.KEM("sable")


def test_every_public_name_loads(scabbard):
    assert all(getattr(scabbard, name) for name in scabbard.__all__)
    assert not hasattr(scabbard, "kem")


def test_errors_can_be_collected_from_a_cycle(scabbard, places):
    kem = scabbard.KEM("sable", places("sim"))
    for call in (kem.check_secret_key, lambda data: kem.accelerator.run(data, 8)):
        with pytest.raises((ValueError, scabbard.AcceleratorError)) as caught:
            call(memoryview(b"\xff" * 1152))
        caught.value.cycle = caught.value
        del caught
        assert gc.collect() > 0


def test_the_manuals_examples_run(scabbard, places, capsys):
    places("sim")
    page = (ROOT / "docs/python.md").read_text()
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert re.fullmatch(r"sable \(3, 256\) \d+\nflorete \(3, 256\) \d+\n", capsys.readouterr().out)


def test_handles_that_outlive_the_packages_modules_close_quietly(scabbard, places):
    code = f"""import os, sys, scabbard
kem = scabbard.KEM("lightsable", {places("sim")!r})
os.kept = kem.prepare_secret_key(kem.keygen().secret_key)
sys.kept = list(sys.modules.values())  # so that Python empties them one by one as it exits
"""
    env = installs.variables(PYTHONPATH=scabbard.__path__[0] + "/..")
    assert run(sys.executable, "-c", code, env=env).stderr == ""
