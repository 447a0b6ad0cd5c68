"""Ending a child process together with all the processes that it started."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress


def keep_together() -> None:
    """In the child: have Windows end the others with it. Elsewhere, its process group does that."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        job = kernel.CreateJobObjectW(None, None)
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION (class 9), with only the flag KILL_ON_JOB_CLOSE set.
        settings = (ctypes.c_uint32 * 36)(0, 0, 0, 0, 0x2000)
        kernel.SetInformationJobObject(job, 9, settings, ctypes.sizeof(settings))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))


def end(child: subprocess.Popen[bytes]) -> None:
    """End a child that was started in a session of its own, if it still runs, and the others."""
    if sys.platform == "win32":
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):  # All have ended already.
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
