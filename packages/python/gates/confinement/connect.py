import contextlib
import socket

import gg

tcp, udp = (("127.0.0.1", int(port)) for port in str.split("TARGETS"))
found = b"found:"
with contextlib.suppress(OSError), socket.socket() as stream:
    stream.connect(tcp)
    found += stream.recv(100)
with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as datagrams:
    datagrams.sendto(b"hello", udp)
    found += datagrams.recv(100)
gg.views.open_text("found", found.decode())
