"""The polled transport and its example, on the virtual board with no operating system."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from hw.sim.board.machine import bare_command
from spec import job_format as fmt
from tests.support import kem_model, ntru_model
from tests.support.library import Status
from tests.support.tools import ROOT, built, require, run, through_ccache, work_folder

pytestmark = pytest.mark.xdist_group("standalone")

HERE = Path(__file__).parent / "standalone"
EXAMPLE = ROOT / "sw/libscabbard/examples/standalone"
VITIS_FLAGS = ["-mcpu=cortex-a9", "-mfpu=vfpv3", "-mfloat-abi=hard"]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
BUFFER_BYTES = 8 * fmt.MAX_WORDS
ANSWERS = re.findall(
    r'\{"(\w+)", SCABBARD_OFFLOAD_(\w+), (0x\w+)\}', (EXAMPLE / "main.c").read_text()
)
ANSWER_NAMES = [f"{scheme}, {offload.lower()}" for scheme, offload, _ in ANSWERS]
NOTHING = "busy"  # a word for the fabric that only reads
CHANNELS = {"tx": "send", "rx": "receive"}
FAULTS = {
    "internal-error": (Status.TRANSPORT, "the DMA's {} channel had an internal error"),
    "slave-error": (Status.TRANSPORT, "the DMA's {} channel had a slave error"),
    "decode-error": (Status.TRANSPORT, "the DMA's {} channel had a decode error"),
    "stall": (Status.TIMEOUT, "the job did not end in time"),
}


@pytest.fixture(scope="module")
def programs():
    """The library as the manual builds it, under programs compiled as Vitis would."""
    compiler = require("arm-none-eabi-gcc")
    require("qemu-system-arm")
    built("lib/qemu-fabric.so")
    with work_folder("standalone") as folder:
        toolchain = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/zynq-standalone.cmake"
        options = [*through_ccache(), toolchain, "-DSCABBARD_WERROR=ON"]
        run(require("cmake"), "-S", ROOT, "-B", folder, "-G", "Ninja", *options)
        run("cmake", "--build", folder, "-j", 1)
        run("cmake", "--install", folder, "--prefix", folder / "installed")

        example = [*EXAMPLE.glob("*.c"), HERE / "bsp/bsp.c", "-Wl,--wrap=main"]
        sources = {"example": example, "example-sdt": [*example, "-DSDT"]}
        for name, words in (sources | {"jobs": [HERE / "jobs.c"]}).items():
            run(
                *(compiler, *VITIS_FLAGS, "-O2", *WARNINGS, *words, HERE / "start.S"),
                *(f"-I{folder}/installed/include", f"-I{HERE}/bsp", f"-I{ROOT}/hw/sim/board/guest"),
                *(f"-L{folder}/installed/lib", "-lscabbard", "--specs=rdimon.specs"),
                *("-Wl,--entry=boot,-Ttext-segment=0x100000", "-o", folder / name),
            )
    return folder


@pytest.fixture
def example(programs):
    def run_example(*words_after_line, program="example"):
        """Its status, its lines after the first, and what the BSP saw."""
        # On so slow a CPU, the second that a stall takes is soon simulated.
        command = bare_command(programs / program, words_after_line, log2_instruction_ns=8)
        done = run(*command, check=False, timeout=300)
        first, *lines, seen = done.stdout.splitlines()
        assert first.endswith("neon kernels")
        figures = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", seen)}
        assert figures["dirty"] == 0
        return done.returncode, lines, figures

    return run_example


@pytest.mark.parametrize(("name", "fingerprint"), sorted({(a[0], a[2]) for a in ANSWERS}))
def test_the_examples_answers_are_the_models(name, fingerprint):
    model = ntru_model.SCHEMES.get(name)
    lengths = (model.keygen_coins_bytes, model.encaps_coins_bytes) if model else (96, 32)
    model = model or kem_model.SCHEMES[name]
    keygen_coins, encaps_coins = (bytes(i % 256 for i in range(length)) for length in lengths)
    pk, sk = model.keygen(keygen_coins)
    ct, ss = model.encaps(pk, encaps_coins)
    fnv1a = 0x811C9DC5
    for byte in pk + sk + ct + ss + ss:
        fnv1a = (fnv1a ^ byte) * 0x01000193 % 2**32
    assert fnv1a == int(fingerprint, 16)


@pytest.mark.parametrize(("program", "core"), [("example", "rtl"), ("example-sdt", "fast")])
def test_the_example_gives_known_answers_in_the_memory_that_the_manual_asks(example, program, core):
    status, lines, seen = example(f"core={core}", program=program)
    assert (status, lines) == (0, [f"{name}: right" for name in ANSWER_NAMES] + ["passed"])
    assert seen["stack"] < 0x10000
    assert 2 * BUFFER_BYTES < seen["heap"] < 0x100000
    jobs = seen["invalidations"]
    assert jobs >= 3 * len(ANSWERS)
    assert seen["flushes"] == 2 + 3 * jobs


def test_the_example_recovers_from_each_fault(example):
    """Each answer after the first meets one fault."""
    words, expected = [NOTHING], [f"{ANSWER_NAMES[0]}: right"]
    faults = [(channel, fault) for fault in FAULTS for channel in CHANNELS]
    for name, (channel, fault) in zip(ANSWER_NAMES[1:], faults, strict=True):
        words += [f"{channel}={fault}@20", NOTHING]
        expected += [f"{name}: {FAULTS[fault][1].format(CHANNELS[channel])}", f"{name}: right"]
    status, lines, _ = example(*words)
    assert [":".join(line.split(":")[:2]) for line in lines] == [*expected, "passed"]
    assert status == 0


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("core=silent", "did not end in time"),
        ("core=loopback", "the core is Scabbard's"),
        ("port-bits=32", "the HP port has 64 bits"),
    ],
)
def test_the_example_explains_a_wrong_design(example, words, advice):
    status, (line,), _ = example(words)
    assert status == 1
    assert line.startswith("no accelerator: ")
    assert advice in line


def test_the_example_fails_on_a_link_that_stays_damaged(example):
    status, lines, _ = example(NOTHING, "flip-trailer=0xFFFFFFFF")
    assert (status, lines[-1]) == (1, "FAILED")
    assert len(lines) == 1 + 3 * (len(ANSWERS) - 1) + 1


@dataclass
class Step:
    hooks: list[str]
    status: Status
    outcome: str
    dirty_words: int  # of both buffers, in the cache and in DDR
    resets: int
    problem: str


@pytest.fixture
def steps(programs):
    def take(*words):
        done = run(*bare_command(programs / "jobs", words), timeout=300)
        taken = []
        for hooks, line in re.findall(r"(?ms)(.*?)^=(.*?)\n", done.stdout):
            status, outcome, dirty, resets, problem = line.split("|")
            numbers = int(dirty), int(resets)
            taken.append(Step(hooks.splitlines(), Status(int(status)), outcome, *numbers, problem))
        return taken

    return take


def whole_lines(words):
    return -(-8 * words // 64) * 64


def test_the_hooks_get_whole_lines_of_what_a_job_uses_in_order(steps):
    sizes = [1, 6, 7, 8, 100, fmt.MAX_WORDS - 2, 1]
    opened, *jobs, closed = steps("open", *(f"echo:{words}" for words in sizes), "close")
    assert opened.hooks == [
        f"clean {buffer} {BUFFER_BYTES} zeros busy=0 transfers=0"
        for buffer in ("request", "response")
    ]
    for index, (words, job) in enumerate(zip(sizes, jobs, strict=True)):
        request, response = whole_lines(words + 2), whole_lines(words + 1)
        before, after = (f"busy=0 transfers={2 * count}" for count in (index, index + 1))
        assert job.hooks == [
            f"clean request {request} data {before}",
            f"invalidate response {response} data {after}",
            f"clean request {request} zeros {after}",
            f"clean response {response} zeros {after}",
        ]
        assert (job.outcome, job.dirty_words, job.resets, job.problem) == ("right", 0, 1, "")
    assert (opened.dirty_words, closed.dirty_words, closed.resets) == (0, 0, 2)


@pytest.mark.parametrize("hook", ["clean", "invalidate"])
def test_a_hook_that_does_nothing_gives_an_error(steps, hook):
    _, job = steps(f"spoil:idle-{hook}", "open", "echo:100")
    assert job.status == Status.BAD_RESPONSE
    assert "the cache hooks" in job.problem


def assert_recovered(failed, following):
    assert failed.dirty_words == 0
    assert [line.split()[3:5] for line in failed.hooks[-2:]] == [["zeros", "busy=0"]] * 2
    assert (following.outcome, following.dirty_words, following.problem) == ("right", 0, "")


@pytest.mark.parametrize("channel", CHANNELS)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_and_leaves_no_secret(steps, channel, fault):
    beats = [0, 50, 1000]  # the last strikes before the final beat
    words = [w for at in beats for w in (f"{channel}={fault}@{at}", "echo:100", "echo:100")]
    _, *jobs = steps("open", *words)
    assert len(jobs) == 2 * len(beats)
    status, problem = FAULTS[fault]
    for failed, following in zip(jobs[::2], jobs[1::2], strict=True):
        assert failed.status == status
        assert failed.problem.startswith(problem.format(CHANNELS[channel]))
        assert_recovered(failed, following)


@pytest.mark.parametrize(
    ("words", "status", "problem"),
    [
        ("refused", Status.OK, ""),
        ("flip-header=0x1 echo:100 flip-header=0", Status.OK, ""),
        ("flip-trailer=0xFFFFFFFF echo:100 flip-trailer=0", Status.BAD_RESPONSE, "no trailer"),
        ("core=silent echo:100 core=rtl", Status.TIMEOUT, "did not end"),
        ("length-bits=14 echo:3000", Status.TRANSPORT, "too narrow"),
        ("length-bits=14 echo:2046", Status.TRANSPORT, "too narrow"),  # cut to zero
    ],
)
def test_no_other_failure_leaves_a_secret(steps, words, status, problem):
    _, failed, following = steps("open", *words.split(), "echo:100")
    assert failed.status == status
    assert failed.outcome == ("refused" if status == Status.OK else "failed")
    assert problem in failed.problem
    assert_recovered(failed, following)


def test_a_reset_that_fails_leaves_no_secret_and_is_tried_again(steps):
    die = ["spoil:dead-registers", "echo:100", "spoil:late-write"]
    _, failed, following, _, closed = steps("open", *die, "mend", "echo:100", *die, "close")
    assert failed.outcome == "failed"
    assert_recovered(failed, following)
    assert (following.resets, closed.dirty_words) == (2, 0)


@pytest.mark.parametrize("words", ["tx=lost-interrupt", "rx=lost-interrupt", "core=fast"])
def test_a_lost_interrupt_or_a_new_bitstream_costs_no_job(steps, words):
    _, job = steps("open", words, "echo:100")
    assert (job.outcome, job.dirty_words) == ("right", 0)


def test_a_buffer_that_the_dma_cannot_reach_is_named(steps):
    _, job = steps("spoil:unmapped-bus-address", "open", "echo:100")
    assert "receive channel had a decode error" in job.problem


@pytest.mark.parametrize(
    ("member", "status", "problem"),
    [
        ("no-registers", Status.NULL, "`registers`"),
        ("odd-registers", Status.OPTION, "`registers`"),
        ("no-memory", Status.NULL, "no memory"),
        ("short-buffer", Status.OPTION, "length"),
        ("odd-memory", Status.OPTION, "not aligned"),
        ("odd-bus-address", Status.OPTION, "not aligned"),
        ("high-bus-address", Status.OPTION, "32-bit"),
        ("shared-memory", Status.OVERLAP, "overlap"),
        ("shared-bus-address", Status.OVERLAP, "overlap"),
        ("no-hook", Status.NULL, "`invalidate`"),
        ("no-timeout", Status.OPTION, "`timeout`"),
        ("scatter-gather", Status.TRANSPORT, "scatter-gather"),
    ],
)
def test_opening_refuses_before_it_changes_anything(steps, member, status, problem):
    (opened,) = steps(f"spoil:{member}", "open")
    assert (opened.status, opened.outcome, opened.hooks, opened.resets) == (status, "failed", [], 0)
    assert problem in opened.problem


@pytest.mark.parametrize(
    ("more", "problem"), [([], "come out of reset"), (["spoil:stopped-clock"], "is not running")]
)
def test_opening_a_dead_dma_ends(steps, more, problem):
    (opened,) = steps("spoil:dead-registers", *more, "open")
    assert (opened.status, opened.outcome) == (Status.TIMEOUT, "failed")
    assert problem in opened.problem
