print("starting")
import multiprocessing  ### program_throw "(?s)cannot fork.*Available libraries: json, re"
