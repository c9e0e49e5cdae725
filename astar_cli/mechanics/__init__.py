"""The rules that a maze's own cells can have. Each is a file here, registered twice below.

Their order is that of the help, the legend and the questions. Every command imports them all, so
they import little.
"""

from astar_cli.mechanics.base import Mechanic
from astar_cli.mechanics.doors import DoorOptions, Doors
from astar_cli.mechanics.heights import HeightOptions, Heights
from astar_cli.mechanics.ice import Ice, IceOptions
from astar_cli.mechanics.one_way import OneWay, OneWayOptions
from astar_cli.mechanics.portals import PortalOptions, Portals
from astar_cli.mechanics.storeys import Stack, Stairs, StoreyOptions

MECHANICS: tuple[type[Mechanic], ...] = (Doors, Portals, OneWay, Ice, Heights, Stack, Stairs)


class Mechanics(
    DoorOptions, PortalOptions, OneWayOptions, IceOptions, HeightOptions, StoreyOptions
):
    """The options of all the mechanics."""
