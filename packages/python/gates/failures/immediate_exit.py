import os

try:
    os._exit(3)  ### program_exit "status 3\b"
except BaseException:
    print("caught")
