"""A demo as the end of a link: `demo=`, and then its bytes with zlib, in URL-safe base64.

This goes after the address's #, which a browser never sends to the host.
"""

import base64
import re
import zlib

from ropo_dos.support.errors import RopoError

PREFIX = "demo="
MOST_BYTES = 1 << 20  # A line is read in one step, so a longer one could freeze the page.
_PRIVATE_LINE = re.compile(rb"(?m)^(ledger|played|#) .*\n")


def fragment_for(demo: bytes) -> str:
    """The game alone is shared, without the names in the ledger or the date of its record."""
    if len(shared := _PRIVATE_LINE.sub(b"", demo)) > MOST_BYTES:
        raise RopoError("This game is too long for a link. Download your data to send its demo.")
    packed = zlib.compress(shared, 9)
    return PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def demo_in(fragment: str) -> bytes:
    """zlib's checksum shows whether any of the link has been lost or changed."""
    unpacker, demo = zlib.decompressobj(), b""
    try:
        packed = base64.urlsafe_b64decode(fragment.removeprefix(PREFIX) + "==")
        demo = unpacker.decompress(packed, MOST_BYTES + 1)
    except (ValueError, zlib.error):
        pass
    if len(demo) > MOST_BYTES:
        raise RopoError("This link holds more than the 1 MiB that a link may.")
    if not unpacker.eof:
        raise RopoError("This link is damaged or cut short. Ask your friend to send all of it.")
    return demo
