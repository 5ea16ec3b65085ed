def otoc(kruznica, pocet):
    for _ in range(pocet % len(kruznica)):
        kruznica.append(kruznica.pop(0))


def simuluj_tahy(kruznica1, kruznica2, tahy):
    lava = list(kruznica1)
    prava = list(kruznica2)
    na_rade_lava = True
    for tah in tahy:
        if na_rade_lava:
            otoc(lava, tah)
            prava[0] = lava[0]
        else:
            otoc(prava, tah)
            lava[0] = prava[0]
        na_rade_lava = not na_rade_lava
    return [lava, prava]
