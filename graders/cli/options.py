"""Options that several commands share."""

import click

parts = click.option(
    "--part", "parts", metavar="PART", multiple=True, help="A number or an id. May be repeated."
)
seed = click.option("--seed", metavar="S", help="Any text. The same seed gives the same cases.")
stretch = click.option(
    "--stretch", is_flag=True, help="Also run large dictionaries for parts 1-3. Not scored."
)
json_file = click.option("--json", "json_file", metavar="F", help="Write JSON; - for stdout.")
html_file = click.option("--html", "html_file", metavar="F", help="Write a page; - for stdout.")
dictionary = click.option(
    "-d", "--dictionary", metavar="WORDS", help="A word file. Default: the built-in English list."
)
