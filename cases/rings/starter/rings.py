def simuluj_tahy(kruznica1, kruznica2, tahy):
    """Return both rings as they are after the moves."""
