import gg

EXAMPLE
