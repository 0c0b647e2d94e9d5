import json

json.loads("[" * 200_000)  ### program_throw "RecursionError"
