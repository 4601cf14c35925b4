"""What is installed works from another folder, with no source and no build."""

import configparser
import gzip
import json
import os
import shutil
import subprocess
import sys
import unittest

import remote_window as window
from installing import ROOT, WORK, install_all, run

SCRIPT = """
import assay, sys
before, after, trace = (assay.open(path, mhz=434) for path in sys.argv[1:])
print(before.explain(after).summary)
trace.counters().save_chart("script.svg")
"""

COMPLETE = """
. /usr/share/bash-completion/bash_completion
. "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*
COMP_LINE=${COMP_LINE// : /:}
COMP_POINT=${#COMP_LINE}
"$(complete -p "$1" | cut -d' ' -f3)" "$1" 2>/dev/null
printf '%s\\n' "${COMPREPLY[@]}"
"""


def setUpModule():
    global OF_CLONE, OF_ARCHIVE, PACKAGE
    OF_CLONE, OF_ARCHIVE, PACKAGE = install_all()


def find_samples(prefix):
    names = "solver-O2.ppk", "solver-O3.ppk", "phone.pec"
    return [prefix / "share" / "assay" / "samples" / f"synthetic-{name}" for name in names]


class MainJob(unittest.TestCase):
    def do_in_window(self, prefix, folder):
        slow, fast, trace = find_samples(prefix)
        # GLib's own messages would mean a missing schema, icon or template.
        environment = {**os.environ, "G_DEBUG": "fatal-criticals"}
        program = subprocess.Popen([prefix / "bin" / "assay", slow], cwd=folder, env=environment)
        self.addCleanup(program.wait)
        self.addCleanup(program.terminate)

        window.wait_for_page("overview")
        window.activate("open-path", fast)
        window.activate("compare")
        window.wait_for_page("compare")
        self.assertIn("limiter", window.export_chart(folder / "change.svg"))

        window.activate("open-samples", "traces")
        window.wait_until(lambda: window.describe("ask-speed")[0], "a trace")
        window.activate("set-speed", "434 MHz")
        window.activate("page", "counters")
        window.wait_for_page("counters")
        self.assertIn("434 MHz", window.export_chart(folder / "mips.svg"))

    def do(self, prefix):
        folder = WORK / f"job {prefix.name}"
        folder.mkdir()
        slow, fast, trace = find_samples(prefix)

        top = run(prefix / "bin" / "assay-cli", "top", slow, "--format=json", cwd=folder)
        self.assertEqual(json.loads(top)[0]["event"], "compute_flux")

        (package,) = prefix.glob("lib/*/site-packages/assay")
        python = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(package.parent)}}
        verdict = run(sys.executable, "-c", SCRIPT, slow, fast, trace, **python)
        self.assertIn("10.1 % faster", verdict)
        self.assertIn("434 MHz", (folder / "script.svg").read_text())
        example = prefix / "share" / "assay" / "examples" / "power-model.py"
        self.assertIn("precondition", run(example, slow, fast, **python))

        self.do_in_window(prefix, folder)

    def test_from_a_clone(self):
        self.do(OF_CLONE)

    def test_from_an_archive(self):
        self.do(OF_ARCHIVE)


class Desktop(unittest.TestCase):
    def setUp(self):
        self.share = OF_ARCHIVE / "share"
        self.entry = self.share / "applications" / "org.assay.Assay.desktop"

    def test_files(self):
        for path in [
            "assay/presets.ini",
            "assay/rules/parallel.drl",
            "doc/assay/docs/window.md",
            "doc/assay/html/docs/window.html",
            "icons/hicolor/scalable/apps/org.assay.Assay.svg",
            "icons/hicolor/symbolic/apps/org.assay.Assay-symbolic.svg",
        ]:
            self.assertTrue((self.share / path).is_file(), path)

    def test_desktop_file(self):
        self.assertEqual(run("desktop-file-validate", self.entry), "")

    def test_metainfo(self):
        metainfo = self.share / "metainfo" / "org.assay.Assay.metainfo.xml"
        command = ["appstreamcli", "validate", "--no-net", metainfo]
        said = subprocess.run(command, capture_output=True, text=True).stdout
        faults = [line for line in said.splitlines() if line.startswith(("E:", "W:"))]
        self.assertIn("Validation", said)
        # Assay has no home page, which newer versions warn of.
        self.assertEqual([fault for fault in faults if "url-homepage-missing" not in fault], [])

    def opens(self, path):
        """Whether a double click on the file starts Assay."""
        environment = {**os.environ, "XDG_DATA_DIRS": f"{self.share}:/usr/share"}
        info = run("gio", "info", "-a", "standard::content-type", path, env=environment)
        kind = info.split()[-1]
        return self.entry.name in run("gio", "mime", kind, env=environment).splitlines()[0]

    def test_double_click(self):
        folder = WORK / "clicked"
        texts = shutil.ignore_patterns("README.md", "*.c", "recorded-heat", "synthetic-nightly")
        shutil.copytree(self.share / "assay" / "samples", folder, ignore=texts)
        profile, _, trace = find_samples(OF_ARCHIVE)
        ours = {
            "unpacked.ppk": gzip.decompress(profile.read_bytes()),
            "PIProfiler.dat": b"\x00\x10\x00\x01" + trace.read_bytes(),
            "later.dat": b"\x00\x04\x00\x01" + bytes(1024) + b"\0\x10\0\x0a" + trace.read_bytes(),
            "profile.12.0.1": b"3 templated_functions_MULTI_TIME\n",
            "tauprofile.xml": b"<profile_xml>\n",
            "run.otf": b"1:1,2\n",
            "traces.otf2": b"\x03BOTF2\0",
            "profile.cubex": bytes(257) + b"ustar\0" + bytes(249),
            "intervals": b"# started on Mon Jan  1 00:00:00 2024\n",
            "perf.data": b"PERFILE2" + bytes(96),
            "rank_720050": b'{\n  "cpu in mhz":"1995",\n',
            "cpu.pb.gz": gzip.compress(b"\x32\0"),
            "out.folded": b"a;b 1\n",
            "run.speedscope.json": b"{}\n",
            "node.cpuprofile": b"{}\n",
            "rank0.pt.trace.json": b"{}\n",
            "rank1.pt.trace.json.gz": gzip.compress(b"{}\n"),
            "callgrind.out.1": b"# callgrind format\n",
            "phone.trial": (ROOT / "tests/workspace/version-1/phone.trial").read_bytes(),
        }
        for name, content in ours.items():
            (folder / name).write_bytes(content)
        self.assertEqual([path.name for path in folder.iterdir() if not self.opens(path)], [])

        others = {
            "key.ppk": b"PuTTY-User-Key-File-3: ssh-ed25519\n",
            "font.otf": b"OTTO\x00\x0a\x00\x80",
            "rose.pec": b"#PEC0001LA:rose\0",
            "numbers.dat": b"1 2 3\n",
            "notes": b"The version is Bappea_V1.24_PEC\n",
            "ranks.json": b"{}\n",
        }
        for name, content in others.items():
            (folder / name).write_bytes(content)
        self.assertEqual([name for name in others if self.opens(folder / name)], [])

    def test_each_type_is_defined(self):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.entry)
        defined = (self.share / "mime" / "types").read_text().split()
        claimed = entry["Desktop Entry"]["MimeType"].strip(";").split(";")
        self.assertEqual(set(defined) ^ set(claimed), {"application/x-putty-private-key"})

    def test_manual_pages(self):
        pages = {path.stem: path for path in (self.share / "man" / "man1").iterdir()}
        self.assertEqual(set(pages), {path.name for path in (OF_ARCHIVE / "bin").iterdir()})
        for page in pages.values():
            shown = subprocess.run(["man", "--warnings", "-l", page], capture_output=True)
            self.assertEqual((shown.returncode, shown.stderr), (0, b""))
        for words in "chart heat-map FILE -o OUT", "--callers-only", "library add":
            self.assertIn(words, run("man", "--nh", "-l", pages["assay-cli"]))

    def complete(self, *words):
        path = f"{OF_ARCHIVE / 'bin'}:{os.environ['PATH']}"
        script = self.share / "bash-completion" / "completions" / words[0]
        return run(
            "bash", "-c", COMPLETE, script, *words, env={**os.environ, "PATH": path}, cwd=WORK
        ).splitlines()

    def test_completion(self):
        self.assertEqual(self.complete("assay-cli", "c")[:3], ["chart", "clusters", "compare"])
        self.assertEqual(self.complete("assay-cli", "chart", "h"), ["heat-map"])
        self.assertEqual(self.complete("assay-cli", "top", "--st"), ["--stat"])
        self.assertEqual(self.complete("assay-cli", "top", "--stat", "m"), ["mean", "min", "max"])
        self.assertEqual(self.complete("assay-cli", "top", "from-c"), ["from-clone"])
        self.assertEqual(self.complete("assay", "--s"), ["--samples"])

    def test_completion_keeps_names_as_text(self):
        profile = find_samples(OF_ARCHIVE)[0]
        for name in "plain", 'a, "b" $(touch run)':
            run(OF_ARCHIVE / "bin" / "assay-cli", "library", "add", profile, f"--as=app/x/{name}")
        self.assertEqual(
            self.complete("assay", "lib", ":", "app"),
            [r"app/x/a\,\ \"b\"\ \$\(touch\ run\)", "app/x/plain"],
        )
        self.assertFalse((WORK / "run").exists())


class Package(unittest.TestCase):
    def test_it_has_what_meson_installs(self):
        tree = WORK / "package"
        run("dpkg-deb", "--extract", PACKAGE, tree)
        self.assertIn("assay-cli", run(tree / "usr" / "bin" / "assay-cli", "--version"))
        for pattern in [
            "usr/bin/assay",
            "usr/lib/*/girepository-1.0/Assay-1.typelib",
            "usr/lib/python3/dist-packages/assay/py.typed",
            "usr/share/man/man1/assay.1.gz",
            "usr/share/mime/packages/org.assay.Assay.xml",
        ]:
            self.assertEqual(len(list(tree.glob(pattern))), 1, pattern)
        # Those belong to the system, whose triggers rebuild them.
        self.assertEqual([*tree.rglob("*.cache"), *tree.rglob("*.compiled")], [])

    def test_dependencies(self):
        depends = run("dpkg-deb", "--field", PACKAGE, "Depends")
        for name in "libgtk-4-1", "libsqlite3-0", "python3-gi":
            self.assertIn(name, depends)
        self.assertNotIn("mpi", depends)
