"""Times long answers over a link with a delay. Run it with bench/distance, which gives it a network of its own.

The link is a tun device. Each packet for FAR comes back after half a round trip with its two
addresses swapped, so a client that calls FAR reaches a server that listens on NEAR.
"""

import fcntl
import gzip
import os
import struct
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from harness import MIB, QUEENSIDE, TEXT, Server, batch, heading, require, row, watching

NEAR, FAR = "192.0.2.1", "192.0.2.2"
SERVICE_PORT, FILE_PORT = 8080, 8081
TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000
MOST_RATIO = 1.3


class Link:
    def __init__(self) -> None:
        self.round_trip = 0.0
        self.device = os.open("/dev/net/tun", os.O_RDWR)
        self.packets: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
        fcntl.ioctl(self.device, TUNSETIFF, struct.pack("16sH", b"delay", IFF_TUN | IFF_NO_PI))
        for command in [f"address add {NEAR}/24 dev delay", "link set delay txqueuelen 20000 up"]:
            subprocess.run(["ip", *command.split()], check=True)
        # Otherwise the kernel starts each connection with what it learnt from the last.
        Path("/proc/sys/net/ipv4/tcp_no_metrics_save").write_text("1")
        for work in (self.receive, self.deliver):
            Thread(target=work, daemon=True).start()

    def receive(self) -> None:
        while packet := os.read(self.device, 2048):
            if packet[0] >> 4 == 4:
                swapped = packet[:12] + packet[16:20] + packet[12:16] + packet[20:]
                self.packets.put((time.monotonic() + self.round_trip / 2, swapped))

    def deliver(self) -> None:
        while True:
            due, packet = self.packets.get()
            if (wait := due - time.monotonic()) > 0:
                time.sleep(wait)
            os.write(self.device, packet)


def fetch(port: int, path: str, body: bytes | None) -> tuple[float, bytes]:
    """The seconds that an answer takes on a new connection, and that answer."""
    connection, started = HTTPConnection(FAR, port, timeout=60), time.monotonic()
    connection.request("POST" if body else "GET", path, body, {"Content-Type": TEXT, "Content-Encoding": "gzip"})
    response = connection.getresponse()
    answer = response.read()
    require(response.status == 200, f"{path} answered {response.status}")
    return time.monotonic() - started, answer


def main() -> None:
    link, ratios, servers = Link(), [], []
    # One case many times over packs into a few packets, so the upload adds no round trip.
    body = gzip.compress(batch("attacks", TEXT, 1).body.splitlines(keepends=True)[0] * 70_000)
    with ExitStack() as running:
        folder = running.enter_context(TemporaryDirectory())
        for command in [
            [QUEENSIDE, "--host", NEAR, "--port", str(SERVICE_PORT)],
            [sys.executable, "-m", "http.server", "--bind", NEAR, "--directory", folder, str(FILE_PORT)],
        ]:
            servers.append(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
            running.callback(servers[-1].kill)
        time.sleep(2)
        heading("Round trip", "Answer", "Queenside", "File server", "Ratio", "Send queue MiB")
        for milliseconds, path, sent in [
            (100, "/steps/generate?count=100000&seed=1", None),
            (250, "/attacks?explain=1", body),
        ]:
            link.round_trip = 0
            _, answer = fetch(SERVICE_PORT, path, sent)
            Path(folder, "answer").write_bytes(answer)
            link.round_trip = milliseconds / 1000
            with watching(Server(servers[0].pid, SERVICE_PORT)) as peak:
                rounds = [(fetch(SERVICE_PORT, path, sent), fetch(FILE_PORT, "/answer", None)) for _ in range(3)]
            require(all(got == answer for both in rounds for _, got in both), "an answer changed on the way")
            ours, theirs = (median(both[which][0] for both in rounds) for which in (0, 1))
            ratios.append(ours / theirs)
            row(
                f"{milliseconds} ms",
                f"{len(answer) / MIB:.1f} MiB",
                f"{ours:.2f} s",
                f"{theirs:.2f} s",
                f"{ratios[-1]:.2f}",
                f"{peak.send_queues:.1f}",
            )
    require(max(ratios) <= MOST_RATIO, f"a ratio is over {MOST_RATIO}")


if __name__ == "__main__":
    main()
