"""The kinds of file that hold other files: zips, tars and emails."""

import re

from ..errors import InputError
from .tree import Limits, Reader, Refusal, Tree, leads_outside, own_files

_SUFFIX = re.compile(r"\.(zip|eml|tgz|tar( ?\(\d+\))?\.gz|tar)$", re.IGNORECASE)


def is_archive(name: str) -> bool:
    """Whether the kit opens a file of this name to find the files in it."""
    return bool(_SUFFIX.search(name))


def archive_stem(name: str) -> str:
    """The name without an archive's suffix."""
    return _SUFFIX.sub("", name)


def archive_tree(name: str, read: Reader, limits: Limits) -> Tree:
    """Every entry. Raises InputError if the archive is damaged or over the limits."""
    data = read(limits.megabytes * 2**20 + 1)
    # Each of these libraries takes long to import.
    if name.lower().endswith(".zip"):
        from .zips import zip_tree

        return zip_tree(name, data, limits)
    if name.lower().endswith(".eml"):
        from .emails import email_tree

        return email_tree(name, data)
    from .tars import tar_tree

    return tar_tree(name, data, limits)


def check_contained(name: str, tree: Tree) -> None:
    """Raises InputError if a path or a link among the person's own files leads outside."""
    own = {path for files in own_files(tree) for path in files}
    for path, entry in tree.items():
        if isinstance(entry, Refusal) and entry.escapes and (path in own or leads_outside(path)):
            raise InputError(f"{name} was refused. {entry.reason}")
