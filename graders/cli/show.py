import click

from ..errors import InputError
from ..judge.grading import choose_parts
from ..practice.teaching import interviewer_lines, solution_code, statement_lines
from ..report.console import Paint, show


@click.command("show", epilog="Example: wordladder show 4 --interviewer")
@click.argument("name", metavar="PART")
@click.option("--interviewer", is_flag=True, help="How to pose it, follow-ups and a rubric.")
@click.option("--solution", is_flag=True, help="A short model answer.")
def command(name: str, interviewer: bool, solution: bool) -> None:
    """Print a part's statement.

    PART is a number or an id, such as 1 or one-edit, or a private part's folder.
    """
    if interviewer and solution:
        raise InputError("Choose one of --interviewer and --solution.")
    [part], paint = choose_parts(name), Paint.for_stdout()
    if not solution:
        show((interviewer_lines if interviewer else statement_lines)(part, paint))
    elif paint.colour:
        from rich.console import Console
        from rich.syntax import Syntax

        code = solution_code(part)
        Console().print(Syntax(code, "python", theme="ansi_dark").highlight(code), soft_wrap=True)
    else:
        click.echo(solution_code(part), nl=False)
