"""The installed package, as a user would call it. `tools/installs.sh` runs this."""

import array
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import wavebits

ROOT = Path(__file__).parents[2]


def command(*arguments, stdin=""):
    program = Path(sys.executable).with_name("wavebits")
    return subprocess.run(
        [program, *arguments], input=stdin, capture_output=True, text=True, check=False
    )


VECTOR_ADD = command("run", "-t", "gfx942", "--preset", "vector-add", "--source").stdout


def linked(source):
    clang = ["clang-22", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx942", "-x", "assembler", "-"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*clang, "-o", f"{folder}/k"], input=source.encode(), check=True)
        return Path(folder, "k").read_bytes()


class Package(unittest.TestCase):
    def test_the_documented_example_runs(self):
        (example,) = re.findall(
            r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL
        )
        subprocess.run([sys.executable, "-W", "error", "-c", example], check=True)

    def test_each_function_gives_its_commands_json(self):
        cases = [
            (wavebits.explain("RSRC1=9", target="gfx900"), "explain -t gfx900", "RSRC1=9"),
            (
                wavebits.occupancy(target="mi300x", vgprs=np.int64(84)),
                "occupancy -t mi300x --vgprs 84",
                "",
            ),
            (
                wavebits.occupancy(VECTOR_ADD, lds_bytes=32768),
                "occupancy - --lds-bytes 32768",
                VECTOR_ADD,
            ),
            (
                wavebits.launch(VECTOR_ADD, grid=(8, 8), workgroup=[4, 4]),
                "launch --grid 8,8 --workgroup 4,4",
                VECTOR_ADD,
            ),
            (
                wavebits.matrix("v_mfma_f32_4x4x1f32", target="gfx908"),
                "matrix -t gfx908 v_mfma_f32_4x4x1f32",
                "",
            ),
        ]
        for report, arguments, stdin in cases:
            self.assertEqual(
                report, json.loads(command(*arguments.split(), "--json", stdin=stdin).stdout)
            )
            self.assertEqual(report.errors, [])
        listed = json.loads(command("asm", "--json", stdin=VECTOR_ADD).stdout)
        self.assertEqual(wavebits.asm(VECTOR_ADD)["programs"], listed["programs"])

    def test_a_run_writes_into_numpy_arrays(self):
        left = np.arange(100, dtype=np.float32).reshape(10, 10)
        right = array.array("f", [0.5] * 100)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "add.hsaco")
            path.write_bytes(linked(VECTOR_ADD))
            for kernel in [VECTOR_ADD, path, str(path), path.read_bytes()]:
                out = np.zeros_like(left)
                wavebits.run(kernel, grid=128, workgroup=64, args=[np.int32(100), out, left, right])
                np.testing.assert_array_equal(out, left + 0.5)

    def test_a_run_that_faults_warns_and_writes_nothing(self):
        out, ones = np.zeros(100, np.float32), np.ones(100, np.float32)
        with self.assertWarns(RuntimeWarning):
            report = wavebits.run(VECTOR_ADD, grid=128, workgroup=64, args=[128, out, ones, ones])
        self.assertTrue(report.errors)
        self.assertFalse(out.any())
        with self.assertRaises(ValueError):
            wavebits.run(VECTOR_ADD, grid=64, workgroup=64, args=[50, out[::2], ones, ones])

    def test_inspect_takes_bytes_and_what_triton_returns(self):
        binary = linked(VECTOR_ADD)
        metadata = SimpleNamespace(shared=32768, num_warps=4)
        compiled = SimpleNamespace(asm={"hsaco": binary}, metadata=metadata)
        waves = [
            wavebits.inspect(it)["kernels"][0]["occupancy"]["waves_per_simd"]
            for it in [binary, compiled]
        ]
        self.assertEqual(waves, [8, 2])
        self.assertEqual(wavebits.inspect(compiled, min_waves=4).errors[0]["code"], "limits-missed")

    def test_bad_input_is_reported_and_a_wrong_type_raises(self):
        self.assertEqual(wavebits.inspect("absent.hsaco").errors[0]["code"], "unreadable-file")
        self.assertEqual(
            wavebits.explain("RSRC1=9", target="gfx9999").errors[0]["code"], "unknown-target"
        )
        for call in [
            lambda: wavebits.explain(5),
            lambda: wavebits.occupancy(target="gfx900", vgprs="many"),
            lambda: wavebits.run(VECTOR_ADD, grid=1.5, workgroup=1),
        ]:
            self.assertRaises(TypeError, call)

    def test_a_notebook_gets_tables_in_which_text_stays_text(self):
        report = wavebits.explain("Function Name: <b>k\nVGPRs: 84", target="gfx942")
        with mock.patch.dict(os.environ, WAVEBITS_SITE="https://example.org/"):
            page = report._repr_html_()
            self.assertTrue(report.link.startswith("https://example.org/#v=1&gpu=gfx942"))
        for part in ["&lt;b&gt;k", "5 of 8", '<a href="https://example.org/#v=1&amp;']:
            self.assertIn(part, page)

    def test_the_command_gives_its_exit_status(self):
        statuses = [
            command(*it.split()).returncode for it in ["targets", "inspect absent", "nonsense"]
        ]
        self.assertEqual(statuses, [0, 1, 2])
