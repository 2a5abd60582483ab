"""How many challenges `bandida generate` makes in a minute, and how long `daily` takes, as whole processes."""

import statistics
import tempfile

import click

from benchmarks.commands import run

REQUESTS = {
    "medium endgames": (40, "--kind endgame --difficulty medium"),
    "expert endgames": (12, "--kind endgame --difficulty expert"),
    "deals": (20, "--kind deal"),
}


@click.command(help=__doc__)
@click.option("--mode", default="catch", show_default=True, help="Deals of lovers are left out: each takes long.")
@click.option("--jobs", default=2, show_default=True)
def main(mode: str, jobs: int) -> None:
    run("daily", "--date", "2031-01-06")  # compiles
    for name, (count, request) in REQUESTS.items():
        if mode == "lovers" and name == "deals":
            continue
        with tempfile.TemporaryDirectory() as folder:
            how = ("--mode", mode, "--count", count, "--seed", 1, "--jobs", jobs, "--out", folder)
            seconds, megabytes = run("generate", *request.split(), *how)
        print(f"{name:16}{60 * count / seconds:6.0f} a minute ({count} in {seconds:.1f} s, {megabytes:.0f} MB)")
    times = [run("daily", "--date", "2027-06-30", "--json").seconds for _ in range(5)]
    print(f"daily, a calendar date: {statistics.median(times):.2f} s (median of 5)")


if __name__ == "__main__":
    main()
