import os

os.abort()  ### program_throw "Aborted"
