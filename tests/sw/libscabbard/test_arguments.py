"""Wrong calls: each gets its own error, and zeroed outputs."""

import ctypes as c

import pytest

from spec import job_format as fmt
from spec import schemes
from tests.support.kem_model import SCHEMES
from tests.support.library import (
    Buffer,
    Kem,
    LibraryError,
    Options,
    Shape,
    Status,
    call,
)
from tests.support.places import engines_for

SABLE, SABER = SCHEMES["sable"], SCHEMES["saber"]

# Each kind of buffer: its length, another scheme's or call's, and the error for a wrong one.
PK = SABLE.pk_bytes, SABER.pk_bytes, Status.PUBLIC_KEY_LENGTH
SK = SABLE.sk_bytes, SABER.sk_bytes, Status.SECRET_KEY_LENGTH
CT = SABLE.ct_bytes, SABER.ct_bytes, Status.CIPHERTEXT_LENGTH
SS = 32, 64, Status.SHARED_SECRET_LENGTH
KEYGEN_COINS = 96, 32, Status.COINS_LENGTH
ENCAPS_COINS = 32, 96, Status.COINS_LENGTH

# Name -> (outputs, inputs)
CALLS = {
    "check_secret_key": ([], [SK]),
    **{
        name.format(batch): buffers
        for batch in ("", "_batch")
        for name, buffers in {
            "keygen{}": ([PK, SK], []),
            "keygen{}_seeded": ([PK, SK], [KEYGEN_COINS]),
            "encaps{}": ([CT, SS], [PK]),
            "encaps{}_seeded": ([CT, SS], [PK, ENCAPS_COINS]),
            "decaps{}": ([SS], [CT, SK]),
        }.items()
    },
}
BATCH_CALLS = [name for name in CALLS if "batch" in name]


class Call:
    """A right call, for a test to break."""

    def __init__(self, name):
        outputs, inputs = CALLS[name]
        self.name, self.kinds, self.outputs = name, outputs + inputs, len(outputs)
        self.kem, self.count = Kem("sable"), 2 if name in BATCH_CALLS else 1
        self.buffers = [Buffer(b"\1" * kind[0] * self.count) for kind in self.kinds]
        self.pointers = {}

    def expect(self, status):
        arguments = [self.kem, self.count] if self.name in BATCH_CALLS else [self.kem]
        for i, buffer in enumerate(self.buffers):
            arguments += [self.pointers.get(i, buffer), buffer.length]
        assert call(self.name, *arguments) == status
        for i, buffer in enumerate(self.buffers[: self.outputs]):
            wanted = buffer.length if status == Status.COUNT else self.kinds[i][0] * self.count
            written, beyond = buffer.read()[:wanted], buffer.read()[wanted:]
            assert i in self.pointers or any(written) == (status == Status.OK)
            assert all(beyond), "zeroed past the wanted length"


@pytest.mark.parametrize("name", CALLS)
def test_wrong_lengths(name):
    for i, (size, other_size, error) in enumerate(Call(name).kinds):
        right = size * Call(name).count
        for length in {0, right - 1, right + 1, 2 * right, size, other_size} - {right}:
            broken = Call(name)
            broken.buffers[i] = Buffer(length)
            broken.expect(error)


@pytest.mark.parametrize("name", CALLS)
def test_null_pointers(name):
    for i in range(len(Call(name).kinds)):
        broken = Call(name)
        broken.pointers[i] = None
        broken.expect(Status.NULL)
    broken = Call(name)
    broken.kem = None
    broken.expect(Status.NULL)


@pytest.mark.parametrize("name", [name for name, (outputs, _) in CALLS.items() if outputs])
def test_buffers_may_touch_but_not_overlap(name):
    memory = Buffer(bytes(8192))
    for i in range(Call(name).outputs):
        for j in set(range(len(Call(name).kinds))) - {i}:
            for first, second in ((i, j), (j, i)):
                for shared, status in ((1, Status.OVERLAP), (0, Status.OK)):
                    c.memset(memory, 0, memory.length)
                    broken = Call(name)
                    end = memory.address + broken.buffers[first].length
                    broken.pointers = {first: memory, second: c.c_void_p(end - shared)}
                    broken.expect(status)


@pytest.mark.parametrize("name", BATCH_CALLS)
@pytest.mark.parametrize("count", [0, 65537, 2 + 2**63])
def test_wrong_counts(name, count):
    broken = Call(name)
    broken.count = count
    broken.expect(Status.COUNT)


def test_a_negative_length_is_not_followed():
    pk, sk = Buffer(SABLE.pk_bytes), Buffer(SABLE.sk_bytes)
    assert call("keygen", Kem("sable"), pk, -1, sk, sk.length) == Status.PUBLIC_KEY_LENGTH
    assert not any(sk.read())


@pytest.mark.parametrize(
    ("shape", "errors"),
    [
        *((shape, (0, 0, 0)) for shape in [(0, 1, 0), (1, 0, 0), (5, 1, 0), (1, 4, 0), (1, 1, 2)]),
        *(((2, 3, 0), errors) for errors in [(1, 0, 0), (0, -1, 0), (0, 2**63, 0), (0, 0, 1)]),
    ],
)
def test_wrong_shapes(shape, errors):
    rows, columns, _ = shape
    counts = [256 * n + e for n, e in zip((rows, rows * columns, columns), errors, strict=True)]
    result, matrix, secret = Buffer(2 * counts[0]), Buffer(bytes(4096)), Buffer(bytes(1024))
    arguments = [x for pair in zip((result, matrix, secret), counts, strict=True) for x in pair]
    assert call("matvec", Kem("sable"), Shape(*shape), *arguments) == Status.SHAPE
    wanted = 512 * rows if any(errors) else result.length
    assert not any(result.read()[:wanted])
    assert all(result.read()[wanted:])


def test_the_product_refuses_null_and_overlap():
    kem, shape, result, other = Kem("sable"), Shape(1, 1, 0), Buffer(512), Buffer(bytes(512))
    for handle, matrix, secret, status in [
        (None, other, other, Status.NULL),
        (kem, None, other, Status.NULL),
        (kem, other, None, Status.NULL),
        (kem, result, other, Status.OVERLAP),
        (kem, other, result, Status.OVERLAP),
    ]:
        assert call("matvec", handle, shape, result, 256, matrix, 256, secret, 256) == status


def test_the_table_of_schemes():
    for index, model in enumerate(SCHEMES.values()):
        pointer = call("scheme_at", index)
        scheme = pointer.contents
        assert [getattr(scheme, name) for name, _ in scheme._fields_] == [
            *(model.name.encode(), model.title.encode()),
            *(model.pk_bytes, model.sk_bytes, model.ct_bytes, 32),
            *(model.n, model.rank, model.q_bits, model.eta, 96, 32, b"lwr", 32),
            *(model.kind.name.lower().encode(), model.p_bits, model.c_bits),
            *(model.message_bits, model.copies, model.secret_bits),
        ]
        engines = [engine.encode() for engine in engines_for(model)]
        listed = [call("scheme_engine_at", pointer, i) for i in range(len(engines) + 1)]
        assert listed == [*engines, None]
        for name in (model.name, model.title, model.name.upper()):
            assert call("scheme_find", name.encode()).contents.name == scheme.name
    assert not call("scheme_at", len(schemes.SCHEMES))
    assert not call("scheme_find", None)


@pytest.mark.parametrize("name", ["", "sabl", "sables", "sable ", "kyber", "säble"])
def test_unknown_schemes(name):
    assert not call("scheme_find", name.encode())
    with pytest.raises(LibraryError, match="SCHEME"):
        Kem(name)


def test_options():
    def status(size, tail=b"", engine=None):
        kem, options = c.c_void_p(), Buffer(bytes(Options(size, None, engine)) + tail)
        opened = call("kem_open", c.byref(kem), b"sable", options)
        call("kem_close", kem)
        return opened

    size = c.sizeof(Options)
    assert status(size) == status(size + 8, bytes(8)) == Status.OK
    assert status(0) == status(size - 1) == status(2**40) == Status.OPTION
    assert status(size + 8, bytes(7) + b"\1") == Status.OPTION
    assert status(size, engine=b"sable") == Status.OPTION
    assert status(size, engine=b"saber") == status(size, engine=b"") == Status.ENGINE_NAME
    assert call("kem_open", None, b"sable", None) == Status.NULL
    assert call("kem_open", c.byref(c.c_void_p()), None, None) == Status.NULL


def test_every_status_has_its_own_message():
    messages = [call("strerror", c.c_int(status)) for status in [*Status, -1000]]
    assert len(set(messages)) == len(messages)
    for status in fmt.Status:
        assert call("job_strstatus", status).decode() == status.meaning
    assert call("job_strstatus", len(fmt.Status)) == b"unknown job status"
