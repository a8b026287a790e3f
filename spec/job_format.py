"""The job format, written once: `make generate` derives the code and the manual from it.

Numbers here are public for good. Add to them; never renumber, and never lower a limit.
The engines, their rings and their services are in spec/engines.py.
"""

from __future__ import annotations

from dataclasses import dataclass

from spec.codes import Code
from spec.engines import ALL_SERVICES as ALL_SERVICES
from spec.engines import SERVICES as SERVICES
from spec.engines import Engine as Engine
from spec.engines import Ring as Ring
from spec.engines import Service as Service

VERSION = 1
HEADER_MAGIC = 0x5CAB
TRAILER_MAGIC = 0xBA2D
CORE_MAGIC = 0x5CBD
WORD_BYTES = 8
MAX_WORDS = 32768
WORK_LIMIT_LOG2 = 24
DESIGN_MHZ = 125
SECRETS_PER_WORD = 16
COEFFICIENTS_PER_WORD = 4
SERVICE_SLOTS = 5
IDENTIFY_WORDS = 3 + SERVICE_SLOTS
SCRATCH_WORDS = 2048
GROUP_VALUES = 64  # so that a group of w-bit values is w whole words
MAX_WIDTH = 16
MAX_ETA = 5
SUM_BITS = 48  # so that no sum of a stream's half-words wraps
STREAM_SUMS = 4
CHECKSUM_WORDS = 2 * STREAM_SUMS


class Opcode(Code):
    IDENTIFY = 1, "describe the core"
    ECHO = 2, "return the operands unchanged"
    MATVEC = 3, "multiply a matrix by a secret vector"
    DESCRIBE = 4, "list the core's features and all its services"
    CHECKSUM = 5, "end the request, and return sums of what was read and sent"
    LOAD = 0x30, "copy the operands into the scratch memory"
    STORE = 0x31, "return words of the scratch memory"
    ABSORB = 0x32, "start a hash of bytes in the scratch memory"
    SQUEEZE = 0x33, "write the hash's next words"
    SAMPLE = 0x34, "draw binomial secrets from the hash"
    REPACK = 0x35, "change the width of packed values"
    ROUND = 0x36, "add a constant to coefficients, and pack some of their bits"
    MULTIPLY = 0x37, "multiply a matrix drawn from the hash by a stored secret"
    SUBTRACT = 0x38, "subtract the source's coefficients from the target's"
    VOTE = 0x39, "set each bit of the target to the majority of itself and two sources"
    COMPARE = 0x3A, "note whether target and source differ"
    SELECT = 0x3B, "copy the source over the target if the last comparison differed"
    PRODUCT = 0x3C, "multiply, with any stored row packed, and keep the results"
    FINISH = 0x3D, "take kept results, subtract packed values from them, round and pack"


class Status(Code):
    OK = 0, "the job succeeded"
    BAD_MAGIC = 1, "the request does not begin with a header"
    BAD_VERSION = 2, "the core does not know this format version"
    BAD_LENGTH = 3, "a length in the header is zero or past the limit"
    EARLY_TLAST = 4, "the request ended before its declared length"
    LATE_TLAST = 5, "the request went on past its declared length"
    BAD_COMMAND = 6, "unknown opcode, a reserved bit is set, or a checksum is not last"
    NO_ENGINE = 7, "the core has no such engine for that ring"
    BAD_SIZE = 8, "a count or a width is zero or past its limit"
    MISSING_OPERANDS = 9, "a command's operands do not fit in the request"
    RESULTS_OVERFLOW = 10, "a command's results do not fit in the response"
    WORK_LIMIT = 11, "the job took too many working cycles"
    BAD_SECRET = 12, "a secret coefficient is past the engine's bound"
    BAD_ADDRESS = 13, "a range leaves the scratch memory, or overlaps the command's other range"
    BAD_ORDER = 14, "a finish wants results that are not kept, or a product finds some still kept"


class Hash(Code):
    SHAKE128 = 0, "rate 168 bytes"
    SHA3_256 = 1, "rate 136 bytes"
    SHA3_512 = 2, "rate 72 bytes"


class Implementation(Code):
    RTL = 1, "SystemVerilog"
    HLS = 2, "Vitis HLS C++"


class Feature(Code):
    """The number of a bit of describe's `features`. True at the end: it comes with full offload."""

    CHECKSUM = 0, "the checksum command"
    FINISH = 1, "the product and finish commands", True

    def __init__(self, value: int, meaning: str, needs_offload: bool = False) -> None:
        super().__init__(value, meaning)
        self.needs_offload = needs_offload


def features(offload: bool) -> int:
    """The feature bits of a core that is built with or without full offload."""
    return sum(1 << feature for feature in Feature if offload or not feature.needs_offload)


@dataclass(frozen=True)
class Field:
    name: str
    shift: int
    bits: int
    meaning: str


class Word:
    """A 64-bit word. Its fields follow each other from bit 0; the bits above are reserved."""

    def __init__(self, name: str, **fields: tuple[int, str]) -> None:
        self.name = name
        self.fields: dict[str, Field] = {}
        self.used_bits = 0
        for field, (bits, meaning) in fields.items():
            self.fields[field] = Field(field, self.used_bits, bits, meaning)
            self.used_bits += bits

    def pack(self, **values: int) -> int:
        word = 0
        for name, value in values.items():
            field = self.fields[name]
            if not 0 <= value < 1 << field.bits:
                raise ValueError(f"{self.name}.{name} has {field.bits} bits: {value} does not fit")
            word |= value << field.shift
        return word

    def unpack(self, word: int) -> dict[str, int]:
        return {f.name: word >> f.shift & (1 << f.bits) - 1 for f in self.fields.values()}


HEADER = Word(
    "header",
    magic=(16, f"0x{HEADER_MAGIC:X}"),
    tag=(12, "any value; the trailer repeats it"),
    version=(4, f"{VERSION}"),
    request_words=(16, f"length of the request, header included: 1 to {MAX_WORDS}"),
    response_words=(16, f"length of the response, trailer included: 1 to {MAX_WORDS}"),
)
TRAILER = Word(
    "trailer",
    magic=(16, f"0x{TRAILER_MAGIC:X}"),
    tag=(12, "the header's tag"),
    status=(8, "a status code"),
    cycles=(28, "clock cycles from header to trailer, saturating; 0 from a core with no counter"),
)
COMMAND = Word("command", opcode=(8, "what to do"))
ECHO = Word(
    "echo",
    opcode=(8, f"{Opcode.ECHO:d}"),
    words=(16, "how many operand words follow; may be 0"),
)
DESCRIBE = Word(
    "describe",
    opcode=(8, f"{Opcode.DESCRIBE:d}"),
    words=(8, "how many words of results; may be 0"),
)
CHECKSUM = Word(
    "checksum",
    opcode=(8, f"{Opcode.CHECKSUM:d}"),
    nonce=(SUM_BITS, "a value that no earlier job used"),
)
_PRODUCT = {
    "engine": (4, "an engine code"),
    "ring": (4, "a ring code"),
    "rows": (8, "polynomials in the result"),
    "columns": (8, "polynomials in the secret vector"),
    "transposed": (1, "the matrix arrives column by column instead of row by row"),
}
MATVEC = Word("matvec", opcode=(8, f"{Opcode.MATVEC:d}"), **_PRODUCT)

_SOURCE = 12, "address of the first word read"
_TARGET = 12, "address of the first word written"
_GROUPS = 8, f"how many times {GROUP_VALUES} values"
TRANSFER = Word(
    "transfer",
    opcode=(8, "load, store or squeeze"),
    address=(12, "of the first word"),
    words=(12, "how many"),
)
ABSORB = Word(
    "absorb",
    opcode=(8, "absorb"),
    source=_SOURCE,
    bytes=(16, "length of the message; may be 0"),
    hash=(2, "a hash code"),
)
SAMPLE = Word(
    "sample",
    opcode=(8, "sample"),
    target=_TARGET,
    groups=_GROUPS,
    eta=(3, f"the distribution's bound: 1 to {MAX_ETA}"),
)
REPACK = Word(
    "repack",
    opcode=(8, "repack"),
    target=_TARGET,
    groups=_GROUPS,
    source=_SOURCE,
    target_width=(5, f"bits in each value written: 1 to {MAX_WIDTH}"),
    shift=(4, "places to the left"),
    source_width=(5, f"bits in each value read: 1 to {MAX_WIDTH}"),
    sign_extend=(1, "the values read are two's complement"),
)
ROUND = Word(
    "round",
    opcode=(8, "round"),
    target=_TARGET,
    groups=_GROUPS,
    source=_SOURCE,
    target_width=(5, f"bits in each value written: 1 to {MAX_WIDTH}"),
    shift=(4, "places to the right"),
    addend=(15, "added before the shift"),
)
_OPERANDS = {
    **_PRODUCT,
    "stored_row": (1, "the last `columns` entries follow the secret in the scratch memory"),
    "matrix_width": (5, f"bits in each coefficient drawn from the hash: 1 to {MAX_WIDTH}"),
    "source": (12, "address of the secret"),
}
MULTIPLY = Word(
    "multiply", opcode=(8, "multiply"), **_OPERANDS, target=(12, "address of the result")
)
PRODUCT = Word(
    "product",
    opcode=(8, "product"),
    **_OPERANDS,
    row_width=(5, f"bits in each coefficient of the stored row: 1 to {MAX_WIDTH}; 0 without one"),
)
FINISH = Word(
    "finish",
    opcode=(8, "finish"),
    target=_TARGET,
    groups=(5, f"how many times {GROUP_VALUES} results"),
    source=(12, "address of the values to subtract"),
    target_width=(5, f"bits in each value written: 1 to {MAX_WIDTH}, less the shift"),
    shift=(4, "places to the right"),
    source_width=(4, "bits in each value subtracted, up to `shift + target_width`; 0 for none"),
    addend=(14, "added before the shift"),
)
COMBINE = Word(
    "combine",
    opcode=(8, "subtract, vote, compare or select"),
    target=(12, "address of the first input, and of the result"),
    source=(12, "address of the second input; vote's third follows it"),
    words=(12, "length of each input"),
)

IDENTITY = Word(
    "identity",
    magic=(16, f"0x{CORE_MAGIC:X}"),
    version=(4, "the newest format version that the core knows"),
    implementation=(4, "an implementation code"),
    design_mhz=(12, "the highest clock that the core is designed for"),
    has_counter=(1, "the core counts cycles"),
    has_offload=(1, "the core has the commands of full offload"),
)
LIMITS = Word(
    "limits",
    max_words=(16, "the longest request or response"),
    work_limit_log2=(8, "log2 of the working cycles that a job may take"),
    clear_cycles=(16, "cycles spent clearing after a job or a reset; 0 if unknown"),
    scratch_words=(16, "size of the scratch memory; 0 without full offload"),
)
COUNTER = Word("counter", cycles=(48, "clock cycles since reset; 0 from a core with no counter"))
SERVICE = Word(
    "service",
    engine=(4, "an engine code; the whole word is 0 in an empty slot"),
    ring=(4, "a ring code"),
    max_rows=(8, "the most rows"),
    max_columns=(8, "the most columns"),
    exact_bits=(8, "results are exact modulo 2 to this power, and zero above"),
    secret_bound=(4, "secret coefficients lie between this and its negative"),
)
DESCRIPTION = Word(
    "description",
    services=(8, "how many services the core has"),
    features=(48, "bit n is set if the core has feature n"),
)

WORDS = tuple(value for value in dict(globals()).values() if isinstance(value, Word))
CODES = (Opcode, Status, Engine, Ring, Hash, Implementation, Feature)
