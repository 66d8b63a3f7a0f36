"""Count the copies that are flagged: python -m tests.proofs.copies [SET]... [--apart FOLDER]

A SET is a folder with originals/NAME.EXT and their disguised copies/NAME_ANYTHING.EXT. FOLDER holds
answers that different people wrote. Without arguments, the set is tests/specimens/copies.toml.
"""

import argparse
import re
import tomllib
from pathlib import Path

from graders.batch.copies import REFERENCE, Copies, answers_in
from graders.intake.submission import Submission
from graders.languages.catalog import finder_for
from graders.sandbox.context import RunContext
from problems.catalog import all_parts
from tests.specimens import FOLDER

KEPT = tomllib.loads((FOLDER / "copies.toml").read_text(encoding="utf-8"))


def answers(name, code):
    """Return the answers in the file `code`, by part. The suffix of `name` gives its language."""
    file = "a" + (Path(name).suffix or ".py")
    submission = Submission(name, ((file, code),), main=file)
    finder = finder_for(submission, RunContext())
    return answers_in(submission, [(p.id, file) for p in all_parts() if finder.may_hold(p)])


def flagged_pairs(codes):
    """Return the similarity of each pair of names that is flagged among the files `codes`."""
    copies = Copies()
    for name, code in codes.items():
        for part, answer in answers(name, code).items():
            copies.add(name, part, answer)
    return {
        frozenset((name, like.submission)): like.similarity
        for name, likes in copies.flags().items()
        for like in likes
    }


def read(folder):
    return {path.name: path.read_text(errors="replace") for path in sorted(folder.glob("*.*"))}


def outcome(originals, copies):
    """Return the flagged `copies`, the missed `copies`, and the flagged pairs of `originals`."""
    pairs = flagged_pairs(originals | copies)
    caught = [name for name in copies if frozenset((name, re.sub(r"_[^.]*", "", name))) in pairs]
    strangers = [pair for pair in pairs if pair <= {*originals, REFERENCE}]
    return caught, [name for name in copies if name not in caught], strangers


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("--apart", type=Path)
    given = parser.parse_args()
    sets = [{kind: read(folder / kind) for kind in KEPT} for folder in given.sets]
    for each in sets if sets or given.apart else [KEPT]:
        caught, missed, strangers = outcome(**each)
        print(f"{len(caught)} of {len(caught) + len(missed)} flagged. Missed: {' '.join(missed)}")
        print(f"Flagged among the originals: {[sorted(pair) for pair in strangers]}")
    if given.apart:
        count, pairs = len(read(given.apart)), flagged_pairs(read(given.apart))
        print(f"{len(pairs)} of {count * (count - 1) // 2} pairs flagged")
        for pair, share in pairs.items():
            print(share, *sorted(pair))


if __name__ == "__main__":
    main()
