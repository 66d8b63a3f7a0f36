"""Rebuilds the built-in word list and its copyright notice from Debian's scowl package.

Run: apt-get install scowl && python -m solutions.english.rebuild
"""

import codecs
import re
from pathlib import Path

HERE = Path(__file__).parent
SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
LISTS = ("english-words", "american-words")
SIZES = (10, 20, 35, 40, 50)


def excluded() -> set[str]:
    """Return the slurs and obscenities to leave out of the built-in word list.

    The words are model-labelled, and are stored in ROT13 so that nobody reads them by chance.
    """
    return set(codecs.decode((HERE / "excluded.rot13").read_text("ascii"), "rot13").split())


def english_words() -> list[str]:
    """Return SCOWL's lowercase words of up to 10 letters, sorted, without the excluded words."""
    files = [SCOWL / f"{name}.{size}" for name in LISTS for size in SIZES]
    entries = {entry for file in files for entry in file.read_text("latin-1").split("\n")}
    return sorted({entry for entry in entries if re.fullmatch("[a-z]{1,10}", entry)} - excluded())


if __name__ == "__main__":
    if not SCOWL.is_dir():
        raise SystemExit(f"{SCOWL} is missing. Run: apt-get install scowl")
    (HERE / "words.txt").write_text("\n".join(english_words()) + "\n", "ascii", newline="\n")
    (HERE / "COPYRIGHT").write_bytes(NOTICE.read_bytes())
