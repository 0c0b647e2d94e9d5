from lib import awkward

newest = awkward.newest()
awkward.fetch(newest["id"], newest["raw"])
