"""The ARM build of the provider under Debian's ARM OpenSSL, through /dev/scabbard0.

The board's kernel has no sockets, so the two sides of a handshake meet over a pair of BIOs.
"""

import copy

import pytest

from hw.sim.board.image import CROSS, call, prepare
from tests.board.guest import ON_THE_BOARD, Guest
from tests.support.tools import ROOT
from tests.sw.provider import support

pytestmark = ON_THE_BOARD

JOBS_A_HANDSHAKE = 3  # key generation, encapsulation and decapsulation, each offloaded whole
IDENTIFY_JOBS = 1


def build_provider(build, openssl):
    """As the manual says."""
    options = [f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/armv7.cmake", f"-DOPENSSL_ROOT_DIR={openssl}"]
    call("cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "-DSCABBARD_WERROR=ON", *options)
    call("cmake", "--build", build, "-j", "1", "--target", "scabbard_provider")
    return build / "lib/ossl-modules/scabbard.so"


@pytest.fixture(scope="module")
def tls_board(image):
    openssl, build = prepare("openssl") / "usr", image.folder / "armv7-provider"
    libraries = openssl / "lib/arm-linux-gnueabihf"
    module = build_provider(build, openssl)
    compiler = [f"{CROSS}gcc", f"-I{openssl}/include", f"-L{libraries}"]
    (build / "scabbard.cnf").write_text(
        support.configuration(module="/lib/provider.so", backend="/dev/scabbard0")
    )

    with_openssl = copy.copy(image)
    with_openssl.files = image.files | {
        "/bin/openssl": openssl / "bin/openssl",
        "/bin/handshakes": support.compile_program(build, "handshakes", compiler),
        "/lib/libcrypto.so.3": libraries / "libcrypto.so.3",
        "/lib/libssl.so.3": libraries / "libssl.so.3",
        "/lib/provider.so": module,
        "/lib/scabbard.cnf": build / "scabbard.cnf",
    }
    with Guest(with_openssl) as board:
        board.take_warnings()  # of QEMU's gaps
        board.load()
        board.run("export OPENSSL_CONF=/lib/scabbard.cnf")
        yield board
        board.unload()
        board.assert_healthy()


def run_counting_jobs(board, line):
    """The lines that it prints, and how many jobs the driver ran for it."""
    before = board.stats()["jobs"]
    lines = board.run(line).splitlines()
    return lines, board.stats()["jobs"] - before


def test_a_handshake_runs_through_the_device(tls_board, long):
    for group in support.GROUPS if long else ["x25519_sable"]:
        (share, _), jobs = run_counting_jobs(tls_board, f"handshakes $OPENSSL_CONF {group} 1")
        assert share.split()[0] == group
        stays_on_the_cpu = "ntru" in group  # by the default offload, `auto`
        assert jobs == IDENTIFY_JOBS + (0 if stays_on_the_cpu else JOBS_A_HANDSHAKE), group


@pytest.mark.parametrize(("workers", "handshakes"), [("threads", 4), ("forks", 5)])
def test_workers_share_the_device(tls_board, workers, handshakes):
    shares, jobs = run_counting_jobs(tls_board, f"handshakes $OPENSSL_CONF sable 1 {workers}")
    assert len(set(shares)) == handshakes
    assert jobs == IDENTIFY_JOBS + JOBS_A_HANDSHAKE * handshakes


def test_openssls_key_works_in_the_command(tls_board):
    _, jobs = run_counting_jobs(tls_board, "openssl genpkey -algorithm sable -out sk")
    assert jobs == IDENTIFY_JOBS + 1
    tls_board.run("openssl pkey -in sk -pubout -out pk")
    tls_board.run("scabbard encaps --pk pk --ct ct --ss sent --backend cpu")
    tls_board.run("scabbard decaps --sk sk --ct ct --ss received && cmp sent received")
