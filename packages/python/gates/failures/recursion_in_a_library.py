import json

# This recursion is all in C, so the engine stops it before the interpreter can.
json.loads("[" * 200_000)  ###? program_throw "stack overflow.*nested too deeply"
