"""Runs the virtual board: as a Board for programs, or as a prompt with `make board-shell`."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from hw.sim.board.image import ROOT, BoardError, Image

PLUGIN = ROOT / "build/lib/qemu-fabric.so"
KERNEL_ARGUMENTS = (
    "console=ttyPS0 panic=-1 random.trust_bootloader=on uio_pdrv_genirq.of_id=generic-uio"
    " nr_cpus=1"  # with maxcpus, the CPU's interrupts to itself are lost in QEMU's GIC
    " slub_debug=FZP"  # checks and poison, without the stack traces, which are slow
)
MAX_LINE = 4000  # the console's limit
END_OF_OUTPUT = re.compile(rb"\x1e(\d+)\n")


def _machine(icount: str, more_options: dict[str, str]) -> list[str]:
    if not PLUGIN.exists():
        raise BoardError(f"{PLUGIN} is missing: run `make`, with Verilator installed")
    options = {
        "-machine": "xilinx-zynq-a9",
        "-m": "512M",
        "-nic": "none",
        "-display": "none",
        "-monitor": "none",
        "-icount": icount,
        "-plugin": str(PLUGIN).replace(",", ",,"),
    }
    words = [word for option in (options | more_options).items() for word in option]
    return ["qemu-system-arm", "-no-reboot", *words]


def qemu_command(
    image: Image, overlays: Sequence[str] = (), link: str = "direct", interactive: bool = False
) -> list[str]:
    """An instruction takes 2 ns of guest time, so a busy host cannot cause a timeout there."""
    options = {
        "-kernel": str(image.kernel / "arch/arm/boot/zImage"),
        "-dtb": str(image.device_tree(overlays, link)).replace(",", ",,"),
        "-initrd": str(image.initramfs()),
        "-append": KERNEL_ARGUMENTS + (" quiet -- interactive" if interactive else " loglevel=1"),
        "-chardev": "stdio,id=console,signal=off",
    }
    serial = ["-serial", "null", "-serial", "chardev:console"]  # the console is the second UART
    return [*_machine(f"shift=1,sleep={'on' if interactive else 'off'}", options), *serial]


def bare_command(
    program: Path, arguments: Sequence[str] = (), log2_instruction_ns: int = 1
) -> list[str]:
    """Runs an ELF file with no Linux. Semihosting carries its arguments, output and status."""
    words = [f"arg={word.replace(',', ',,')}" for word in (program.name, *arguments)]
    options = {
        "-kernel": str(program),
        "-serial": "null",
        "-semihosting-config": ",".join(["enable=on", *words]),
    }
    return _machine(f"shift={log2_instruction_ns},sleep=off", options)


@dataclass(frozen=True)
class Result:
    status: int
    output: str


class Board:
    """A booted board, with no module loaded yet.

    Any amount of its time may pass between commands: steps that race a deadline belong in one.
    """

    def __init__(self, image: Image, overlays: Sequence[str] = (), link: str = "direct") -> None:
        self.link = link
        command = qemu_command(image, overlays, link)
        self._qemu = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *command],  # never an orphan
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._read_result("booting", timeout_s=300)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def running(self) -> bool:
        return self._qemu.poll() is None

    def close(self) -> None:
        if self.running:
            self._qemu.kill()
            self._qemu.communicate()

    def attempt(self, line: str, timeout_s: float = 600) -> Result:
        """Runs one line in the board's shell, whose variables and background jobs persist."""
        if "\n" in line or len(line) > MAX_LINE:
            raise ValueError(f"a command must be one line of at most {MAX_LINE} characters")
        assert self._qemu.stdin
        self._qemu.stdin.write(f"{line}\n".encode())
        self._qemu.send_signal(signal.SIGCONT)
        return self._read_result(line, timeout_s)

    def run(self, line: str, timeout_s: float = 600) -> str:
        """The output of a line that must succeed."""
        result = self.attempt(line, timeout_s)
        if result.status:
            raise BoardError(f"`{line}` ended with status {result.status}:\n{result.output}")
        return result.output.strip()

    def _read_result(self, doing: str, timeout_s: float) -> Result:
        assert self._qemu.stdout
        console = self._qemu.stdout.fileno()
        deadline = time.monotonic() + timeout_s
        output = b""
        while not (end := END_OF_OUTPUT.search(output)):
            ready, _, _ = select.select([console], [], [], max(0, deadline - time.monotonic()))
            if not ready or not (more := os.read(console, 1 << 16)):
                self.close()
                why = "QEMU ended" if ready else f"no end after {timeout_s} s"
                raise BoardError(f"{doing}: {why}{_advice(output)}\n{_text(output)}")
            output += more
        # An idle guest would race from one timer to the next, at the cost of a host core.
        self._qemu.send_signal(signal.SIGSTOP)
        return Result(int(end[1]), _text(output[: end.start()]))


def _text(output: bytes) -> str:
    return output.decode(errors="replace")


def _advice(output: bytes) -> str:
    if b"undefined symbol" not in output:
        return ""
    return ". It must export its internals to plug-ins, as Debian's build does"


def main() -> None:
    try:
        command = qemu_command(Image(ROOT / "build/board", "debug"), interactive=True)
    except BoardError as error:
        sys.exit(str(error))
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
