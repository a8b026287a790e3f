"""Choosing where to run, `info` and `demo`."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.tools import BUILD, built, require, run
from tests.sw.cli.support import DECAPS, KEYGEN, Command, served_by


def demo_rows(text):
    assert max(map(len, text.splitlines())) <= 100
    rows = [line.split() for line in text.splitlines() if line]
    return {row[0].lower(): row[1:] for row in rows if row[-1] in ("agree", "DIFFER")}


def test_the_default_is_the_device_if_it_exists(sanitized):
    def default(result):
        under = [require("strace"), "-o", "/dev/null", "-P", "/dev/scabbard0"]
        under += [f"--inject=?access,faccessat:{result}"]
        return run(*under, sanitized.path, "info", env={"ASAN_OPTIONS": "detect_leaks=0"}).stdout

    assert "backend   /dev/scabbard0:" in default("retval=0")
    assert "backend   cpu:" in default("error=ENOENT")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("./absent", "No such file or directory. Load the bitstream"),
        ("./file", "not a Scabbard device"),
        ("./", "not a Scabbard device"),
        ("/dev/null", "not a Scabbard device"),
    ],
)
def test_a_wrong_device_never_falls_back(release, path, message):
    Path("file").write_text("precious")
    assert release.fails(KEYGEN, "--backend", path).startswith(f"{path}: {message}")


@pytest.mark.parametrize("fault", ["no permission", "silent", "product hangs", "product refused"])
def test_a_fault_is_an_error_and_never_a_rejection(sanitized, case, fault):
    message = sanitized.fails(DECAPS, "--backend", "/dev/fake", env={"FAKE_FAULT": fault})
    assert message.startswith("/dev/fake: ")


@pytest.mark.parametrize(
    ("line", "engines", "message"),
    [
        ("kat --scheme saber", "sable", "no engine for saber. Build the core with the florete"),
        ("kat --scheme sable", "espada", "Build the core with the sable or florete engine"),
        (
            "kat --scheme sable --engine sable",
            "florete",
            "no sable engine for sable. Use --engine f",
        ),
        (
            "kat --scheme saber --engine sable",
            "sable florete",
            "cannot run saber. Use --engine flo",
        ),
        ("demo --engine espada", "sable florete", "has no espada engine; it has sable, florete."),
    ],
)
def test_a_wrong_engine_is_named_with_those_that_serve(sanitized, line, engines, message):
    assert message in sanitized.fails(line, "--backend", "sim", env={"FAKE_ENGINES": engines})


@pytest.mark.parametrize("line", ["kat --scheme florete", "kat --scheme florete --engine florete"])
def test_an_engine_that_is_there_is_not_asked_for(sanitized, line):
    message = sanitized.fails(line, "--backend", "sim", env={"FAKE_FAULT": "no Toom-3"})
    assert "florete engine was built without the ring of degree 768" in message
    assert "has no florete engine" not in message


@pytest.mark.parametrize("folder", ["lib", "lib64", "lib/{multiarch}"])
def test_a_simulator_is_found_beside_the_command(release, sanitized, folder):
    folder = Path(folder.format(multiarch=run("gcc", "-print-multiarch").stdout.strip()))
    Path("bin").mkdir()
    shutil.copy(release.path, "bin")
    Path("link").symlink_to("bin/scabbard")
    moved = Command("./link")
    for name in ("sim", "sim-fast", "hls"):
        message = moved.fails("info --backend", name)
        assert f"libscabbard-{name}.so is not in" in message
        assert "make install" in message

    folder.mkdir(parents=True)
    (folder / "libscabbard-sim.so").write_text("damaged")
    assert "libscabbard-sim.so: " in moved.fails("info --backend sim")
    shutil.copy(sanitized.path.parents[1] / "lib/libscabbard-sim.so", folder)
    assert moved.json("info --backend sim")["core"]["design_mhz"] == 125


def test_the_installed_command_finds_its_simulator(tmp_path):
    built("lib/libscabbard-sim.so")
    run("cmake", "--install", BUILD, "--prefix", tmp_path)
    assert Command("bin/scabbard").json("info --backend sim")["core"]["implementation"] == "rtl"


def test_info_lists_the_core_and_what_runs_on_it(sanitized):
    env = {"FAKE_ENGINES": "sable florete"}
    info = sanitized.json("info --backend sim", env=env)
    services = [(service["engine"], service["degree"]) for service in info["core"]["services"]]
    assert services == [("sable", 256), ("florete", 256), ("florete", 768)]
    assert info["schemes"]["espada"]["engines"] == []
    assert info["schemes"]["sable"] == {
        "public_key_bytes": 896,
        "secret_key_bytes": 1152,
        "ciphertext_bytes": 1024,
        "shared_secret_bytes": 32,
        "keygen_coins_bytes": 96,
        "encaps_coins_bytes": 32,
        "engines": ["sable", "florete"],
    }
    assert re.search(
        r"\nsable +896 +1152 +1024 +sable, florete\n", sanitized.ok("info --backend sim", env=env)
    )
    assert sanitized.json("info")["core"] is None


def test_the_demo_says_which_sets_ran_on_the_cpu(sanitized, listed, others):
    text = sanitized.ok("demo --backend sim", env={"FAKE_ENGINES": "sable"})
    rows = {name: " ".join(row[:4] + row[5:]) for name, row in demo_rows(text).items()}
    assert rows["sable"] == "sable 896 1,152 1,024 1,001 1,001 2,002 - - - agree"
    assert rows["saber"] == "- 992 2,304 1,088 ran on the CPU: no florete engine agree"
    assert "This core has no full offload" in text
    assert rows["ntruhps4096821"].endswith(" ran on the CPU: no florete engine agree")
    total, served = len(listed | others), len(served_by("sable", listed | others))
    assert f"{total} of {total} exchanges agree" in text
    assert f"{served} ran on the core and {total - served} on the CPU" in text


def test_the_demo_fails_when_secrets_differ(sanitized):
    done = sanitized.run("demo --backend sim", env={"FAKE_FAULT": "wrong fourth product"})
    assert done.returncode == 1
    assert demo_rows(done.stdout.decode())["florete"][-1] == "DIFFER"


def test_the_demo_runs_through_the_rtl(release):
    built("lib/libscabbard-sim.so")
    info = release.json("info --backend sim")
    schemes = info["schemes"] | info["other_schemes"]
    rows = demo_rows(release.ok("demo --backend sim"))
    assert list(rows) == list(schemes)
    for name, (engine, *figures, verdict) in rows.items():
        assert verdict == "agree"
        if schemes[name]["engines"]:
            assert engine == schemes[name]["engines"][0]
            cycles = [int(number.replace(",", "")) for number in figures[4:] if number != "-"]
            is_listed = name in info["schemes"]
            assert len(cycles) == (6 if is_listed and info["core"]["has_offload"] else 3)
            assert 0 < cycles[1] < cycles[2]
            assert (cycles[0] < cycles[1]) == is_listed


def test_full_offload_on_a_core_without_it_is_a_clear_error(sanitized):
    for command in KEYGEN, "selftest", "demo":
        done = sanitized.run(command, "--backend", "sim", "--offload", "full")
        assert done.returncode == 1
        assert "built without the units of full offload" in done.stderr + done.stdout.decode()


def test_the_selftest_covers_full_offload_unless_told_which(release, listed, others):
    built("lib/libscabbard-sim.so")
    if not release.json("info --backend sim")["core"]["has_offload"]:
        pytest.skip("the core was built with OFFLOAD=0")

    def answers(*options):
        text = release.ok("selftest --backend sim --engine sable", *options)
        return text.count("sable engine"), text.count("sable engine, full offload")

    served, multiplied = (len(served_by("sable", each)) for each in (listed, listed | others))
    assert answers() == (multiplied + served, served)
    assert answers("--offload", "full") == (served, served)
    assert answers("--offload", "multiply") == (multiplied, 0)


def test_the_rtl_passes_its_selftest_and_writes_a_waveform(release):
    built("lib/libscabbard-sim.so")
    assert release.json("selftest --backend sim")["passed"] is True
    release.ok("info --backend sim --waveform run.vcd")
    assert "$enddefinitions" in Path("run.vcd").read_text()


def test_the_demo_shows_both_cores_side_by_side(release, listed):
    built("lib/libscabbard-sim-fast.so")
    ways, comparison = release.ok("demo --backend sim --compare sim-fast").split("side by side")
    assert demo_rows(comparison).keys() == listed.keys()
    for name, row in demo_rows(comparison).items():
        assert row[1:4] == demo_rows(ways)[name][-4:-1]
        assert row[-1] == "agree"
    espada = demo_rows(comparison)["espada"]
    assert espada[1:4] != espada[5:8]
    assert "unknown backend 'quick'" in release.fails("demo --compare quick", status=2)


@pytest.mark.parametrize("backend", ["sim", "sim-fast"])
def test_a_timeline_is_written_like_any_output(release, backend):
    built(f"lib/libscabbard-{backend}.so")
    line = f"{KEYGEN} --backend {backend} --timeline run.json --waveform run.vcd"
    release.ok(line)
    assert "matvec" in {e["name"] for e in json.loads(Path("run.json").read_text())["traceEvents"]}
    again = f"info --backend {backend} --timeline"
    assert "already exists" in release.fails(again, "run.json")
    assert "regular file" in release.fails(again, "-")
