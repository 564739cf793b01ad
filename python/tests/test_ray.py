"""The Ray Data example, on a local Ray on loopback."""

import os
import subprocess
import sys
from pathlib import Path

import pyarrow
import pyarrow.parquet

# The example is run as a script is, so that its class travels to the workers by value.
DRIVER = """
import runpy, sys, ray
example, pairs, output = sys.argv[1:]
ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=100 << 20, _node_ip_address="127.0.0.1")
sys.argv = [example, pairs, output, "fast"]
runpy.run_path(example, run_name="__main__")
"""


def test_the_example_gives_the_judges_labels(judge, pairs, tmp_path):
    rows = [{"id": n, "text": t, "hypothesis": h} for n, (t, h) in enumerate([*pairs, (None, "他来了。")])]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "pairs.parquet")
    example = Path(__file__).resolve().parents[2] / "examples/ray_data.py"
    local = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    arguments = [sys.executable, "-c", DRIVER, example, tmp_path / "pairs.parquet", tmp_path / "judged"]
    subprocess.run(arguments, env=os.environ | local, check=True, timeout=240)

    *judged, failed = pyarrow.parquet.read_table(tmp_path / "judged").sort_by("id").to_pylist()
    assert [(row["judged"], row["reason"]) for row in judged] == [(j.label, j.reason) for j in judge.judge_all(pairs)]
    assert failed["judged"] == ""
    assert "empty" in failed["reason"]
