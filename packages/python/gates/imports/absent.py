print("starting")
import requests  ### program_throw "(?s)No module named 'requests'.*Available libraries"
