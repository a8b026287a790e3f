"""--scheme with a set of one's own."""

from pathlib import Path

import pytest

from tests.support import known_answers
from tests.support.emulated import on_arm, on_x86
from tests.support.own_sets import DEGREES, own_set, random_set
from tests.support.tools import run


def test_an_exchange_with_compact_saber_keys(scabbard):
    scabbard.ok("keygen --scheme saber,w=4 --pk pk --sk sk")
    scabbard.ok("encaps --scheme saber --pk pk --ct ct --ss sent")
    scabbard.ok("decaps --scheme saber,w=4 --sk sk --ct ct --ss received")
    assert Path("sent").read_bytes() == Path("received").read_bytes()
    assert Path("sk").stat().st_size == 1440


def test_known_answers_name_their_set(scabbard):
    chosen = own_set("espada", l=10, c=6)
    text = scabbard.ok("kat --scheme espada,c=6,l=10 --count 2")
    assert text == known_answers.rsp_text(chosen.title, list(known_answers.cases(chosen.model, 2)))
    Path("rsp").write_text(text)
    for more in "", "--scheme espada,l=10,c=6":
        assert scabbard.ok(f"kat --check rsp {more}") == "espada,l=10,c=6: 2 cases match on cpu\n"
    assert "its header names Espada,l=10,c=6" in scabbard.fails("kat --check rsp --scheme espada")


def test_a_header_that_breaks_a_rule_is_told_so(scabbard):
    Path("rsp").write_text("# Sable,l=17\n\ncount = 0\n")
    assert "'Sable,l=17' breaks a rule: l must be from 1" in scabbard.fails("kat --check rsp")


def test_a_broken_rule_is_wrong_usage(scabbard):
    message = scabbard.fails("keygen --scheme sable,eta=2 --pk pk --sk sk", status=2)
    assert message.startswith("scheme 'sable,eta=2' breaks a rule: eta must be less than 2^(w - 1)")


def test_a_limit_of_the_core_is_named(release):
    line = "kat --count 1 --backend sim --scheme"
    assert "takes l up to 12, not 13" in release.fails(f"{line} espada,l=13")
    assert "takes eta up to 5, not 6" in release.fails(f"{line} espada,eta=6 --offload full")


def test_its_keys_are_never_pem(scabbard):
    assert "only be raw" in scabbard.fails("keygen --scheme saber,w=4 --pk pk --sk sk --format pem")
    scabbard.ok("keygen --scheme saber --pk pk --sk sk --format pem")
    message = scabbard.fails("encaps --scheme saber,c=5 --pk pk --ct ct --ss ss")
    assert message == "pk: holds a saber public key, not a saber,c=5 public key"


def test_secrets_that_differ_are_put_down_to_noise(scabbard):
    for command in "kat", "bench":
        assert "too much noise" in scabbard.fails(f"{command} --scheme sable,p=4,c=2 --count 1")


def test_bench_times_it(release):
    assert "lightsable,l=1,c=4  keygen" in release.ok("bench --scheme lightsable,l=1,c=4 --count 1")


@pytest.mark.parametrize(
    ("emulate", "cpu"), [(on_arm, "cortex-a9"), (on_x86, "Nehalem")], ids=["neon", "portable"]
)
def test_random_sets_match_the_model_with_the_other_kernels(emulate, cpu, tmp_path, long):
    command, coins = emulate(cpu), bytes(range(96))
    for n in DEGREES:
        for seed in range(4 if long else 1):
            chosen = random_set(f"{cpu} {n} {seed}", n)
            for line in [
                f"keygen --pk pk --sk sk --coins {coins.hex()}",
                f"encaps --pk pk --ct ct --ss sent --coins {coins[:32].hex()}",
                "decaps --sk sk --ct ct --ss received",
            ]:
                run(*command, *line.split(), "--force", "--scheme", chosen.name, cwd=tmp_path)
            pk, sk = chosen.model.keygen(coins)
            ct, sent = chosen.model.encaps(pk, coins[:32])
            wanted = {"pk": pk, "sk": sk, "ct": ct, "sent": sent}
            wanted["received"] = chosen.model.decaps(sk, ct)
            assert {name: (tmp_path / name).read_bytes() for name in wanted} == wanted, chosen.name
