"""Run lessons from top to bottom, each in a fresh kernel."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Sequence
from tempfile import TemporaryDirectory

from jupyter_client.manager import start_new_async_kernel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from beyond_accuracy.commands.jupyter_path import put_ours_first
from beyond_accuracy.commands.shelf import Book

AT_ONCE = min(4, os.cpu_count() or 1)


def run(books: Sequence[Book], first: str = "pass") -> None:
    """Fill in their outputs. A kernel runs the code in `first` before any cell."""
    put_ours_first()

    async def in_turn(book: Book, turns: asyncio.Semaphore) -> None:
        async with turns:
            count = f"[{books.index(book) + 1}/{len(books)}]"
            print(f"{count} Running {book.path.name}", file=sys.stderr, flush=True)
            with TemporaryDirectory() as scratch:
                await _run(book, first, str(book.home or scratch))

    async def all_of_them() -> None:
        # A lecturer's notebook may read what the one before it wrote.
        turns = asyncio.Semaphore(1 if any(book.home for book in books) else AT_ONCE)
        async with asyncio.TaskGroup() as group:
            for book in books:
                group.create_task(in_turn(book, turns))

    try:
        asyncio.run(all_of_them())
    except* (OSError, ValueError) as failures:
        raise failures.exceptions[0] from None


async def _run(book: Book, first: str, folder: str) -> None:
    manager, channels = await start_new_async_kernel(
        kernel_name="python3",
        cwd=folder,
        stderr=subprocess.DEVNULL,
        extra_arguments=[f"--IPKernelApp.exec_lines={first}", "--HistoryManager.enabled=False"],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    channels.allow_stdin = False
    client = NotebookClient(book.notebook, manager, record_timing=False, coalesce_streams=True)
    client.kc = channels
    try:
        for i, cell in enumerate(book.notebook.cells):
            await client.async_execute_cell(cell, i)
    except (CellExecutionError, DeadKernelError) as error:
        if (task := asyncio.current_task()) and task.cancelling():  # nbclient calls that a death
            raise asyncio.CancelledError from None
        cause = "The kernel died."
        if isinstance(error, CellExecutionError):
            cause = f"{error.ename}: {error.evalue}"
        line = cell.source.partition("\n")[0]
        where = f"{book.path.name} failed in cell {i + 1} ({line!r:.60})"
        raise ValueError(f"{where}: {cause.splitlines()[0]}") from None
    finally:
        channels.stop_channels()
        await manager.shutdown_kernel(now=True)
