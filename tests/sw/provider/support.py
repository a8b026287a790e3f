"""Builds of the provider, and the servers that the tests run on this machine's loopback."""

import contextlib
import os
import re
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from tests.support import kem_model, key_files, ntru_model
from tests.support.tools import ROOT, run

PROGRAMS = Path(__file__).parent / "programs"
INCLUDE = f"-I{ROOT}/sw/libscabbard/include"
GROUPS = [f"{prefix}{name}" for name in key_files.NUMBERS for prefix in ("", "x25519_")]
SCHEMES = kem_model.SCHEMES | ntru_model.SCHEMES
HOST = "127.0.0.1"
PATIENCE_S = 120


def manual_block(language):
    """The tests run the very configuration that the manual shows."""
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/tls.md").read_text(), re.DOTALL)[1]


def configuration(**settings):
    text = manual_block("ini")
    for name, value in settings.items():
        text = re.sub(rf"(?m)^{name} = .*\n", f"{name} = {value}\n" if value else "", text)
    return text


def compile_program(folder, name, compiler):
    """`compiler` is a command with the flags that find an OpenSSL."""
    run(*compiler, "-pthread", PROGRAMS / f"{name}.c", "-lssl", "-lcrypto", "-o", folder / name)
    return folder / name


def compile_provider(folder, compiler, library):
    sources = sorted(ROOT.glob("sw/openssl-provider/*.c"))
    flags = ["-shared", "-fPIC", "-D_GNU_SOURCE", "-Wall", "-Werror", INCLUDE]
    run(*compiler, *flags, *sources, library, "-lcrypto", "-o", folder / "scabbard.so")
    return folder / "scabbard.so"


@dataclass(frozen=True)
class OpenSSL:
    """An `openssl` command, with the provider and the test programs built for it."""

    command: Path
    module: Path
    programs: Path
    offload: str | None = None

    def configure(self, backend="cpu"):
        path = Path(f"openssl-{re.sub('[^a-z]', '', backend)}.cnf").absolute()
        path.write_text(configuration(module=self.module, backend=backend, offload=self.offload))
        return path

    def environment(self, backend="cpu", **more):
        """Without proxies, or a choice of backend, from outside."""
        kept = {
            name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ
        }
        return {**kept, "OPENSSL_CONF": str(self.configure(backend)), **more}

    def run(self, line, *more, env=None, **options):
        options = {"input": "", "timeout": PATIENCE_S, "errors": "replace", **options}
        return run(self.command, *line.split(), *more, env=env or self.environment(), **options)

    def program(self, name, *arguments, backend="cpu", env=None, **options):
        path = self.configure(backend)
        return run(self.programs / name, path, *arguments, env=env or {}, **options)

    @contextlib.contextmanager
    def server(self, certificate, groups, *more, env=None):
        """A stock s_server. Gives its port; what it prints goes to server.log."""
        line = [self.command, "s_server", "-accept", f"{HOST}:0", "-www", "-tls1_3"]
        line += ["-cert", certificate, "-groups", ":".join(groups), *more]
        with running(line, env or self.environment()) as log:
            yield int(wait_for(lambda: re.search(r"ACCEPT \S+:(\d+)\n", log.read_text()))[1])

    def client(self, port, group, *more, **options):
        line = f"s_client -connect {HOST}:{port} -tls1_3 -groups {group} -ign_eof"
        return self.run(line, *more, input="GET / HTTP/1.0\r\n\r\n", **options)


@contextlib.contextmanager
def running(command, env, **options):
    log = Path("server.log")
    with log.open("wb") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        process = subprocess.Popen([str(word) for word in command], env=env, **streams, **options)
    try:
        yield log
    finally:
        process.terminate()
        process.wait(PATIENCE_S)


def wait_for(look):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline, Path("server.log").read_text()
        time.sleep(0.02)
    return found


def listener():
    """A socket that listens on a port that the system chose."""
    listening = socket.create_server((HOST, 0))
    listening.settimeout(PATIENCE_S)
    return listening
