"""PKZIP 1's shrinking and imploding. A ZIP made in 1991 uses them, and zipfile has neither.

Damaged data raises ValueError.
"""

import heapq

SHRUNK, IMPLODED = 1, 6

_CONTROL, _FIRST_CODE, _WIDEST = 256, 257, 13
_WIDEN, _CLEAR = 1, 2
_BIG_WINDOW, _LITERAL_TREE = 2, 4
_LONGEST_CODE = 16


class _Bits:
    """Reads bits from bytes, starting with the least significant."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, count: int) -> int:
        start, shift = divmod(self._at, 8)
        self._at += count
        if self._at > 8 * len(self._data):
            raise ValueError("the data ends early")
        return int.from_bytes(self._data[start : start + 3], "little") >> shift & (1 << count) - 1


def unpack(method: int, flags: int, data: bytes, size: int) -> bytes:
    bits = _Bits(data)
    unpacked = _unshrink(bits, size) if method == SHRUNK else _explode(bits, flags, size)
    return bytes(unpacked[:size])


def _unshrink(bits: _Bits, size: int) -> bytearray:
    """LZW, whose table is pruned of its leaves when it fills."""
    table: dict[int, tuple[int, int]] = {}  # Each code has the code before it, and its last byte.
    free = list(range(_FIRST_CODE, 1 << _WIDEST))
    out, width, previous, string = bytearray(), 9, None, bytearray()
    while len(out) < size:
        code = bits.take(width)
        if code == _CONTROL:
            command = bits.take(width)
            if command == _WIDEN and width < _WIDEST:
                width += 1
            elif command == _CLEAR:
                for leaf in table.keys() - {before for before, _ in table.values()}:
                    del table[leaf]
                    heapq.heappush(free, leaf)
            else:
                raise ValueError("an unknown command")
            continue
        if previous is not None and free:
            new = heapq.heappop(free)
            table[new] = previous, string[0]  # It is needed now, since `code` may refer to it.
            string = string + string[:1] if code == new else _spell(table, code)
            table[new] = previous, string[0]
        else:
            string = _spell(table, code)
        out += string
        previous = code
    return out


def _spell(table: dict[int, tuple[int, int]], code: int) -> bytearray:
    backwards = bytearray()
    while code >= _CONTROL:
        if code not in table or len(backwards) > len(table):
            raise ValueError("an unknown code")
        code, last = table[code]
        backwards.append(last)
    backwards.append(code)
    return backwards[::-1]


def _explode(bits: _Bits, flags: int, size: int) -> bytearray:
    """A sliding window, with Shannon-Fano codes for lengths, distances and perhaps literals."""
    literals = _tree(bits, 256) if flags & _LITERAL_TREE else None
    lengths, distances = _tree(bits, 64), _tree(bits, 64)
    low_bits = 7 if flags & _BIG_WINDOW else 6
    out = bytearray()
    while len(out) < size:
        if bits.take(1):
            out.append(_symbol(bits, literals) if literals else bits.take(8))
            continue
        distance = 1 + (bits.take(low_bits) | _symbol(bits, distances) << low_bits)
        length = _symbol(bits, lengths)
        length += (bits.take(8) if length == 63 else 0) + (3 if literals else 2)
        window = out[-distance:].rjust(distance, b"\0")[:length]  # Zeros lie before the start.
        out += (window * (length // len(window) + 1))[:length]
    return out


def _tree(bits: _Bits, symbols: int) -> list[list[int]]:
    """The symbols, by the length of their code."""
    lengths = []
    for _ in range(bits.take(8) + 1):
        length = bits.take(4)
        lengths += [length] * (bits.take(4) + 1)
    if len(lengths) != symbols:
        raise ValueError("a tree of the wrong size")
    return [[at for at, each in enumerate(lengths) if each == n] for n in range(_LONGEST_CODE)]


def _symbol(bits: _Bits, tree: list[list[int]]) -> int:
    """The codes are canonical Huffman codes, with every bit inverted."""
    index = 0
    for symbols in tree:
        index = 2 * index + 1 - bits.take(1)
        if index < len(symbols):
            return symbols[index]
        index -= len(symbols)
    raise ValueError("an unknown code")
