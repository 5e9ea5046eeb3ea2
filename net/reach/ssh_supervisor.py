"""Runs a command until standard input ends, so that ssh never outlives a host that was killed.

An orphan would keep the server's port from the resumed table.
"""

import os
import subprocess
import sys
from threading import Thread


def main(command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.terminate()

    Thread(target=stop_at_end_of_input, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
