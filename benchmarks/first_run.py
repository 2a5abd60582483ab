"""The wait with an empty compile cache: `python -m benchmarks.first_run [--beside PATH/TO/bandida]`."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time

OURS = [sys.executable, "-m", "puzzlegen"]


def cold(name: str, command: list[str]) -> None:
    with tempfile.TemporaryDirectory() as cache:
        began, used = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        subprocess.run(command, env=os.environ | {"BANDIDA_CACHE_DIR": cache}, check=True, capture_output=True)
        cpu = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - used
        print(f"| {name} | {time.perf_counter() - began:.1f} | {cpu:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", help="the command of another install, whose first solve is timed too")
    other = parser.parse_args().beside
    print("| with an empty cache | seconds | CPU seconds |\n| --- | ---: | ---: |")
    cold("`solve --seed 1`", [*OURS, "solve", "--seed", "1"])
    cold("`prepare`", [*OURS, "prepare"])
    if other:
        cold("`solve --seed 1` of the other install", [other, "solve", "--seed", "1"])


if __name__ == "__main__":
    main()
