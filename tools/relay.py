"""A slow link on loopback: a relay to a local port, with a delay and a limited rate in each direction."""

import socket
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue


class _Wire:
    """One direction of the link, which all connections share."""

    def __init__(self, delay: float, rate: float) -> None:
        self.delay, self.rate, self.free, self.lock = delay, rate, 0.0, threading.Lock()

    def carry(self, source: socket.socket, target: socket.socket) -> None:
        """Pass everything on, each piece when it would have arrived, until `source` closes."""
        travelling: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

        def deliver() -> None:
            with suppress(OSError):
                for due, piece in iter(travelling.get, None):
                    time.sleep(max(0, due - time.monotonic()))
                    target.sendall(piece)
                target.shutdown(socket.SHUT_WR)

        (courier := threading.Thread(target=deliver, daemon=True)).start()
        with suppress(OSError):
            while piece := source.recv(8192):
                with self.lock:
                    self.free = max(self.free, time.monotonic()) + 8 * len(piece) / self.rate
                    travelling.put((self.free + self.delay, piece))
        travelling.put(None)
        courier.join()


@contextmanager
def relay(port: int, round_trip: float = 0.15, rate: float = 5e6) -> Iterator[int]:
    """Yields a port that leads to `port` on this machine. Seconds, and bits a second."""
    up, down = _Wire(round_trip / 2, rate), _Wire(round_trip / 2, rate)

    class Connection(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with suppress(OSError), socket.create_connection(("localhost", port)) as far:
                for end in (far, self.request):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=up.carry, args=(self.request, far), daemon=True).start()
                down.carry(far, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Connection) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
