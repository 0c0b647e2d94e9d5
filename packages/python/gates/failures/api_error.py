import gg


def load():
    return gg.files.read_file("missing.txt")  ### program_api_error "ApiError: read_file failed with not_found"


load()
