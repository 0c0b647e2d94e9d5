from lib import awkward

first = awkward.annotate(1)
awkward.annotate(2, note=first["note"], **{"x-owner": first["owner"]})
