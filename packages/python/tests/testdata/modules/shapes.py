from dataclasses import dataclass

print("shapes ran")


@dataclass(frozen=True)
class Square:
    side: int


def area(square: Square) -> int:
    return square.side**2
