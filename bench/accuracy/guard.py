"""Compares a table with the one that is published."""

import platform
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench.accuracy.scorer import Table

# A row whose name ends otherwise is better the higher it is.
LOWER_IS_BETTER = ("passed", "passed as supported", "called contradicted", "flagged", "taken for no claim")
TOLERANCE = 0.01
# Another instruction set rounds the encoder's sums otherwise, which turns about one verdict in a hundred. That is
# several points of a row with few cases, so there a column is judged by its median.
TOLERANCE_ELSEWHERE = 0.02


def instruction_set() -> str:
    """The one that this processor runs the encoder's products in."""
    described = Path("/proc/cpuinfo")
    flags = described.read_text().split() if described.exists() else []
    return next((flag for flag in ("avx512_vnni", "avx2") if flag in flags), platform.machine())


def gains(table: Table, published: str, column: int) -> dict[str, float]:
    found = {}
    for row, line in zip(table[1:], published.splitlines()[2:], strict=True):
        if isinstance(cell := row[column], float):
            gain = cell - float(line.strip("|").split("|")[column])
            name = ", ".join(part for part in row if isinstance(part, str))
            found[name] = -gain if str(row[0]).endswith(LOWER_IS_BETTER) else gain
    return found


def shortfalls(table: Table, published: str, measured_on: str) -> Iterator[str]:
    for column, heading in enumerate(table[0]):
        found = gains(table, published, column)
        if measured_on == instruction_set():
            yield from (f"{row}, {heading}: {-gain:.3f} worse" for row, gain in found.items() if gain < -TOLERANCE)
        elif found and (gain := median(found.values())) < -TOLERANCE_ELSEWHERE:
            yield f"{table[0][0]}, {heading}: {-gain:.3f} worse in the median"
