"""Writes score files in layouts that a DOS program might have used, without the reader's help."""

import math
import random
import struct
from typing import NamedTuple

NAMES = [
    "DUSTY", "Cactus Kate", "COLT 45", "Señor Peña", "Tex", "OL' ONE-EYE", "Slim", "Doc, Jr.",
    "AL", "R2D2", "Billy the Kid", "49er Joe", "BUCK", "Luke Short", "J.R.", "Mary-Lou", "MOM",
    "steve h", "WYATT EARP", "Renée", "Agent 99", "BIG JIM!", "Calamity Jane C", "Zed", "No 1 Son",
]  # fmt: skip
DEALERS = ["GRANDMA", "LUKE", "BUCK"]


class Sample(NamedTuple):
    data: bytes
    entries: list  # (name, score), best first
    about: str
    ambiguous: bool  # it has a second field that could as well be the score


def microsoft(value):
    if not value:
        return bytes(4)
    fraction, exponent = math.frexp(value)
    return (int(fraction * 2**24) & 0x7FFFFF).to_bytes(3, "little") + bytes([exponent + 128])


def real48(value):
    if not value:
        return bytes(6)
    fraction, exponent = math.frexp(value)
    return bytes([exponent + 128]) + (int(fraction * 2**40) & (2**39 - 1)).to_bytes(5, "little")


PACKERS = {
    "int16": lambda value: struct.pack("<H", value),
    "int32": lambda value: struct.pack("<i", value),
    "mbf": microsoft,
    "ieee": lambda value: struct.pack("<f", value),
    "real48": real48,
    "digits": lambda value: f"{value:7}".encode(),
}


def sample(seed):
    rng = random.Random(seed)
    family = rng.choice([columns, columns, records, records, delimited, printed])
    count = rng.choice([7, 7, 7, 7, 6, 5, 4, 3, 2])
    top = rng.choice([300, 3000, 30000, 30000, 400000])
    scores = [int(math.exp(rng.uniform(math.log(top / 100), math.log(top)))) for _ in range(count)]
    scores[0] = rng.randint(top // 2, top)
    if rng.random() < 0.15:
        scores = [max(score // 10 * 10, 10) for score in scores]
    in_order = rng.random() < 0.85
    scores = sorted(scores, reverse=True) if in_order else rng.sample(scores, count)
    names = rng.sample(NAMES, count) if rng.random() < 0.8 else rng.choices(NAMES[:7], k=count)
    extras = rng.sample(["level", "dealer", "date", "rank", "chutes"], rng.choice([0, 0, 1, 1, 2]))
    extras += ["hands"] * (rng.random() < 0.08)
    rows = [
        {
            "name": names[at] if at < count else "",
            "score": scores[at] if at < count else 0,
            "rank": at + 1,
            "level": rng.randint(1, 3) * (at < count),
            "chutes": rng.randint(1, 4) * (at < count),
            "hands": rng.randint(20, 900) * (at < count),
            "dealer": rng.choice(DEALERS) * (at < count),
            "date": f"{rng.randint(1, 12):02}-{rng.randint(1, 28):02}-1991" * (at < count),
        }
        for at in range(7)
    ]
    order = rng.sample(["name", "score", *extras], len(extras) + 2)
    data, about = family(rng, rows, order)
    entries = sorted(zip(names, scores, strict=True), key=lambda entry: -entry[1])
    ambiguous = "hands" in extras and (not in_order or count < 5)
    return Sample(data, entries, f"seed {seed}: {family.__name__} {order} {about}", ambiguous)


def columns(rng, rows, order):
    width = rng.randint(15, 24)
    style = rng.choice(["{:7}", "{:7}", "{:07}", "{:<7}", "{:8,}", "{:10}"])
    forms = {"name": f"{{:<{width}}}", "score": style, "dealer": "{:<7}", "date": "{:<10}"}
    forms |= {"rank": rng.choice(["{}.", "{:2}"]), "hands": "{:4}"}
    touching = set(order) <= {"name", "score", "date"}
    gap = rng.choice([" ", " ", "  ", "" if touching else " "])
    lines = [gap.join(forms.get(key, "{}").format(row[key]) for key in order) for row in rows]
    end = rng.choice(["\r\n", "\r\n", "\r\n", ""])
    text = "".join(line.ljust(36 - len(end)) + end for line in lines)
    return _ended(rng, text.encode("cp437")), f"{style} gap={gap!r} end={end!r}"


def records(rng, rows, order):
    fits = max(row["score"] for row in rows) < 32768
    number = rng.choice([form for form in PACKERS if fits or form != "int16"])
    string = rng.choice(["spaces", "counted", "nul"])
    small = rng.choice([lambda value: bytes([value]), PACKERS["int16"]])
    packers = {
        "score": PACKERS[number],
        "hands": PACKERS["int16"],
        "dealer": lambda value: value.ljust(8).encode(),
        "date": lambda value: value.ljust(10).encode(),
    }
    others = sum(len(packers.get(key, small)(rows[0][key])) for key in order if key != "name")
    width = max(rng.choice([36, 36, 36, 30, 42]) - others, 17)
    stale, buffer = rng.random() < 0.5, bytearray(width)

    def name(value):
        raw = value.encode("cp437")
        raw = {"spaces": raw.ljust(width), "counted": bytes([len(raw)]) + raw}.get(
            string, raw + b"\0"
        )
        if not stale:
            buffer[:] = bytes(width)
        buffer[: len(raw)] = raw
        return bytes(buffer)

    packers["name"] = name
    data = b"".join(packers.get(key, small)(row[key]) for row in rows for key in order)
    return _ended(rng, data), f"{number} {string} stale={stale}"


def delimited(rng, rows, order):
    def field(value):
        return f'"{value}"' if isinstance(value, str) else str(value)

    shape = rng.choice(["lines", "lines", "alternating", "one line", "blocks"])
    if shape == "blocks":
        lines = [field(row[key]) for key in order for row in rows]
    else:
        glue = "\r\n" if shape == "alternating" else ","
        lines = [glue.join(field(row[key]) for key in order) for row in rows]
    text = ("," if shape == "one line" else "\r\n").join(lines) + "\r\n"
    return _ended(rng, text.encode("cp437")), shape


def printed(rng, rows, order):
    def field(value):
        return value if isinstance(value, str) else f" {value} "

    shape = rng.choice(["alternating", "alternating", "spaced", "zones", "blocks"])
    if shape == "blocks":
        lines = [field(row[key]) for key in order for row in rows]
    elif shape == "zones":
        fields = [[field(row[key]) for key in order] for row in rows]
        lines = ["".join(part.ljust(len(part) // 14 * 14 + 14) for part in row) for row in fields]
    else:
        glue = "\r\n" if shape == "alternating" else " "
        lines = [glue.join(field(row[key]) for key in order) for row in rows]
    return _ended(rng, "".join(line + "\r\n" for line in lines).encode("cp437")), shape


def _ended(rng, data):
    room = -(len(data) + 1) % 128
    tails = [b"", b"", b"", b"\x1a", b"\x1a" + bytes(room), b"\x1a" + (b"OLD 999\r\n" * 15)[:room]]
    return data + rng.choice(tails)
