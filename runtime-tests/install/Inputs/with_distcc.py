"""Configures and builds in ./remote, on a distcc server of its own.

Usage: with_distcc.py PLUGIN CMAKE-COMMAND... The server listens on loopback,
runs only clang, and is the only place where compiling is allowed.
"""
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HOST = "127.0.0.1"


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(port):
    for _ in range(200):
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.05)
    sys.exit("distccd did not start")


def main(folder):
    # The server drops root's rights, and must still read the plugin.
    folder.chmod(0o755)
    plugin = shutil.copy(sys.argv[1], folder)
    commands = folder / "commands"
    commands.write_text(shutil.which("clang-22") + "\n")
    port = free_port()
    server = subprocess.Popen(
        ["distccd", "--daemon", "--no-detach", "--log-stderr", "--jobs=2",
         f"--listen={HOST}", f"--allow={HOST}", f"--port={port}"],
        env={"PATH": os.environ["PATH"], "DISTCC_CMDLIST": str(commands)},
        start_new_session=True)
    try:
        wait_for(port)
        subprocess.run([*sys.argv[2:], f"-DRIFFLE_PLUGIN={plugin}",
                        "-DCMAKE_C_COMPILER_LAUNCHER=distcc"], check=True)
        subprocess.run(
            ["make", "-C", "remote", "-j4"], check=True,
            env={**os.environ, "DISTCC_HOSTS": f"{HOST}:{port}",
                 "DISTCC_FALLBACK": "0", "DISTCC_DIR": str(folder)})
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    # Not under TMPDIR, which lit makes private.
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        main(Path(scratch))
