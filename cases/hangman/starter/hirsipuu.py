def tee_arvattava_sana(sana, loydetty):
    """Return the word with _ in place of each letter that is not found."""


def loytyy(kirjain, sana, loydetty):
    """Mark the letter's positions in the list. Return whether it was a new letter."""


def ratkaistu(loydetty):
    """Return whether every letter is found."""


def main():
    print("Anna arvattava sana.")


main()
