"""Installs the working tree in each way that users get it. No source or build is left."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The display's script removes it.
WORK = Path(os.environ["ASSAY_TEST_HOME"])


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def clone():
    """From a repository of its own, so that what is not committed yet is tested too."""
    origin, copy = WORK / "origin.git", WORK / "clone"
    git = ["git", f"--git-dir={origin}", f"--work-tree={ROOT}"]
    run("git", "init", "--bare", origin)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", ".")
    run("git", "clone", origin.as_uri(), copy)
    return copy


def unpack_dist(build_folder):
    run("meson", "dist", "-C", build_folder, "--no-tests", "--formats=gztar")
    (archive,) = (build_folder / "meson-dist").glob("*.tar.gz")
    with tarfile.open(archive) as contents:
        contents.extractall(WORK / "dist")
    (source,) = (WORK / "dist").iterdir()
    return source


def install_all():
    """Returns the prefixes of the clone and of the archive, and the Debian package."""
    of_clone, of_archive = WORK / "from-clone", WORK / "from the archive"
    cloned = clone()
    run(cloned / "build-aux" / "install", of_clone)
    unpacked = unpack_dist(cloned / "_build" / "install")
    run(unpacked / "build-aux" / "install", of_archive)
    package = shutil.move(run(unpacked / "build-aux" / "make-deb").strip(), WORK)
    for source in cloned, unpacked:
        shutil.rmtree(source)
    return of_clone, of_archive, Path(package)
