"""Uses a built program as a person would, from outside. It needs only Python's own library."""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

# Russell and Norvig give P(Burglary | both call) as 0.284.
_BURGLARY = 0.284
_SECONDS_OPEN = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", help="the bundle's examples, as the program sees that folder")
    parser.add_argument("program", nargs=argparse.REMAINDER, help="the command that runs it")
    options = parser.parse_args()
    example = f"{options.examples}/burglary.bnjson"

    def use(*arguments: str) -> str:
        command = [*options.program, *arguments]
        done = subprocess.run(command, input=b"", capture_output=True, timeout=120)
        if done.returncode or b"Traceback" in done.stderr:
            sys.exit(f"FAILED: {arguments}\n{done.stderr.decode(errors='replace')}")
        return done.stdout.decode(errors="replace")

    def burglary(file: str) -> float:
        answer = use(
            "query", file, "Burglary", "-e", "JohnCalls=true", "-e", "MaryCalls=true", "--json"
        )
        return round(float(json.loads(answer)["posteriors"]["Burglary"]["true"]), 3)

    expect("it gives its versions", re.search(r"BN Studio \d(.|\n)*numpy \d", use("--version")))
    expect("it answers a query", burglary(example) == _BURGLARY)
    commands = re.findall(r"^  ([a-z][a-z-]+) ", use("--help").partition("commands")[2], re.M)
    loaded = [name for name in commands if f"bnstudio {name}" in use(name, "--help")]
    expect(f"all {len(commands)} commands load", "query" in commands and loaded == commands)
    for name in ("réseau.net", "réseau.xdsl"):
        use("convert", example, name)
        expect(f"it writes and reads {name}", burglary(name) == _BURGLARY)
    use("tables", example, "-o", "tables.xlsx")
    use("tables", example, "--read", "tables.xlsx", "-o", "again.bnjson")
    expect("it writes and reads a workbook", burglary("again.bnjson") == _BURGLARY)
    # This format has no positions, so the figure needs a layout.
    use("convert", example, "bare.uai")
    use("convert", "bare.uai", "figure.pdf")
    figure = Path("figure.pdf").read_bytes()
    expect("it exports a PDF with its font", figure.startswith(b"%PDF") and b"/FontFile" in figure)

    pipe, command = subprocess.PIPE, [*options.program, example]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as editor:
        try:
            editor.wait(_SECONDS_OPEN)
        except subprocess.TimeoutExpired:
            editor.kill()
        else:
            sys.exit(
                f"FAILED: the editor closed\n{editor.communicate()[1].decode(errors='replace')}"
            )
    print("ok: the editor starts, and stays open")


def expect(claim: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


if __name__ == "__main__":
    main()
