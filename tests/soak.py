"""The work of `tests/soak`: soak.py TENTTI ROUNDS."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A sliding solution shuffles at random, so only which cases it passes has to hold still.
TASKS = {"hangman": True, "rings": True, "sliding": False}
CORES = os.cpu_count() or 1
HOGS = 2 * CORES
JOBS = 4 * CORES
# A hog stops when this script does, however it ends.
HOG = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"


def grade(tentti, task):
    with tempfile.TemporaryDirectory() as out:
        command = [tentti, "grade", task, f"cases/{task}/solutions", "--no-cache", "--out", out]
        subprocess.run([*command, "--jobs", str(JOBS)], check=True, stdout=subprocess.DEVNULL)
        return json.loads(Path(out, "results.json").read_text())


def faults(task, results, first_seen):
    for submission in results["submissions"]:
        name = f"{task}/{submission['id']}"
        if submission["id"].startswith("right") and submission["score"] != results["max_score"]:
            yield f"{name} is right, but scored {submission['score']}"
        for case in submission["cases"]:
            verdict = case["verdict"] if TASKS[task] else case["verdict"] == "passed"
            first = first_seen.setdefault((name, case["name"]), verdict)
            if verdict != first:
                yield f"{name}, case {case['name']}: {first}, then {verdict}: {case['message']}"


def main(tentti, rounds):
    hogs = [subprocess.Popen([sys.executable, "-c", HOG]) for _ in range(HOGS)]
    started = time.monotonic()
    first_seen, fault_count = {}, 0
    try:
        for number in range(1, rounds + 1):
            for task in TASKS:
                for fault in faults(task, grade(tentti, task), first_seen):
                    fault_count += 1
                    print(f"round {number}: {fault}")
            elapsed, load = time.monotonic() - started, os.getloadavg()[0]
            print(f"round {number} done at {elapsed:.0f} s, load {load:.1f}", flush=True)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    print(f"{rounds * len(first_seen)} verdicts in {rounds} rounds, {fault_count} faults")
    return 1 if fault_count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2])))
