"""Opens the kinds of file that hold other files: zips, tars and saved emails."""

import re

from ..errors import InputError
from .tree import Limits, Reader, Refusal, Tree, leads_outside, own_files

_SUFFIX = re.compile(r"\.(zip|eml|tgz|tar( ?\(\d+\))?\.gz|tar)$", re.IGNORECASE)


def is_archive(name: str) -> bool:
    """Return whether `name` is the file name of a zip, a tar or a saved email."""
    return bool(_SUFFIX.search(name))


def archive_stem(name: str) -> str:
    """Return the file name `name` without an archive's suffix, such as .zip or .tar.gz."""
    return _SUFFIX.sub("", name)


def archive_tree(name: str, read: Reader, limits: Limits) -> Tree:
    """Return a reader for each entry of the zip, tar or email called `name`.

    `read` supplies the archive's bytes. Raise InputError if the archive is damaged or exceeds
    `limits`.
    """
    data = read(limits.megabytes * 2**20 + 1)
    # zipfile, email and tarfile are slow to import, so each is imported only when needed.
    if name.lower().endswith(".zip"):
        from .zips import zip_tree

        return zip_tree(name, data, limits)
    if name.lower().endswith(".eml"):
        from .emails import email_tree

        return email_tree(name, data)
    from .tars import tar_tree

    return tar_tree(name, data, limits)


def check_contained(name: str, tree: Tree) -> None:
    """Raise InputError if a path, or a link among the author's files, leads out of an archive.

    `tree` holds the archive's entries, and `name` is the archive's name for the message.
    """
    own = {path for files in own_files(tree) for path in files}
    for path, entry in tree.items():
        if isinstance(entry, Refusal) and entry.escapes and (path in own or leads_outside(path)):
            raise InputError(f"{name} was refused. {entry.reason}")
