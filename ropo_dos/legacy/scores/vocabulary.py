"""What the fields that are neither name nor score look like."""

import re

from ropo_dos.legacy.scores.numbers import written

_MONTH, _DAY, _YEAR = r"(?:0[1-9]|1[0-2])", r"(?:[0-2]\d|3[01])", r"(?:19[89]\d|20[0-3]\d)"
_MONTH_NAME = "(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)"

# Each must fit every entry to count. Longer forms come first.
DATES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
        *(
            start + year
            for year in (_YEAR, r"\d\d")
            for start in (
                r"[ \d]\d[-/.][ \d]\d[-/.]",
                r"\d\d?[-/]\d\d?[-/]",
                rf"[ \d]?\d[- ]{_MONTH_NAME}[- ]",
                rf"{_MONTH_NAME} [ \d]?\d,? ",
            )
        ),
        r"[ \d]\d:\d\d:\d\d",
        r"[ \d]?\d:\d\d(?: ?[AP]M)?",
    )
)
# These could be scores by chance, so they count only in several entries.
BARE_DATES = tuple(
    map(
        re.compile,
        (
            _YEAR + _MONTH + _DAY,
            _MONTH + _DAY + _YEAR,
            rf"[89]\d{_MONTH}{_DAY}",
            rf"{_MONTH}{_DAY}[89]\d",
        ),
    )
)
DEALER = re.compile("GRANDMA|GRANDM|GRAN|LUKE|BUCK", re.IGNORECASE)
DEALER_LETTER = re.compile("[GLB]")
HAND = re.compile(r".*(OF A KIND|FLUSH|FULL HOUSE|STRAIGHT|PAIR|OR BETTER)", re.IGNORECASE)
_RANK = re.compile(r"#?\d\d?[.):]?|\d(?:st|nd|rd|th)|[-|:.$]+", re.IGNORECASE)


def is_extra(word: str) -> bool:
    patterns = (*DATES, DEALER, DEALER_LETTER, _RANK)
    return written(word) is not None or any(pattern.fullmatch(word) for pattern in patterns)
