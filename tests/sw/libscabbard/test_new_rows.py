"""A parameter set is one row of spec/schemes.py, in any ring."""

import dataclasses
import json
import shutil

import pytest

from spec import rings
from spec.render import schemes as renderer
from spec.rings import Kind, Ring
from spec.schemes import SCHEMES, Scheme
from tests.support import kem_model, known_answers
from tests.support.tools import ROOT, built, require, run, work_folder

pytestmark = pytest.mark.xdist_group("new-rows")

SERVED = Scheme("Served", rings.N64, 7, 15, 13, 6, 4, 1, 1, 2)
PAST_THE_SAMPLER = Scheme("Noisy", rings.N64, 4, 15, 14, 9, 4, 1, 7, 4)
WITHOUT_AN_ENGINE = (
    Scheme("Pairs", Ring(128, Kind.NEGACYCLIC), 16, 16, 14, 6, 2, 1, 2, 3),
    Scheme("Twisted", Ring(256, Kind.TRINOMIAL), 2, 11, 10, 4, 1, 1, 1, 2),
    Scheme("Straight", Ring(768, Kind.NEGACYCLIC), 1, 12, 10, 4, 1, 3, 1, 2),
)
ROWS = (*SCHEMES, SERVED, PAST_THE_SAMPLER, *WITHOUT_AN_ENGINE)


@pytest.fixture(scope="module")
def scabbard():
    """The command of a copy of the project that has those rows, under the sanitizers."""
    with work_folder("new-rows") as folder, pytest.MonkeyPatch.context() as patch:
        for part in "sw", "cmake":
            shutil.rmtree(folder / part, ignore_errors=True)
            shutil.copytree(ROOT / part, folder / part)
        for part in "CMakeLists.txt", "LICENSE":
            shutil.copy2(ROOT / part, folder)
        patch.setattr(renderer, "SCHEMES", ROWS)
        for name, lines in renderer.files().items():
            (folder / name).write_text("\n".join(lines) + "\n")

        build = folder / "build"
        run(
            *(require("cmake"), "-S", folder, "-B", build, "-G", "Ninja", "-DSCABBARD_WERROR=ON"),
            *("-DSCABBARD_SIMULATORS=OFF", "-DCMAKE_BUILD_TYPE=None"),
            "-DCMAKE_C_FLAGS=-fsanitize=address,undefined -fno-sanitize-recover",
        )
        run("cmake", "--build", build, "-j", 1, "--target", "scabbard_command")
        (build / "lib").mkdir(exist_ok=True)
        shutil.copy(built("lib/libscabbard-sim.so"), build / "lib")
    return lambda line, **options: run(build / "bin/scabbard", *line.split(), **options)


def check_answers(scabbard, row, where):
    model = kem_model.Scheme.of(row)
    wanted = known_answers.rsp_text(row.title, list(known_answers.cases(model, 2)))
    assert scabbard(f"kat --scheme {row.name} --count 2 --backend {where}").stdout == wanted


def refusal(scabbard, row, where):
    done = scabbard(f"kat --scheme {row.name} --count 1 --backend {where}", check=False)
    assert (done.returncode > 0, done.stdout) == (True, "")
    return done.stderr


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.name)
def test_each_row_gives_the_models_bytes(scabbard, row):
    check_answers(scabbard, row, "cpu")


def test_the_core_runs_what_it_can_and_refuses_the_rest(scabbard):
    check_answers(scabbard, SERVED, "sim")
    check_answers(scabbard, SERVED, "sim --offload full")
    check_answers(scabbard, PAST_THE_SAMPLER, "sim")
    assert "only the products" in refusal(scabbard, PAST_THE_SAMPLER, "sim --offload full")
    for row in WITHOUT_AN_ENGINE:
        assert "engine" in refusal(scabbard, row, "sim")


def test_only_what_runs_everywhere_is_listed(scabbard):
    listed = list(json.loads(scabbard("info --json --backend cpu").stdout)["schemes"])
    assert listed[:8] == list(known_answers.DIGESTS)
    assert {row.name for row in ROWS[len(SCHEMES) :]} & set(listed) == {SERVED.name}


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"title": "Sable-2"}, "a word"),
        ({"rank": 17}, "l must be from 1 to 16"),
        ({"q_bits": 17}, "q must be at most 16"),
        ({"ring": Ring(256, Kind.PLAIN)}, "not be plain"),
        ({"p_bits": 11}, "p must be less than q"),
        ({"c_bits": 1}, "B must be less than c"),
        ({"ring": Ring(512, Kind.NEGACYCLIC)}, r"n \* B"),
        ({"ring": Ring(512, Kind.NEGACYCLIC), "copies": 2}, "three times"),
        ({"ring": rings.N768}, r"n \* B"),
        ({"message_bits": 3, "copies": 3}, "B must be 1, 2 or 4"),
        ({"p_bits": 6}, "noise"),
        ({"eta": 8, "secret_bits": 5}, "eta must be from 1 to 7"),
        ({"eta": 2}, "to fit in w bits"),
    ],
)
def test_a_row_that_cannot_work_is_refused(change, rule):
    sable = next(row for row in SCHEMES if row.name == "sable")
    with pytest.raises(ValueError, match=rule):
        dataclasses.replace(sable, **change)
