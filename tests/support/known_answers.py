"""NIST's known-answer files: how they are made, and the digests of the designers' own."""

import hashlib

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

# SHA-256 of the whole file of 100 cases. Saber's are those of the official round-3 files; the
# others come from the designers' programs, Espada's with the true binomial sampler.
DIGESTS = {
    "florete": "1c5096584e29e95076d4a127c238bf9da77bf238b1c7a33f2d0e586ff7a914e1",
    "espada": "944e10ab59ccbd77c54fda14feec139d7622b6e5e0805e519b9ac13c25bc5ebd",
    "lightsable": "762849d623dfcf3b6a0837a8bdab28c2f587ce22d12ecc5215334aa040a6fe02",
    "sable": "99a8fdaa62757fb7132bc0d877cfcb8ef3552ec8ce565076d77e1a7a36098784",
    "firesable": "7634d8db4452ebff30be93f66337bcc32efc65d1d6c0fc860ab49c88826f809c",
    "lightsaber": "d15eabf67e7a00aa1429369d2dd3c54a091c3bc33c733a7c50963b4d3b68f347",
    "saber": "4066d962d8e71dad0b389d321771dd509cd273ec266e032029995516fb351053",
    "firesaber": "f1cbf649d410da9fdb32dfeb7963b2b6e91c199c3e7208ed487116aa1462978a",
}

# SHA-256 of the six lines of case 0 alone.
FIRST_CASE_DIGESTS = {
    "florete": "673ac1d9d8b464868f315b10e5d70be47d55379ebb9bdd342d816405de8ff62d",
    "espada": "33a7124bf6d72330dd850b8803ef456635570e32747928421dab664eae10f5c2",
    "lightsable": "719c04d8bb9d7e50bc0622c41a9b5750c8c5dd5f084b23f600e1c3b9e5afb88e",
    "sable": "6fb26012296628e5e52551a393ab3afe3d913c43a7967997db874784083e1e83",
    "firesable": "c8a28efb47af5fc11230922776a30ca3a9e30f95f8ded56c31277a665eccf45d",
    "lightsaber": "dc2233ae221cfabbb1db5ab1a76c93967d37de9f87a8092561f95ab28eff6061",
    "saber": "c9e2c16f41f162c607a1d5704107159e5e12713b9bb8c356b1d68b216e79096e",
    "firesaber": "937d9b2e139112e13d4093a6afe715deff476e4d578208b9e8e1809de43835cd",
}

# The same two for NTRU, which is not among the listed schemes. The whole files are those of its
# designers' round-3 program.
NTRU_DIGESTS = {
    "ntruhps2048509": "f85cbfd585ee9e03feb10817f7a4ba42695a67af95db383c5ebbc2beab27e6bc",
    "ntruhps2048677": "0e1d2eccfbc6e4f4d6f139b21de27417316202a5c113602d25704316aebb9303",
    "ntruhps4096821": "95235f04c6206a82477fd5a877f184e99906d658a242dcd7ebb8337048129a4b",
    "ntruhrss701": "1e7c8e02f7dc1a9796332d60d1b08995fff5dfe81f2ae7394ec2f4816dedf4b6",
}
NTRU_FIRST_CASE_DIGESTS = {
    "ntruhps2048509": "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b",
    "ntruhps2048677": "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507",
    "ntruhps4096821": "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597",
    "ntruhrss701": "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8",
}

# The sizes that a listed scheme's key generation, and then its encapsulation, ask of the generator.
LISTED_REQUESTS = (32, 32, 32), 32


class Drbg:
    """NIST's CTR_DRBG with AES-256 and no derivation function."""

    def __init__(self, seed):
        self.key, self.counter = bytes(32), 0
        self._update(seed)

    def _stream(self, length):
        first = ((self.counter + 1) % 2**128).to_bytes(16, "big")
        self.counter += -(-length // 16)
        return Cipher(algorithms.AES(self.key), modes.CTR(first)).encryptor().update(bytes(length))

    def _update(self, data):
        state = bytes(a ^ b for a, b in zip(self._stream(48), data, strict=True))
        self.key, self.counter = state[:32], int.from_bytes(state[32:], "big")

    def request(self, length):
        output = self._stream(length)
        self._update(bytes(48))
        return output


def case_coins(count, requests=LISTED_REQUESTS):
    """Yields (seed, keygen coins, encaps coins) for the first `count` cases."""
    keygen_requests, encaps_request = requests
    seeds = Drbg(bytes(range(48)))
    for _ in range(count):
        seed = seeds.request(48)
        drbg = Drbg(seed)
        yield seed, b"".join(map(drbg.request, keygen_requests)), drbg.request(encaps_request)


def cases(kem, count, requests=LISTED_REQUESTS):
    """Yields each case's fields from `kem`, which has the model's keygen and encaps."""
    for seed, keygen_coins, encaps_coins in case_coins(count, requests):
        pk, sk = kem.keygen(keygen_coins)
        ct, ss = kem.encaps(pk, encaps_coins)
        yield {"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss}


def case_text(index, case):
    fields = "".join(f"{name} = {value.hex().upper()}\n" for name, value in case.items())
    return f"count = {index}\n{fields}"


def rsp_text(title, all_cases):
    return f"# {title}\n\n" + "".join(case_text(*each) + "\n" for each in enumerate(all_cases))


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()
