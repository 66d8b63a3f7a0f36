"""Creates the temporary folder in which a compiler or a worker runs, and deletes it afterwards."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..errors import JudgeError


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """Yield a new temporary folder that holds `files`, and delete the folder on exit.

    The file names are not checked, so they must come from the kit and never from a submission.
    Raises JudgeError if the folder cannot be created or written.
    """
    # Imported here, because grading Python needs no folder and should not wait for these.
    import shutil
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
            advice = "Set TMPDIR to another folder"
            raise JudgeError(
                f"the temporary folder cannot be used: {error.strerror}. {advice}"
            ) from error
        yield folder
    finally:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
