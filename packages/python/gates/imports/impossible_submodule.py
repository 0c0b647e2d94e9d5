print("starting")
import ctypes.util  ### program_throw "(?s)'ctypes'.*not available.*Available libraries: json, re"
