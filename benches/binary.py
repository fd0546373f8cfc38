"""Running hyperreach."""

import json
import subprocess
import sys
from typing import Any


def output(binary: str, *arguments: str) -> bytes:
    """What a program prints. If it fails, so does this one."""
    try:
        run = subprocess.run([binary, *arguments], stdout=subprocess.PIPE, check=False)
    except OSError as error:
        sys.exit(f"error: cannot run {binary}: {error.strerror}")
    if run.returncode:
        sys.exit(run.returncode)
    return run.stdout


def hyperreach(binary: str, *arguments: str) -> Any:
    return json.loads(output(binary, *arguments, "--format", "json"))
