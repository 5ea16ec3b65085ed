"""Prints the input of one hangman case: generate.py SEED SIZE KIND.

SIZE is the length of the word. KIND is `game` or the name of a function.
"""

import json
import random
import sys
from typing import List, Sequence, TypeVar

ALPHABET = "abdeghijklmnoprstuvyåäö"
LOSING_MISTAKE = 7

Item = TypeVar("Item")


def pick(items: Sequence[Item]) -> Item:
    # Of Python's random functions, only random() gives the same numbers in every version.
    return items[int(random.random() * len(items))]


def make_word(length: int) -> str:
    """Draws from a few letters, so that some of them repeat."""
    letters = [pick(ALPHABET) for _ in range(length * 2 // 3 + 1)]
    return "".join(pick(letters) for _ in range(length))


def make_guesses(word: str) -> List[str]:
    """Plays a whole game, most often to just either side of losing."""
    mistakes = pick([0, 1, 1, 1, 6, 6, LOSING_MISTAKE, LOSING_MISTAKE, LOSING_MISTAKE])
    is_lost = mistakes == LOSING_MISTAKE
    repeat_share = pick([0.0, 0.4, 0.4, 1.0])
    missing = sorted(set(word))
    absent = [letter for letter in ALPHABET if letter not in word]
    guesses: List[str] = []
    while missing and (mistakes or not is_lost):
        may_wait = len(missing) > 1 and (not guesses or random.random() < 0.5)
        if mistakes and not may_wait:
            mistakes -= 1
            repeats = guesses and random.random() < repeat_share
            guesses.append(pick(guesses if repeats else absent))
        else:
            guesses.append(pick(missing))
            missing.remove(guesses[-1])
    return guesses


def make_arguments(function: str, word: str) -> List[object]:
    share = pick([0.5, 0.8, 1.0] if function == "ratkaistu" else [0.3])
    known = [letter for letter in sorted(set(word)) if random.random() < share]
    found = [letter in known for letter in word]
    if function == "loytyy":
        return [pick(word + pick(ALPHABET)), word, found]
    return [found] if function == "ratkaistu" else [word, found]


def main() -> None:
    seed, size, kind = sys.argv[1:]
    random.seed(int(seed))
    word = make_word(int(size))
    if kind == "game":
        print(word, *make_guesses(word), sep="\n")
    else:
        print(json.dumps(make_arguments(kind, word), ensure_ascii=False))


if __name__ == "__main__":
    main()
