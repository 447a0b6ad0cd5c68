import os
import re
import subprocess
import sys

from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from support import ROOT


class HTMLFiles(SingleFileSnapshotExtension):
    file_extension = "html"
    _write_mode = WriteMode.TEXT


def test_page(states, snapshot):
    for name, page in states.items():
        assert page.html == snapshot(name=name.replace(" ", "-"), extension_class=HTMLFiles)


def test_another_process_with_another_key_and_hash_seed_gives_the_same_bytes(states):
    run = subprocess.run(
        [sys.executable, ROOT / "tests" / "states.py"],
        env={**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"},
        capture_output=True,
        text=True,
        check=True,
    )

    assert run.stdout.strip() == ascii([page.html for page in states.values()])


def test_the_manuals_example_records_a_snapshot_and_then_passes(tmp_path):
    manual = (ROOT / "docs" / "snapshot-testing.md").read_text(encoding="utf-8")
    (tmp_path / "test_pages.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1])

    def pytest(*options):
        command = [sys.executable, "-m", "pytest", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode

    assert [pytest(), pytest("--snapshot-update"), pytest()] == [1, 0, 0]
