from concurrent.futures import ThreadPoolExecutor


def share(count):
    return 6 // count  ### program_throw "(?s)in share.*ZeroDivisionError"


with ThreadPoolExecutor() as pool:
    print(list(pool.map(share, [1, 0])))
