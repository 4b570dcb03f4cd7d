"""Each way of installing the command, in a new copy of a system."""

import functools
import json
import shlex
import shutil
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest

from samples import write_samples
from support import ROOT
from systems import ROOTS, Installation, System, built


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    write_samples(folder)
    return folder


@pytest.fixture(autouse=True)
def beside_the_samples(samples, monkeypatch):
    monkeypatch.chdir(samples)


@pytest.fixture(scope="session")
def fresh(samples):
    """Makes copies of systems, with the samples in /tmp, which last until the tests end."""
    scratch = ROOTS / "scratch"
    remove = ["rm", "-rf", "--one-file-system", scratch]
    subprocess.run(remove, check=True)
    scratch.mkdir(parents=True)

    def copy(system):
        system = system.copy(scratch / str(len(list(scratch.iterdir()))))
        for file in samples.iterdir():
            system.add(file)
        return system

    yield copy
    subprocess.run(remove, check=True)


def unpack_tarball(system):
    """Into a folder with a space in its name, and behind a symbolic link."""
    system.shell(f"""
        mkdir '/opt/my tools'
        tar -xzf {system.add(built("*.tar.gz"))} -C '/opt/my tools'
        ln -s /opt/my*/*/bin/ratingsmith /usr/local/bin""")
    return Installation(system, "ratingsmith")


@pytest.fixture(scope="session")
def bare_12(fresh):
    return unpack_tarball(fresh(System.bare("bookworm")))


@pytest.fixture(scope="session")
def bare_13(fresh):
    return unpack_tarball(fresh(System.bare("trixie")))


@pytest.fixture(scope="session")
def oldest_glibc(fresh):
    return unpack_tarball(fresh(System.make_oldest_glibc()))


@pytest.fixture(scope="session")
def furnished_13(fresh):
    """With libcurl, a newer fontconfig, another version of Inter, and rules that would change every label."""
    fonts = "fontconfig fonts-inter fonts-noto-core fonts-noto-cjk"
    packages = f"ca-certificates libcurl4t64 librsvg2-common python3-venv {fonts}"
    system = fresh(System.bare("trixie").with_packages("trixie-furnished", packages))
    (system.folder / "etc/fonts/local.conf").write_text("""<fontconfig><an-element-of-the-future/>
        <match><edit name="family" mode="assign" binding="strong"><string>Noto Serif</string></edit></match>
        <match target="font"><edit name="embolden"><bool>true</bool></edit></match></fontconfig>""")
    return unpack_tarball(system)


@pytest.fixture(scope="session")
def virtual_environment(furnished_13):
    system = furnished_13.system
    system.shell(f"python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-index {system.add(built('*.whl'))}")
    return Installation(system, "/opt/venv/bin/ratingsmith")


@pytest.fixture(scope="session")
def debian_package(fresh):
    system = fresh(System.bare("bookworm"))
    system.shell(f"apt-get update && apt-get install -y --no-install-recommends {system.add(built('*.deb'))}")
    return Installation(system, "ratingsmith")


@pytest.fixture(scope="session")
def python_environments(fresh):
    """Returns a function that gives the Python of a system that has only Python and the wheel."""

    @functools.cache
    def get_python(release):
        if release == "glibc-2.34":
            system = fresh(System.make_oldest_glibc())
        else:
            system = fresh(System.bare(release).with_packages(f"{release}-python", "python3-venv"))
        system.shell(f"python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-index {system.add(built('*.whl'))}")
        shutil.copytree(ROOT / "Examples", system.folder / "tmp/Examples")
        return Installation(system, "/opt/venv/bin/python")

    return get_python


def clone_with_crlf(destination):
    """Clones the working tree as Git for Windows does by default."""
    with tempfile.TemporaryDirectory() as repository:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", f"--git-dir={repository}"]
        subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
        for words in (["add", "--all"], ["commit", "--quiet", "--message=test"]):
            subprocess.run([*git, "--work-tree=.", *words], check=True, cwd=ROOT)
        settings = ["--config=core.autocrlf=true", "--config=core.symlinks=false"]
        subprocess.run(["git", "clone", "--quiet", *settings, repository, destination], check=True)


def swift_image(fresh):
    """A bare system with this machine's Swift, and the packages that Swift's own image has."""
    packages = "binutils ca-certificates gcc git libc6-dev libcurl4-openssl-dev libedit2 libncurses6 libsqlite3-0"
    system = fresh(
        System.bare("bookworm").with_packages("bookworm-swift", f"{packages} libstdc++-12-dev libxml2 libz3-4")
    )
    toolchain = Path(
        json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["paths"]["runtimeResourcePath"]
    )
    subprocess.run(["cp", "-a", f"{toolchain.parents[1]}/.", system.folder / "usr/local"], check=True)
    # The build installs Python packages, so pip there trusts the authorities that this machine does.
    authorities = system.add(Path(ssl.get_default_verify_paths().cafile))
    (system.folder / "etc/pip.conf").write_text(f"[global]\ncert = {authorities}\n")
    return system


@pytest.fixture(scope="session")
def container(fresh):
    """The Dockerfile's steps, replayed from a CRLF clone without a container engine."""
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines():
        match line.split(maxsplit=1):
            case ["FROM", "swift:6.3.1-bookworm AS build"]:
                system = build = swift_image(fresh)
            case ["FROM", "debian:bookworm-slim"]:
                system = fresh(System.bare("bookworm"))
            case ["RUN", script]:
                system.shell(script)
            case ["COPY", ". /source"]:
                clone_with_crlf(system.folder / "source")
                shutil.rmtree(system.folder / "source/.git")
            case ["COPY", paths]:
                _, source, target = shlex.split(paths)
                shutil.copytree(f"{build.folder}{source}", f"{system.folder}{target}", symlinks=True)
            case ["ENTRYPOINT", words]:
                return Installation(system, *json.loads(words))
            case words:
                assert not words or words[0] in ("#", "WORKDIR"), f"This step is not replayed: {line}"
    pytest.fail("The Dockerfile has no ENTRYPOINT.")


@pytest.fixture(
    params=[
        *("oldest_glibc", "bare_12", "bare_13", "furnished_13", "virtual_environment", "debian_package", "container"),
        *("wheel:glibc-2.34", "wheel:bookworm", "wheel:trixie"),
    ]
)
def installation(request, python_environments):
    if request.param.startswith("wheel:"):
        return Installation(
            python_environments(request.param.removeprefix("wheel:")).system, "/opt/venv/bin/ratingsmith"
        )
    return request.getfixturevalue(request.param)
