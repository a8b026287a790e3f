"""libscabbard through ctypes, with every buffer between guard bytes.

Unlike cffi, ctypes lets a test pass what the header forbids. The types still come from the headers.
"""

import contextlib
import ctypes as c
import enum
import functools
import itertools

import numpy as np

from bench.library import ffi, load
from tests.support.tools import built

_CODES = ffi.typeof("scabbard_status").relements
Status = enum.IntEnum(
    "Status",
    {name.removeprefix("SCABBARD_").removeprefix("ERR_"): code for name, code in _CODES.items()},
)


class LibraryError(Exception):
    """Its message is the name of the status."""

    def __init__(self, status):
        super().__init__(Status(status).name)
        self.status = Status(status)


@functools.cache
def _ctype(declared):
    """The ctypes twin of a type that cffi has read."""
    match declared.kind:
        case "void":
            return None
        case "enum":
            return c.c_int
        case "primitive":
            name = declared.cname.replace("unsigned ", "u")
            return getattr(c, f"c_{name}", None) or getattr(c, f"c_{name.removesuffix('_t')}")
        case "array":
            return _ctype(declared.item) * declared.length
        case "function":
            return c.CFUNCTYPE(*map(_ctype, [declared.result, *declared.args]))
        case "struct":
            fields = [(name, _ctype(field.type)) for name, field in declared.fields]
            return type(declared.cname, (c.Structure,), {"_fields_": fields})
        case "pointer" if declared.item.cname == "char":
            return c.c_char_p
        case "pointer" if declared.item.kind == "struct" and declared.item.fields:
            return c.POINTER(_ctype(declared.item))
        case "pointer":
            return c.c_void_p
    raise TypeError(f"ctypes has no twin of {declared.cname}")


def _struct(name):
    return _ctype(ffi.typeof(f"scabbard_{name}"))


Options, SimOptions, Shape = map(_struct, ["kem_options", "sim_options", "shape"])
Job, Transport, Usage = map(_struct, ["job", "transport", "usage"])
Scheme, Service, Core = map(_struct, ["scheme", "service", "core"])
PublicRing = _struct("ring")
Run, Close = (dict(Transport._fields_)[name] for name in ("run", "close"))
Channel, ChannelOpener = map(_struct, ["channel", "channel_opener"])


_replacements = []


@contextlib.contextmanager
def replaced_by(path):
    """Meanwhile, every call goes to another build of the library."""
    _replacements.append(c.CDLL(str(path)))
    try:
        yield
    finally:
        _replacements.pop()


@functools.cache
def _library():
    return c.CDLL(str(built("lib/libscabbard.so")))


@functools.cache
def _function(library, name):
    function = library[name]
    if "_crypto_kem_" not in name:  # cffi cannot read nist.h, whose calls all return int
        function.restype = _ctype(ffi.typeof(getattr(load(), name)).result)
    return function


def call(name, *arguments):
    """scabbard_NAME(...). A plain integer is passed as a size_t."""
    sized = [c.c_size_t(a) if isinstance(a, int) else a for a in arguments]
    library = _replacements[-1] if _replacements else _library()
    return _function(library, f"scabbard_{name}")(*sized)


def check(status):
    if status:
        raise LibraryError(status)


class Buffer:
    """Memory holding `content`, or that many bytes of junk, at any offset from an aligned one."""

    GUARD, JUNK = b"\x5a" * 32, b"\xa5"

    def __init__(self, content, offset=0):
        content = self.JUNK * content if isinstance(content, int) else bytes(content)
        self._start, self.length = len(self.GUARD) + offset, len(content)
        self._memory = c.create_string_buffer(bytes(offset) + self.GUARD + content + self.GUARD)
        self._as_parameter_ = c.c_void_p(c.addressof(self._memory) + self._start)

    @property
    def address(self):
        return self._as_parameter_.value

    def read(self):
        raw, end = self._memory.raw, self._start + self.length
        assert raw[: self._start].endswith(self.GUARD), "written before the buffer"
        assert raw[end:].startswith(self.GUARD), "written past the buffer"
        return raw[self._start : end]


def results_of(status, outputs):
    results = tuple(output.read() for output in outputs)
    assert not status or not any(map(any, results)), "an output was not zeroed after an error"
    check(status)
    return results


class Accelerator:
    def __init__(self, transport, open_channel=None):
        self.transport, self._as_parameter_ = transport, c.c_void_p(1)
        arguments = c.byref(self._as_parameter_), c.byref(transport)
        if open_channel:
            status = call("accelerator_open_with_channels", *arguments, open_channel)
        else:
            status = call("accelerator_open", *arguments)
        assert bool(self._as_parameter_) == (status == Status.OK)
        check(status)

    @classmethod
    def simulated(cls, name="sim"):
        """The core of libscabbard-NAME.so."""
        _library()
        simulator, transport = c.CDLL(str(built(f"lib/libscabbard-{name}.so"))), Transport()
        check(
            getattr(simulator, f"scabbard_{name.replace('-', '_')}_open")(c.byref(transport), None)
        )
        return cls(transport)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        call("accelerator_close", self)

    @property
    def core(self):
        return call("accelerator_core", self).contents

    @property
    def services(self):
        return self.core.services[: self.core.service_count]

    def _listed(self, name):
        return itertools.takewhile(bool, (call(name, self, i) for i in itertools.count()))

    @property
    def all_services(self):
        return [service.contents for service in self._listed("accelerator_service_at")]

    @property
    def features(self):
        return [name.decode() for name in self._listed("accelerator_feature_at")]

    @property
    def usage(self):
        usage = Usage()
        check(call("accelerator_usage", self, c.byref(usage)))
        return usage

    def counter(self):
        cycles = c.c_uint64()
        check(call("accelerator_counter", self, c.byref(cycles)))
        return cycles.value

    def run(self, commands, results_len):
        commands, results = Buffer(commands), Buffer(results_len)
        job = Job(commands.address, commands.length, results.address, results.length)
        return results_of(call("accelerator_run", self, c.byref(job)), [results])[0]


class Kem:
    """A handle, with the model's methods. Given a count, a method makes the batch call."""

    def __init__(self, scheme, accelerator=None, engine=None, full_offload=False):
        self.accelerator, self._as_parameter_ = accelerator, c.c_void_p(1)
        where = accelerator and accelerator._as_parameter_
        options = Options(c.sizeof(Options), where, engine and engine.encode(), full_offload)
        status = call("kem_open", c.byref(self._as_parameter_), scheme.encode(), c.byref(options))
        assert bool(self._as_parameter_) == (status == Status.OK)
        check(status)
        self.scheme = call("kem_scheme", self).contents

    def __del__(self):
        call("kem_close", self)

    @property
    def engine(self):
        name = call("kem_engine", self)
        return name and name.decode()

    def _operate(self, name, count, sizes, inputs, coins=None):
        outputs = [Buffer(size * (count or 1)) for size in sizes]
        inputs = inputs if coins is None else [*inputs, coins]
        arguments = [x for b in [*outputs, *map(Buffer, inputs)] for x in (b, b.length)]
        name += "_batch" * (count is not None) + "_seeded" * (coins is not None)
        counts = [] if count is None else [count]
        return results_of(call(name, self, *counts, *arguments), outputs)

    def keygen(self, coins=None, count=None):
        sizes = self.scheme.public_key_bytes, self.scheme.secret_key_bytes
        return self._operate("keygen", count, sizes, [], coins)

    def encaps(self, pk, coins=None, count=None):
        sizes = self.scheme.ciphertext_bytes, self.scheme.shared_secret_bytes
        return self._operate("encaps", count, sizes, [pk], coins)

    def decaps(self, sk, ct, count=None):
        return self._operate("decaps", count, [self.scheme.shared_secret_bytes], [ct, sk])[0]

    def check_secret_key(self, sk):
        check(call("check_secret_key", self, Buffer(sk), len(sk)))

    def matvec(self, matrix, secret, transposed=False):
        """matrix[rows][columns][n] times secret[columns][n]."""
        rows, columns, n = matrix.shape
        stored = (matrix.swapaxes(0, 1) if transposed else matrix).astype(np.uint16)
        result = Buffer(2 * rows * n)
        status = call(
            "matvec",
            self,
            Shape(rows, columns, transposed),
            *(result, rows * n),
            *(Buffer(stored.tobytes()), stored.size),
            *(Buffer(secret.astype(np.int8).tobytes()), secret.size),
        )
        return np.frombuffer(results_of(status, [result])[0], np.uint16).reshape(rows, n)


class PreparedKey:
    """`kind` is "public" or "secret"."""

    def __init__(self, kind, kem, key):
        self.kind, self.scheme, self._as_parameter_ = kind, kem.scheme, c.c_void_p(1)
        status = call(f"{kind}_key_open", c.byref(self._as_parameter_), kem, Buffer(key), len(key))
        assert bool(self._as_parameter_) == (status == Status.OK)
        check(status)

    def __del__(self):
        call(f"{self.kind}_key_close", self)

    _operate = Kem._operate

    def encaps(self, coins=None, count=None):
        sizes = self.scheme.ciphertext_bytes, self.scheme.shared_secret_bytes
        return self._operate("encaps_prepared", count, sizes, [], coins)

    def decaps(self, ct, count=None):
        return self._operate("decaps_prepared", count, [self.scheme.shared_secret_bytes], [ct])[0]
