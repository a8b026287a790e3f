"""Keys and the KEM through OpenSSL's command and its EVP calls."""

from pathlib import Path

import pytest

from tests.support import key_files
from tests.support.tools import built, run
from tests.sw.provider.support import GROUPS, SCHEMES

PK, SK = SCHEMES["sable"].keygen(bytes(range(96)))


def scabbard(line):
    return run(built("bin/scabbard"), *line.split(), "--backend", "cpu")


@pytest.fixture
def _sable_keys():
    Path("pk.pem").write_bytes(key_files.pem("sable", "public", PK))
    Path("sk.pem").write_bytes(key_files.pem("sable", "secret", SK))


@pytest.mark.parametrize("name", SCHEMES)
def test_openssls_keys_work_in_the_command(openssl, name):
    openssl.run(f"genpkey -algorithm {name} -out sk")
    openssl.run("pkey -in sk -pubout -out pk")
    scabbard("encaps --pk pk --ct ct --ss ss")
    received = openssl.program("evp", "decaps", "sk", Path("ct").read_bytes().hex()).stdout
    assert bytes.fromhex(received) == Path("ss").read_bytes()
    assert Path("pk").read_text() == scabbard("pubkey --sk sk --pk - --format pem").stdout


@pytest.mark.parametrize("name", SCHEMES)
def test_the_commands_keys_work_in_openssl(openssl, name):
    scabbard(f"keygen --scheme {name} --format pem --pk pk --sk sk")
    ciphertext, sent = map(bytes.fromhex, openssl.program("evp", "encaps", "pk").stdout.split())
    Path("ct").write_bytes(ciphertext)
    scabbard("decaps --sk sk --ct ct --ss ss")
    assert Path("ss").read_bytes() == sent
    assert openssl.run("pkey -in sk -check").stdout == f"Key is valid\n{Path('sk').read_text()}"


@pytest.mark.usefixtures("_sable_keys")
def test_pkeyutl_gives_the_models_secret(current):
    current.run("pkeyutl -encap -pubin -inkey pk.pem -out ct -secret sent")
    current.run("pkeyutl -decap -inkey sk.pem -in ct -secret received")
    wanted = SCHEMES["sable"].decaps(SK, Path("ct").read_bytes())
    assert Path("sent").read_bytes() == Path("received").read_bytes() == wanted


@pytest.mark.usefixtures("_sable_keys")
def test_der_both_ways(openssl):
    for kind, key, options in [("secret", SK, "-in sk.pem"), ("public", PK, "-pubin -in pk.pem")]:
        openssl.run(f"pkey {options} -outform DER -out der")
        assert Path("der").read_bytes() == key_files.der("sable", kind, key)
        again = openssl.run(f"pkey {options.rsplit(' ', 1)[0]} der -inform DER").stdout
        assert again.encode() == key_files.pem("sable", kind, key)


@pytest.mark.usefixtures("_sable_keys")
@pytest.mark.parametrize(
    "line", ["pkey -aes256", "pkcs8 -topk8", "pkcs8 -topk8 -outform DER"], ids=str.split
)
def test_a_passphrase_encrypts_the_key(openssl, line):
    openssl.run(f"{line} -in sk.pem -passout pass:sesame -out locked")
    assert SK[:32] not in Path("locked").read_bytes()
    assert b"BEGIN PRIVATE KEY" not in Path("locked").read_bytes()
    assert openssl.run("pkey -in locked -passin pass:barley", check=False).returncode == 1
    assert openssl.run("pkey -in locked -passin pass:sesame").stdout == Path("sk.pem").read_text()


@pytest.mark.usefixtures("_sable_keys")
def test_text_shows_the_public_key_only(openssl):
    title, heading, *lines = openssl.run("pkey -in sk.pem -text -noout").stdout.splitlines()
    assert (title, heading) == ("sable Private-Key:", "pub:")
    assert bytes.fromhex("".join(lines).replace(":", "")) == PK


def test_a_key_under_the_wrong_identifier_is_refused(system):
    Path("sk").write_bytes(key_files.pem("florete", "secret", SK))
    done = system.run("pkey -in sk", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    done = system.program("evp", "decaps", "sk", "00", check=False)
    assert "its secret does not give its public key" in done.stderr


def test_other_algorithms_keys_still_load(openssl, certificate):
    assert "ED25519" in openssl.run("pkey -noout -text_pub -in", certificate).stdout


@pytest.mark.parametrize("name", GROUPS)
def test_copies_raw_keys_and_wrong_arguments(sanitized, name):
    sanitized.program("evp", "rules", name)


def test_the_same_rules_in_a_current_openssl(current):
    for name in ("sable", "x25519_sable", "ntruhrss701", "x25519_ntruhps2048677"):
        current.program("evp", "rules", name)


@pytest.mark.usefixtures("_sable_keys")
def test_of_edited_keys_only_the_unedited_one_loads(sanitized, long):
    assert sanitized.program("evp", "edits", "sk.pem", 5000 if long else 200).stdout == "1\n"


def test_random_bytes_come_from_openssl(system):
    line = f"genpkey -algorithm sable -provider-path {system.module.parent} -provider scabbard"
    alone = {"OPENSSL_CONF": "/dev/null", "SCABBARD_BACKEND": "cpu"}
    assert "no random bytes" in system.run(line, env=alone, check=False).stderr
    assert "PRIVATE KEY" in system.run(line, "-provider", "default", env=alone).stdout
