"""Opening a workbook in a process of its own.

The library that reads workbooks ends its process when it runs out of memory. Measuring catches what real programs write
and names the cause, but a crafted file can get past it. Here, such a file ends only the child.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

from bot.transfer.sheets import limits
from bot.transfer.sheets.grid import Grid
from rules.refusal import Refusal

TOO_HEAVY = "That workbook takes too much memory or time to open. Copy the city's sheets to a new one."


def grids(data: bytes) -> list[Grid]:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=data,
            capture_output=True,
            timeout=limits.MAX_SECONDS,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "RUST_BACKTRACE": "0"},
            check=True,
        )
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as failure:
        # An import error is the host's to mend, and must reach the log.
        if b"ImportError" in (said := failure.stderr or b"") or b"ModuleNotFoundError" in said:
            raise RuntimeError(said.decode(errors="replace")) from failure
        raise Refusal(TOO_HEAVY) from None
    answer: list[Grid] | Refusal = pickle.loads(child.stdout)
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _answer() -> bytes:
    from bot.transfer.sheets import workbook

    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # the host has set a lower limit
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_MEMORY, limits.MAX_MEMORY))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = pickle.dumps([*workbook.grids(sys.stdin.buffer.read())])
    except Refusal as refusal:
        return pickle.dumps(refusal)
    return answer if len(answer) <= limits.MAX_CHARACTERS else pickle.dumps(Refusal(TOO_HEAVY))


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer())
