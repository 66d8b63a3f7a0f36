"""A folder that lasts as long as the one process that uses it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..errors import JudgeError


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A new folder with these files, whose names are the kit's own. Raises JudgeError."""
    import shutil  # Grading Python needs no folder, and need not wait for these imports.
    import tempfile

    folder = None
    try:
        try:
            folder = Path(tempfile.mkdtemp(prefix="wordladder-"))
            for name, data in files.items():
                path = folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
                path.chmod(0o700)
        except OSError as error:
            raise JudgeError(f"the temporary folder cannot be used: {error.strerror}") from error
        yield folder
    finally:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
