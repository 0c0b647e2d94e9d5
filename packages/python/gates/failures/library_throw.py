import json

json.loads("{")  ### program_throw "\^\n  \[3 library frames omitted\]\njson.decoder.JSONDecodeError"
