# Generated from spec/job_format.py by `make generate`. See docs/job-format.md.
"""The numbers, codes and words of the job format, for Accelerator.run()."""

from enum import IntEnum

from ._words import Word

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
IDENTIFY_WORDS = 8
SCRATCH_WORDS = 2048
GROUP_VALUES = 64
MAX_WIDTH = 16
MAX_ETA = 5
SUM_BITS = 48
STREAM_SUMS = 4
CHECKSUM_WORDS = 8


class Opcode(IntEnum):
    IDENTIFY = 1
    ECHO = 2
    MATVEC = 3
    DESCRIBE = 4
    CHECKSUM = 5
    LOAD = 48
    STORE = 49
    ABSORB = 50
    SQUEEZE = 51
    SAMPLE = 52
    REPACK = 53
    ROUND = 54
    MULTIPLY = 55
    SUBTRACT = 56
    VOTE = 57
    COMPARE = 58
    SELECT = 59
    PRODUCT = 60
    FINISH = 61


class Status(IntEnum):
    OK = 0
    BAD_MAGIC = 1
    BAD_VERSION = 2
    BAD_LENGTH = 3
    EARLY_TLAST = 4
    LATE_TLAST = 5
    BAD_COMMAND = 6
    NO_ENGINE = 7
    BAD_SIZE = 8
    MISSING_OPERANDS = 9
    RESULTS_OVERFLOW = 10
    WORK_LIMIT = 11
    BAD_SECRET = 12
    BAD_ADDRESS = 13
    BAD_ORDER = 14


class Engine(IntEnum):
    SABLE = 1
    ESPADA = 2
    FLORETE = 3
    WIDE = 4


class Ring(IntEnum):
    N64 = 1
    N256 = 2
    N768 = 3


class Hash(IntEnum):
    SHAKE128 = 0
    SHA3_256 = 1
    SHA3_512 = 2


class Implementation(IntEnum):
    RTL = 1
    HLS = 2


class Feature(IntEnum):
    CHECKSUM = 0
    FINISH = 1


HEADER = Word(
    magic=16,
    tag=12,
    version=4,
    request_words=16,
    response_words=16,
)
TRAILER = Word(
    magic=16,
    tag=12,
    status=8,
    cycles=28,
)
COMMAND = Word(
    opcode=8,
)
ECHO = Word(
    opcode=8,
    words=16,
)
DESCRIBE = Word(
    opcode=8,
    words=8,
)
CHECKSUM = Word(
    opcode=8,
    nonce=48,
)
MATVEC = Word(
    opcode=8,
    engine=4,
    ring=4,
    rows=8,
    columns=8,
    transposed=1,
)
TRANSFER = Word(
    opcode=8,
    address=12,
    words=12,
)
ABSORB = Word(
    opcode=8,
    source=12,
    bytes=16,
    hash=2,
)
SAMPLE = Word(
    opcode=8,
    target=12,
    groups=8,
    eta=3,
)
REPACK = Word(
    opcode=8,
    target=12,
    groups=8,
    source=12,
    target_width=5,
    shift=4,
    source_width=5,
    sign_extend=1,
)
ROUND = Word(
    opcode=8,
    target=12,
    groups=8,
    source=12,
    target_width=5,
    shift=4,
    addend=15,
)
MULTIPLY = Word(
    opcode=8,
    engine=4,
    ring=4,
    rows=8,
    columns=8,
    transposed=1,
    stored_row=1,
    matrix_width=5,
    source=12,
    target=12,
)
PRODUCT = Word(
    opcode=8,
    engine=4,
    ring=4,
    rows=8,
    columns=8,
    transposed=1,
    stored_row=1,
    matrix_width=5,
    source=12,
    row_width=5,
)
FINISH = Word(
    opcode=8,
    target=12,
    groups=5,
    source=12,
    target_width=5,
    shift=4,
    source_width=4,
    addend=14,
)
COMBINE = Word(
    opcode=8,
    target=12,
    source=12,
    words=12,
)
IDENTITY = Word(
    magic=16,
    version=4,
    implementation=4,
    design_mhz=12,
    has_counter=1,
    has_offload=1,
)
LIMITS = Word(
    max_words=16,
    work_limit_log2=8,
    clear_cycles=16,
    scratch_words=16,
)
COUNTER = Word(
    cycles=48,
)
SERVICE = Word(
    engine=4,
    ring=4,
    max_rows=8,
    max_columns=8,
    exact_bits=8,
    secret_bound=4,
)
DESCRIPTION = Word(
    services=8,
    features=48,
)
