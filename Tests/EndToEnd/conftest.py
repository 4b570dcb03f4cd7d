import fcntl
import os
import signal
import subprocess

import pytest
from playwright.sync_api import sync_playwright

from support import ROOT, SHARED_LIBRARY, chromium_path

# These take the longest, so they start first, and no worker is left alone with one at the end.
SLOW_MODULES = ["library_package", "live", "python", "server_resources", "pdf", "incremental", "brand", "templates"]


def pytest_configure():
    # A shell's background job ignores SIGINT, and the processes that the tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    ranks = {f"test_{name}": index for index, name in enumerate(SLOW_MODULES)}
    items.sort(key=lambda item: ranks.get(item.path.stem, len(ranks)))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-lcd-text"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens markup, or a URL, in a new page. A script error fails the test."""
    contexts, errors = [], []

    def open_page(content, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 700, "height": 500}, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(error))
        if content.startswith(("http:", "file:")):
            page.goto(content)
        else:
            file = tmp_path / f"page-{len(contexts)}.html"
            file.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin:40px;line-height:0">{content}')
            page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    """Gives the test its own cache of fetched pictures."""
    directory = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(directory))
    return directory


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    """The bundle with the Python module, in a directory whose name has a space. Parallel workers share one."""
    base = tmp_path_factory.getbasetemp()
    run_directory = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    directory = run_directory / "a bundle"
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "Scripts/distribution")
        from bundle import make_self_contained
        from wheels import add_module
    with open(run_directory / "bundle.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not directory.exists():
            subprocess.run(["install", "-Ds", SHARED_LIBRARY, directory / "lib/libratingsmith.so"], check=True)
            make_self_contained(directory)
            add_module(directory, directory / "lib/site-packages")
    return directory
