def _check(count):
    if count < 1:
        raise ValueError("nothing to mark")  ### program_throw "(?s)in marker.*in _check.*ValueError: nothing to mark"


def marker():
    return _check(0)
