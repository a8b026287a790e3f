"""The Florete, Espada, Sable, Saber and NTRU KEMs, on the CPU, in simulation or on a Zynq's fabric.

>>> kem = KEM("sable")
>>> keys = kem.keygen()
>>> sent = kem.encaps(keys.public_key)
>>> kem.decaps(keys.secret_key, sent.ciphertext) == sent.shared_secret
True
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, List

if TYPE_CHECKING:
    from ._accelerator import Accelerator as Accelerator
    from ._accelerator import Core as Core
    from ._accelerator import Service as Service
    from ._accelerator import Usage as Usage
    from ._backends import backends as backends
    from ._backends import open_accelerator as open_accelerator
    from ._errors import AcceleratorError as AcceleratorError
    from ._errors import DeadlineError as DeadlineError
    from ._errors import DMAError as DMAError
    from ._errors import LinkDamageError as LinkDamageError
    from ._errors import ScabbardError as ScabbardError
    from ._errors import UnavailableError as UnavailableError
    from ._errors import WrongCoreError as WrongCoreError
    from ._kem import KEM as KEM
    from ._keys import PrivateKey as PrivateKey
    from ._keys import PublicKey as PublicKey
    from ._multiply import multiply as multiply
    from ._noise import Noise as Noise
    from ._noise import failure_probability as failure_probability
    from ._noise import noise as noise
    from ._overlay import ScabbardOverlay as ScabbardOverlay
    from ._prepared import PreparedPublicKey as PreparedPublicKey
    from ._prepared import PreparedSecretKey as PreparedSecretKey
    from ._results import Encapsulation as Encapsulation
    from ._results import KeyPair as KeyPair
    from ._schemes import ALL_SCHEMES as ALL_SCHEMES
    from ._schemes import SCHEMES as SCHEMES
    from ._schemes import Scheme as Scheme
    from ._schemes import find_scheme as find_scheme

# Names load on first use: pynq imports this package whenever anyone opens any overlay, and so does
# the `scabbard` command.
_HOMES = {
    name: module
    for module, names in {
        "_accelerator": "Accelerator Core Service Usage",
        "_backends": "backends open_accelerator",
        "_errors": "AcceleratorError DeadlineError DMAError LinkDamageError ScabbardError "
        "UnavailableError WrongCoreError",
        "_kem": "KEM",
        "_keys": "PrivateKey PublicKey",
        "_library": "__version__",
        "_multiply": "multiply",
        "_noise": "Noise failure_probability noise",
        "_overlay": "ScabbardOverlay",
        "_prepared": "PreparedPublicKey PreparedSecretKey",
        "_results": "Encapsulation KeyPair",
        "_schemes": "ALL_SCHEMES SCHEMES Scheme find_scheme",
    }.items()
    for name in names.split()
}
__version__: str

if not TYPE_CHECKING:
    __all__ = [name for name in _HOMES if name not in ("ScabbardOverlay", "__version__")]

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__() -> List[str]:
        return sorted({*__all__, *globals()})
