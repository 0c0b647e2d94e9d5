print("starting")
from gg import filesystem  ### program_unknown_name "gg has: .*files, "
