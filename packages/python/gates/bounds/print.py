while True:
    print("\n" * (1 << 20))
