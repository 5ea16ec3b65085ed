def simuluj_tahy(kruznica1, kruznica2, tahy):
    a, b = list(kruznica1), list(kruznica2)
    for prvy, druhy in zip(tahy[::2], tahy[1::2]):
        a = [a[(j + prvy) % 24] for j in range(24)]
        b[0], b[18] = a[0], a[6]
        b = [b[(j + druhy) % 24] for j in range(24)]
        a[0], a[6] = b[0], b[18]
    return a, b
