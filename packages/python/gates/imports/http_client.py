print("starting")
import requests  ### program_throw "No module named 'requests': [^\n]*`curl` through subprocess.run\s*$"
