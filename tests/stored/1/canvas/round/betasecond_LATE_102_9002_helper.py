def nothing():
    return 0
