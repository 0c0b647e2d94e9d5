import sys


def marker():
    sys.exit(3)  ### program_exit "in marker"
