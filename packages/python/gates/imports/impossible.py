print("starting")
import subprocess  ### program_throw "(?s)cannot start a process.*Available libraries: json, re"
