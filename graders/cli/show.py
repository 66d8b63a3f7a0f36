"""The `wordladder show` command, which prints a part's statement, guide, answer or stub."""

import click

from ..errors import InputError
from ..grading.parts import choose_parts
from ..languages.catalog import choose_languages
from ..practice.teaching import interviewer_lines, solution_code, statement_lines
from ..report.console import Paint, show
from . import shared


@click.command("show", epilog="Example: wordladder show 4 --interviewer")
@click.argument("name", metavar="PART")
@click.option("--interviewer", is_flag=True, help="Print the interviewer's guide instead.")
@click.option("--solution", is_flag=True, help="Print a short model answer instead.")
@click.option("--stub", is_flag=True, help="Print the starter file instead.")
@shared.language("The language for --solution or --stub. Default: python.")
def command(name: str, interviewer: bool, solution: bool, stub: bool, language: str | None) -> None:
    """Print a part's problem statement.

    PART is a part's number or id, such as 1 or one-edit, or a private part's folder.
    """
    if interviewer + solution + stub > 1:
        raise InputError("Give only one of --interviewer, --solution and --stub.")
    [part], paint = choose_parts(name), Paint.for_stdout()
    [chosen] = choose_languages([language] if language else [])
    if not (solution or stub):
        return show((interviewer_lines if interviewer else statement_lines)(part, paint))
    code = chosen.stub(part) if stub else solution_code(part, chosen)
    if not paint.colour:
        return click.echo(code, nl=False)
    from rich.console import Console
    from rich.syntax import Syntax

    return Console().print(
        Syntax(code, chosen.id, theme="ansi_dark").highlight(code), soft_wrap=True
    )
