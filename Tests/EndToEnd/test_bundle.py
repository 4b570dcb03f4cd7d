"""The bundle inside the tarball and the wheel, on this machine. Scripts/check-package tries it on bare systems."""

import re
import shlex
import subprocess
from pathlib import Path

from support import ICONS, run


def test_the_bundle_draws_the_same_with_only_glibc_from_the_system(bundle):
    Path("link").symlink_to(bundle / "bin/ratingsmith")
    Path("fonts.conf").write_text("<not-a-configuration")
    environment = {
        "LD_DEBUG": "libs",
        "LD_DEBUG_OUTPUT": "loaded",
        "FONTCONFIG_FILE": str(Path("fonts.conf").resolve()),
    }

    arguments = f"4.3 --show-value --on-icon {ICONS}/flame.svg --format png"
    result = subprocess.run(["./link", *shlex.split(arguments)], capture_output=True, check=True, env=environment)
    assert (result.stdout, result.stderr) == (run(arguments).stdout, b"")
    loaded = re.findall(r"calling init: .*/(.*)", next(Path().glob("loaded.*")).read_text())
    assert "ratingsmith-librsvg-2.so.2" in loaded
    allowed = ("libratingsmith.so", "ratingsmith-", "ld-linux", "libc.so", "libm.so")
    assert [name for name in loaded if not name.startswith(allowed)] == []
