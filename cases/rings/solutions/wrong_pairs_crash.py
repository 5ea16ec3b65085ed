def simuluj_tahy(kruznica1, kruznica2, tahy):
    a, b = list(kruznica1), list(kruznica2)
    for i in range(0, len(tahy), 2):
        a = [a[(j + tahy[i]) % 24] for j in range(24)]
        b[0], b[18] = a[0], a[6]
        b = [b[(j + tahy[i + 1]) % 24] for j in range(24)]
        a[0], a[6] = b[0], b[18]
    return a, b
