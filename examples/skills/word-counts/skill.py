"""Word frequencies."""

import re
from collections import Counter


def commonest(text: str, limit: int) -> list[tuple[str, int]]:
    """Return the commonest words of a text in lower case, with their counts."""
    return Counter(re.findall(r"[^\W\d_]+", text.lower())).most_common(limit)
