"""What the benchmarks share: the cost of a command, and the verdict on a target."""

import os
import resource
import statistics
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    memory: int

    def __str__(self):
        return f"{self.wall * 1e3:8.1f} ms wall {self.cpu * 1e3:8.1f} ms CPU {self.memory / 1e6:7.1f} MB"


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command, exit_code=0):
    # Files that have not reached the disk are quicker to replace, and only a small site's would still be waiting.
    os.sync()
    # A direct child would report this interpreter's memory as its own peak.
    wall, cpu = time.perf_counter(), cpu_of_children()
    run = subprocess.run(["time", "-f", "\n%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if run.returncode != exit_code:
        sys.exit(f"{command[0]} failed:\n{run.stderr[-4000:]}")
    return Cost(time.perf_counter() - wall, cpu_of_children() - cpu, int(run.stderr.split()[-1]) * 1024)


def measure(commands, runs, exit_code=0):
    """Each command's median cost. They take turns, after a turn to warm the caches."""
    turns = [[run_once(command, exit_code) for command in commands] for _ in range(runs + 1)][1:]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*turns)]


def judge(target, figure, is_met):
    print(f"{'met' if is_met else 'MISSED'}: {target}: {figure:.3g}")
    return is_met
