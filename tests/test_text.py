"""Decoding bytes into text, on seeded random samples of source code and word lists."""

import base64
import random

import pytest

from graders.errors import InputError
from graders.intake.emails import email_tree, sender
from graders.intake.text import decode, decoded
from solutions.wordlist import ENGLISH

pytestmark = pytest.mark.quick

WORDS = ENGLISH.read_text(encoding="ascii").split()
SOURCES = [path.read_text("ascii") for path in sorted(ENGLISH.parents[1].glob("whiteboard/*_*.*"))]
ALPHABETS = {
    "accents": "éèàüßñøÉ",
    "CJK": "単語梯子探索はしご사다리",
    "emoji": "😀🎉✅🚀",
    "box drawing": "─│┌┐└┘═",
    "Greek": "αβγδεζηθ",
    "symbols": "→≤²€“”",
    "invisible": "\xa0\xad\u200b\x1b\x01",
}
WESTERN = "éèàüßñøÉ€“”…\xa0"
JAPANESE, RUSSIAN = "単語の梯子を探す", "поиск в ширину"


def ascii_texts(dice, count=120):
    """Yield source files, scraps of source, and word lists of 1 to 1,000 words."""
    for _ in range(count // 3):
        yield (source := dice.choice(SOURCES))
        start = dice.randrange(len(source))
        yield source[start : start + dice.randint(1, 30)]
        words = dice.sample(WORDS, dice.choice([1, 2, 3, 10, 1000]))
        yield dice.choice(["\n", "\r\n", ", "]).join(words)


def texts_with(alphabet):
    """Yield each letter of `alphabet` alone, then ASCII texts with some of the letters inserted."""
    dice = random.Random(alphabet)
    yield from alphabet
    for text in ascii_texts(dice):
        place = dice.choice([0, dice.randrange(len(text)), len(text)])
        letters = "".join(dice.choices(alphabet, k=dice.choice([1, 1, 2, 5, 60])))
        yield text[:place] + letters + text[place:]


def is_utf8(data):
    return data.decode(errors="ignore").encode() == data


@pytest.mark.parametrize("declared", [None, "cp1252", "koi8-r", "shift_jis", "utf-16-le"])
@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_valid_utf8_is_read_as_utf8_whatever_is_declared(alphabet, declared):
    for text in texts_with(ALPHABETS[alphabet]):
        assert decode(text.encode(), declared) == (text, False)


@pytest.mark.parametrize("declared", [None, "utf-16", "utf-16-be"])
def test_ascii_is_read_as_ascii(declared):
    for text in ["", "#!", "!?*#", *ascii_texts(random.Random(1), 600)]:
        assert decode(text.encode(), declared) == (text, False)


@pytest.mark.parametrize("declared", [None, "utf-8", "no-such-encoding", "punycode", "idna", "hex"])
def test_cp1252_is_read_as_cp1252(declared):
    for text in texts_with(WESTERN):
        if not is_utf8(data := text.encode("cp1252")):
            assert decode(data, declared) == (text, True)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("size", [10**5, 10**7])  # The library changes its method at 10 MB.
def test_one_accent_far_into_a_file_decides_the_encoding(size, encoding):
    text = "cold\n" * (size // 5) + "café €\nwarm\n"
    is_same = decoded("words", text.encode(encoding)) == text  # Spares pytest a diff of 10 MB.
    assert is_same


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_decides_the_encoding(encoding):
    for text in ["", *texts_with("".join(ALPHABETS.values()))]:
        assert decode(f"\ufeff{text}".encode(encoding), "koi8-r") == (text, False)


def test_a_utf8_byte_order_mark_is_dropped_from_a_file_that_is_not_utf8():
    assert decoded("a.py", b"\xef\xbb\xbf# caf\xe9\nx = 1\n") == "# café\nx = 1\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("comment", ["", "déjà vérifié", JAPANESE, RUSSIAN, "─" * 40, "done 🎉"])
def test_utf16_is_read_without_a_byte_order_mark(comment, encoding):
    for text in [*(f"# {comment}\n{source}" for source in SOURCES), "hår\nhär\n", RUSSIAN]:
        assert decoded("a.py", text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("declared", "letters"),
    [
        ("KOI8-R", RUSSIAN),
        ("windows-1251", RUSSIAN),
        ("mac_cyrillic", RUSSIAN),
        ("ISO8859-2", "łąężź"),
        ("iso-8859-7", ALPHABETS["Greek"]),
        ("iso-8859-15", "€œé"),
        ("latin-1", "éþý"),
        ("shift_jis", JAPANESE),
        ("gbk", "广度优先搜索"),
    ],
)
def test_a_declared_encoding_is_used(declared, letters):
    for text in texts_with(letters):
        if not is_utf8(data := text.encode(declared)):
            assert decode(data, declared) == (text, False)


def test_bytes_that_crash_the_declared_codec_are_still_read():
    assert decoded("a.py", b"\x1b.J\x1bNP", "iso-2022-jp-2") == "\x1b.J\x1bNP"


def test_an_encoding_that_the_code_only_mentions_is_not_a_declaration():
    text = 'open(path, encoding="cp1251")  # café\n'
    assert decoded("a.py", text.encode()) == decoded("a.py", text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_the_alphabet_of_a_private_part_survives(encoding):
    settings = f'alphabet = "{ALPHABETS["Greek"]}"\n'
    assert decoded("part.toml", settings.encode(encoding)) == settings


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "euc_kr"])
def test_a_comment_in_an_undeclared_encoding_leaves_the_code_intact(encoding):
    for source in SOURCES:
        data = f"# 梯子、探索。\n{source}".encode(encoding)
        assert decoded("a.py", data).partition("\n")[2] == source


@pytest.mark.parametrize("padding", [b"\x1a", b"\0", b"\0" * 2, b"\0" * 500], ids=len)
def test_padding_at_the_end_of_a_file_is_dropped(padding):
    for text in ascii_texts(random.Random(2)):
        assert decoded("a.py", text.encode() + padding) == text


def test_binary_data_is_refused():
    dice = random.Random(3)
    noise = [dice.randbytes(4096) for _ in range(30)]
    with_a_nul = [source.replace("\n", "\0", 1).encode() for source in SOURCES]
    for data in [b"%PDF-1.7", b"PK\3\4", b"{\\rtf1", *noise, *with_a_nul]:
        with pytest.raises(InputError, match=r"a\.py is a binary file"):
            decoded("a.py", data)


@pytest.mark.parametrize(
    ("charset", "name"),
    [("utf-8", "Zoë"), ("iso-8859-1", "Zoë"), ("koi8-r", "Иван"), ("iso-2022-jp", "山田太郎")],
)
def test_an_email_is_read_in_the_charsets_that_it_names(charset, name):
    data = name.encode(charset)
    headers = (
        f"From: =?{charset}?B?{base64.b64encode(data).decode()}?= <a@example.org>\n"
        f"Content-Type: text/plain; charset={charset}\n\n"
    ).encode()
    assert sender(headers) == (name, "a@example.org")
    assert email_tree("a.eml", headers + data)["email.txt"](100).decode() == name
