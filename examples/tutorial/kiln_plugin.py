from xdsl.ir import Dialect
from xdsl.universe import Universe


def load_kiln() -> Dialect:
    from dialects import kiln

    return kiln.DIALECT


UNIVERSE = Universe(all_dialects={"kiln": load_kiln})
