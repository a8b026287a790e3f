"""Serves the jobs of an emulated program with the Verilated core, which runs on the host."""

import contextlib
import socket
import struct
import threading
from collections.abc import Iterator
from typing import Any

from bench.builds import BuiltCore
from bench.library import ffi, simulated_transport
from spec import job_format


def _serve(transport: Any, link: socket.socket) -> None:
    with link:
        while request := link.recv(job_format.MAX_WORDS * job_format.WORD_BYTES):
            commands = ffi.from_buffer(request[4:])
            results = ffi.new("uint8_t[]", int.from_bytes(request[:4], "little"))
            job = ffi.new("scabbard_job *", [commands, len(commands), results, len(results)])
            if transport.run(transport.context, job):
                return
            link.send(struct.pack("<II", job.status, job.cycles) + ffi.buffer(results)[:])


@contextlib.contextmanager
def simulated_core(core: BuiltCore) -> Iterator[socket.socket]:
    """The socket that caller.h expects as standard input."""
    transport = simulated_transport(core)
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    server = threading.Thread(target=_serve, args=(transport, ours))
    server.start()
    try:
        with theirs:
            yield theirs
    finally:
        server.join()
        transport.close(transport.context)
