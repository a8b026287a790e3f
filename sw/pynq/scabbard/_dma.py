"""Jobs through pynq's AXI DMA driver, with the deadlines, checks and recovery that it lacks."""

from __future__ import annotations

import itertools
import secrets
import time
from collections.abc import Callable
from typing import Any

from ._errors import AcceleratorError, DeadlineError, DMAError
from ._host import Claim
from ._library import check, ffi, lib, wipe
from ._pynq import DMA, pynq

_CHANNELS = {"send": lib.SCB_DMA_MM2S, "receive": lib.SCB_DMA_S2MM}
_CONTROL, _STATUS = lib.SCB_DMA_CONTROL, lib.SCB_DMA_STATUS
_RUN, _RESET = lib.SCB_DMA_RUN, lib.SCB_DMA_RESET
_HALTED: int = lib.SCB_DMA_HALTED
_IDLE: int = lib.SCB_DMA_IDLE
_FAULTS = {
    lib.SCB_DMA_INTERNAL_ERROR: "an internal error",
    lib.SCB_DMA_SLAVE_ERROR: "a slave error: the memory refused the access",
    lib.SCB_DMA_DECODE_ERROR: "a decode error: nothing is at the buffer's address",
}
_OVERRUN = "; the usual cause is a response with no TLAST where it should end"
_STATE = _HALTED | _IDLE | sum(_FAULTS)

_SPIN_SECONDS = 0.002  # longer than most jobs
_NAP_SECONDS = 0.0005
# PYNQ 3.1.0 can put a smaller buffer above 4 GiB.
_SMALLEST_BUFFER = 8192


class _Buffers:
    """One direction's buffers, in powers of two, since PYNQ 3.1 syncs a buffer only as a whole."""

    def __init__(self, device: Any) -> None:
        self._device = device
        self._by_size: dict[int, Any] = {}

    def holding(self, length: int) -> Any:
        """A buffer that is zero, in the CPU's view and in memory."""
        size = max(_SMALLEST_BUFFER, 1 << (length - 1).bit_length())
        if size not in self._by_size:
            buffer = pynq.allocate((size,), "u1", target=self._device)
            if buffer.physical_address + size > 1 << 32:
                raise AcceleratorError("pynq gave a buffer above 4 GiB, out of the DMA's reach")
            self.clear(buffer)
            self._by_size[size] = buffer
        return self._by_size[size]

    @staticmethod
    def clear(buffer: Any) -> None:
        wipe(ffi.from_buffer(buffer))
        buffer.flush()

    def clear_all(self) -> None:
        for buffer in self._by_size.values():
            self.clear(buffer)


class DmaTransport:
    """Follows "Writing a transport" in docs/job-format.md. The claim serialises its callers."""

    def __init__(self, description: Any, claim: Claim, timeout: float) -> None:
        device = description["device"]
        self._registers = pynq.MMIO(description["phys_addr"], 0x60, device=device)
        self._description = description
        self._driver: Any = None
        self._claim = claim
        self._timeout = timeout
        self._requests, self._responses = _Buffers(device), _Buffers(device)
        self._tags = itertools.count(secrets.randbits(lib.SCB_HEADER_TAG_BITS))
        self._clean = False

    def run(self, job: Any) -> None:
        self._claim.with_own_fabric(lambda: self._run_and_recover(job))

    def _run_and_recover(self, job: Any) -> None:
        # Another process may have reset the DMA, or died in the middle of a job.
        if not self._clean or any(state != _IDLE for state in self._states().values()):
            self._recover()
        self._clean = False
        try:
            self._exchange(job)
        except BaseException:
            self._recover()
            raise
        # After an early TLAST, the core answers the rest of the request as another job.
        self._clean = job.status == lib.SCB_STATUS_OK

    def _exchange(self, job: Any) -> None:
        word = lib.SCB_WORD_BYTES
        tag = next(self._tags) % (1 << lib.SCB_HEADER_TAG_BITS)
        sent, expected = word + job.commands_len, job.results_len + word
        request, response = self._requests.holding(sent), self._responses.holding(expected)
        words = ffi.from_buffer("uint64_t[]", request)
        check(lib.scabbard_job_header(job, tag, words))
        ffi.memmove(words + 1, job.commands, job.commands_len)

        send, receive = self._driver.sendchannel, self._driver.recvchannel
        receive.transfer(response, nbytes=expected)
        send.transfer(request, nbytes=sent)  # which flushes
        self._wait("the job", lambda: self._finished("receive"))
        receive.wait()  # which invalidates, and now returns at once

        status = lib.scabbard_job_finish(job, tag, ffi.from_buffer(response), expected)
        # A core that refuses the header answers with the trailer alone.
        refusal = status == lib.SCABBARD_OK and job.status != lib.SCB_STATUS_OK
        if receive.transferred != expected and not (refusal and receive.transferred == word):
            raise DMAError(
                f"the response had an early TLAST, after {receive.transferred} of {expected} bytes"
            )
        check(status, "it has no trailer with the job's tag")
        self._wait("the request", lambda: self._finished("send"))
        _Buffers.clear(request)
        _Buffers.clear(response)

    def _states(self) -> dict[str, int]:
        read = self._registers.read
        return {name: read(base + _STATUS) & _STATE for name, base in _CHANNELS.items()}

    def _finished(self, channel: str) -> bool:
        states = self._states()
        for name, state in states.items():
            if state & ~_IDLE:
                causes = " and ".join(text for bit, text in _FAULTS.items() if state & bit)
                hint = _OVERRUN if name == "receive" and state & lib.SCB_DMA_INTERNAL_ERROR else ""
                raise DMAError(f"the DMA's {name} channel halted with {causes or 'no error'}{hint}")
        return states[channel] == _IDLE

    def _wait(self, what: str, done: Callable[[], bool]) -> None:
        start = time.monotonic()
        while True:
            waited = time.monotonic() - start  # taken first, so that a paused process looks again
            if done():
                return
            if waited > self._timeout:
                states = ", ".join(
                    f"{name} {'halted' if state & _HALTED else 'done' if state else 'unfinished'}"
                    for name, state in self._states().items()
                )
                raise DeadlineError(f"{what} did not end within {self._timeout:g} s ({states})")
            if waited > _SPIN_SECONDS:
                time.sleep(_NAP_SECONDS)

    def _recover(self) -> None:
        """Resets the DMA, and with it the core, then wipes what they may have written."""
        read, write = self._registers.read, self._registers.write
        try:
            write(_CONTROL, _RESET)
            self._wait("the DMA's reset", lambda: not read(_CONTROL) & _RESET)
        finally:
            self._requests.clear_all()
            self._responses.clear_all()
        # pynq would wait for ever for a channel that does not start, so they start here first.
        for base in _CHANNELS.values():
            write(base + _CONTROL, _RUN)
        self._wait("the DMA's start", lambda: not any(self._states().values()))
        if self._driver is None:
            self._driver = DMA(self._description)
        self._driver.sendchannel.start()
        self._driver.recvchannel.start()
