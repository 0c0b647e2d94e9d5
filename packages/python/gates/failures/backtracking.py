import re

re.match(r"(a+)+$", "a" * 60 + "b")  ### sandbox_timeout "1 library frame omitted"
