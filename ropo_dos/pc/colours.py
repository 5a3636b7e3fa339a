"""The sixteen colours, and the attribute byte that holds two of them."""

BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY = range(8)
DARK_GREY, LIGHT_BLUE, LIGHT_GREEN, LIGHT_CYAN = range(8, 12)
LIGHT_RED, LIGHT_MAGENTA, YELLOW, WHITE = range(12, 16)

BLINK = 0x80

# ANSI numbers the colours with red and blue swapped. This table converts in either direction.
ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)

# These are all that an MDA can show, apart from BLINK.
HIDDEN, UNDERLINE, NORMAL, BRIGHT, REVERSE = 0x00, 0x01, 0x07, 0x0F, 0x70


def attr(ink: int, paper: int = BLACK) -> int:
    """Paper is one of the first eight colours: its fourth bit is BLINK."""
    return ink | (paper & 7) << 4


def paper_of(attribute: int) -> int:
    return attribute >> 4 & 7
