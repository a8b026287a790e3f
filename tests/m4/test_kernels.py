"""The Cortex-M4's kernels other than the products."""

import hashlib
import random
from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("m4")

HERE = Path(__file__).parent
MESSAGE_BYTES = 2 * 168 + 1  # past two blocks at every rate
STREAM_BYTES = 400


def test_each_kernel_is_right_at_every_alignment(m4):
    assert m4.run(m4.link(HERE / "kernels.c")).strip() == "cortex-m4"


def test_the_hashes_are_hashlibs(m4, tmp_path):
    image = m4.link(HERE / "hashes.c")
    given, written = tmp_path / "in", tmp_path / "out"
    for message in (random.Random(0).randbytes(MESSAGE_BYTES), b"\xff" * MESSAGE_BYTES):
        given.write_bytes(message)
        m4.run(image, given, written)
        with written.open("rb") as results:
            for part in (message[:length] for length in range(MESSAGE_BYTES + 1)):
                assert results.read(32) == hashlib.sha3_256(part).digest()
                assert results.read(64) == hashlib.sha3_512(part).digest()
                assert results.read(STREAM_BYTES) == hashlib.shake_128(part).digest(STREAM_BYTES)
