"""A stand-in for cloudflared, which contacts nobody. Files in its folder tell it what to do.

It is ready once `ready` exists, and fails once `fail` does.
"""

import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class StandIn:
    def __init__(self, folder):
        self.folder, self.program = folder, folder / "cloudflared"

    def install(self):
        self.program.write_text(
            f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "{self.folder}" "$@"'
        )
        self.program.chmod(0o700)
        return self

    def tell(self, what):
        (self.folder / what).touch()

    def runs(self):
        """Each start so far: {pid, arguments}."""
        file = self.folder / "runs"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []

    def is_running(self):
        try:
            os.kill(self.runs()[-1]["pid"], 0)
        except ProcessLookupError:
            return False
        return True


def eventually(look):
    for _ in range(1500):
        if found := look():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


def main(folder, arguments):
    with (folder / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "arguments": arguments}), file=runs)
    name = f"stand-in-{len(StandIn(folder).runs())}.example"

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            # It knows its name before it is connected.
            waiting = self.path == "/ready" and not (folder / "ready").exists()
            self.send_response(503 if waiting else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"hostname": name}).encode())
            (folder / "asked").touch()

    host, port = arguments[arguments.index("--metrics") + 1].split(":")
    server, parent = HTTPServer((host, int(port)), Metrics), os.getppid()
    server.timeout = 0.05
    while not (folder / "fail").exists() and os.getppid() == parent:
        server.handle_request()
    if (folder / "fail").exists():
        (folder / "fail").unlink()
        sys.exit("ERR no answer from https://api.example")
    (folder / "orphaned").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
