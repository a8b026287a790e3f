"""The KEM calls of liboqs-python, so that `from scabbard import oqs` can replace `import oqs`."""

from __future__ import annotations

from ._arguments import Bytes
from ._kem import KEM
from ._schemes import ALL_SCHEMES, SCHEMES

__all__ = ["KeyEncapsulation", "get_enabled_kem_mechanisms"]


def get_enabled_kem_mechanisms() -> tuple[str, ...]:
    """The listed schemes, which run in either offload. The others are found by name."""
    return tuple(scheme.title for scheme in SCHEMES.values())


def _our_name(name: str) -> str:
    """liboqs writes NTRU's names with hyphens, as in NTRU-HPS-2048-677."""
    joined = name.replace("-", "").lower()
    return joined if joined.startswith("ntru") and joined in ALL_SCHEMES else name


class KeyEncapsulation:
    """A scheme, and at most one secret key. A KEM in place of the name chooses where it runs."""

    def __init__(self, alg_name: str | KEM, secret_key: Bytes | None = None) -> None:
        name = _our_name(alg_name) if isinstance(alg_name, str) else alg_name
        self._kem = name if isinstance(name, KEM) else KEM(name)
        self._owns_kem = self._kem is not alg_name
        self._secret_key: bytes | None = None
        if secret_key is not None:
            self._kem.check_secret_key(secret_key)
            self._secret_key = bytes(secret_key)

    @property
    def details(self) -> dict[str, str | int]:
        scheme = self._kem.scheme
        return {
            "name": scheme.title,
            "length_public_key": scheme.public_key_bytes,
            "length_secret_key": scheme.secret_key_bytes,
            "length_ciphertext": scheme.ciphertext_bytes,
            "length_shared_secret": scheme.shared_secret_bytes,
        }

    def generate_keypair(self) -> bytes:
        """Keeps the secret key, and returns the public one."""
        public_key, self._secret_key = self._kem.keygen()
        return public_key

    def export_secret_key(self) -> bytes:
        if self._secret_key is None:
            raise ValueError("there is no secret key: pass one, or call generate_keypair()")
        return self._secret_key

    def encap_secret(self, public_key: Bytes) -> tuple[bytes, bytes]:
        """(ciphertext, shared_secret)"""
        sent = self._kem.encaps(public_key)
        return sent.ciphertext, sent.shared_secret

    def decap_secret(self, ciphertext: Bytes) -> bytes:
        return self._kem.decaps(self.export_secret_key(), ciphertext)

    def free(self) -> None:
        """Forgets the secret key, and closes the KEM unless it was given."""
        self._secret_key = None
        if self._owns_kem:
            self._kem.close()

    def __enter__(self) -> KeyEncapsulation:
        return self

    def __exit__(self, *exception: object) -> None:
        self.free()
