def tee_arvattava_sana(sana, loydetty):
    tulos = ""
    for i in range(len(sana)):
        if loydetty[i]:
            tulos += sana[i]
        else:
            tulos += "_"
    return tulos


def loytyy(kirjain, sana, loydetty):
    uusi = False
    for i in range(len(sana)):
        if sana[i] == kirjain and not loydetty[i]:
            loydetty[i] = True
            uusi = True
    return uusi


def ratkaistu(loydetty):
    for arvo in loydetty:
        if not arvo:
            return False
    return True


def main():
    print("Anna arvattava sana.")
    sana = input()
    print("Tervetuloa pelaamaan hirsipuuta!")
    loydetty = [False] * len(sana)
    virheet = 0
    print("Sana on nyt", tee_arvattava_sana(sana, loydetty))
    while virheet < 7 and not ratkaistu(loydetty):
        print("Arvaa seuraava kirjain.")
        kirjain = input()
        if loytyy(kirjain, sana, loydetty):
            print("Hyva, se kuuluu sanaan.")
        else:
            print("Kirjain ei esiinny sanassa tai se on arvattu aikaisemmin.")
            virheet += 1
        print("Sana on nyt", tee_arvattava_sana(sana, loydetty))
    if ratkaistu(loydetty):
        print("Voitit! Sana todellakin on", sana)
    else:
        print("Havisit! Oikea sana on", sana)


main()
