"""Drives a session from a terminal: keys in, saves noticed, the screen redrawn."""

import shutil

import click

from problems.part import Part
from problems.signature import ListOf

from .keyboard import END_OF_INPUT, REDRAW, keyboard
from .screen import key_line, pages
from .session import Session
from .watch import Watcher

TICK = 0.015
FOOTER_LINES = 3
CLEAR, CLEAR_LINE = "\x1b[H\x1b[2J", "\r\x1b[K"


def _prompt(part: Part) -> str:
    """Such as `start target words...> `."""
    parameters = part.signature.parameters.items()
    return " ".join(name + "..." * isinstance(kind, ListOf) for name, kind in parameters) + "> "


class Loop:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: str | None = None
        """The learner's own input, while it is being typed."""
        self._on_screen: tuple[list[str], str] = ([], "")
        self._pages: list[list[str]] = []
        self._page = 0
        self._quit = False

    def run(self) -> None:
        session = self._session
        watcher = Watcher(session.folder.path, session.folder.language.suffixes)
        with keyboard() as read_keys:
            try:
                session.live = True
                session.begin()
                while not (self._quit or session.is_over()):
                    self._draw()
                    for key in read_keys(TICK):
                        self._on_key(key)
                    if names := watcher.saved():
                        session.on_save(names)
                    session.background.poll()
            except KeyboardInterrupt:
                pass
            finally:
                session.background.cancel()
                click.echo(CLEAR_LINE, nl=False, color=True)

    def _on_key(self, key: str) -> None:
        if key == REDRAW:
            self._on_screen = ([], "")
        elif self._typed is None:
            self._press(key)
        else:
            self._type(key)

    def _press(self, key: str) -> None:
        session = self._session
        actions = {
            "h": session.hint,
            "s": session.statement,
            "n": session.next_part,
            "x": session.stretch,
            "a": session.answers,
            "r": session.restart,
            "w": session.where,
            "f": session.fix,
            "v": session.trace,
            "l": session.leave,
        }
        parts = {str(part.number): part for part in session.parts() if part.number}
        key = key.lower()
        if key in ("q", END_OF_INPUT):
            self._quit = True
        elif key == " ":
            self._page += 1
        elif key == "t":
            self._typed = ""
        elif key in parts:
            session.go_to(parts[key])
        elif key in actions:
            actions[key]()
        else:
            session.show([])

    def _type(self, key: str) -> None:
        typed = self._typed or ""
        if key in "\r\n":
            self._typed = None
            self._session.try_input(typed)
        elif key in ("\x1b", END_OF_INPUT):
            self._typed = None
        elif key in "\b\x7f":
            self._typed = typed[:-1]
        elif key.isprintable():
            self._typed = typed + key

    def _status(self) -> str:
        session = self._session
        state = session.background.status if session.background.busy else "Watching for a save."
        if len(self._pages) > 1:
            state += f" Page {self._page + 1} of {len(self._pages)}: Space turns it."
        if session.panel:
            state += " Enter closes."
        clock = f"{session.clock()}  " if session.clock() else ""
        if self._typed is not None:  # One line, so that it can be redrawn in place.
            prompt = _prompt(session.part)
            room = shutil.get_terminal_size().columns - len(clock + prompt) - 2
            state = prompt + self._typed[-max(room, 10) :]
        return session.paint(clock, "yellow", bold=True) + state

    def _draw(self) -> None:
        """The status has the last line to itself, so a ticking clock leaves the rest alone."""
        fitted = pages(self._session, shutil.get_terminal_size().lines - FOOTER_LINES)
        self._page = self._page % len(fitted) if fitted == self._pages else 0
        self._pages = fitted
        lines, status = [*fitted[self._page], "", key_line(self._session)], self._status()
        if lines != self._on_screen[0]:
            click.echo(CLEAR + "\n".join([*lines, status]), nl=False, color=True)
        elif status != self._on_screen[1]:
            click.echo(CLEAR_LINE + status, nl=False, color=True)
        self._on_screen = (lines, status)
