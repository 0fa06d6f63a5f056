"""A search of Klondike that knows only the rules."""


def never():
    return False


def arrangement(position):
    """What decides the game: not the score, the pass, or the order of the columns."""
    columns = frozenset(zip(position.columns, position.face_down, strict=True))
    return columns, position.talon, position.dealt


def can_be_won(start, most):
    """Whether any moves win, or None if there are over `most` positions to look at."""
    seen, waiting = {arrangement(start)}, [start]
    while waiting:
        position = waiting.pop()
        if position.foundation == len(position.deck):
            return True
        if len(seen) > most:
            return None
        for after in map(position.play, position.legal_moves):
            if (key := arrangement(after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return False
