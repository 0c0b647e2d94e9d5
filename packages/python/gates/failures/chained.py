try:
    {}["key"]
except KeyError as error:
    raise RuntimeError("no setting") from error  ### program_throw "(?s)KeyError.*direct cause.*RuntimeError"
