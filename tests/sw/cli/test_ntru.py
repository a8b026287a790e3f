"""What differs for NTRU: it is not listed, takes other coins, and has no full offload."""

import hashlib
from pathlib import Path

import pytest

from tests.support import key_files, known_answers
from tests.support.ntru_model import SCHEMES
from tests.support.tools import built
from tests.sw.cli.support import SAVED_AS, hex_dump

each_set = pytest.mark.parametrize("model", SCHEMES.values(), ids=SCHEMES)
HRSS = SCHEMES["ntruhrss701"]


def save_first_case(model):
    (case,) = known_answers.cases(model, 1, model.requests)
    for name in ("pk", "sk", "ct"):
        Path(name).write_bytes(case[name])
    return case


@each_set
def test_it_can_be_found_but_is_not_listed(scabbard, model):
    for line in ("--help", "info"):
        assert model.name in scabbard.ok(line)
    assert model.name in scabbard.fails("kat --scheme ntru", status=2)
    info = scabbard.json("info")
    assert model.name not in info["schemes"]
    assert info["other_schemes"][model.name] == {
        "public_key_bytes": model.pk_bytes,
        "secret_key_bytes": model.sk_bytes,
        "ciphertext_bytes": model.ct_bytes,
        "shared_secret_bytes": 32,
        "keygen_coins_bytes": model.keygen_coins_bytes,
        "encaps_coins_bytes": model.encaps_coins_bytes,
        "engines": [],
    }


@each_set
def test_known_answers_are_written_and_checked(scabbard, release, model):
    count = 100 if scabbard is release else 2
    text = scabbard.ok(f"kat --scheme {model.name} --count {count}")
    cases = list(known_answers.cases(model, 2, model.requests))
    Path("rsp").write_text(known_answers.rsp_text(model.title, cases))
    assert text.startswith(Path("rsp").read_text())
    assert count < 100 or known_answers.digest(text) == known_answers.NTRU_DIGESTS[model.name]
    assert scabbard.ok("kat --check rsp") == f"{model.name}: 2 cases match on cpu\n"

    cases[1]["sk"] = cases[1]["sk"][:-32] + cases[0]["sk"][-32:]
    Path("rsp").write_text(known_answers.rsp_text(model.title, cases))
    assert f"count 1: sk differs at byte {model.sk_bytes - 32}" in scabbard.fails("kat --check rsp")


@each_set
def test_an_exchange_from_the_specifications_coins(sanitized, model):
    ((_, keygen_coins, encaps_coins),) = known_answers.case_coins(1, model.requests)
    pk, sk = model.keygen(keygen_coins)
    sanitized.ok(f"keygen --scheme {model.name} --pk pk --sk sk --coins {keygen_coins.hex()}")
    assert (Path("pk").read_bytes(), Path("sk").read_bytes()) == (pk, sk)
    Path("sk").write_bytes(SAVED_AS["powershell"](hex_dump(sk)))
    sanitized.ok(f"pubkey --scheme {model.name} --sk sk --pk pem --format pem")
    assert Path("pem").read_bytes() == key_files.pem(model.name, "public", pk)
    sanitized.ok(f"encaps --pk pem --ct ct --ss sent --coins {encaps_coins.hex()}")
    sanitized.ok(f"decaps --scheme {model.name} --sk sk --ct ct --ss received")
    ct, sent, received = (Path(name).read_bytes() for name in ("ct", "sent", "received"))
    assert (ct, sent) == (ct, received) == model.encaps(pk, encaps_coins)


@each_set
def test_inspect_cannot_tell_a_raw_public_key_from_a_ciphertext(sanitized, model):
    case = save_first_case(model)
    for name in ("pk", "ct"):
        found = sanitized.json(f"inspect {name}")
        assert found["candidates"] == [
            {"scheme": model.name, "kind": kind} for kind in ("public key", "ciphertext")
        ]
        assert (found["scheme"], found["kind"]) == (model.name, None)
    found = sanitized.json("inspect sk")
    assert (found["scheme"], found["kind"]) == (model.name, "secret key")
    assert found["fingerprint"] == hashlib.sha3_256(case["pk"]).hexdigest()


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        (
            f"keygen --pk new --sk new.sk --coins {'00' * 96}",
            2,
            "96 bytes; keygen takes 1432 bytes",
        ),
        (f"encaps --pk pk --ct new --ss ss --coins {'00' * 32}", 2, "encaps takes 1400 bytes"),
        ("decaps --sk pk --ct ct --ss ss", 1, "fits an ntruhrss701 public key or an ntruhrss701 c"),
        ("decaps --sk sk --ct pem --ss ss", 1, "holds an ntruhrss701 public key, not an ntruhrss7"),
        ("decaps --sk damaged --ct ct --ss ss", 1, "damaged, or not an ntruhrss701 secret key"),
        ("pubkey --sk damaged --pk new", 1, "damaged, or not an ntruhrss701 secret key"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_input_is_named(sanitized, line, status, message):
    case = save_first_case(HRSS)
    Path("pem").write_bytes(key_files.pem(HRSS.name, "public", case["pk"]))
    Path("damaged").write_bytes(case["sk"][:500] + bytes(2) + case["sk"][502:])
    assert message in sanitized.fails(line, "--scheme", HRSS.name, status=status)


@pytest.mark.parametrize("line", ["keygen --pk pk --sk sk", "kat", "bench --count 1"])
def test_full_offload_is_a_clear_error(release, line):
    built("lib/libscabbard-sim.so")
    message = release.fails(f"{line} --scheme {HRSS.name} --backend sim --offload full")
    assert message.startswith(f"sim: {HRSS.name} has no full offload")
    assert message.endswith("Use --offload multiply.")


def test_each_engine_that_info_names_gives_the_known_answer(release, long):
    built("lib/libscabbard-sim.so")
    for name in SCHEMES if long else ["ntruhps2048509"]:
        engines = release.json("info --backend sim")["other_schemes"][name]["engines"]
        assert len(set(engines)) == len(engines) > 0
        line = f"kat --scheme {name} --count 1"
        for engine in engines:
            assert release.ok(line, "--backend", "sim", "--engine", engine) == release.ok(line)


def test_bench_counts_its_hashes_and_leaves_out_full_offload(release):
    built("lib/libscabbard-sim.so")
    rows = release.json("bench --scheme ntruhps2048509 --count 1 --backend sim")["results"]
    assert [(row["way"], row["permutations"], row["fabric_cycles"] > 0) for row in rows] == [
        (way, count, way != "cpu") for way in ("cpu", "multiply") for count in (0, 2, 8)
    ]


@each_set
def test_bench_times_its_products(sanitized, model):
    rows = sanitized.json(f"bench --scheme {model.name} --count 2")["results"]
    assert [row["split_us"]["multiplying"] > 0 for row in rows] == [True] * 3
