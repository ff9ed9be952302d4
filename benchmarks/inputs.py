"""For the fuzzer: seeded mutants of texts and of archives."""

from __future__ import annotations

import gzip
import io
import random
import re
import tarfile
import warnings
import zipfile
from collections.abc import Sequence
from typing import NamedTuple

_PIECE = re.compile(rb"\\[A-Za-z]+|[A-Za-z]+|\s+|.", re.DOTALL)
_FORMULA = re.compile(rb"\$[^$]+\$|\\\[.*?\\\]", re.DOTALL)
_MAIN = rb"\documentclass{article}\usepackage{style}\begin{document}\input{sec/a}\end{document}"
_MEMBERS = {"main.tex": _MAIN, "sec/a.tex": rb"\[ x \le 1 \]", "style.sty": rb"\def\e{x}"}
_NAMES = ["../a.tex", "/a.tex", "sec/../a.tex", "sec\\a.tex", "", ".", "sec", "sec/", "main.tex/a"]
_NAMES += ["é.tex", "e\u0301.tex", "a" * 300 + ".tex", "00README.json", "00README.XXX", "a\n.tex"]
_TEXTS = [_MAIN, rb"\input{../paper.tex}", rb"\input{main}", rb"\input{/a}", b"\xff\xfe\0", b"[]"]
_TEXTS += [
    b'{"sources": [{"filename": "main.tex", "usage": "toplevel"}]}',
    b"main.tex toplevelfile",
]
_TEXTS += [b'{"sources": [{"filename": [], "usage": 1}, 2]}', b"[" * 3000]


class Material(NamedTuple):
    """What may be spliced into an input."""

    seeds: Sequence[bytes]
    words: Sequence[bytes]


def text_mutant(data: bytes, chance: random.Random, material: Material) -> bytes:
    """With a few words, signs or whole formulas put in, taken out, repeated or replaced."""
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        other, way = chance.choice(material.seeds), chance.random()
        mine, theirs = [*_FORMULA.finditer(data)], _FORMULA.findall(other)
        if way < 0.2 and mine and theirs:
            old = chance.choice(mine)
            data = data[: old.start()] + chance.choice(theirs) + data[old.end() :]
            continue
        pieces, foreign = _PIECE.findall(data), _PIECE.findall(other)
        at, start = chance.randint(0, len(pieces)), chance.randint(0, len(foreign))
        end = at + chance.choice((0, 0, 1, 1, 2, 5))
        choices = [
            [],
            [chance.choice(material.words)],
            foreign[start : start + chance.randint(1, 20)],
        ]
        choices += [choices[1], pieces[at:end] * chance.choice((2, 40)), [chance.randbytes(1)]]
        data = b"".join([*pieces[:at], *chance.choice(choices), *pieces[end:]])
    return other + b" " + data if chance.random() < 0.2 else data


def archive_seeds() -> list[bytes]:
    members = [*_MEMBERS.items()]
    packed = _tar(members, random.Random(0))
    return [_zip(members, random.Random(0)), packed, gzip.compress(packed, mtime=0), _MAIN]


def archive_mutant(data: bytes, chance: random.Random, material: Material) -> bytes:
    """With odd members, or damaged bytes, or both. Half the time, a tar keeps valid checksums."""
    members = [*_MEMBERS.items()]
    for _ in range(chance.choice((0, 1, 1, 3))):
        members.insert(
            chance.randint(0, 3), (chance.choice([*_NAMES, *_MEMBERS]), chance.choice(_TEXTS))
        )
    is_tar = chance.random() < 0.5
    data = (_tar if is_tar else _zip)(members, chance) if chance.random() < 0.9 else data
    if chance.random() < 0.7:
        data = _damaged(data, chance)
        data = _with_checksums(data) if chance.random() < 0.5 else data
    if chance.random() < 0.3:
        data = gzip.compress(data, 1, mtime=0)
        data = _damaged(data, chance) if chance.random() < 0.2 else data
    return data


def _zip(members: Sequence[tuple[str, bytes]], chance: random.Random) -> bytes:
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(file, "w") as archive:
        for name, content in members:
            entry = zipfile.ZipInfo(name or "a")
            entry.compress_type = chance.choice((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
            with archive.open(entry, "w", force_zip64=chance.random() < 0.1) as member:
                member.write(content)
    return file.getvalue()


def _tar(members: Sequence[tuple[str, bytes]], chance: random.Random) -> bytes:
    file, form = io.BytesIO(), chance.choice((tarfile.GNU_FORMAT, tarfile.PAX_FORMAT))
    with tarfile.open(fileobj=file, mode="w", format=form) as archive:
        for name, content in members:
            entry = tarfile.TarInfo(name)
            entry.size, entry.linkname = len(content), "main.tex"
            if chance.random() < 0.05:
                entry.type = chance.choice([bytes([kind]) for kind in b"12357SLKxg"])
            if chance.random() < 0.05:
                key = chance.choice(("size", "path", "GNU.sparse.map", "GNU.sparse.size"))
                entry.pax_headers = {key: chance.choice(("-1", "0,1", "-512", "9" * 5, "x", ""))}
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


def _damaged(data: bytes, chance: random.Random) -> bytes:
    changed, used = bytearray(data), len(data.rstrip(b"\0")) or 1
    for _ in range(chance.choice((1, 1, 2, 8))):
        at = chance.randrange(used)
        new = chance.choice((chance.randbytes(1), b"\xff" * 4, b"\0" * 4, b"-1", b"\x80", b"7" * 5))
        changed[at : at + len(new)] = new
    return bytes(changed[: chance.randrange(used)] if chance.random() < 0.05 else changed)


def _with_checksums(data: bytes) -> bytes:
    blocks = [data[at : at + tarfile.BLOCKSIZE] for at in range(0, len(data), tarfile.BLOCKSIZE)]
    for place, block in enumerate(blocks):
        if block[257:262] == b"ustar":
            total = sum(block[:148] + b" " * 8 + block[156:])
            blocks[place] = block[:148] + b"%06o\0 " % total + block[156:]
    return b"".join(blocks)
