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
            prava[0], prava[-6] = lava[0], lava[6]
        else:
            otoc(prava, tah)
            lava[0], lava[6] = prava[0], prava[-6]
        na_rade_lava = not na_rade_lava
    return [lava, prava]


print("Skuska:", simuluj_tahy(["m"] * 24, ["m"] * 24, [1]))
zadane = [int(cislo) for cislo in input("Tahy: ").split()]
print(simuluj_tahy(["c"] * 24, ["c"] * 24, zadane))
