import subprocess
import sys


def test_the_benchmark_runs_and_its_floor_writes_what_the_tick_does():
    command = [sys.executable, "-m", "tools.benchmark", "--campaigns", "100", "--only", "tick"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "| A tick of 100 campaigns | bare sqlite3 |" in done.stdout
