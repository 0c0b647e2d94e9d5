from dataclasses import dataclass
from math import hypot

limit = 100


@dataclass
class Point:
    x: float
    y: float


@dataclass
class Span:
    length: float


def _clamp(length: float) -> float:
    return min(length, limit)


def measure(point: Point) -> Span:
    """Measures the way from the corner to a point."""
    decoy = """
def hidden(): pass
"""
    return Span(_clamp(hypot(point.x, point.y)) if decoy else 0)
