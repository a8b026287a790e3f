"""Keys that know their scheme, with the methods of pyca/cryptography's KEM keys."""

from __future__ import annotations

import hmac
from typing import Any, ClassVar, TypeVar

from . import _arguments
from ._arguments import Bytes
from ._kem import KEM
from ._library import check, copy_for_c, ffi, lib, text, wipe
from ._schemes import Scheme

_SomeKey = TypeVar("_SomeKey", bound="_Key")


def _as_kem(kem: str | KEM) -> KEM:
    return kem if isinstance(kem, KEM) else KEM(kem)


def _c_scheme(scheme: Scheme) -> Any:
    found = lib.scabbard_scheme_find(scheme.name.encode())
    if not found:
        check(lib.SCABBARD_ERR_NO_IDENTIFIERS, scheme.name)
    return found


class _Key:
    _KIND: ClassVar[int]
    _NAME: ClassVar[str]

    def __init__(self, kem: str | KEM, data: Bytes) -> None:
        """From raw bytes. `kem` is a scheme's name, or a KEM to choose where the key is used."""
        self._kem = _as_kem(kem)
        self._raw = bytes(self._kem._sized(self._NAME, data, self._length(self.scheme)))

    @classmethod
    def _length(cls, scheme: Scheme) -> int:
        return int(getattr(scheme, f"{cls._NAME}_bytes"))

    @classmethod
    def load(cls: type[_SomeKey], data: Bytes | str, kem: str | KEM | None = None) -> _SomeKey:
        """From a PEM or DER file's contents. With `kem`, a key of another scheme is refused."""
        view = _arguments.byte_view("data", data.encode() if isinstance(data, str) else data)
        file = copy_for_c(view)
        try:
            described = ffi.new("scabbard_key_file *")
            check(lib.scabbard_key_file_inspect(described, file, len(file)))
            name = text(described.scheme.name)
            kem = _as_kem(name if kem is None else kem)
            key = ffi.from_buffer(bytearray(cls._length(kem.scheme)))
            status = lib.scabbard_key_file_read(
                _c_scheme(kem.scheme), cls._KIND, key, len(key), file, len(file)
            )
            check(status, f"{name}, not {kem.scheme.name}" if name != kem.scheme.name else "")
            raw = bytes(ffi.buffer(key))
            wipe(key)
        finally:
            wipe(file)
        return cls(kem, raw)

    @property
    def kem(self) -> KEM:
        return self._kem

    @property
    def scheme(self) -> Scheme:
        return self._kem.scheme

    def to_pem(self) -> bytes:
        return self._encode(lib.SCABBARD_FORMAT_PEM)

    def to_der(self) -> bytes:
        return self._encode(lib.SCABBARD_FORMAT_DER)

    def _encode(self, form: int) -> bytes:
        described = ffi.new("scabbard_key_file *", [_c_scheme(self.scheme), self._KIND, form])
        file = ffi.from_buffer(bytearray(lib.scabbard_key_file_bytes(described)))
        try:
            check(
                lib.scabbard_key_file_write(described, file, len(file), self._raw, len(self._raw))
            )
            return bytes(ffi.buffer(file))
        finally:
            wipe(file)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self.scheme == other.scheme and hmac.compare_digest(self._raw, other._raw)


class PublicKey(_Key):
    """As a file, it is a SubjectPublicKeyInfo."""

    _KIND = lib.SCABBARD_KEY_PUBLIC
    _NAME = "public_key"

    def encapsulate(self) -> tuple[bytes, bytes]:
        """(shared_secret, ciphertext), in the order of pyca/cryptography."""
        sent = self._kem.encaps(self._raw)
        return sent.shared_secret, sent.ciphertext

    def public_bytes_raw(self) -> bytes:
        return self._raw

    def fingerprint(self) -> str:
        """As `scabbard inspect` shows it."""
        digest = ffi.new("uint8_t[]", lib.SCABBARD_FINGERPRINT_BYTES)
        check(lib.scabbard_fingerprint(digest, self._raw, len(self._raw)))
        return bytes(digest).hex()

    def __hash__(self) -> int:
        return hash(self._raw)

    def __repr__(self) -> str:
        return f"<{self.scheme.name} PublicKey {self.fingerprint()[:8]}...>"


class PrivateKey(_Key):
    """A secret key that has passed its check. As a file, it is unencrypted PKCS#8."""

    _KIND = lib.SCABBARD_KEY_SECRET
    _NAME = "secret_key"

    def __init__(self, kem: str | KEM, data: Bytes) -> None:
        super().__init__(kem, data)
        public = ffi.new("uint8_t[]", self.scheme.public_key_bytes)
        self._kem._call(lib.scabbard_public_key_of, public, len(public), self._raw, len(self._raw))
        self._public_key = PublicKey(self._kem, bytes(public))

    @classmethod
    def generate(cls, kem: str | KEM) -> PrivateKey:
        kem = _as_kem(kem)
        return cls(kem, kem.keygen().secret_key)

    def public_key(self) -> PublicKey:
        return self._public_key

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        return self._kem.decaps(self._raw, ciphertext)

    def private_bytes_raw(self) -> bytes:
        return self._raw

    def __repr__(self) -> str:
        return f"<{self.scheme.name} PrivateKey {self._public_key.fingerprint()[:8]}...>"
