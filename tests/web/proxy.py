"""A proxy on loopback that can fall silent without closing anything, as a lost network does."""

import contextlib
import socket
import socketserver
import threading


class Proxy(socketserver.ThreadingTCPServer):
    """While ``up`` or ``down`` is clear, bytes to or from the server wait on their connection."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Line)
        self.target = ("127.0.0.1", int(server.url.rpartition(":")[2]))
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.lines = []

    def cut(self, *directions):
        """Hold up the connections that are open now. Later ones work."""
        for line in self.lines:
            for direction in directions:
                getattr(line, direction).clear()

    def mend(self):
        for line in self.lines:
            line.up.set()
            line.down.set()


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        self.up, self.down = threading.Event(), threading.Event()
        self.up.set()
        self.down.set()
        self.server.lines.append(self)
        with socket.create_connection(self.server.target) as far:
            back = threading.Thread(target=_carry, args=(far, self.request, self.down))
            back.start()
            _carry(self.request, far, self.up)
            back.join()


def _carry(source, sink, is_open):
    with contextlib.suppress(OSError):
        while (data := source.recv(65536)) and is_open.wait():
            sink.sendall(data)
    is_open.wait()
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def proxy_to(server):
    with Proxy(server) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.05,)).start()
        try:
            yield proxy
        finally:
            proxy.mend()
            proxy.shutdown()
