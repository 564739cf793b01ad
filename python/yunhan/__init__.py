"""Tells whether one Chinese text follows from, contradicts or is independent of another, and shows why.

>>> import yunhan
>>> yunhan.Judge("fast").judge("项目总投资1.2亿元。", "项目总投资12000万元。").label
'B'
"""

from importlib.metadata import version as _version

from yunhan._judge import Judge
from yunhan._native import InputError, ModelError
from yunhan._results import Check, Diff, Events, Judgement

__version__ = _version("yunhan")
__all__ = ["Check", "Diff", "Events", "InputError", "Judge", "Judgement", "ModelError"]
