text = "[]"
json.loads(text)  ### program_unknown_name "name 'json' is not defined"
