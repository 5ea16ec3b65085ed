def simuluj_tahy(kruznica1, kruznica2, tahy):
    k1 = kruznica1[:]
    k2 = kruznica2[:]
    for i in range(len(tahy)):
        n = tahy[i] % 24
        if i % 2 == 0:
            k1 = k1[n:] + k1[:n]
        else:
            k2 = k2[n:] + k2[:n]
    return k1, k2
