import gzip
import json
from pathlib import Path

import pytest

from graders.solve import wordfile
from graders.solve.wordfile import read_words
from solutions.english import rebuild
from solutions.strategies import FINDERS, SEARCHES
from solutions.wordlist import ENGLISH, without_accents
from tests.conftest import KNUTH, needs_knuth

pytestmark = pytest.mark.quick

WORDS = ["cafe", "card", "care", "cold", "cord", "ward", "warm"]
CLEAN = "\n".join(WORDS) + "\n"


def each(template):
    return "".join(template.format(w, n) + "\n" for n, w in enumerate(WORDS, 1))


FILES = {
    "upper case": CLEAN.upper(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "cp1252": CLEAN.replace("cafe", "caf\xe9").encode("cp1252"),
    "combining accent": CLEAN.replace("cafe", "Cafe\u0301"),
    "blank lines and spaces": each("\n  {} \xa0"),
    "title": "Some four letter words\n\n" + CLEAN,
    "underlined title": "Mine\n====\n" + CLEAN,
    "heading": "word\n" + CLEAN,
    "comments": "# from here\n// and here\n; also, this\n" + each("{}  # note"),
    "commas": ", ".join(WORDS),
    "semicolons": ";".join(WORDS),
    "spaces": " ".join(WORDS),
    "quotes": each('"{}",'),
    "JSON list": json.dumps(WORDS, indent=1),
    "JSON list with a trailing comma": json.dumps(WORDS).replace("]", ",]"),
    "JSON counts": json.dumps(dict.fromkeys(WORDS, 1)),
    "JSON records": json.dumps({"name": "mine", "words": [{"word": w} for w in WORDS]}),
    "JSON Lines": each('{{"word": "{}", "count": {}}}'),
    "assignment": f"words = {WORDS}",
    "zero-width spaces": each("{}\u200b"),
    "Python list": repr(WORDS),
    "numbered": each("{1}. {0}"),
    "numbered by tab": each("{1}\t{0}"),
    "bullets": each("* {}"),
    "counts": each("{} {}"),
    "counts first": each("   {1} {0}"),
    "counts with a heading": "word count\n" + each("{} {}"),
    "table": "rank,word,type\n" + each("{1},{0},noun"),
    "Hunspell": "7\n" + each("{}/SM po:noun"),
    "not words": CLEAN + "A&M\nit's\nice cream\nx-ray\n4th\nR2D2\n",
    "columns of marks": each(" 9:  9  -#  -&   {}") + " 9:  9  -#  -&   work off",
    "total row": "word,count,type\n" + each("{},{},noun") + "Total,28,",
    "total of counts": each("{} {}") + "total 28",
    "duplicates": CLEAN * 2,
    "gzip": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("form", FILES)
def test_a_word_file_as_people_have_it_reads_like_a_clean_one(form, write):
    assert list(map(without_accents, read_words(write("words", FILES[form])))) == WORDS


def test_total_may_be_a_word(write):
    assert read_words(write("words", "cold 5\ncord 9\ncard 3\ntotal 7\n"))[-1] == "total"


def test_a_hunspell_dictionary_is_read_in_the_encoding_that_it_names(cli, write):
    words = ["\u043a\u043e\u0437\u0430", "\u043a\u043e\u0441\u0430"]
    write("ru.dic", "2\n{}/I\n{}/I\n".format(*words).encode("koi8-r"))
    assert cli("solve", *words, "-d", "ru.dic").is_one_line_error("encoding", "UTF-8")
    write("ru.aff", "SET KOI8-R\n")
    assert cli("solve", *words, "-d", "ru.dic").out.split() == words
    write("ru.aff", "SET UTF-8\n")
    assert cli("solve", *words, "-d", "ru.dic").is_one_line_error("encoding", "UTF-8")


def test_a_declared_western_encoding_is_believed_however_many_accents_follow(write):
    write("is.aff", "SET ISO8859-1\n")
    assert read_words(write("is.dic", "1\nþýða\n".encode("latin-1"))) == ["þýða"]


@pytest.mark.parametrize(
    ("listed", "ends", "ladder", "remark"),
    [
        ("hår här har hör", "hår här", "hår här", ""),
        ("bår", "hår här", "hår här", ""),
        ("côte cote café", "cafe caff", "café caff", ""),
        ("Café cage", "safe cake", "safe cafe cake", "café"),
    ],
)
def test_accents_are_letters_where_they_tell_words_apart(listed, ends, ladder, remark, cli, write):
    ran = cli("solve", *ends.split(), "-d", write("w", listed))
    assert (ran.out.split(), remark in ran.err) == (ladder.split(), True)


def test_a_list_may_begin_with_the_word_word(write):
    assert read_words(write("words", "word\ncord\ncard\n")) == ["card", "cord", "word"]
    assert read_words(write("words", "word,cord,type\n")) == ["cord", "type", "word"]


@needs_knuth
def test_knuths_list(cli):
    lines = KNUTH.read_text().splitlines()
    assert read_words(KNUTH) == sorted(line[:5] for line in lines if line[0] != "*")
    assert len(cli("solve", "chaos", "order", "-d", KNUTH).out.split()) == 13


@pytest.mark.parametrize("ends", [("else", "safe"), ("COLD", "warm")])
def test_the_built_in_list(ends, cli):
    ran = cli("solve", *ends)
    assert (ran.status, len(ran.out.splitlines()), ran.err) == (0, 5, "")


@pytest.mark.skipif(not rebuild.SCOWL.exists(), reason="needs Debian's scowl package")
def test_the_built_in_list_is_what_its_command_builds():
    assert ENGLISH.read_text().split() == rebuild.english_words()


@pytest.mark.parametrize("finder", FINDERS)
@pytest.mark.parametrize("search", SEARCHES)
def test_any_search_with_any_finder(search, finder, cli, write):
    write("w", CLEAN + "a\nlonger\n")
    ran = cli("solve", "cold", "warm", "-d", "w", "--search", search, "--neighbors", finder)
    assert ran.out.split() == ["cold", "cord", "card", "ward", "warm"]
    assert ("may not be shortest" in ran.err) == (search == "dfs")


def test_two_edits(cli, write):
    assert (
        cli("solve", "cold", "warm", "-d", write("w", CLEAN), "--edits", 2).out
        == "cold\ncard\nwarm\n"
    )


def test_the_colon_form(cli, write):
    write("C:\\words.txt", CLEAN)
    assert cli("-s:cold", "-e:card", "-d:C:\\words.txt", "-o:D:out.txt").status == 0
    assert Path("D:out.txt").read_text() == "cold\ncord\ncard\n"
    assert cli("-s:cold").is_one_line_error("both ends")


@pytest.mark.parametrize(
    ("ends", "reason"),
    [
        ("cold quiz", "quiz has no neighbours"),
        ("cold mist", "mist is in an isolated group of 2 words, with most"),
        ("abc xyz", "no word has 3 letters"),
    ],
)
def test_no_ladder_is_explained_and_the_old_output_survives(ends, reason, cli, write):
    out = write("out", "old")
    ran = cli("solve", *ends.split(), "-d", write("w", CLEAN + "most"), "-o", out)
    assert (ran.status, out.read_text()) == (1, "old")
    assert reason in " ".join(ran.err.split())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("1\n2\n", "no words"),
        ("\u200b", "no words"),
        ("word,count,meaning\n", "no words"),
        ("cold\ncaf\xe9\n".encode("mac_roman"), "encoding"),
        ("ma\u0142y\nkot\n".encode("iso8859-2"), "encoding"),
        ("caf\xe9\n".encode() + b"na\xefve\n", "encoding"),
        (bytes(range(256)), "binary"),
        (gzip.compress(b"cold")[:-6], "damaged"),
        (gzip.compress(b"a" * 2**21), "over 1 MB"),
        ("a\n" * 2**20, "over 1 MB"),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_a_bad_word_file_gets_one_line(content, words, cli, write, monkeypatch):
    monkeypatch.setattr(wordfile, "MAX_BYTES", 2**20)
    assert cli("solve", "cold", "warm", "-d", write("w", content)).is_one_line_error(words)


def test_other_bad_input_gets_one_line(cli):
    assert cli("solve", "cold", "hot").is_one_line_error("4 letters", "has 3")
    assert cli("solve", "c0ld", "warm").is_one_line_error("not a word")
    assert cli("solve", "cold", "warm", "-d", "none").is_one_line_error("cannot be read")
    assert cli("solve", "cold", "warm", "-o", ".").is_one_line_error("it is a folder")
    assert cli("solve", "cold", "warm", "-o", "no/out").is_one_line_error("cannot be written")
