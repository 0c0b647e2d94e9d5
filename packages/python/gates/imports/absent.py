print("starting")
import flask  ### program_throw "(?s)No module named 'flask'.*Available libraries"
