"""Reviews: sessions in which the learner solves the parts that are due again."""

from collections.abc import Sequence

from problems.part import Part

from ..report.console import Paint, wrap
from .folder import Folder
from .history import Event
from .session import Session
from .tries import tries_in

PREFIX = "review"
"""The prefix of a review's folder name, as in `review-1`."""


class Review(Session):
    """A practice session in which the learner solves the due parts again, from blank stubs.

    A review has its own subfolder, so the earlier answers, and any imports between them, stay as
    they are.
    """

    def __init__(self, home: Folder, parts: tuple[Part, ...], seed: str, paint: Paint) -> None:
        events = home.history().events
        folder = self._unfinished(home, events, parts) or home.new_exercise(PREFIX, events)
        super().__init__(home, seed, paint, parts, folder, home.history(exercise=folder.path.name))
        self.put_off = False
        """Whether the learner has left the review to go back to ordinary practice."""
        for part in parts:
            folder.reveal(part)

    @staticmethod
    def _unfinished(home: Folder, events: Sequence[Event], parts: Sequence[Part]) -> Folder | None:
        """Return the latest review's folder to resume, or None if a new folder is needed.

        A review is resumed if its folder still exists and none of `parts` was accepted there.
        """
        names = [e.exercise for e in events if e.exercise and e.exercise.startswith(PREFIX)]
        last = names[-1] if names else ""
        if not (last[len(PREFIX) + 1 :].isdigit() and (home.path / last).is_dir()):
            return None
        done = {each.part for each in tries_in(events) if each.subfolder == last and each.accepted}
        unfinished = done.isdisjoint(part.id for part in parts)
        return Folder(home.path / last, home.language) if unfinished else None

    def banner(self) -> list[str]:
        return wrap("Due for another try: solve this part again. Any earlier answer is kept.")

    def next_lines(self, keys: bool) -> list[str]:
        if all(map(self.is_solved, self.parts())):
            return self._as_next("No more parts are due. Press l to go back to your own files.")
        return self._as_next("Press n for the next part that is due.")

    def extra_keys(self) -> dict[str, str]:
        return {"l": "leave"}

    def leave(self) -> None:
        self.put_off = True

    def is_over(self) -> bool:
        return self.put_off
