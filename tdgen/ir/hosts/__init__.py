"""The former name of `kinds.is_xdsls`."""

from tdgen.ir.kinds import is_xdsls as is_stock

__all__ = ["is_stock"]
