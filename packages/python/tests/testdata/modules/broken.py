def defined_first():
    return 1


secret_name = 1 // 0
