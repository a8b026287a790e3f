"""A scheme, bound to the place where it runs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _arguments, _arrays, _awaiting, _blocking
from ._accelerator import Accelerator
from ._arguments import Bytes
from ._backends import Name, backend_name, open_accelerator
from ._bound import BoundScheme
from ._library import check, copy_for_c, ffi, lib, text, wipe
from ._prepared import PreparedPublicKey, PreparedSecretKey
from ._requests import Request, decaps_request, encaps_request, keygen_request
from ._results import Encapsulation, KeyPair
from ._schemes import ALL_SCHEMES, engine_choices, find_scheme, refusal, what_is_lacking

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._overlay import ScabbardOverlay

_OFFLOADS = {
    "multiply": lib.SCABBARD_OFFLOAD_MULTIPLY,
    "full": lib.SCABBARD_OFFLOAD_FULL,
    "auto": lib.SCABBARD_OFFLOAD_AUTO,
}


class _Unnamed(str):
    """A default that can be told from the same word given by a caller."""


_NO_OFFLOAD_NAMED = _Unnamed("multiply")


class KEM(BoundScheme):
    """One of ALL_SCHEMES, or a set of one's own as find_scheme() takes it, on a backend: "cpu",
    "sim", "sim-fast", "hls", "pynq", a device's path, an Accelerator or a ScabbardOverlay. The
    default is /dev/scabbard0 if that exists, and else the CPU. `engine` defaults to the fastest
    that serves the scheme. With offload="multiply" the accelerator takes the products, with "full"
    whole operations, and with "auto" the most that it can. The default is "auto", or "multiply" if
    a backend is named. Threads may share a KEM.
    """

    def __init__(
        self,
        scheme: str,
        backend: Name | Accelerator | ScabbardOverlay | None = None,
        *,
        engine: str | None = None,
        offload: str = _NO_OFFLOAD_NAMED,
    ) -> None:
        self._scheme = described = find_scheme(scheme)
        if offload is _NO_OFFLOAD_NAMED and backend is None:
            offload = "auto"
        offload = _arguments.choice("offload", offload, _OFFLOADS)
        if engine is not None:
            if not described.engines and described.name in ALL_SCHEMES:
                raise ValueError(f"no engine serves {described.name}, so engine must be None")
            choices = engine_choices(described)
            engine = _arguments.choice(f"engine for {described.name}", engine, choices)

        given: Any = getattr(backend, "accelerator", None) or backend
        self._owns_accelerator = not isinstance(given, Accelerator)
        if self._owns_accelerator:
            name = backend_name(given)
            if name == "cpu" and (engine or offload == "full"):
                asked = f"engine {engine!r}" if engine else "offload 'full'"
                raise ValueError(f"{asked} needs an accelerator, but the backend is 'cpu'")
            given = None if name == "cpu" else open_accelerator(name)
        self._accelerator = given
        self._handle = self._open(engine, offload)
        is_full = lib.scabbard_kem_offload(self._handle) == lib.SCABBARD_OFFLOAD_FULL
        self._offload = "full" if is_full else "multiply"
        in_use = lib.scabbard_kem_engine(self._handle)
        self._engine = text(in_use) if in_use else None

    def _open(self, engine: str | None, offload: str) -> Any:
        accelerator = self.accelerator._open_handle() if self.accelerator else ffi.NULL
        name = ffi.new("char[]", engine.encode()) if engine else ffi.NULL
        size = ffi.sizeof("scabbard_kem_options")
        options = ffi.new("scabbard_kem_options *", [size, accelerator, name, _OFFLOADS[offload]])
        opened = ffi.new("scabbard_kem **")
        status = lib.scabbard_kem_open(opened, self.scheme.name.encode(), options)
        if status != lib.SCABBARD_OK and self.scheme.name not in ALL_SCHEMES:
            check(status, refusal(self.scheme.name, options))
        if self.accelerator and status == lib.SCABBARD_ERR_ENGINE_ABSENT:
            check(status, what_is_lacking(self.scheme, engine, self.accelerator.core.engines))
        if status == lib.SCABBARD_ERR_OFFLOAD_UNSUITED:
            check(status, f"{self.scheme.name} takes offload='multiply' or 'auto'")
        check(status)
        return ffi.gc(opened[0], lib.scabbard_kem_close)

    @property
    def backend(self) -> str:
        return self.accelerator.backend if self.accelerator and self.engine else "cpu"

    @property
    def last_cycles(self) -> int | None:
        """Clock cycles of the accelerator's latest job. None where nothing counts them."""
        if not (self.accelerator and self.engine and self.accelerator.core.has_counter):
            return None
        return self.accelerator.usage.last_cycles

    def keygen(self, *, coins: Bytes | None = None) -> KeyPair:
        """A new key pair. `coins`, the scheme's keygen_coins_bytes of secret random bytes, replace
        the system's random source."""
        return _blocking.run(self, self._keygen(coins))[0]

    def encaps(self, public_key: Bytes, *, coins: Bytes | None = None) -> Encapsulation:
        """A new shared secret, and the ciphertext that carries it. `coins` are as for keygen(), but
        the scheme's encaps_coins_bytes long."""
        return _blocking.run(self, self._encaps(public_key, coins))[0]

    def decaps(self, secret_key: Bytes, ciphertext: Bytes) -> bytes:
        """The shared secret. A forged ciphertext is no error: it gives an unrelated secret."""
        return _blocking.run(self, self._decaps(secret_key, ciphertext))[0]

    def check_secret_key(self, secret_key: Bytes) -> None:
        """Raises ValueError if a key from storage is damaged."""
        key = copy_for_c(self._sized("secret_key", secret_key, self.scheme.secret_key_bytes))
        try:
            self._call(lib.scabbard_check_secret_key, key, len(key))
        finally:
            wipe(key)

    def prepare_public_key(self, public_key: Bytes) -> PreparedPublicKey:
        """Expands and hashes the key once, for many calls of encaps()."""
        return PreparedPublicKey(self, public_key)

    def prepare_secret_key(self, secret_key: Bytes) -> PreparedSecretKey:
        """Checks and expands the key once, for many calls of decaps()."""
        return PreparedSecretKey(self, secret_key)

    def keygen_batch(self, count: int, *, coins: Iterable[Bytes] | None = None) -> list[KeyPair]:
        """keygen() `count` times. As many operations as fit share a job."""
        return _blocking.run(self, self._keygen_batch(count, coins))

    def encaps_batch(
        self, public_keys: Iterable[Bytes], *, coins: Iterable[Bytes] | None = None
    ) -> list[Encapsulation]:
        """encaps() for each key."""
        return _blocking.run(self, self._encaps_batch(public_keys, coins))

    def decaps_batch(
        self, secret_keys: Iterable[Bytes], ciphertexts: Iterable[Bytes]
    ) -> list[bytes]:
        """decaps() for each key and the ciphertext in the same place."""
        return _blocking.run(self, self._decaps_batch(secret_keys, ciphertexts))

    async def keygen_async(self, *, coins: Bytes | None = None) -> KeyPair:
        """keygen(), while the event loop goes on. The next five are alike."""
        return (await _awaiting.run(self, self._keygen(coins)))[0]

    async def encaps_async(self, public_key: Bytes, *, coins: Bytes | None = None) -> Encapsulation:
        return (await _awaiting.run(self, self._encaps(public_key, coins)))[0]

    async def decaps_async(self, secret_key: Bytes, ciphertext: Bytes) -> bytes:
        return (await _awaiting.run(self, self._decaps(secret_key, ciphertext)))[0]

    async def keygen_batch_async(
        self, count: int, *, coins: Iterable[Bytes] | None = None
    ) -> list[KeyPair]:
        return await _awaiting.run(self, self._keygen_batch(count, coins))

    async def encaps_batch_async(
        self, public_keys: Iterable[Bytes], *, coins: Iterable[Bytes] | None = None
    ) -> list[Encapsulation]:
        return await _awaiting.run(self, self._encaps_batch(public_keys, coins))

    async def decaps_batch_async(
        self, secret_keys: Iterable[Bytes], ciphertexts: Iterable[Bytes]
    ) -> list[bytes]:
        return await _awaiting.run(self, self._decaps_batch(secret_keys, ciphertexts))

    def matvec(
        self, matrix: ArrayLike, secret: ArrayLike, *, transposed: bool = False
    ) -> NDArray[np.uint16]:
        """result[i] = sum of matrix[i][j] * secret[j], in the scheme's ring, modulo 2**q_bits.

        The last axis of each array holds a polynomial, constant term first. With `transposed`,
        matrix[j][i] stands in place of matrix[i][j].
        """
        if not isinstance(transposed, (bool, np.bool_)):
            raise TypeError(f"transposed must be a bool, not {type(transposed).__name__}")
        entries, vector, rows = _arrays.operands(self.scheme, matrix, secret, transposed)
        result = np.empty((rows, self.scheme.degree), np.uint16)
        try:
            self._call(
                lib.scabbard_matvec,
                [rows, len(vector), int(transposed)],
                *(ffi.from_buffer("uint16_t[]", result), result.size),
                *(ffi.from_buffer("uint16_t[]", entries), entries.size),
                *(ffi.from_buffer("int8_t[]", vector), vector.size),
            )
        finally:
            wipe(ffi.from_buffer(vector))
        return result

    def close(self) -> None:
        """Also closes the accelerator, if this KEM opened it."""
        super().close()
        if self.accelerator and self._owns_accelerator:
            self.accelerator.close()

    def __repr__(self) -> str:
        engine = f", engine={self.engine!r}" if self.engine else ""
        offload = ", offload='full'" if self.offload == "full" else ""
        return f"KEM({self.scheme.name!r}, backend={self.backend!r}{engine}{offload})"

    def _keygen(self, coins: Bytes | None) -> Request[KeyPair]:
        return keygen_request(self.scheme, 1, self._coins(coins, self.scheme.keygen_coins_bytes))

    def _keygen_batch(self, count: int, coins: Iterable[Bytes] | None) -> Request[KeyPair]:
        count = _arguments.integer("count", count, 0, lib.SCABBARD_MAX_BATCH)
        seeds = self._batch_coins(coins, self.scheme.keygen_coins_bytes, count)
        return keygen_request(self.scheme, count, seeds)

    def _encaps(self, public_key: Bytes, coins: Bytes | None) -> Request[Encapsulation]:
        key = self._sized("public_key", public_key, self.scheme.public_key_bytes)
        seeds = self._coins(coins, self.scheme.encaps_coins_bytes)
        return encaps_request(self.scheme, 1, seeds, [key])

    def _encaps_batch(
        self, public_keys: Iterable[Bytes], coins: Iterable[Bytes] | None
    ) -> Request[Encapsulation]:
        keys = self._items("public_keys", public_keys, self.scheme.public_key_bytes)
        seeds = self._batch_coins(coins, self.scheme.encaps_coins_bytes, len(keys))
        return encaps_request(self.scheme, len(keys), seeds, keys)

    def _decaps(self, secret_key: Bytes, ciphertext: Bytes) -> Request[bytes]:
        key = self._sized("secret_key", secret_key, self.scheme.secret_key_bytes)
        received = self._sized("ciphertext", ciphertext, self.scheme.ciphertext_bytes)
        return decaps_request(self.scheme, [received], [key])

    def _decaps_batch(
        self, secret_keys: Iterable[Bytes], ciphertexts: Iterable[Bytes]
    ) -> Request[bytes]:
        keys = self._items("secret_keys", secret_keys, self.scheme.secret_key_bytes)
        received = self._items("ciphertexts", ciphertexts, self.scheme.ciphertext_bytes, len(keys))
        return decaps_request(self.scheme, received, keys)
