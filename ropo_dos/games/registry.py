"""The games. The first is the one that a demo is for if nothing says otherwise."""

from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.rodeo.spec import RODEO

GAMES = (RODEO, CARIBSTUD)
