"""Finds and runs the requested subcommand, and prints any error as one line."""

import os
import re
from importlib import import_module

import click

from ..errors import InputError, JudgeError
from ..report.plain import one_line
from ..version import __version__
from . import INTERRUPTED

SECTIONS = {
    "To practise": ("learn", "practice", "progress", "show", "hint", "grade"),
    "To interview or to teach": ("new", "check", "pack", "batch"),
    "Other commands": ("compare", "solve", "doctor"),
}
"""The subcommands, under the headings of `--help`. Each is a module of this package."""
COMMANDS = tuple(name for names in SECTIONS.values() for name in names)
COLON_OPTION = re.compile(r"-([sedo]):(.*)", re.DOTALL)
WELCOME = """\
Word Ladder: one interview problem in four parts. Where to start:

  wordladder learn                    learn the searches, in ten minutes
  wordladder practice                 solve the parts, graded on every save
  wordladder grade ladder.py          grade a file that you already have
  wordladder pack take-home.zip       write the zip to send to candidates
  wordladder batch round --out res    grade a folder of candidates
  wordladder compare                  see why one strategy beats another
  wordladder solve cold warm          find a ladder between two words

`wordladder --help` lists every command."""


class LazyCommands(click.Group):
    """A command group that imports a subcommand's module only when the subcommand is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f".{cmd_name}", __package__).command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(heading):
                formatter.write_dl([(f"{c.name:8}", c.get_short_help_str(66)) for c in commands])


@click.group(
    cls=LazyCommands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: wordladder grade ladder.py --part 4",
)
@click.version_option(__version__, message="wordladder %(version)s")
@click.pass_context
def wordladder(ctx: click.Context) -> None:
    """Practise, grade and compare solutions to Word Ladder."""
    if ctx.invoked_subcommand is None:
        click.echo(WELCOME)


def _expand_colon_options(arguments: list[str]) -> list[str]:
    """Return `arguments` with the form `-s:START -e:END -d:WORDS -o:OUT` rewritten as `solve`.

    Arguments in any other form are returned unchanged.
    """
    if not (arguments and COLON_OPTION.match(arguments[0])):
        return arguments
    given = {match[1]: match[2] for match in map(COLON_OPTION.match, arguments) if match}
    if not given.get("s") or not given.get("e"):
        raise InputError("Give both ends of the ladder, as in: wordladder -s:cold -e:warm")
    files = [item for key in "do" if key in given for item in (f"-{key}", given[key])]
    others = [argument for argument in arguments if not COLON_OPTION.match(argument)]
    return ["solve", *files, *others, "--", given["s"], given["e"]]


def run(arguments: list[str]) -> int:
    """Run the subcommand that `arguments` name, and return its exit status.

    The status is 0 for success, 1 for a negative result such as a wrong answer, 2 for an error, and
    130 after Ctrl-C.
    """
    try:
        arguments = _expand_colon_options(arguments)
        return int(wordladder.main(arguments, "wordladder", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except (InputError, JudgeError, OSError) as error:
        click.echo(f"wordladder: {one_line(str(error))}", err=True)
    except Exception as error:
        if os.environ.get("WORDLADDER_DEBUG"):
            raise
        click.echo(
            f"wordladder: the kit itself failed ({one_line(repr(error))}). "
            "Set WORDLADDER_DEBUG=1 to see the traceback.",
            err=True,
        )
    return 2
