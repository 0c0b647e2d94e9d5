import urllib.request

urllib.request.urlopen("https://example.invalid/a")  ### program_throw "URLError: [^\n]*`curl` through subprocess.run"
