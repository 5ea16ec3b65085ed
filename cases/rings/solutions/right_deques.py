from collections import deque

LOWER_CROSSING = (6, -6)


def simuluj_tahy(kruznica1, kruznica2, tahy):
    rings = [deque(kruznica1), deque(kruznica2)]
    for number, move in enumerate(tahy):
        turned, other = number % 2, 1 - number % 2
        rings[turned].rotate(-move)
        rings[other][0] = rings[turned][0]
        rings[other][LOWER_CROSSING[other]] = rings[turned][LOWER_CROSSING[turned]]
    return rings
