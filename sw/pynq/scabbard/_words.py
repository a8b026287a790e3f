"""The 64-bit words of a job, field by field."""

from __future__ import annotations

from . import _arguments

_WORD_BYTES = 8


class Word:
    """The layout of a word. `fields` maps names to widths in bits, from bit 0 upwards."""

    def __init__(self, **fields: int) -> None:
        self.fields = fields

    def pack(self, **values: int) -> bytes:
        """The word as it is sent. A field that is not named is 0."""
        for name in values:
            if name not in self.fields:
                raise TypeError(f"this word has no field {name!r}, only {', '.join(self.fields)}")
        word = 0
        for name, bits in reversed(self.fields.items()):
            value = values.get(name, 0)
            value = int(value) if isinstance(value, bool) and bits == 1 else value
            word = word << bits | _arguments.integer(name, value, 0, (1 << bits) - 1)
        return word.to_bytes(_WORD_BYTES, "little")

    def unpack(self, word: _arguments.Bytes) -> dict[str, int]:
        """Each field of a word that was received. Reserved bits are ignored."""
        rest = int.from_bytes(_arguments.sized("word", word, _WORD_BYTES, "unpack"), "little")
        values = {}
        for name, bits in self.fields.items():
            rest, values[name] = divmod(rest, 1 << bits)
        return values

    def __repr__(self) -> str:
        return f"Word({', '.join(f'{name}={bits}' for name, bits in self.fields.items())})"
