"""Chooses the function that answers a part."""

import re
from dataclasses import dataclass, replace

from problems.catalog import all_parts
from problems.part import Part

from .definitions import Definition, definitions, times_defined
from .imports import with_imports
from .program import Program
from .source import Source, parse_source
from .submission import Submission

CLEAR_GROUNDS = 4
_SIDE_FILE = re.compile(r"(?<![a-z])(tests?|old|backup|bak|copy|draft|scratch)(?![a-z])")


@dataclass(frozen=True)
class Missing:
    """Why a part counts as not attempted."""

    message: str
    stub_file: str | None = None


def _plain(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()


class Entries:
    def __init__(self, submission: Submission) -> None:
        self._submission = submission
        self._sources = {name: parse_source(name, text) for name, text in submission.files}
        searched = [submission.main] if submission.main else list(self._sources)
        self._defined = [
            (self._sources[name], definition)
            for name in searched
            for definition in self._visible_in(self._sources[name])
        ]

    def _with_imports(self, source: Source) -> list[Source]:
        sources = with_imports(source, self._submission.root, self._sources.get)
        if any("sys.path" in s.text for s in sources):  # Then an import could mean any file.
            sources += [other for other in self._sources.values() if other not in sources]
        return sources

    def _visible_in(self, source: Source) -> list[Definition]:
        """A file's own definitions, and in a lone file those that `import *` brings in."""
        own = definitions(source)
        star = next((d for d in own if d.name == "*"), None)
        if not (star and self._submission.main):
            return own
        others = (d for other in self._with_imports(source)[1:] for d in definitions(other))
        return own + [
            Definition(d.name, star.line, d.owner, d.blank, imported=True) for d in others
        ]

    def program(self, part: Part, entry: str | None = None) -> Program | Missing:
        found = sorted(self._matching(part, entry), key=lambda pair: self._rank(part, *pair))
        if not found:
            return self._nothing_found(part, entry)
        source, chosen = found[0]
        if chosen.blank:
            return Missing(f"Write {chosen.full_name} in {source.name}.", source.name)
        claim = self._rank(part, source, chosen)[:CLEAR_GROUNDS]
        equals = (s.name for s, d in found if self._rank(part, s, d)[:CLEAR_GROUNDS] == claim)
        rivals = tuple(dict.fromkeys(equals))[1:]
        return replace(self._program(source, chosen, _choice_notes(found)), rivals=rivals)

    def _matching(self, part: Part, entry: str | None) -> list[tuple[Source, Definition]]:
        if entry:
            return [(s, d) for s, d in self._defined if entry in (d.name, d.full_name)]
        names = list(map(_plain, part.entry_names))
        found = [(s, d) for s, d in self._defined if _plain(d.name) in names]
        # What a test file imports from a stub is no attempt.
        own = [(s, d) for s, d in found if not d.imported]
        return own or [(s, d) for s, d in found if not self._is_stub_elsewhere(d.name)]

    def _is_stub_elsewhere(self, name: str) -> bool:
        others = (d for source in self._sources.values() for d in definitions(source))
        return any(d.name == name and d.blank for d in others)

    def _rank(self, part: Part, source: Source, definition: Definition) -> tuple[object, ...]:
        """Lowest is best. Past the first CLEAR_GROUNDS, the choice is only a guess."""
        path = source.name.lower()
        named_for_part = _plain(part.id) in _plain(path) or f"part{part.number}" in _plain(path)
        return (
            definition.blank,
            not definition.takes_three,
            bool(_SIDE_FILE.search(path)),
            not named_for_part,
            source.tree is None,
            path.count("/"),
            path,
            _plain(definition.name) != _plain(part.entry_names[0]),
            definition.owner not in (None, "Solution"),
            -definition.line,
        )

    def _program(self, source: Source, entry: Definition, notes: list[str]) -> Program:
        sources = self._with_imports(source)
        return Program(
            files={s.name: s.text for s in sources},
            main=source.name,
            entry=entry,
            root=self._submission.root,
            notes=(*notes, *(s.note for s in sources if s.note), *self._submission.notes),
            syntax_error=source.error,
        )

    def _nothing_found(self, part: Part, entry: str | None) -> Program | Missing:
        wanted = entry or part.entry_names[0]
        for source in self._sources.values():
            # A typing error in the `def` line itself is still an attempt.
            searched = self._submission.main in (None, source.name)
            if searched and source.error and _plain(wanted) in _plain(source.text):
                return self._program(source, Definition(wanted, 1), [])
        taken = {_plain(name) for other in all_parts() for name in other.entry_names}
        own = (d for _, d in self._defined if not d.imported and not d.name.startswith("__"))
        seen = dict.fromkeys(d.full_name for d in own if entry or _plain(d.name) not in taken)
        advice = (
            f" Saw {', '.join(list(seen)[:10])[:300]}. If one of those is the answer, rename it, "
            f"or add to `wordladder grade`: --part {part.number} --entry NAME"
        )
        return Missing(f"No function is named {wanted}.{advice if seen else ''}")

    def unparsed_main(self) -> Program | None:
        """A lone file that does not parse, for when it shows no sign of any part."""
        source = self._sources.get(self._submission.main or "")
        return self._program(source, Definition("", 1), []) if source and source.error else None


def _choice_notes(found: list[tuple[Source, Definition]]) -> list[str]:
    source, chosen = found[0]
    rivals = [(s, d) for s, d in found[1:] if not d.blank]
    notes = []
    if files := list(dict.fromkeys(s.name for s, _ in rivals if s is not source)):
        notes.append(f"{source.name} was graded. The function is also in {', '.join(files[:5])}.")
    if names := [d.full_name for s, d in rivals if s is source and s.tree]:
        notes.append(f"{chosen.full_name} was graded, not {', '.join(names[:5])}.")
    name = chosen.owner or chosen.name
    if (count := times_defined(source, name)) > 1:
        notes.append(f"{name} is defined {count} times. The last counts, as in Python.")
    return notes
