import gg


def marker():
    return gg.files.read_file("missing.txt")  ### program_api_error "read_file failed with not_found"
