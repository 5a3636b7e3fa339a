"""How surprising a table of names and scores is, whatever its layout.

Every weight in this package is in bits. Something that one real score file in 2**n shows costs
n bits, and a pattern that chance gives one time in 2**n earns n. The rates are estimates.
"""

import functools
import itertools
import math
import re
from collections import Counter
from typing import NamedTuple

from ropo_dos.legacy.scores.content import BARE_DATE, DATE, LABEL, LETTER
from ropo_dos.legacy.scores.extract import UNUSED, Row, played
from ropo_dos.legacy.scores.layout import Layout

COMMON, UNUSUAL, RARE = 2.0, 4.0, 8.0  # These are one file in 4, one in 16 and one in 256.
TOP_SCORE = 99_999_999

_PLACEHOLDER = re.compile(r"anon|no ?(?:body|one|name|ne)|empty|unknown|unused|player", re.I)
_ODDITIES = {
    r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])|[^ -~]|^.$": COMMON / 2,  # R2D2, é or K
    r"(?<!\w)\d+(?!\w)": 1.5 * COMMON,  # COLT 45 has such a number.
    r"([^\w .,'!&-])\1*": UNUSUAL,  # This is a symbol or a control code.
    r'\s\s+|\t|^[",]|[,;|]\s*(?:\d|$)|\d[,;|]|^\d+(?:\d\d|[.)])': RARE,  # two fields
    rf"(?i)(?<=.{{32}}).{{8}}|{DATE.pattern}": RARE,  # This is a date, or too long.
    f"(?i){LABEL.pattern}": RARE,  # This word belongs in another field.
    r"(?i)\b(?:GRANDMA|LUKE|BUCK)\b": COMMON - RARE,  # But players do share the dealers' names.
}


class Guess(NamedTuple):
    bits: float
    layout: Layout
    rows: list[Row]  # Unused entries are among these.
    poor_fit: bool  # It cuts through words or numbers, or its entries are not alike.
    left_out: bool  # There are words outside the table.
    whole_file: bool  # There is nothing at all outside the table.


@functools.lru_cache(maxsize=4096)
def name_bits(name: str) -> float:
    """What a name costs for each thing in it that players seldom type."""
    return sum(bits * len(re.findall(pattern, name)) for pattern, bits in _ODDITIES.items())


def table_bits(rows: list[Row]) -> float:
    """A name and a score go together, unless the name is one that fills unused rows."""
    names, scores = [row.name for row in played(rows)], [row.score for row in played(rows)]
    spare = Counter(name for name, score in rows if score in UNUSED and re.search(r"[^\W0]", name))
    lone = [name for name, times in spare.items() if times == 1 and not _PLACEHOLDER.search(name)]
    # A name that stands alone in an unused row has probably lost its score.
    bits = sum(RARE if re.search(r"\d\d|^\d+$", name) else UNUSUAL for name in lone)
    if not scores:  # A new ledger may list the game's authors, so their number does not matter.
        return COMMON + 2 * min(bits, RARE)
    # A player who gives no name does so again, and PLAYER 1 and PLAYER 2 are one oddity.
    bits += sum(RARE if name.isdigit() else COMMON for name in names if not LETTER.search(name))
    bits += COMMON * ("" in names) + sum(map(name_bits, {re.sub(r"\d", "9", n) for n in names}))
    # If most of the names are labels, this is the field of dealers or of levels.
    if 2 * sum(bool(LABEL.match(name)) for name in names) > len(names):
        bits += UNUSUAL * min(len(names), 4)
    # Unused rows lie together at one end, so the rows fall into two runs at most.
    bits += UNUSUAL * max(len(list(itertools.groupby(s in UNUSED for _, s in rows))) - 2, 0)
    if (unit := math.gcd(100, *scores)) % 5 == 0:  # A misread number is seldom round.
        bits -= min(max(len(set(scores)) * math.log2(unit) - COMMON, 0), RARE)
    elif all(map(_PLACEHOLDER.search, names)):  # A score that the game made up always is.
        bits += RARE
    return bits + size_bits(scores) - order_bits(scores)


def size_bits(scores: list[int]) -> float:
    """What it costs that these numbers look like levels, ranks, dates or something else."""
    top, distinct = max(*scores, 1), len(set(scores))
    high = max(sorted(scores)[-2], 1) if len(scores) > 3 else top  # The top one may be a stray.
    ranks = len(scores) > 2 and scores in (list(range(1, len(scores) + 1)), [1] * len(scores))
    dates = all(BARE_DATE.fullmatch(f"{score:06}") or 1980 <= score <= 1999 for score in scores)
    return (
        1.25 * max(9 - math.log2(high), 0)  # Each halving below 512 favours a level or a count.
        + max(math.log2(top) - 17, 0)  # Each doubling above 131,072 is half as common.
        + min(len(scores) - distinct, UNUSUAL)  # Scores seldom tie, but defaults all do.
        + min(distinct - 1, UNUSUAL) * (min(scores) > 0.85 * top)  # Scores are widely spread.
        + UNUSUAL * (top > 30 * high)  # Few players lead by so much.
        + 2 * RARE * ranks
        + min(UNUSUAL * distinct, 2 * RARE) * dates
        + UNUSUAL * sum(not 0 < score <= TOP_SCORE for score in scores)
    )


def order_bits(scores: list[int]) -> float:
    """What order earns: n numbers fall into r sorted runs by chance about r**n times in n!."""
    ties = sum(math.lgamma(times + 1) for times in Counter(scores).values())
    orders = (math.lgamma(len(scores) + 1) - ties) / math.log(2)
    most = 2 * RARE if max(scores) > 31 else RARE  # A level may follow the score's order.
    earned = []
    for ordered in (scores, scores[::-1]):
        runs = 1 + sum(one < other for one, other in itertools.pairwise(ordered))
        earned += [min(max(orders - len(scores) * math.log2(runs), 0), most) - COMMON * (runs > 1)]
    return max(earned[0], earned[1] - UNUSUAL)  # Worst first is unusual.
