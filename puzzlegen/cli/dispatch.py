"""Finds the command, runs it, and turns whatever happens into one message and an exit status."""

import _thread
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from puzzlegen.cli import commands
from puzzlegen.cli.progress import logs_shown, note
from puzzlegen.cli.status import Exit, explain
from solver.jit import own_this_process


class _Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands.SUMMARIES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(commands.SUMMARIES.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        from difflib import get_close_matches

        names = self.list_commands(ctx)
        if args[0] not in names and (close := get_close_matches(args[0].lower(), names, n=1)):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="bandida", message="bandida %(version)s")
def bandida() -> None:
    """Solve, analyse and generate games of Bandida.

    \b
    Exit status: 0 done or solvable, 1 unsolvable or rejected, 2 bad input,
    3 unknown, 4 any other failure, 130 interrupted.
    """
    if not gc.isenabled():  # by `main`; click calls this between importing a command and running it
        gc.freeze()
        gc.enable()


def run(arguments: Sequence[str]) -> int:
    """Run a command line. A command returns its exit status, or None for 0."""
    # Not `bandida.main`: that exits with 1, which means unsolvable, after Ctrl-C and on a closed pipe.
    try:
        with logs_shown(), bandida.make_context("bandida", list(arguments)) as context:
            return int(bandida.invoke(context) or Exit.OK)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT if isinstance(error, click.UsageError) else Exit.FAILURE
    except (KeyboardInterrupt, click.Abort):
        note("Interrupted.")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.FAILURE  # the reader has all that it wanted, so there is nothing to say
    except Exception as error:
        status, message = explain(error)
        note(f"Error: {message}")
        return status


def run_as_process() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a title or a path may hold what the terminal lacks
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _keep_ctrl_c
    own_this_process()
    status = run(sys.argv[1:])
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again at exit, and print a traceback
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # spares the collections at exit, which take a few tenths of a second once numba is loaded
    sys.exit(status)


def _keep_ctrl_c(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a destructor or a C callback, of which numba has many. Press it again."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        again = threading.Timer(0.01, _thread.interrupt_main)
        again.daemon = True
        again.start()
    else:
        sys.__unraisablehook__(unraisable)
