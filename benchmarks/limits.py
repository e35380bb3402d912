"""Refusing a file that is past each limit, in a new process with 1 GB of address space. Not for Windows."""

import base64
import os
import resource
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

MEGABYTE, MEMORY = 1_000_000, 2**30
MAP = "format = 1\nsize = [400, 400]\n"
SCENARIO = 'format = 1\nsystem = "spy-skirmish"\nmap = "villa"\n'
WALL = "[[walls]]\npoints = [[1.5, 2], [3, 4.25]]\n"
FIGURE = '[[figures]]\nid = "guard"\nrank = "goon"\nat = [1, 1]\n'
EXPORT = '{{"resolution": {{"map_size": {{"x": {}, "y": 400}}}}, "line_of_sight": [{}], "image": "{}"}}'
NEWER = '{"format": 2, "checksum": "", "stages": [{"image": "'
POSTER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 13_000, 12_000)


def export(width=400, walls=0, image=""):
    places = (divmod(n, 390) for n in range(walls))
    lines = (f'[{{"x": {x}, "y": {y}}}, {{"x": {x}.5, "y": {y}.5}}]' for y, x in places)
    return EXPORT.format(width, ",".join(lines), image)


def repeated(start, item, end, size):
    """In pieces, because Linux counts a parent's peak memory towards its children's."""
    yield start
    for _ in range(size // 100_000):
        yield item * (100_000 // len(item))
    yield end


def full_export(width, head=b""):
    return repeated(export(width, image=base64.b64encode(head).decode())[:-2], "AAAA", '"}', 199 * MEGABYTE)


def cases():
    """A name, the file's suffix and text, and words of the refusal."""
    nearly = 9_900_000
    yield "A table of 401″", ".toml", MAP.replace("400", "401"), "at most 400"
    yield "50,001 walls", ".toml", MAP + WALL * 50_001, "50,000"
    yield "9.9 MB of walls", ".toml", repeated(MAP, WALL, "", nearly), "limit"
    yield "9.9 MB of one wall", ".toml", repeated(f"{MAP}[[walls]]\npoints = [", "[1,2],", "]", nearly), "limit"
    yield (
        "9.9 MB of walls on one line",
        ".toml",
        repeated(f"{MAP}walls = [", "{points=[[1,2],[3,4]]},", "]", nearly),
        "limit",
    )
    yield "501 figures", ".toml", SCENARIO + FIGURE * 501, "at most 500"
    yield "9.9 MB of figures", ".toml", repeated(SCENARIO, FIGURE, "", nearly), "at most 500"
    yield "1,001 turns", ".toml", f"{SCENARIO}turn_limit = 1001\n{FIGURE}", "at most 1000"
    yield "10.1 MB of TOML", ".toml", repeated(MAP, WALL, "", 10_100_000), "10 MB"
    yield "A picture of 156 megapixels", ".toml", f'{MAP}image = "poster.png"', "150 megapixels"
    yield "A save of 201 MB", ".json", repeated("{", " ", "}", 201 * MEGABYTE), "200 MB"
    yield "199 MB of JSON that is no save", ".json", repeated('{"a": [', "[1],", "1]}", 199 * MEGABYTE), "not a"
    yield "A save of 199 MB and a newer format", ".json", repeated(NEWER, "AAAA", '"}]}', 199 * MEGABYTE), "format 2"
    yield "An export of 201 MB", ".dd2vtt", repeated("{", " ", "}", 201 * MEGABYTE), "200 MB"
    yield "An export of 199 MB, 401″ wide", ".dd2vtt", full_export(401), "from 1 to 400"
    yield "An export of 199 MB and 156 megapixels", ".dd2vtt", full_export(400, POSTER), "150 megapixels"
    yield "An export with 50,001 walls", ".dd2vtt", export(walls=50_001), "50,000"
    yield "An export with 150,000 walls", ".dd2vtt", export(walls=150_000), "50,000"
    yield "An export with 199 MB of points", ".dd2vtt", repeated("{", "[1],", "}", 199 * MEGABYTE), "limit"


def measure(name, arguments, refusal=""):
    child = subprocess.Popen(
        [sys.executable, "-m", "skirmish", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
    )
    told = child.stderr.read()
    _, status, used = os.wait4(child.pid, 0)
    right = os.waitstatus_to_exitcode(status) == bool(refusal) and refusal in told and "Traceback" not in told
    peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{name:<58} CPU {used.ru_utime + used.ru_stime:5.2f} s   peak {peak:4.0f} MB", flush=True)
    if not right:
        print(f"  It was not refused as it should be: {told[-300:]}")
    return right


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    (folder / "poster.png").write_bytes(POSTER)
    results = [measure("Baseline: skirmish --help", ["--help"])]
    for name, suffix, text, refusal in cases():
        path = folder / f"big{suffix}"
        with path.open("w", encoding="utf-8") as file:
            file.writelines([text] if isinstance(text, str) else text)
        command = ["import", path, "-o", folder / "out.toml"] if suffix == ".dd2vtt" else ["check", path]
        results.append(measure(name, command, refusal))
sys.exit(not all(results))
