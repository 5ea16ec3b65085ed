def tee_arvattava_sana(sana, loydetty):
    merkit = list(sana)
    for paikka, nakyy in enumerate(loydetty):
        if not nakyy:
            merkit[paikka] = "_"
    return "".join(merkit)


def loytyy(kirjain, sana, loydetty):
    paikka = sana.find(kirjain)
    if paikka == -1 or loydetty[paikka]:
        return False
    loydetty[paikka] = True
    return True


def ratkaistu(loydetty):
    return False not in loydetty


sana = input("Anna arvattava sana.\n")
print("Tervetuloa pelaamaan hirsipuuta!")
loydetty = []
for _ in sana:
    loydetty.append(False)
elamat = 7

while True:
    print("Sana on nyt " + tee_arvattava_sana(sana, loydetty))
    arvaus = input("Arvaa seuraava kirjain.\n")
    if loytyy(arvaus, sana, loydetty):
        print("Hyva, se kuuluu sanaan.")
    else:
        print("Kirjain ei esiinny sanassa tai se on arvattu aikaisemmin.")
        elamat = elamat - 1
    if ratkaistu(loydetty):
        print("Voitit! Sana todellakin on " + sana)
        break
    if elamat == 0:
        print("Havisit! Oikea sana on " + sana)
        break
