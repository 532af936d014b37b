import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from bnstudio.text import text_table

ROOT = Path(__file__).resolve().parent.parent
NETWORKS = Path(os.environ.get("BNSTUDIO_NETWORKS", ROOT.parent / "shared" / "networks"))


def network_path(name):
    path = NETWORKS / f"{name}.bif.gz"
    if not path.exists():
        print(f"Skipped: {path} is missing. Set BNSTUDIO_NETWORKS to the bnlearn networks' folder.")
        sys.exit(0)
    return path


def timed(work, *arguments, **options):
    """Wall seconds, and the result."""
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def ms(seconds):
    return f"{seconds * 1000:,.{0 if seconds >= 0.1 else 1 if seconds >= 0.001 else 3}f}"


def print_table(title, rows):
    print(f"\n{title}\n{text_table([[str(cell) for cell in row] for row in rows])}", flush=True)


def verdict(met):
    return "met" if met else "MISSED"


def draw_evidence(network, chance, *, leaves):
    """Findings on 5 leaves or on 25 nodes anywhere (at most half), from one simulated case."""
    case = {}
    for name in network.dag.topological_order:
        row = network.table(name)[tuple(case[parent] for parent in network.parents(name))]
        case[name] = chance.choice(len(row), p=row / row.sum())
    pool = [name for name in network if not (leaves and network.children(name))]
    count = min(5, len(pool)) if leaves else min(25, len(pool) // 2)
    chosen = [pool[at] for at in chance.choice(len(pool), count, replace=False)]
    return {name: network.states(name)[case[name]] for name in chosen}


def in_own_process(code):
    """Run code that prints numbers, and return them with its peak memory in bytes."""
    peak = "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    printed = subprocess.check_output([sys.executable, "-c", code + peak], cwd=ROOT, text=True)
    *numbers, kilobytes = map(float, printed.split())
    return (*numbers, kilobytes * 1024)


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(list(values)))))
