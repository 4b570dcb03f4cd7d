"""Debian systems in folders, and a copy of the command that is installed in one."""

import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, Server, text

ROOTS = Path(os.environ["RATINGSMITH_ROOTS"])
VERSION = text("--version").split()[1]
NOBODY = 65534


def built(pattern):
    [file] = (ROOT / "dist").glob(f"ratingsmith-{VERSION}-{pattern}")
    return file


@dataclass
class System:
    folder: Path

    @classmethod
    def bare(cls, release):
        """The least that debootstrap installs, which has no font and no libcurl."""
        mirror = os.environ["DEBIAN_MIRROR"].split()
        command = ["debootstrap", "--variant=minbase", release]
        return cls.kept(release, lambda folder: subprocess.run([*command, folder, *mirror], check=True))

    @classmethod
    def make_oldest_glibc(cls):
        """conda-forge's glibc 2.34, with its Python 3.10 and the few programs that the tests run."""

        def make(directory):
            prefix = directory / "usr/local"
            packages = ["sysroot_linux-64=2.34", "python=3.10", "pip", "bash", "coreutils", "gzip", "tar"]
            subprocess.run(
                ["micromamba", "create", "-qy", "--always-copy", "-p", prefix, "-c", "conda-forge", *packages],
                check=True,
            )
            subprocess.run(["cp", "-a", f"{prefix}/x86_64-conda-linux-gnu/sysroot/.", directory], check=True)
            for name in ("bin", "dev", "opt", "proc", "root", "tmp"):
                (directory / name).mkdir(exist_ok=True)
            (directory / "tmp").chmod(0o1777)
            for name, minor in (("null", 3), ("urandom", 9)):
                subprocess.run(["mknod", "-m666", directory / "dev" / name, "c", "1", str(minor)], check=True)
            (directory / "usr/bin/env").symlink_to("../local/bin/env")
            for name in ("bin/sh", "usr/bin/sh"):
                (directory / name).symlink_to("/usr/local/bin/bash")

        return cls.kept("glibc-2.34", make)

    @classmethod
    def kept(cls, name, make):
        """Makes the system once. It gets its name only when it is complete."""
        folder, unfinished = ROOTS / name, ROOTS / f"{name}.unfinished"
        if not folder.exists():
            ROOTS.mkdir(parents=True, exist_ok=True)
            subprocess.run(["rm", "-rf", "--one-file-system", unfinished], check=True)
            make(unfinished)
            unfinished.rename(folder)
        return cls(folder)

    def with_packages(self, name, packages):
        def make(folder):
            self.copy(folder).shell(f"apt-get update && apt-get install -y --no-install-recommends {packages}")

        return self.kept(name, make)

    def copy(self, folder):
        subprocess.run(["cp", "-a", self.folder, folder], check=True)
        return System(folder)

    def add(self, file):
        """Copies a file in, and returns its path inside."""
        shutil.copy(file, self.folder / "tmp")
        return f"/tmp/{file.name}"

    def command(self, words, user=0, **environment):
        # /proc is mounted in a namespace of the command's own, so nothing is left to unmount.
        inside = ["unshare", "--mount-proc", f"--root={self.folder}", "--wd=/tmp", f"-S{user}", f"-G{user}"]
        variables = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", **environment}
        return [*inside, "/usr/bin/env", "-i", *(f"{name}={value}" for name, value in variables.items()), *words]

    def shell(self, script):
        command = self.command(["sh", "-ec", script], HOME="/root", DEBIAN_FRONTEND="noninteractive")
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


@dataclass
class Installation:
    """The command in a system. It runs in /tmp, as a user without a home."""

    system: System
    path: str

    def command(self, arguments, **environment):
        return self.system.command([self.path, *shlex.split(arguments)], NOBODY, **environment)

    def run(self, arguments, status=0, **environment):
        result = subprocess.run(self.command(arguments, **environment), capture_output=True, check=False)
        assert result.returncode == status, result.stderr.decode()
        return result

    @contextmanager
    def serving(self, arguments="", **environment):
        command = self.command(f"serve --port 0 {arguments}", **environment)
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                line = next(line for line in process.stderr if line.startswith("Serving"))
                yield Server(process, int(line.rsplit(":", 1)[1].strip("/\n")))
            finally:
                process.terminate()
                assert process.wait(20) == 0
