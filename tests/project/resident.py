"""An NMTKIT for make that starts at once.

A make run starts nmtkit some thirty times, and would spend most of its time on imports. Here each
command is forked from a process that has loaded everything, and is given the caller's arguments,
folder, environment, streams and process group.
"""

import marshal
import os
import shlex
import socket
import socketserver
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import nmtkit.cli
from tests.commands import forked, wait_for

# Built-in modules only: importing `socket` and `json` would triple its time.
CLIENT = """
import marshal, os, sys, _socket as socket, _struct as struct
server = socket.socket(socket.AF_UNIX)
server.connect(sys.argv[1])
server.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack("3i", 0, 1, 2))])
server.sendall(marshal.dumps([sys.argv[2:], os.getcwd(), dict(os.environ), os.getpgrp()]))
os._exit(server.recv(1)[0])
"""


class Command(socketserver.StreamRequestHandler):
    def handle(self):
        streams = socket.recv_fds(self.request, 1, 3)[1]
        arguments, folder, environment, group = marshal.load(self.rfile)
        os.setpgid(0, group)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        sys.stdin, sys.argv = os.fdopen(0), ["nmtkit", *arguments]
        end = os._exit

        def report(status):
            with suppress(OSError):  # the caller may have been killed
                self.request.sendall(bytes([status]))
            end(status)

        os._exit = sys.exit = report
        nmtkit.cli.main()


class Forking(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    pass


def serve(address):
    Forking(address, Command).serve_forever()


@cache
def _start():
    folder = tempfile.TemporaryDirectory()
    client, address = Path(folder.name, "nmtkit"), Path(folder.name, "socket")
    client.write_text(CLIENT)
    forked(serve, str(address), daemon=True)
    wait_for(address.exists)
    return folder, [sys.executable, "-IS", str(client), str(address)]


def program():
    return _start()[1]


def assignment():
    return f"NMTKIT={shlex.join(program())}"
