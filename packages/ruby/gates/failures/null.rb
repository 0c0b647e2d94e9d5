found = {}[:key]
found.strip ### program_throw "undefined method 'strip' for nil"
