found = {}.get("key")
found.strip()  ### program_throw "'NoneType' object has no attribute 'strip'"
