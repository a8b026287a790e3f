"""Key files as the manual describes them, sharing no code or table with the library."""

import base64
import textwrap

ARC = (2, 25, 142945317026481022191941435340458794398)
# Saved keys and TLS peers depend on these. Add to them, and change none.
NUMBERS = {
    **{"florete": 1, "espada": 2, "lightsable": 3, "sable": 4},
    **{"firesable": 5, "lightsaber": 6, "saber": 7, "firesaber": 8},
    **{"ntruhps2048509": 9, "ntruhps2048677": 10, "ntruhps4096821": 11, "ntruhrss701": 12},
}
LABELS = {"public": "PUBLIC KEY", "secret": "PRIVATE KEY"}


def oid(scheme):
    return ".".join(map(str, (*ARC, NUMBERS[scheme])))


def tls_group(name):
    scheme = name.removeprefix("x25519_")
    return 0xFE80 + 2 * NUMBERS[scheme] + (scheme != name)


def _value(tag, *parts):
    size = sum(map(len, parts))
    return bytes([tag, *([size] if size < 128 else [0x82, *divmod(size, 256)])]) + b"".join(parts)


def _arc(number, last=True):
    high, low = divmod(number, 128)
    return (_arc(high, last=False) if high else b"") + bytes([low if last else low | 128])


def der(scheme, kind, key):
    arcs = (40 * ARC[0] + ARC[1], ARC[2], NUMBERS[scheme])
    algorithm = _value(0x30, _value(0x06, *map(_arc, arcs)))
    if kind == "public":
        return _value(0x30, algorithm, _value(0x03, b"\0", key))
    return _value(0x30, _value(0x02, b"\0"), algorithm, _value(0x04, key))


def block(label, data):
    lines = textwrap.wrap(base64.b64encode(data).decode(), 64)
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


def pem(scheme, kind, key):
    return block(LABELS[kind], der(scheme, kind, key))
