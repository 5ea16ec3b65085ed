def simuluj_tahy(kruznica1, kruznica2, tahy):
    k1 = kruznica1[:]
    k2 = kruznica2[:]
    for i in range(len(tahy)):
        n = tahy[i]
        if i % 2 == 0:
            k1 = k1[n:] + k1[:n]
            k2[0] = k1[0]
            k2[18] = k1[6]
        else:
            k2 = k2[n:] + k2[:n]
            k1[0] = k2[0]
            k1[6] = k2[18]
    return k1, k2
