"""A practice session's event loop, which reads keys, notices saves and redraws the screen."""

import shutil
from collections.abc import Callable

import click

from problems.part import Part
from problems.signature import ListOf

from ..errors import InputError
from ..report.console import wrap
from .editor import open_editor
from .keyboard import CLEAR, CLEAR_LINE, DOWN, END_OF_INPUT, LEFT, REDRAW, RIGHT, UP, keyboard
from .screen import key_line, pages, status_line
from .session import Session
from .watch import Watcher

POLL_SECONDS = 0.015
"""The longest wait for a key press before the loop checks for saves again, in seconds."""
FOOTER_LINES = 3
"""The number of screen lines reserved for the paging line, the list of keys and the status."""
KEYS = {
    "h": "Show the next hint.",
    "s": "Show the statement.",
    "t": "Try an input of your own. The up arrow recalls earlier inputs.",
    "v": "View the run on the failing input, or on yours, line by line.",
    "w": "Show where the fault is, in a drill or a mock interview.",
    "f": "Show the fix, which counts as a hint.",
    "d": "Write the failing input, or yours, as a program to debug.",
    "e": "Open your editor at the marked line.",
    "b": "Take the lesson on the basics: graphs, DFS and BFS.",
    "n": "Go to the next unsolved part. A digit goes to that part.",
    "x": "Run an accepted answer on 5,000 words.",
    "a": "Show the answers to an interviewer's questions.",
    "r": "Restart the part from a blank stub, and keep your old file.",
    "q": "Quit.",
}
"""What the key `?` says about each key."""


def _prompt(part: Part) -> str:
    """Return the prompt for typing an input to `part`, such as `start target words...> `."""
    parameters = part.signature.parameters.items()
    names = [[f"{name}..."] if isinstance(kind, ListOf) else name for name, kind in parameters]
    return part.problem.typed(names) + "> "


def _key_help(strict: bool) -> list[str]:
    """Return a line on each key, without those that a `strict` interview turns off."""
    keys = [f"  {key}  {what}" for key, what in KEYS.items() if not (strict and key in "hvwfebxa")]
    return [*keys, "", "In a ladder such as hit -> hOt, a capital marks the letter that changed."]


class Loop:
    """The terminal interface of one practice session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: str | None = None
        """The test input that the learner has typed so far, or None if the prompt is closed."""
        self._on_screen: tuple[list[str], str] = ([], "")
        self._pages: list[list[str]] = []
        self._page = 0
        self._recalled = -1
        """The index of the earlier input that is at the prompt, or -1 if none is."""
        self._size: object = None
        """The terminal size for which `_pages` was built, or None if they are out of date."""
        self._away: Callable[[], None] | None = None
        """The editor or the lesson, if the learner has asked for either to take the terminal."""
        self._quit = False

    def run(self) -> None:
        """Handle keys and saves until the learner quits or the session is over."""
        session = self._session
        watcher = Watcher(session.folder.path, session.folder.language.suffixes)
        try:
            session.interactive = True
            session.begin()
            while away := self._run_until_away(watcher):
                click.echo(CLEAR, nl=False, color=True)
                away()
                self._away, self._size, self._on_screen = None, None, ([], "")
        except KeyboardInterrupt:
            pass
        finally:
            session.background.cancel()
            click.echo(CLEAR_LINE, nl=False, color=True)

    def _run_until_away(self, watcher: Watcher) -> Callable[[], None] | None:
        """Run the loop, and return what should take over the terminal, or None at the end."""
        session = self._session
        with keyboard() as read_keys:
            while not (self._quit or self._away or session.is_over()):
                self._draw()
                for key in (keys := read_keys(POLL_SECONDS)):
                    self._on_key(key)
                if names := watcher.saved():
                    session.on_save(names)
                if session.background.poll() or keys or names:
                    self._size = None
        return self._away

    def _on_key(self, key: str) -> None:
        if key == REDRAW:
            self._on_screen = ([], "")
        elif self._typed is None:
            self._run_command(key)
        else:
            self._edit_input(key)

    def _edit(self) -> None:
        try:
            open_editor(*self._session.marked_place())
        except InputError as error:
            self._session.show(wrap(str(error), break_words=False))

    def _learn(self) -> None:
        from .lesson.terminal import give_lesson

        give_lesson(self._session.topic(), self._session.paint, "back to practice")

    def _run_command(self, key: str) -> None:
        """Carry out the command that `key` stands for. An unknown key closes the open text."""
        session = self._session
        actions: dict[str, Callable[[], None]] = {
            "h": session.show_hint,
            "s": session.show_statement,
            "n": session.next_part,
            "x": session.grade_stretch,
            "a": session.show_answers,
            "r": session.restart,
            "w": session.show_diagnosis,
            "f": session.show_fix,
            "v": session.show_trace,
            "d": session.write_program,
            "l": session.leave,
            "?": lambda: session.show(_key_help(session.strict), alone=True),
        }
        parts = {str(part.number): part for part in session.parts() if part.number}
        key = key.lower()
        if key in ("q", END_OF_INPUT):
            self._quit = True
        elif key in (" ", RIGHT, DOWN, LEFT, UP):
            self._page += -1 if key in (LEFT, UP) else 1
        elif key == "t":
            self._typed, self._recalled = "", -1
        elif key == "e" and not session.strict:
            self._away = self._edit
        elif key == "b" and not session.clock:
            self._away = self._learn
        elif (
            key == "n"
            and session.panel_alone
            and not (session.strict or session.is_solved(session.part))
        ):
            session.show([])  # The debugging text mentions a debugger's key n.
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
        elif key == "\x15":  # Ctrl-U clears the line, as in a shell.
            self._typed = ""
        elif key in (UP, DOWN):
            earlier = self._session.history.own_inputs(self._session.part.id)
            self._recalled = max(
                -1, min(self._recalled + (1 if key == UP else -1), len(earlier) - 1)
            )
            self._typed = [*earlier, ""][self._recalled]
        elif key.isprintable():
            self._typed = typed + key

    def _status(self) -> str:
        """Return the screen's last line: any clock, then the current job or the input prompt."""
        session = self._session
        state = status_line(session)
        clock = f"{session.clock.left()}  " if session.clock else ""
        if self._typed is not None:  # Keep the prompt to one line, so it can be redrawn in place.
            prompt = _prompt(session.part)
            room = shutil.get_terminal_size().columns - len(clock + prompt) - 2
            state = prompt + self._typed[-max(room, 10) :]
        return session.paint(clock, "yellow", bold=True) + state

    def _paging_line(self) -> str:
        """Return the line that says how to turn the page and close the open text, if needed."""
        if self._typed is not None:
            return self._session.paint.faint(
                "Enter runs the input, Up recalls one, and Esc cancels."
            )
        page = f"Page {self._page + 1} of {len(self._pages)}. Press Space to turn the page. "
        close = "Press Enter to close this text." if self._session.panel else ""
        return self._session.paint.faint(page + close if len(self._pages) > 1 else close)

    def _draw(self) -> None:
        """Redraw the screen if its content has changed.

        If only the status has changed, redraw just the last line, so that a ticking clock does not
        make the whole screen flicker.
        """
        lines = self._on_screen[0]
        if self._size != (size := shutil.get_terminal_size()):
            fitted = pages(self._session, size.lines - FOOTER_LINES)
            self._page = self._page % len(fitted) if fitted == self._pages else 0
            self._pages, self._size = fitted, size
            lines = [*fitted[self._page], self._paging_line(), key_line(self._session)]
        status = self._status()
        if lines != self._on_screen[0]:
            click.echo(CLEAR + "\n".join([*lines, status]), nl=False, color=True)
        elif status != self._on_screen[1]:
            click.echo(CLEAR_LINE + status, nl=False, color=True)
        self._on_screen = (lines, status)
