"""selftest against a core with faults to order (fake_core.c)."""

import os

import pytest

from tests.support.known_answers import DIGESTS, NTRU_DIGESTS
from tests.sw.cli.support import served_by

BOARD = "selftest --backend /dev/fake"


def failures(command, line=BOARD, **env):
    report = command.json(line, status=1, env=env)
    assert report["passed"] is False
    return [check for check in report["checks"] if check["result"] == "failed"]


def named(report, name):
    return [check for check in report["checks"] if check["name"] == name]


def pairings(listed, others):
    """Each listed scheme on every engine, and each other on its fastest."""
    every = [(name, engine) for name, scheme in listed.items() for engine in scheme["engines"]]
    return every + [
        (name, engine) for name, each in others.items() for engine in each["engines"][:1]
    ]


def test_a_sound_board_passes_on_every_pairing(sanitized, listed, others):
    report = sanitized.json(BOARD)
    assert report["passed"] is True
    assert named(report, "clock")[0]["measured_mhz"] == pytest.approx(125, rel=0.05)
    passed = [check for check in report["checks"] if check["result"] == "passed"]
    assert [check["name"] for check in passed[:3]] == ["identity", "link", "clock"]
    assert [(check["scheme"], check["engine"]) for check in passed[3:]] == pairings(listed, others)
    assert [listed[name]["engines"] for name in ("espada", "sable", "saber")] == [
        ["espada"],
        ["sable", "florete"],
        ["florete"],
    ]


def test_the_cpu_passes_but_says_that_no_accelerator_was_tested(scabbard, listed, others):
    last = scabbard.ok("selftest").splitlines()[-1]
    known = len(DIGESTS | NTRU_DIGESTS)
    unknown = len(listed | others) - known
    assert (
        last
        == f"PASSED: {known} ok, 0 failed, {1 + unknown} not checked; no accelerator was tested"
    )


@pytest.mark.parametrize(
    ("fault", "name", "advice"),
    [
        ("no permission", "identity", "udev rule"),
        ("silent", "identity", "the fabric clock runs"),
        ("other core", "identity", "Load the Scabbard bitstream"),
        ("no trailer", "identity", "port at 32 bits"),
        ("upper half zero", "link", "port at 32 bits"),
        ("lower half twice", "link", "port at 32 bits"),
        ("stuck bit", "link", "met timing"),
        ("nothing written", "link", "dma-coherent"),
        ("14-bit length", "link", "length register"),
        ("wrong fourth product", "answers", "Do not use this core"),
    ],
)
def test_each_fault_fails_one_check_with_its_own_advice(sanitized, fault, name, advice):
    (check,) = failures(sanitized, FAKE_FAULT=fault)
    assert check["name"] == name
    assert advice in check["advice"]


def test_wrong_products_are_pinned_on_their_engine(sanitized, listed, others):
    failed = failures(sanitized, FAKE_FAULT="wrong product")
    assert [(check["scheme"], check["engine"]) for check in failed] == [
        pairing for pairing in pairings(listed, others) if pairing[1] == "florete"
    ]


def test_a_refused_job_gives_the_cores_reason(sanitized):
    check, *_ = failures(sanitized, FAKE_FAULT="product refused", FAKE_ENGINES="espada")
    assert check["detail"].endswith("too many working cycles")


@pytest.mark.parametrize(
    ("mhz", "words"),
    [("142.857", "Set FCLK0 to 125 MHz or less"), ("0", "stands still"), ("-1", "backwards")],
)
def test_a_wrong_clock_is_refused(sanitized, mhz, words):
    (check,) = failures(sanitized, FAKE_MHZ=mhz, FAKE_ENGINES="espada")
    assert check["name"] == "clock"
    assert words in check["detail"] + check["advice"]


def test_a_slow_clock_passes_with_advice(sanitized):
    (check,) = named(sanitized.json(BOARD, "--engine", "espada", env={"FAKE_MHZ": "50"}), "clock")
    assert (check["result"], check["measured_mhz"]) == ("passed", pytest.approx(50, rel=0.05))
    assert "slow" in check["advice"]


@pytest.mark.parametrize(("backend", "fault"), [("sim", ""), ("/dev/fake", "no counter")])
def test_the_clock_needs_a_device_and_a_counter(sanitized, listed, others, backend, fault):
    env = {"FAKE_FAULT": fault, "FAKE_MHZ": "500"}
    report = sanitized.json("selftest --engine espada --backend", backend, env=env)
    assert named(report, "clock")[0]["result"] == "not checked"
    assert [check["scheme"] for check in named(report, "answers")] == served_by(
        "espada", listed | others
    )


def test_the_text_report_shows_failures_advice_and_gaps(sanitized, listed, others):
    done = sanitized.run(BOARD, env={"FAKE_MHZ": "200", "FAKE_ENGINES": "espada"})
    lines = done.stdout.decode().splitlines()
    words = " ".join(" ".join(lines).split())
    assert done.returncode == 1
    assert max(map(len, lines)) <= 100
    assert "clock FAILED" in words
    assert "Set FCLK0 to 125 MHz or less. Loading a bitstream does not set it" in words
    assert "answers not checked saber: the core has no engine for it" in words
    served = len(served_by("espada", listed | others))
    unserved = len(listed | others) - served
    assert lines[-1] == f"FAILED: {2 + served} ok, 1 failed, {unserved} not checked"


def test_json_escapes_the_devices_name(release):
    name = './"\\\n\x1b\x9bé😀'
    report = release.json("selftest --backend", os.fsencode(name) + b"\xff", status=1)
    assert report["backend"] == name + "\ufffd"
