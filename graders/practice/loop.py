"""A practice session's event loop, which reads keys, notices saves and redraws the screen."""

import shutil

import click

from problems.part import Part
from problems.signature import ListOf

from .keyboard import END_OF_INPUT, REDRAW, keyboard
from .screen import key_line, pages
from .session import Session
from .watch import Watcher

POLL_SECONDS = 0.015
"""The longest wait for a key press before the loop checks for saves again, in seconds."""
FOOTER_LINES = 3
"""The number of screen lines reserved for the paging line, the list of keys and the status."""
CLEAR, CLEAR_LINE = "\x1b[H\x1b[2J", "\r\x1b[K"


def _prompt(part: Part) -> str:
    """Return the prompt for typing an input to `part`, such as `start target words...> `."""
    parameters = part.signature.parameters.items()
    names = (f"{name}..." if isinstance(kind, ListOf) else name for name, kind in parameters)
    return " ".join(names) + "> "


class Loop:
    """The terminal interface of one practice session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: str | None = None
        """The test input that the learner has typed so far, or None if the prompt is closed."""
        self._on_screen: tuple[list[str], str] = ([], "")
        self._pages: list[list[str]] = []
        self._page = 0
        self._quit = False

    def run(self) -> None:
        """Handle keys and saves until the learner quits or the session is over."""
        session = self._session
        watcher = Watcher(session.folder.path, session.folder.language.suffixes)
        with keyboard() as read_keys:
            try:
                session.interactive = True
                session.begin()
                while not (self._quit or session.is_over()):
                    self._draw()
                    for key in read_keys(POLL_SECONDS):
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
            self._run_command(key)
        else:
            self._edit_input(key)

    def _run_command(self, key: str) -> None:
        """Carry out the command that `key` stands for. An unknown key closes the open text."""
        session = self._session
        actions = {
            "h": session.show_hint,
            "s": session.show_statement,
            "n": session.next_part,
            "x": session.grade_stretch,
            "a": session.show_answers,
            "r": session.restart,
            "w": session.show_diagnosis,
            "f": session.show_fix,
            "v": session.show_trace,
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

    def _edit_input(self, key: str) -> None:
        """Apply `key` to the test input that is being typed: Enter runs it, and Escape cancels."""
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
        """Return the screen's last line: any clock, then the current job or the input prompt."""
        session = self._session
        state = session.background.status if session.background.busy else "Watching for a save."
        clock = f"{session.clock.left()}  " if session.clock else ""
        if self._typed is not None:  # Keep the prompt to one line, so it can be redrawn in place.
            prompt = _prompt(session.part)
            room = shutil.get_terminal_size().columns - len(clock + prompt) - 2
            state = prompt + self._typed[-max(room, 10) :]
        return session.paint(clock, "yellow", bold=True) + state

    def _paging_line(self) -> str:
        """Return the line that says how to turn the page and close the open text, if needed."""
        page = f"Page {self._page + 1} of {len(self._pages)}. Press Space to turn the page. "
        close = "Press Enter to close this text." if self._session.panel else ""
        return self._session.paint.faint(page + close if len(self._pages) > 1 else close)

    def _draw(self) -> None:
        """Redraw the screen if its content has changed.

        If only the status has changed, redraw just the last line, so that a ticking clock does not
        make the whole screen flicker.
        """
        fitted = pages(self._session, shutil.get_terminal_size().lines - FOOTER_LINES)
        self._page = self._page % len(fitted) if fitted == self._pages else 0
        self._pages = fitted
        lines = [*fitted[self._page], self._paging_line(), key_line(self._session)]
        status = self._status()
        if lines != self._on_screen[0]:
            click.echo(CLEAR + "\n".join([*lines, status]), nl=False, color=True)
        elif status != self._on_screen[1]:
            click.echo(CLEAR_LINE + status, nl=False, color=True)
        self._on_screen = (lines, status)
