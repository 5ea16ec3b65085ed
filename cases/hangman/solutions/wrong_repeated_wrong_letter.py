import sys

MAX_MISTAKES = 7


def tee_arvattava_sana(sana, loydetty):
    return "".join(letter if found else "_" for letter, found in zip(sana, loydetty))


def loytyy(kirjain, sana, loydetty):
    before = list(loydetty)
    loydetty[:] = [found or letter == kirjain for letter, found in zip(sana, before)]
    return loydetty != before


def ratkaistu(loydetty):
    return all(loydetty)


def main():
    word = input("Anna arvattava sana.\n").strip()
    print("Tervetuloa pelaamaan hirsipuuta!")
    found = [False for _ in word]
    mistakes = []
    while len(mistakes) < MAX_MISTAKES:
        shown = tee_arvattava_sana(word, found)
        guess = input(f"Sana on nyt {shown}\nArvaa seuraava kirjain.\n")
        if loytyy(guess, word, found):
            print("Hyva, se kuuluu sanaan.")
        else:
            print("Kirjain ei esiinny sanassa tai se on arvattu aikaisemmin.")
            if guess in word or guess not in mistakes:
                mistakes.append(guess)
        if ratkaistu(found):
            print(f"Voitit! Sana todellakin on {word}")
            sys.exit()
    print(f"Havisit! Oikea sana on {word}")


if __name__ == "__main__":
    main()
