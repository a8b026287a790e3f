"""What names a scheme in a key file and in TLS. No registry has these schemes, so each identifier
comes from a number of our own. Saved keys depend on it: never change or reuse one."""

import uuid

# ITU-T X.667 gives the arc 2.25.N to whoever makes the UUID N. A scheme's number follows it
# directly, since OpenSSL's decoders have room for only 49 characters.
ARC = (2, 25, uuid.UUID("6b8a4442-fc5f-4ef6-b647-dc059d679d9e").int)
# TLS keeps the groups 0xFE00 to 0xFEFF for private use. Other experiments fill them from below.
TLS_GROUP_BASE = 0xFE80
MAX_NUMBER = 63

NUMBERS = {
    "florete": 1,
    "espada": 2,
    "lightsable": 3,
    "sable": 4,
    "firesable": 5,
    "lightsaber": 6,
    "saber": 7,
    "firesaber": 8,
    "ntruhps2048509": 9,
    "ntruhps2048677": 10,
    "ntruhps4096821": 11,
    "ntruhrss701": 12,
}

if len(set(NUMBERS.values()) & set(range(1, MAX_NUMBER + 1))) != len(NUMBERS):
    raise ValueError(f"each scheme needs a number of its own, from 1 to {MAX_NUMBER}")


def oid(number: int) -> str:
    return ".".join(map(str, (*ARC, number)))


def tls_groups(number: int) -> tuple[int, int]:
    """The scheme alone, and its hybrid with X25519."""
    return TLS_GROUP_BASE + 2 * number, TLS_GROUP_BASE + 2 * number + 1
