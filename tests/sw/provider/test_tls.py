"""Handshakes: stock programs on the loopback, and pairs of BIOs in one process."""

import grp
import os
import pwd
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from tests.support import key_files
from tests.support.tools import ROOT, built, require, run
from tests.sw.provider import hello, support
from tests.sw.provider.support import GROUPS, HOST, SCHEMES, wait_for

PAGE = "HTTP/1.0 200 ok"
SABLE = SCHEMES["sable"]
# An identify is far quicker than this, and a whole operation slower.
OPERATION_CYCLES = 1000


def test_stock_programs_agree_in_each_group(openssl, certificate):
    with openssl.server(certificate, GROUPS) as port:
        for group in GROUPS:
            assert PAGE in openssl.client(port, group).stdout, group
        assert PAGE not in openssl.client(port, "X25519", check=False).stdout


def test_the_two_releases_agree(system, current, certificate):
    with system.server(certificate, ["x25519_sable"]) as port:
        # The first share is for another group, so the server must ask for a second.
        assert PAGE in current.client(port, "saber:x25519_sable").stdout


def test_the_shares_and_the_secret_are_the_documented_ones(system, certificate):
    classical = X25519PrivateKey.from_private_bytes(bytes(range(32)))
    with system.server(certificate, GROUPS, "-keylogfile", "secrets") as port:
        for group in GROUPS:
            model = SCHEMES[group.removeprefix("x25519_")]
            first = classical.public_key().public_bytes_raw() if "x25519" in group else b""
            pk, sk = model.keygen(random.Random(group).randbytes(model.keygen_coins_bytes))
            greeting = hello.client_hello(key_files.tls_group(group), first + pk)
            _, reply = hello.greet(port, greeting)

            code_point, share = hello.share_in(reply)
            assert (code_point, len(share)) == (
                key_files.tls_group(group),
                len(first) + model.ct_bytes,
            )
            shared = first and classical.exchange(X25519PublicKey.from_public_bytes(share[:32]))
            shared += model.decaps(sk, share[len(first) :])
            wanted = hello.server_handshake_secret(shared, greeting + reply).hex()
            assert wanted in Path("secrets").read_text(), group


@pytest.mark.parametrize(("group", "extra"), [("sable", 0), ("x25519_sable", 32)])
def test_a_server_refuses_a_share_of_the_wrong_length(openssl, certificate, group, extra):
    size, code_point = SABLE.pk_bytes + extra, key_files.tls_group(group)
    with openssl.server(certificate, [group]) as port:
        for length in (1, 32, size - 1, size + 1, size):
            kind, _ = hello.greet(port, hello.client_hello(code_point, b"\x09" * length))
            assert kind == (hello.HANDSHAKE if length == size else hello.ALERT)
    assert f"has {size - 1} bytes, but {group} takes {size}" in Path("server.log").read_text()


def test_a_server_refuses_a_point_of_small_order(system, certificate):
    greeting = hello.client_hello(key_files.tls_group("x25519_sable"), bytes(32 + SABLE.pk_bytes))
    with system.server(certificate, ["x25519_sable"]) as port:
        assert hello.greet(port, greeting)[0] == hello.ALERT
        wait_for(lambda: "X25519 failed" in Path("server.log").read_text())


@pytest.mark.parametrize("length", [32, 1055, 1057])
def test_a_client_refuses_a_share_of_the_wrong_length(openssl, length):
    with support.listener() as listening, ThreadPoolExecutor() as pool:
        port = listening.getsockname()[1]
        client = pool.submit(openssl.client, port, "x25519_sable", check=False)
        with listening.accept()[0] as connection:
            _, greeting = hello.receive(connection)
            code_point = key_files.tls_group("x25519_sable")
            hello.send(connection, hello.server_hello(greeting, code_point, b"\x09" * length))
            done = client.result()
    assert done.returncode == 1
    assert f"the ciphertext has {length} bytes, but x25519_sable takes 1056" in done.stderr


def test_a_fault_fails_that_handshake_alone(system, watched, certificate):
    with watched.openssl.server(certificate, ["x25519_sable"], env=watched.environment()) as port:
        watched.fault.touch()
        assert "SSL alert number" in system.client(port, "x25519_sable", check=False).stderr
        wait_for(lambda: "sim: the accelerator did not answer" in Path("server.log").read_text())
        watched.fault.unlink()
        assert PAGE in system.client(port, "x25519_sable").stdout


@pytest.mark.parametrize(("offload", "on_the_core"), [(None, False), ("multiply", True)])
def test_ntru_multiplies_on_the_core_if_told_to(system, watched, certificate, offload, on_the_core):
    watched = replace(watched, openssl=replace(watched.openssl, offload=offload))
    group = "x25519_ntruhrss701"
    with watched.openssl.server(certificate, [group], env=watched.environment()) as port:
        assert PAGE in system.client(port, group).stdout
    assert any(cycles > OPERATION_CYCLES for _, cycles in watched.take_jobs()) == on_the_core


def test_full_offload_fails_ntru_alone_and_says_why(system, watched, certificate):
    watched = replace(watched, openssl=replace(watched.openssl, offload="full"))
    groups = ["x25519_ntruhrss701", "x25519_sable"]
    with watched.openssl.server(certificate, groups, env=watched.environment()) as port:
        assert PAGE not in system.client(port, groups[0], check=False).stdout
        wanted = "sim cannot run ntruhrss701 with offload = full: .*only the products"
        wait_for(lambda: re.search(wanted, Path("server.log").read_text()))
        assert PAGE in system.client(port, groups[1]).stdout


@pytest.mark.parametrize(
    ("offload", "message"), [("half", "unknown offload 'half'"), ("full", "needs an accelerator")]
)
def test_a_wrong_offload_fails_only_our_groups(system, offload, message):
    wrong = replace(system, offload=offload)
    assert message in wrong.program("handshakes", "sable", 1, check=False).stderr
    wrong.program("handshakes", "X25519", 1)


def test_curl_fetches_a_page_from_nginx_through_the_rtl(system, watched, certificate, tmp_path):
    nginx = shutil.which("nginx", path=ROOT / ".tools/nginx/usr/sbin") or require("nginx")
    with support.listener() as listening:
        port = listening.getsockname()[1]
    server = support.manual_block("nginx").replace("listen 443", f"listen {HOST}:{port}")
    server = re.sub(r"/etc/nginx/\S+;", f"{certificate};", server).replace("/var/www/html", ".")
    folders = [
        f"{kind}_temp_path temporary;"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ]
    Path("index.html").write_text("Hello through the fabric\n")
    Path("nginx.conf").write_text(f"""
        daemon off; pid nginx.pid; worker_processes 2; events {{}}
        user {pwd.getpwuid(os.getuid()).pw_name} {grp.getgrgid(os.getgid()).gr_name};
        http {{ access_log off; {" ".join(folders)} {server} }}
    """)

    def curl(group, **options):
        line = f"--disable --silent --curves {group} --cacert {certificate} https://{HOST}:{port}/"
        return run(require("curl"), *line.split(), env=system.environment(), **options)

    line = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with support.running(line, watched.environment()):
        master = int(wait_for(lambda: Path("nginx.pid").exists() and Path("nginx.pid").read_text()))
        assert {process for process, _ in watched.take_jobs()} == {master}
        assert curl("x25519_sable").stdout == "Hello through the fabric\n"
        ((worker, cycles),) = watched.take_jobs()
        assert worker != master
        assert cycles > OPERATION_CYCLES
        assert curl("sable", check=False).returncode != 0


def shares(done):
    return [line for line in done.stdout.splitlines() if line.startswith("x25519_sable ")]


@pytest.mark.parametrize(
    ("backend", "count"),
    [("cpu", 1000), ("sim", 10), pytest.param("sim", 1000, marks=pytest.mark.long)],
)
def test_handshakes_leak_nothing(sanitized, backend, count):
    done = sanitized.program("handshakes", "x25519_sable", count, backend=backend)
    assert len(set(shares(done))) == count
    assert (done.stdout.splitlines()[-1], done.stderr) == ("grew 0 0", "")


@pytest.mark.parametrize(("backend", "count"), [("cpu", 25), ("sim", 2)])
@pytest.mark.parametrize("workers", ["threads", "forks"])
def test_workers_share_the_provider_and_no_randomness(openssl, workers, backend, count):
    if backend == "sim":
        built("lib/libscabbard-sim.so")
    done = openssl.program("handshakes", "x25519_sable", count, workers, backend=backend)
    assert len(set(shares(done))) == 4 * count + (workers == "forks")


@pytest.mark.parametrize("backend", ["sim-fast", "hls"])
def test_the_other_simulators_serve_too(system, backend):
    built(f"lib/libscabbard-{backend}.so")
    assert shares(system.program("handshakes", "x25519_sable", 1, backend=backend))


def test_the_list_of_providers_shows_the_backend(openssl):
    listed = openssl.run("list -providers -verbose", env=openssl.environment("sim")).stdout
    assert re.search(r"name: Scabbard\s+version: \S+\s+status: active\s+build info: sim\n", listed)


@pytest.mark.parametrize(
    ("backend", "message"),
    [("./absent", "./absent: No such file or directory"), ("fpga", "unknown backend 'fpga'")],
)
def test_a_backend_that_does_not_open_fails_only_our_groups(system, backend, message):
    assert message in system.program("handshakes", "sable", 1, backend=backend, check=False).stderr
    system.program("handshakes", "X25519", 1, backend=backend)


def test_the_environment_outranks_the_file_except_when_set_id(system, tmp_path):
    env = {"SCABBARD_BACKEND": "fpga"}
    assert "'fpga'" in system.program("handshakes", "sable", 1, env=env, check=False).stderr
    if os.geteuid() != 0 or os.statvfs(tmp_path).f_flag & os.ST_NOSUID:
        pytest.skip("a set-gid copy needs root, and a file system that honours it")
    copy = shutil.copy(system.programs / "handshakes", tmp_path)
    os.chown(copy, -1, os.getgid() + 1)
    os.chmod(copy, 0o2750)
    replace(system, programs=tmp_path).program("handshakes", "sable", 1, env=env)
