"""Times yunhan and the peer in one run, and prints Markdown tables. Run it on an idle machine.

cargo build --release --bins --examples
pip install . torch transformers sentencepiece onnx onnxscript openvino
python -m bench.speed
"""

import argparse
import os
import tempfile
from pathlib import Path

from bench.inputs import ROOT
from bench.speed import answers, documents, latency, pairs, stress
from bench.speed.harness import Bench

SECTIONS = {
    "pairs": pairs.run,
    "latency": latency.run,
    "answers": answers.run,
    "documents": documents.run,
    "stress": stress.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m bench.speed", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    usual = [name for name in SECTIONS if name != "stress"]
    release, build = ROOT / "target/release", ROOT / "build"
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=usual, help="default: all but stress")
    parser.add_argument(
        "--scale", type=float, default=1.0, help="multiplies the size of every input; 0.02 is a dry run"
    )
    parser.add_argument("--command", type=Path, default=release / "yunhan", help="the yunhan to time")
    parser.add_argument("--example", type=Path, default=release / "examples/throughput", help="the library's timer")
    parser.add_argument("--public", type=Path, default=ROOT.parent / "shared/public", help="the public data")
    arguments = parser.parse_args()
    if arguments.scale <= 0:
        parser.error("--scale must be above 0")
    for path in (arguments.command, arguments.public):
        if not path.exists():
            parser.error(f"{path} does not exist; see --help")

    print(
        f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f} at the start, scale {arguments.scale:g}\n"
    )
    build.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="speed-", dir=build) as folder:
        command, example = arguments.command.resolve(), arguments.example.resolve()
        bench = Bench(command, example, arguments.public, Path(folder), arguments.scale)
        for name in arguments.only:
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
