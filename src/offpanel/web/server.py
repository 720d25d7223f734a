"""Listening on a port."""

import errno
import socket
from types import FrameType

import uvicorn

from offpanel.core.refusal import Refusal
from offpanel.web.app import make_app
from offpanel.web.host import Host

USUAL_PORT = 8616
SPARE_PORTS = 10
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
SHUT = "Sharing did not start: another program has port {} on the network, or this computer forbids it."


def listen(port: int | None, *, share: bool) -> socket.socket:
    """A socket on the port that was asked for, or else on the first free one of the usual few."""
    ports = range(USUAL_PORT, USUAL_PORT + SPARE_PORTS) if port is None else [port]
    for number in ports:
        try:
            listener = socket.create_server((EVERYWHERE if share else LOOPBACK, number))
            # Connections inherit this. Without it, each answer on a kept-alive one waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return listener
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            why = "is in use, perhaps by another Offpanel" if in_use else "is not open to this program"
    raise Refusal(f"Port {number} {why}. Choose another with --port, like --port {USUAL_PORT + 100}.")


class Server(uvicorn.Server):
    def __init__(self, host: Host, listener: socket.socket) -> None:
        self.host = host
        self.listener = listener
        self._sharing = host.share
        host.port = listener.getsockname()[1]
        # An access log would hold each link's token.
        options = uvicorn.Config(
            make_app(host),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        super().__init__(options)

    def link(self, token: str) -> str:
        return f"http://{LOOPBACK}:{self.host.port}/link/{token}"

    def serve_forever(self) -> None:
        self.run([self.listener])
        while not self.should_exit:
            self._listen_anew()
            self.run([self.listener])

    async def on_tick(self, counter: int) -> bool:
        """Turning sharing on or off ends a run, and with it every connection. Open pages come back."""
        self.host.closing |= self.host.share != self._sharing
        return await super().on_tick(counter) or self.host.closing

    def _listen_anew(self) -> None:
        host, share = self.host, self.host.share
        try:
            self.listener, host.share_trouble = listen(host.port, share=share), ""
        except Refusal:
            self.listener, share = listen(host.port, share=False), False
            host.share_trouble = SHUT.format(host.port)
        host.share = self._sharing = share
        host.closing = False

    def stop(self) -> None:
        self.host.closing = self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.host.closing = True  # Or the live streams would keep it waiting.
        super().handle_exit(sig, frame)
