"""scabbard.job_format, against the specification and a core."""

import importlib
import random

import pytest

from spec import job_format as spec


@pytest.fixture
def fmt(scabbard):
    return importlib.import_module("scabbard.job_format")


@pytest.mark.parametrize("word", spec.WORDS, ids=lambda word: word.name)
def test_a_word_packs_as_specified(fmt, word):
    ours, draw = getattr(fmt, word.name.upper()), random.Random(word.name)
    for _ in range(20):
        received = draw.getrandbits(64)
        values = word.unpack(received)
        assert ours.unpack(received.to_bytes(8, "little")) == values
        assert ours.pack(**values) == word.pack(**values).to_bytes(8, "little")


def test_a_core_answers(scabbard, fmt):
    with scabbard.open_accelerator("sim") as accelerator:
        command = fmt.COMMAND.pack(opcode=fmt.Opcode.IDENTIFY)
        results = accelerator.run(command, fmt.IDENTIFY_WORDS * fmt.WORD_BYTES)
    identity = fmt.IDENTITY.unpack(results[: fmt.WORD_BYTES])
    assert identity["magic"] == fmt.CORE_MAGIC
    assert identity["implementation"] == fmt.Implementation.RTL


def test_only_a_flag_takes_a_bool(fmt):
    assert fmt.MATVEC.pack(transposed=True) == fmt.MATVEC.pack(transposed=1) != bytes(8)
    with pytest.raises(TypeError, match="rows must be an integer"):
        fmt.MATVEC.pack(rows=True)


def test_bad_fields_are_refused(fmt):
    with pytest.raises(TypeError, match="no field 'word', only opcode, words"):
        fmt.ECHO.pack(word=1)
    for rows in (-1, 256):
        with pytest.raises(ValueError, match=f"rows must be from 0 to 255, not {rows}"):
            fmt.MATVEC.pack(rows=rows)
    with pytest.raises(ValueError, match="word has 16 bytes"):
        fmt.ECHO.unpack(bytes(16))
