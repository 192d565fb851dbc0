import importlib
import shlex
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def program():
    """The command that came with the package."""
    found = shutil.which("dicesim", path=sysconfig.get_path("scripts"))
    assert found, "pip installed no dicesim command"
    return found


@pytest.fixture
def cli(program):
    def run(line, status=0):
        ended = subprocess.run([program, *shlex.split(line)], capture_output=True, check=False)
        assert ended.returncode == status, ended.stderr
        return ended.stdout.decode()

    return run


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes a module and imports it."""
    monkeypatch.syspath_prepend(tmp_path)
    names = []

    def load(name, text):
        Path(f"{name}.py").write_text(textwrap.dedent(text), "utf-8")
        importlib.invalidate_caches()
        names.append(name)
        return importlib.import_module(name)

    yield load
    for name in names:
        del sys.modules[name]
